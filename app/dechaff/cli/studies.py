"""The command that runs a study."""
