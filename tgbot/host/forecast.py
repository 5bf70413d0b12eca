"""`roundkeeper forecast`: a record's fight played out on every core."""

import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from pathlib import Path

import typer

from core.auto.forecast import Forecast, tally
from core.fight.record import Replay
from tgbot.delivery.worker import die_with_parent
from tgbot.delivery.workers import CORES
from tgbot.drawing.work import draw_chart
from tgbot.features.fights import forecast_report as wording
from tgbot.host.replay import Failed, play_file
from tgbot.i18n.language import Words
from tgbot.i18n.markup import plain

MAX_RUNS = 100_000
MAX_MEGABYTES = 5
_RUNS_A_BATCH = 10


def _failure(message: str) -> Failed:
    return Failed(0, plain(message))


def _unwritable(_: Words, chart: Path) -> Failed:
    return _failure(_("{file}: the chart cannot be written there.", file=chart))


def _require_writable(_: Words, chart: Path) -> None:
    if chart.suffix.lower() != ".png":
        raise _failure(_("{file}: the chart's name must end in .png.", file=chart))
    try:
        is_new = not os.path.lexists(chart)
        chart.open("ab").close()
        if is_new:
            chart.unlink()
    except OSError:
        raise _unwritable(_, chart) from None


def prepare(_: Words, record: Path, runs: int, chart: Path | None) -> Replay:
    """Everything that can be refused is, before the long work."""
    if not 1 <= runs <= MAX_RUNS:
        raise _failure(_("--runs must be from 1 to {limit}.", limit=MAX_RUNS))
    if chart:
        _require_writable(_, chart)
    played = play_file(_, record, MAX_MEGABYTES)
    if len({who.side for who in played.fight.combatants}) < 2:
        raise _failure(_("{file}: a forecast needs two sides.", file=record))
    return played


def _begin_worker() -> None:
    """Ctrl+C ends a worker at once and with no traceback."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=die_with_parent, daemon=True).start()


def work_out(_: Words, played: Replay, runs: int, seed: int) -> Forecast:
    batches = [range(runs)[at : at + _RUNS_A_BATCH] for at in range(0, runs, _RUNS_A_BATCH)]
    pool = ProcessPoolExecutor(min(CORES, len(batches)), initializer=_begin_worker)
    try:
        tallies = pool.map(partial(tally, played.rules, played.fight, seed), batches)
        with typer.progressbar(tallies, len(batches), file=sys.stderr, hidden=not sys.stderr.isatty()) as shown:
            return Forecast.of(played.fight, shown)
    except BrokenProcessPool:
        raise _failure(_("A worker process was stopped before the forecast was done.")) from None
    finally:
        pool.shutdown(cancel_futures=True)


def as_text(_: Words, played: Replay, forecast: Forecast) -> str:
    return "\n".join(map(plain, wording.text(_.about(played.rules.id), played.rules, played.fight, forecast)))


def write_chart(_: Words, played: Replay, forecast: Forecast, chart: Path) -> None:
    picture = draw_chart(wording.chart(_.about(played.rules.id), played.fight, forecast))
    try:
        chart.write_bytes(picture)
    except OSError:
        raise _unwritable(_, chart) from None
