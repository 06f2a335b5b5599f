"""Commands that save, apply and load rules."""
