"""The `roundkeeper` command."""

import asyncio
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from random import SystemRandom
from typing import Annotated, Any, NoReturn

import typer
from pydantic import ValidationError
from telegram.error import InvalidToken

from core.dice.source import RandomDice
from tgbot import replay as replaying
from tgbot.playground.launch import UnusablePort, launched
from tgbot.service import running
from tgbot.settings import Settings
from tgbot.storage.database import UnusableDatabase
from tgbot.words.glossary import LANGUAGES
from tgbot.words.language import SOURCE_LANGUAGE, Words

# Typer's own tracebacks print local variables, and the token is one.
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """A Telegram bot that runs tabletop combat in a group chat."""


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def _settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        _fail(f"{str(fault['loc'][0]).upper()}: {fault['msg']}.")


def _until_stopped(work: Coroutine[Any, Any, None]) -> None:
    async def guarded() -> None:
        task = asyncio.create_task(work)
        with suppress(NotImplementedError):  # Windows has only Ctrl+C
            for each in signal.SIGINT, signal.SIGTERM:
                asyncio.get_running_loop().add_signal_handler(each, task.cancel)
        with suppress(asyncio.CancelledError):
            await task

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    try:
        asyncio.run(guarded())
    except InvalidToken:
        _fail("Telegram refused the token. Check TELEGRAM_BOT_TOKEN against the one from @BotFather.")
    except UnusableDatabase as error:
        _fail(str(error))


@app.command()
def run() -> None:
    """Run the bot."""
    settings = _settings()
    if not settings.telegram_bot_token.get_secret_value():
        _fail("TELEGRAM_BOT_TOKEN is not set. Get a token from @BotFather and put it in the environment or in .env.")

    async def serve() -> None:
        async with running(settings, RandomDice(SystemRandom())) as service:
            typer.echo(f"Running as @{service.bot.username}.")
            await service.poll()

    _until_stopped(serve())


@app.command()
def playground(port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8765) -> None:
    """Try the bot in a browser, with no token. Nothing is kept."""

    async def serve() -> None:
        async with launched(port, RandomDice(SystemRandom())) as launch:
            typer.echo(f"The playground is at {launch.url} (Ctrl+C stops it; nothing is kept).")
            await launch.service.poll()

    try:
        _until_stopped(serve())
    except UnusablePort as error:
        _fail(f"{error} Choose another: roundkeeper playground --port 0 picks a free one.")


@app.command()
def replay(
    files: list[Path],
    language: Annotated[str, typer.Option(help=" or ".join(LANGUAGES))] = SOURCE_LANGUAGE,
    as_json: Annotated[bool, typer.Option("--json", help="Print each outcome as one line of JSON.")] = False,
) -> None:
    """Play fight records through the rules."""
    if language not in LANGUAGES:
        raise typer.BadParameter(f"choose {' or '.join(LANGUAGES)}", param_hint="--language")
    _, failed = Words(language), False
    for path in files:
        try:
            played = replaying.play_file(_, path)
        except replaying.Failed as failure:
            failed = True
            error = replaying.as_json({"error": str(failure), "step": failure.step})
            typer.echo(error if as_json else failure, err=not as_json)
        else:
            typer.echo(replaying.as_json(played.outcome()) if as_json else f"{replaying.as_story(_, played)}\n")
    raise typer.Exit(int(failed))
