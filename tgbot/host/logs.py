"""Logging that cannot give a secret away, whichever library wrote the line."""

import logging

from tgbot.host.settings import Settings

FORMAT = "%(asctime)s %(levelname)s %(message)s"


class Censor(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__(FORMAT)
        # The digits before the colon are the bot's public id, and an address may spell the colon as %3A.
        token = settings.telegram_bot_token.get_secret_value().partition(":")[2]
        self._secrets = [each for each in (token, settings.webhook_secret.get_secret_value()) if each]

    def clean(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text

    def format(self, record: logging.LogRecord) -> str:
        return self.clean(super().format(record))


def start(formatter: logging.Formatter) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(True)
