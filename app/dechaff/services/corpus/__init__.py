"""Corpora: bringing documents in, reading them, and taking them out."""
