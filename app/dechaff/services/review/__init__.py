"""The queue, and the decisions that people make on it."""
