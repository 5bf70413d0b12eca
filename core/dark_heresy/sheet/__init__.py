"""The sheet: its traits, gear and templates, and what changes it between fights."""
