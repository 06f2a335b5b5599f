"""A corpus's decisions as rules, and rules as its decisions."""
