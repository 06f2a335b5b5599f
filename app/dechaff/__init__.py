"""Clean text corpora by reviewing what repeats in them."""
