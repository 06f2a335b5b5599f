"""Finds the test documents that occur in training documents. docs/overlap.md says what counts.

`rows` weighs the words of the test side, `search` picks the pairs that are worth a look from a stream of training
texts, `judge` compares one pair, and `holds` sums the verdicts up.
"""
