"""Disciplines: a table of powers, and the rules that play any row of it."""
