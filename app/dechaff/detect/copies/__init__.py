"""Exact and near copies of documents."""
