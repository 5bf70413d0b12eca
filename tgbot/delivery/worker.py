"""What a worker process does: one function after another, for as long as the bot lives."""

import faulthandler
import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from enum import Enum, auto
from multiprocessing.connection import Connection
from typing import Any

from core.refusal import Refusal
from tgbot.storage.snapshot import snapshot
from tgbot.storage.store import Store, UnusableDatabase

# The bot ends a job that runs over its time. This much later, the worker takes it that the bot cannot.
_GRACE = 5


class Report(Enum):
    STARTED = auto()
    RETURNED = auto()
    REFUSED = auto()
    FAILED = auto()
    NO_DATABASE = auto()


def serve(bot: Connection) -> None:
    # Ctrl-C reaches the whole process group, and stopping is for the bot to arrange.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=die_with_parent, daemon=True).start()
    try:
        while True:
            bot.send_bytes(_run(bot, *bot.recv()))
    except (EOFError, ConnectionError):
        return


def die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _run(
    bot: Connection, store: Callable[[], Store], function: Callable[..., object], args: tuple[Any, ...], seconds: float
) -> bytes:
    with ExitStack() as stack:
        try:
            stack.enter_context(snapshot(store()))
        except UnusableDatabase as error:
            return pickle.dumps((Report.NO_DATABASE, str(error)))
        bot.send((Report.STARTED, None))
        # Unlike a thread of ours, this works even while a library holds the interpreter.
        faulthandler.dump_traceback_later(seconds + _GRACE, exit=True)
        stack.callback(faulthandler.cancel_dump_traceback_later)
        try:
            return pickle.dumps((Report.RETURNED, function(*args)))
        except Refusal as refusal:
            return pickle.dumps((Report.REFUSED, (refusal.why, refusal.details)))
        except Exception:
            return pickle.dumps((Report.FAILED, traceback.format_exc()))
