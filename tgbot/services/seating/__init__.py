"""People, their seats at tables, and the characters that they play there."""
