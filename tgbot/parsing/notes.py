"""A note as it is typed: `Irina: the harpy of the court // lies about her alibi`."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto

from core.value import MAX_NAME

# With its name and its author, this much fits one message.
MAX_TOLD = 3500

_NAME = re.compile(r"([^\n]+?):(?:\s|\Z)")
_NAME_AND_DASH = re.compile(r"\S+(?: \S+){0,3} [-–—] ")
_GM_PART = re.compile(r"(?:^|\s)//")


class NoteKind(StrEnum):
    PERSON = auto()
    PLACE = auto()
    CLUE = auto()


@dataclass(frozen=True)
class TypedNote:
    name: str = ""
    lines: tuple[str, ...] = ()
    # Lines that Reveal leaves out.
    gm_lines: tuple[str, ...] = ()
    # With none, it is that of the note which has this name, else a person, or a clue if there is no name.
    kind: NoteKind | None = None


def split_name(text: str) -> tuple[str, str]:
    """The name that the text begins with, if any, and the rest."""
    found = _NAME.match(text)
    name = " ".join(found[1].split()) if found else ""
    if not found or len(name) > MAX_NAME or _GM_PART.search(name):
        return "", text
    return name, text[found.end() :].strip()


def has_a_dash_for_a_colon(text: str) -> bool:
    """Whether a text with no name seems to begin with one: `Father Tom - an old priest`."""
    return bool(_NAME_AND_DASH.match(text))


def read(text: str, name: str = "", *, with_gm_part: bool = True) -> TypedNote:
    """The text of a note whose name is already taken off."""
    told, *kept = _GM_PART.split(text, maxsplit=1) if with_gm_part else [text]
    return TypedNote(name, _filled([told]), _filled(kept))


def _filled(texts: list[str]) -> tuple[str, ...]:
    return tuple(each.strip() for each in texts if each.strip())
