"""Text as characters: HTML, tokens and cuts."""
