"""The stored story: its notes, and who knows them."""
