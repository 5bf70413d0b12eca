"""What can be done in a fight, and what comes of it."""
