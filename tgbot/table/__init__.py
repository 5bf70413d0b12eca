"""What several subjects need: the write path, finding a table or a character, and the shared cards."""
