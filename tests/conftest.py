import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

# Dozens of processes are started, and each would compile the source anew.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class Clock:
    """It stands still until a test moves it."""

    def __init__(self):
        self.moment = 1_800_000_000

    def skip(self, seconds):
        self.moment += seconds


@pytest.fixture(autouse=True)
def clock(request, monkeypatch):
    """A test that starts the bot as a process shares the system's clock with it, and assumes no date."""
    clock = Clock()
    if not {"host", "process"} & {*request.fixturenames}:
        monkeypatch.setattr("tgbot.clock.now", lambda: clock.moment)
    return clock


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported lives to the end, and sweeping it again and again is slow."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(50_000)
        gc.enable()
