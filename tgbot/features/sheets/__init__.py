"""Making, importing, editing and exporting sheets."""
