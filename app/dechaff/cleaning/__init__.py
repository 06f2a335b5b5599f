"""What decisions and rules do to a corpus. Nothing here knows how they are stored."""
