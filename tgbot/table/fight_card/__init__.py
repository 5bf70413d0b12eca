"""The fight's card, and what is drawn on it."""
