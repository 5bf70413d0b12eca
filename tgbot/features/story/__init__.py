"""The story: who, where and when, and who knows it."""
