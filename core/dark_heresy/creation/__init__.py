"""Making an acolyte."""
