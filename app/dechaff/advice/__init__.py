"""The arithmetic of agreement, progress and suggestions."""
