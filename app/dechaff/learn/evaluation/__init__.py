"""Cross-validation, and the figures of a report."""
