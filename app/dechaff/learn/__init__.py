"""Features, classifiers and their evaluation. Nothing is imported here, so that `registry` loads at once."""
