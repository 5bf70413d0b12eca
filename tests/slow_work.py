"""Functions for a worker to run. They import little, so that it starts quickly."""

import os
import signal
import time

from tgbot.storage.models import Person


def process():
    return os.getpid(), os.getpriority(os.PRIO_PROCESS, 0)


def wait_for_file(path):
    path.with_suffix(".started").write_text(str(os.getpid()))
    while not path.exists():
        time.sleep(0.01)
    return path.name


def die_unless(path):
    if not path.exists():
        path.touch()
        die()
    return "survived"


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def names():
    return [each.name for each in Person.select()]


def rename_everyone():
    Person.update(name="Nobody").execute()
