"""From the paths that the user gave to single files, each with what its place says about it."""
