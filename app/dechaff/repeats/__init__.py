"""What repeats in a corpus, and what decisions leave of it."""
