"""The `roundkeeper` command. Its context's `obj` is the bot's features."""

import asyncio
import logging
import signal
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import SystemRandom
from typing import Annotated, Any, NoReturn

import typer
from telegram.error import InvalidToken

from core.auto.forecast import RUNS
from core.dice.source import RandomDice
from tgbot.delivery.webhook import UnusableWebhook
from tgbot.host import check, health, logs
from tgbot.host import forecast as forecasting
from tgbot.host import replay as replaying
from tgbot.host.service import running, store_of
from tgbot.host.settings import BadSetting, Settings, load
from tgbot.i18n.glossary import LANGUAGES
from tgbot.i18n.language import SOURCE_LANGUAGE, Words
from tgbot.storage import backups
from tgbot.storage.store import UnusableDatabase

log = logging.getLogger(__name__)

# Typer's own tracebacks print local variables, and the token is one.
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """A Telegram bot that runs a tabletop game in a group chat."""


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


@contextmanager
def _configured() -> Iterator[Settings]:
    """Whatever goes wrong inside is told without the token: in one line where it is the host's to mend."""
    try:
        settings = load()
    except BadSetting as error:
        _fail(str(error))
    logs.start(logs.Censor(settings))
    try:
        yield settings
    except typer.Exit:
        raise
    except InvalidToken:
        _fail(check.refused_token(settings))
    except (UnusableDatabase, UnusableWebhook) as error:
        _fail(str(error))
    except Exception:
        log.exception("Roundkeeper has failed")
        raise typer.Exit(1) from None


def _until_stopped(work: Coroutine[Any, Any, None]) -> None:
    async def guarded() -> None:
        task = asyncio.create_task(work)
        with suppress(NotImplementedError):  # Windows has only Ctrl+C
            for each in signal.SIGINT, signal.SIGTERM:
                asyncio.get_running_loop().add_signal_handler(each, task.cancel)
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(guarded())


@app.command()
def run(context: typer.Context) -> None:
    """Run the bot."""

    async def serve(settings: Settings) -> None:
        async with running(settings, context.obj, RandomDice(SystemRandom())) as service:
            typer.echo(f"Running as @{service.bot.username}.")
            await service.serve()

    with _configured() as settings:
        if not settings.telegram_bot_token:
            _fail(check.NO_TOKEN)
        _until_stopped(serve(settings))


@app.command("check")
def check_setup() -> None:
    """Test the settings, the database and the token. Changes nothing."""
    with _configured() as settings:
        findings = asyncio.run(check.findings(settings))
        for each in findings:
            typer.echo(logs.Censor(settings).clean(f"{'FAIL' if each.failed else 'ok':<5}{each.text}"))
    raise typer.Exit(int(any(each.failed for each in findings)))


@app.command("health")
def report_health() -> None:
    """Fail unless the bot is running, and reaches Telegram and its database."""
    with _configured() as settings:
        if fault := health.fault(store_of(settings)):
            _fail(logs.Censor(settings).clean(fault))
    typer.echo("The bot is well.")


@app.command()
def backup(file: Path) -> None:
    """Copy the database to a new file. The bot may be running."""
    with _configured() as settings:
        backups.back_up(store_of(settings), file)
    typer.echo(f"Backed up to {file}.")


@app.command()
def restore(file: Path) -> None:
    """Replace the database with a backup, keeping the old one. Stop the bot first."""
    with _configured() as settings:
        kept = backups.restore(store_of(settings), file)
    typer.echo(f"Restored {file}." + (f" What it replaced is in {kept}." if kept else ""))


@app.command()
def playground(
    context: typer.Context, port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8765
) -> None:
    """Try the bot in a browser, with no token. Nothing is kept."""
    # The stand-in imports Pillow, which a running bot leaves to its workers.
    from tgbot.host.playground import UnusablePort, launched

    async def serve() -> None:
        async with launched(port, context.obj, RandomDice(SystemRandom())) as launch:
            typer.echo(f"The playground is at {launch.url} (Ctrl+C stops it; nothing is kept).")
            await launch.service.poll()

    logs.start(logging.Formatter(logs.FORMAT))
    try:
        _until_stopped(serve())
    except UnusablePort as error:
        _fail(f"{error} Choose another: roundkeeper playground --port 0 picks a free one.")


Language = Annotated[str, typer.Option(help=" or ".join(LANGUAGES))]


def _words(language: str) -> Words:
    if language not in LANGUAGES:
        raise typer.BadParameter(f"choose {' or '.join(LANGUAGES)}", param_hint="--language")
    return Words(language)


@app.command()
def replay(
    files: list[Path],
    language: Language = SOURCE_LANGUAGE,
    as_json: Annotated[bool, typer.Option("--json", help="Print each outcome as one line of JSON.")] = False,
) -> None:
    """Play fight records through the rules."""
    _, failed = _words(language), False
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


@app.command()
def forecast(
    record: Path,
    runs: Annotated[int, typer.Option(help=f"From 1 to {forecasting.MAX_RUNS}.")] = RUNS,
    seed: Annotated[int, typer.Option(help="The same seed gives the same answer.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as one line of JSON.")] = False,
    chart: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Also draw the figures.")] = None,
    language: Language = SOURCE_LANGUAGE,
) -> None:
    """Play a recorded fight on to its end many times, and tell each side's chances."""
    _ = _words(language)
    try:
        played = forecasting.prepare(_, record, runs, chart)
        found = forecasting.work_out(_, played, runs, seed)
        typer.echo(replaying.as_json(found.json()) if as_json else forecasting.as_text(_, played, found))
        if chart:
            forecasting.write_chart(_, played, found, chart)
    except replaying.Failed as failure:
        _fail(str(failure))
