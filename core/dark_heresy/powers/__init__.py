"""Psychic powers, and what the warp makes of them."""
