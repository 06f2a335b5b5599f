"""What dechaff does. Pages, the API and commands all call these."""
