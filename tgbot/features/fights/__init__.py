"""Preparing a fight, playing it, and reading it afterwards."""
