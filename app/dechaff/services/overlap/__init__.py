"""Test documents that occur in training documents: between two sets of files, or across the split of a corpus."""
