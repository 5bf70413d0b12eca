"""Settings, from the environment or `.env`."""

from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_database() -> str:
    return f"sqlite:///{user_data_path('roundkeeper', appauthor=False) / 'roundkeeper.sqlite3'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_file=".env", extra="ignore", env_ignore_empty=True)

    telegram_bot_token: SecretStr = SecretStr("")
    database_url: str = Field(default_factory=_default_database)
    telegram_api_url: str = "https://api.telegram.org"
    roundkeeper_pacing: Literal["on", "off"] = "on"
