"""The cleaned view of a corpus, the cache of views, and holding one with a transaction."""
