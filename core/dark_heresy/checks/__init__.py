"""Rolls that are not attacks, and their consequences."""
