"""Long work, which the worker process does."""
