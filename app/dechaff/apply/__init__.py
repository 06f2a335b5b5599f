"""Applies rules as independent tasks, which run on this machine or a cluster and survive a failure.

`planning` divides the input into parts, `cleaning` cleans each and joins them into outputs, and `ledger` keeps what
is done. Tasks exchange text through files, so only counts pass through a scheduler.
"""
