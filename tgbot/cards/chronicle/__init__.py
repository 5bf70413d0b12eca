"""The party's card, whom a command is about, and the table's entries."""
