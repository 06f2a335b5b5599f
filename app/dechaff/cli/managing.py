"""Commands that back up an instance, and rename or delete a corpus."""
