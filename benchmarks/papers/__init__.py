"""The papers' figures beside ours: running the studies, and writing docs/papers.md."""
