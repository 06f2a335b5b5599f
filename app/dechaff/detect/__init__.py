"""The algorithms that find each kind of item. They know nothing of decisions."""
