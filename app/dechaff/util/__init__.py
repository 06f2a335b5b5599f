"""Plumbing that knows nothing of corpora."""
