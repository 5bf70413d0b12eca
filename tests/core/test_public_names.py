"""Code that was written against a release's `core` still finds its names, and can call and subclass them."""

import json
import pkgutil

import pytest

from tests.releases.write_api import FOLDER, describe


def split(signature):
    """Those that may be given by position, in order, and all of them."""
    every = [each for each in signature[1:-1].split(", ") if each]
    end = next((at for at, each in enumerate(every) if each.startswith("*")), len(every))
    return [each.rstrip("=") for each in every[:end] if each != "/"], set(every) - {"*", "/"}


def takes_the_same_calls(now, then):
    if not now.startswith("("):
        return False
    (order, offered), (old_order, old) = split(now), split(then)
    kept = all(each in offered or f"{each}=" in offered for each in old)
    optional = all(each.endswith("=") or each.startswith("*") for each in offered - old)
    return order[: len(old_order)] == old_order and kept and optional


def breaks(path, now, then):
    if isinstance(then, str):
        if then != "value" and not takes_the_same_calls(now if isinstance(now, str) else now.get("call", ""), then):
            yield f"{path}{then} is now {now}"
        return
    if isinstance(now, str):
        yield f"{path} is no longer a class"
        return
    yield from (f"{path} is no longer a {each}" for each in then["bases"] if each not in now["bases"])
    yield from (f"{path}.{each} is newly abstract" for each in now.get("abstract", ()) if each not in then["abstract"])
    yield from breaks(path, now.get("call", "()"), then.get("call", "()"))
    for name, member in then["members"].items():
        if name in now["members"]:
            yield from breaks(f"{path}.{name}", now["members"][name], member)
        else:
            yield f"{path}.{name} is gone"


@pytest.mark.parametrize("listing", sorted(FOLDER.iterdir()), ids=lambda file: file.stem)
def test_all_that_a_release_offered_is_still_there(listing):
    broken = []
    for path, then in json.loads(listing.read_bytes()).items():
        try:
            broken += breaks(path, describe(pkgutil.resolve_name(path)), then)
        except (ImportError, AttributeError):
            broken.append(f"{path} is gone")
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        ("(a, b=, c=, *, d=)", True),
        ("(a=, b=)", True),
        ("(a, c=, b=)", False),
        ("(a, b)", False),
        ("(a, *, b=)", False),
        ("(a, b=, *, c)", False),
        ("(first, b=)", False),
        ("value", False),
    ],
)
def test_a_signature_may_only_gain_optional_parameters_at_its_end(now, fits):
    assert takes_the_same_calls(now, "(a, b=)") == fits
