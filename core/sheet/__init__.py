"""A character apart from any fight."""
