"""Text to checked messages."""
