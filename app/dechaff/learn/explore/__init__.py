"""A corpus's concept space, and what it says about words and documents."""
