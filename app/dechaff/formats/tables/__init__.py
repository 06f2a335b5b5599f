"""From rows of any format to documents: the header, the role of each column, and the labels."""
