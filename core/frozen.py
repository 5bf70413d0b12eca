"""Changed copies of frozen dataclasses. A step makes dozens, so they must be cheap."""

import dataclasses
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

__all__ = ["already", "replace"]


@cache
def _shape(kind: Any) -> tuple[int, list[str], Any]:
    cached = [name for name in dir(kind) if isinstance(getattr(kind, name, None), cached_property)]
    return len(dataclasses.fields(kind)), cached, getattr(kind, "__post_init__", None)


def _replace(value: Any, /, **changes: Any) -> Any:
    """`dataclasses.replace`, several times faster: it copies the fields at once, where that sets them one by one."""
    kind: Any = type(value)
    size, cached, post_init = _shape(kind)
    fields = value.__dict__ | changes
    if len(fields) != size:
        for name in cached:
            fields.pop(name, None)
        if len(fields) != size:
            raise TypeError(f"{kind.__name__} lacks one of the fields {list(changes)}")
    copy = object.__new__(kind)
    object.__setattr__(copy, "__dict__", fields)
    if post_init:
        post_init(copy)
    return copy


def already(value: object, changes: dict[str, Any]) -> bool:
    """Whether these changes would change nothing."""
    return changes.items() <= vars(value).items()


# mypy checks the names and types of the changes only for the standard function.
if TYPE_CHECKING:
    from dataclasses import replace
else:
    replace = _replace
