"""The items of a corpus under the decisions: which are open, and which comes next."""
