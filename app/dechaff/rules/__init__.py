"""Decisions stated without reference to a corpus, so that they clean other data."""
