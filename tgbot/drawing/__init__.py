"""Pictures. Pillow is for the workers only: the bot's own process imports `page` and `work`, and nothing else here."""
