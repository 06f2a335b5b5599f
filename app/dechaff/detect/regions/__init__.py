"""Places in the templates of web pages."""
