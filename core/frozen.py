"""Changed copies of frozen dataclasses. A step makes dozens, so they must be cheap."""

import dataclasses
from functools import cache
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]


@cache
def _shape(kind: Any) -> tuple[int, Any]:
    return len(dataclasses.fields(kind)), getattr(kind, "__post_init__", None)


def _replace(value: Any, /, **changes: Any) -> Any:
    """`dataclasses.replace`, several times faster: it copies the fields at once, where that sets them one by one."""
    kind = type(value)
    size, post_init = _shape(kind)
    fields = value.__dict__ | changes
    if len(fields) != size:
        # A cached property must be dropped, and an unknown field refused.
        return dataclasses.replace(value, **changes)
    copy = object.__new__(kind)
    object.__setattr__(copy, "__dict__", fields)
    if post_init:
        post_init(copy)
    return copy


# mypy checks the names and types of the changes only for the standard function.
if TYPE_CHECKING:
    from dataclasses import replace
else:
    replace = _replace
