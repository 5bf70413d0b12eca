"""Declaring an attack, for this turn or as a plan for the next."""
