"""A module for each format that can be imported. `formats.registry` chooses among them."""
