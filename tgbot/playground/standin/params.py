"""The arguments of a call, read alike from JSON and from a form, where every value is a string."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from tgbot.playground.standin.refusals import bad_request

T = TypeVar("T")


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes


class Params:
    def __init__(self, values: Mapping[str, object]) -> None:
        self._values = {name: value for name, value in values.items() if value is not None}

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def text(self, name: str) -> str:
        return str(self._values.get(name, ""))

    def optional_text(self, name: str) -> str | None:
        return self.text(name) if name in self else None

    def integer(self, name: str, default: int = 0) -> int:
        return self._decoded(name, int, default)

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in ("true", "1")

    def strings(self, name: str) -> list[str]:
        return [_checked(name, item, str) for item in self._list(name)]

    def nested(self, name: str) -> "Params":
        return Params(self._decoded(name, dict, {}))

    def objects(self, name: str) -> list["Params"]:
        return _objects(name, self._list(name))

    def rows(self, name: str) -> list[list["Params"]]:
        return [_objects(name, _checked(name, row, list)) for row in self._list(name)]

    def upload(self, name: str) -> Upload:
        reference = self._values.get(name)
        part = reference.removeprefix("attach://") if isinstance(reference, str) else name
        upload = self._values.get(part)
        if not isinstance(upload, Upload):
            raise bad_request(f"there is no {name} in the request")
        return upload

    def _list(self, name: str) -> list[object]:
        return self._decoded(name, list, [])

    def _decoded(self, name: str, kind: type[T], default: T) -> T:
        value = self._values.get(name, default)
        if isinstance(value, str):
            try:
                value = json.loads(value)
            except ValueError:
                raise bad_request(f"can't parse {name}") from None
        return _checked(name, value, kind)


def _objects(name: str, items: list[object]) -> list[Params]:
    return [Params(_checked(name, item, dict)) for item in items]


def _checked(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise bad_request(f"can't parse {name}")
    return value
