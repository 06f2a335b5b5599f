"""Commands for a team and its settings."""
