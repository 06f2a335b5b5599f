"""Applies rules as independent tasks, which run on this machine or a cluster and survive a failure.

`plan` divides the input into parts, `tasks` cleans each and joins them into outputs, and `checkpoints` keeps what is
done. Tasks exchange text through files, so only counts pass through a scheduler. `searching` has such parts searched
for test documents.
"""
