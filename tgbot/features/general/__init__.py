"""Help, settings, languages, and who belongs to a table."""
