"""Settings, from the environment or `.env`."""

import re
from pathlib import Path
from typing import Literal, Self
from urllib.parse import SplitResult, urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

TELEGRAM = "https://api.telegram.org"


class BadSetting(Exception):
    """The message is for whoever runs the bot. It never repeats the value, which may be a secret."""


def data_folder() -> Path:
    return user_data_path("roundkeeper", appauthor=False)


def _address(value: str, *schemes: str) -> SplitResult | None:
    try:
        parts = urlsplit(value)
        usable = parts.scheme in schemes and parts.hostname and parts.port != 0 and not re.search(r"\s", value)
    except ValueError:
        return None
    return parts if usable else None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        # Notepad begins a file with a byte order mark.
        env_file_encoding="utf-8-sig",
        extra="ignore",
        env_ignore_empty=True,
        hide_input_in_errors=True,
    )

    telegram_bot_token: SecretStr = SecretStr("")
    database_url: str = Field(default_factory=lambda: f"sqlite:///{data_folder() / 'roundkeeper.sqlite3'}", repr=False)
    telegram_api_url: str = TELEGRAM
    telegram_proxy: str = Field(default="", repr=False)
    webhook_url: str = ""
    webhook_secret: SecretStr = SecretStr("")
    port: int = Field(default=8080, ge=1, le=65535)
    roundkeeper_pacing: Literal["on", "off"] = "on"

    @field_validator("*", mode="before")
    @classmethod
    def _trim(cls, value: object) -> object:
        return value.strip() if isinstance(value, str) else value

    @field_validator("telegram_bot_token")
    @classmethod
    def _check_token(cls, token: SecretStr) -> SecretStr:
        if token and not re.fullmatch(r"\d+:[\w-]+", token.get_secret_value(), re.ASCII):
            raise ValueError("must be the whole token from @BotFather: digits, a colon, then letters and digits")
        return token

    @field_validator("telegram_api_url")
    @classmethod
    def _check_api_url(cls, url: str) -> str:
        parts = _address(url, "http", "https")
        if not parts or parts.query or parts.fragment:
            raise ValueError("must look like http://host:port or https://host")
        return url.rstrip("/")

    @field_validator("telegram_proxy")
    @classmethod
    def _check_proxy(cls, url: str) -> str:
        if not url:
            return url
        parts = _address(url, "http", "socks5", "socks5h")
        if not parts or not parts.port:
            raise ValueError("must look like http://host:port or socks5://user:password@host:port")
        # The proxy always looks names up, which is all that curl's "h" asks for.
        return parts._replace(scheme=parts.scheme.removesuffix("h")).geturl()

    @field_validator("webhook_url")
    @classmethod
    def _check_webhook_url(cls, url: str) -> str:
        if url and not _address(url, "http", "https"):
            raise ValueError("must look like https://host/path")
        return url

    @field_validator("webhook_secret")
    @classmethod
    def _check_webhook_secret(cls, secret: SecretStr) -> SecretStr:
        if not re.fullmatch(r"[\w-]{0,256}", secret.get_secret_value(), re.ASCII):
            raise ValueError("must be at most 256 Latin letters, digits, _ and -")
        return secret

    @model_validator(mode="after")
    def _check_what_telegram_asks_of_a_webhook(self) -> Self:
        if self.telegram_api_url != TELEGRAM:
            return self
        address = urlsplit(self.webhook_url)
        if address.scheme == "http":
            raise ValueError("WEBHOOK_URL must begin with https://, unless the Bot API server is your own")
        if address.port not in (None, 443, 80, 88, 8443):
            raise ValueError("WEBHOOK_URL must use port 443, 80, 88 or 8443, unless the Bot API server is your own")
        return self


def load() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        reason = re.sub("^(Value error,|Input) ", "", fault["msg"])
        raise BadSetting(" ".join([*(str(name).upper() for name in fault["loc"]), f"{reason}."])) from None
    except UnicodeError:
        raise BadSetting(".env must be saved as UTF-8.") from None
    except OSError as error:
        raise BadSetting(f".env cannot be read: {error.strerror}.") from None
