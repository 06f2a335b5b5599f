"""Shapes that recur while their words vary: header fields, quoted lines, separators, sentences with slots."""
