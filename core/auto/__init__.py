"""Turns that nobody taps for: plans, chains, Auto and the forecast."""
