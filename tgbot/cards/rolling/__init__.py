"""Rolls outside the order of turns: reading them, building them by buttons, and wording them."""
