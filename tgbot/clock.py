"""The one clock. Tests set it, so nothing else reads the date. A duration is measured with `time.monotonic`."""

import time
from datetime import UTC, datetime


def now() -> float:
    """In seconds since 1970."""
    return time.time()


def date() -> datetime:
    return datetime.fromtimestamp(now(), UTC)
