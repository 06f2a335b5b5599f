"""The command that compares two runs."""
