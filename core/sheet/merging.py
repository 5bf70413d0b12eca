"""Carrying one change of a sheet past another, field by field. A field is one trait, counter, item or effect."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import fields
from typing import Any

from core.frozen import replace
from core.refusal import Refusal
from core.sheet.form import Form
from core.sheet.sheet import S
from core.value import adapter, read


class Clash(Exception):
    """Both changes touch one field. `key` is its name, where the form has one for it."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.key = key


def _parts(value: Any) -> dict[Hashable, Any]:
    """A value's fields by key. Two like items are told apart by their count."""
    if isinstance(value, dict):
        return value
    if not isinstance(value, tuple):
        return {None: value}
    parts: dict[Hashable, Any] = {}
    seen = Counter[Hashable]()
    for item in value:
        key = getattr(item, "id", None) or getattr(item, "name", item)
        seen[key] += 1
        parts[key, seen[key]] = item
    return parts


def _whole(parts: dict[Hashable, Any], like: Any) -> Any:
    if isinstance(like, dict):
        return {key: value for key, value in parts.items() if value is not None}
    if isinstance(like, tuple):
        return tuple(item for item in parts.values() if item is not None)
    return parts[None]


def differing(old: S, new: S) -> Iterator[str]:
    """The attributes that differ, besides a fight's working notes."""
    names = (field.name for field in fields(old) if field.name != "stance")
    return (name for name in names if getattr(old, name) != getattr(new, name))


def _name(form: Form[S], sheet: S, name: str, key: Hashable, other: Any) -> str:
    """What the form calls the field, which is whatever it would list as changed by another value there."""
    if name == "effects" and isinstance(key, tuple):
        return str(key[0])
    held = getattr(sheet, name)
    changed: dict[str, Any] = {name: _whole(_parts(held) | {key: other}, held)}
    return next((change.key for change in form.changes(sheet, replace(sheet, **changed))), "")


def _merged(form: Form[S], name: str, old: S, new: S, onto: S) -> Any:
    if getattr(onto, name) == getattr(old, name):
        return getattr(new, name)
    was, wanted, held = (_parts(getattr(each, name)) for each in (old, new, onto))
    changed = {key: wanted.get(key) for key in was | wanted if was.get(key) != wanted.get(key)}
    for key in changed:
        if held.get(key) != was.get(key):
            raise Clash(_name(form, onto, name, key, was.get(key)))
    return _whole(held | changed, getattr(onto, name))


def carry(form: Form[S], old: S, new: S, onto: S) -> S:
    """`onto`, with the fields changed as from `old` to `new`. It is a clash if one of them is no longer as in `old`."""
    merged = replace(onto, **{name: _merged(form, name, old, new, onto) for name in differing(old, new)})
    if any(differing(old, onto)):
        # Two changes that are each legal may not be so together: more blood, and a smaller pool.
        try:
            form.check(read(type(merged), adapter(type(merged)).dump_python(merged, mode="json")))
        except Refusal as refusal:
            raise Clash(str(refusal.details.get("key", ""))) from None
    return merged
