"""The sheet's card, and typed edits of a sheet."""
