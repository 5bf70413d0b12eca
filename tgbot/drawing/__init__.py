"""Pictures. Pillow is for the workers only: the bot's own process imports only `page`, `chart` and `work`."""
