"""`make test` runs a sample of a walk or of random play, and `make test-long` the rest."""

import pytest


def mostly_long(cases, but_every=None):
    """All are marked `long` but the first, and every so many after it."""
    cases = [case if isinstance(case, tuple) else (case,) for case in cases]
    quick = range(0, len(cases), but_every or len(cases))
    return [pytest.param(*case, marks=() if at in quick else pytest.mark.long) for at, case in enumerate(cases)]
