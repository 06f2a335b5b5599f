"""The experiments of Berendsen (2010) and of Yang and Liu (1999), on any corpus."""
