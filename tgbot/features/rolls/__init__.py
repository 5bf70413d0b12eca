"""Rolls outside the order of turns."""
