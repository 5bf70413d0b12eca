"""A GM's preparation: a heading sets the kind, and a list item or a lower heading is a note."""

import re
import textwrap
from dataclasses import dataclass, field

from core.value import MAX_NAME
from tgbot.parsing import documents
from tgbot.parsing.decoding import storable
from tgbot.parsing.notes import MAX_TOLD, NoteKind, TypedNote
from tgbot.parsing.text import spreadsheets

_KIND_WORDS = {
    NoteKind.PERSON: "people npcs npc cast characters suspects люди нипы нип нпс персонажи лица подозреваемые",
    NoteKind.PLACE: "places locations места локации",
    NoteKind.CLUE: "clues улики зацепки",
}
_KINDS = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}
_ADJECTIVES = ("the", "key", "main", "important", "other", "действующие", "важные", "ключевые", "основные", "прочие")
_COLUMN_TITLES = ("name", "who", "place", "clue", "имя", "кто", "название", "место", "улика")

_ZERO_WIDTH = re.compile("[\u200b\u200e\u200f\ufeff]")
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -] .*\n)*)+---\n")
_COMMENT = re.compile(r"(?:%%|<!--)(.*?)(?:%%|-->|\Z)", re.DOTALL)
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_EMPHASIS = re.compile(r"(?<![\w*/])(\*{1,3}|_{1,3})(?=[^\s*_])([^*_\n]+)(?<!\s)\1(?![\w*])")
# In a list, bold words before a small letter may be a name with no colon. A wider space marks where they ended.
_BOLD_OPENING = re.compile(r"^((?:[-*+•]|\d{1,4}[.)]) +(\*\*|__)[^*_\n]+(?<![\s:.,])\2) +(?=[a-zа-яё])", re.MULTILINE)
_AFTER_BOLD = "\N{EM SPACE}"
_HEADING = re.compile(r"(#{1,6})\s+(.+)|(#{2,6})(\w.*)")
_BULLET = re.compile(r"(?:[-*+–—]\s+|[•●◦▪·]\s*|-(?=[^\W\d])|\d{1,4}[.)](?:\s+|(?=[^\W\d])))(?:\[[ xX]\]\s+)?")
_RULE = re.compile(r"[-=*_|: ]+")
_GM_PART = re.compile(r"(?:^|\s)//")
_AFTER_A_NAME = re.compile(r":(?:\s|\Z)|\s[-–—]{1,2}\s|—|\t")
_AFTER_A_BARE_NAME = re.compile(r",\s|(?<=\w{5})\.(?:\s|\Z)|\s(?=\()|\n|\Z")
_LONGEST_BARE_NAME = 6


@dataclass(frozen=True)
class Preparation:
    notes: tuple[TypedNote, ...] = ()
    unread: tuple[str, ...] = ()


@dataclass
class _Block:
    """The lines of one note. Under a heading, which is then its `title`, they are all the GM's part."""

    kind: NoteKind | None
    rows: list[str] = field(default_factory=list)
    title: str = ""
    # That of its heading, or 0 if the title is just a line of its own.
    level: int = 0
    # That of its bullet, if it has one.
    indent: int | None = None


def _kind_set_by(line: str) -> NoteKind | None:
    if _BULLET.match(line) and not line[0].isdigit():
        return None
    words = re.findall(r"[^\W\d_]+", _COMMENT.sub("", line).casefold())
    words = [each for each in words if each not in _ADJECTIVES]
    return _KINDS.get(words[0]) if len(words) == 1 else None


def _heading(line: str) -> tuple[int, str]:
    found = _HEADING.fullmatch(line)
    return (len(found[1] or found[3]), (found[2] or found[4]).rstrip("# ")) if found else (0, "")


def _lines(text: str) -> list[str]:
    """Without Markdown's decoration, and with each comment on one line."""
    text = _FRONT_MATTER.sub("", "\n".join(_ZERO_WIDTH.sub("", storable(text)).splitlines()) + "\n")
    text = _COMMENT.sub(lambda found: f"%%{' '.join(found[1].split())}%%", text)
    text = _BOLD_OPENING.sub(rf"\1{_AFTER_BOLD}", _LINK.sub(r"\1", text))
    lines = _EMPHASIS.sub(r"\2", text).splitlines()
    return ["" if _RULE.fullmatch(line) else line.rstrip() for line in lines]


def _row_as_an_item(line: str) -> str:
    """Nothing says who may read a table's further columns, so they are the GM's part."""
    name, *cells = (cell.strip() for cell in line.strip("|").split("|"))
    if name.casefold() in _COLUMN_TITLES:
        return ""
    return f"- {': '.join(filter(None, [name, *cells[:1]]))} // {' · '.join(filter(None, cells[1:]))}"


def _is_a_title(line: str) -> bool:
    is_short = len(line) <= MAX_NAME and len(line.split()) <= _LONGEST_BARE_NAME
    return is_short and line[-1] not in ".!?…%" and not re.search(r":\s|\s[-–—]\s|,\s|//|\t", line)


class _Outline:
    """Sorts lines into the blocks that become notes."""

    def __init__(self, *, has_kinds: bool) -> None:
        self.blocks: list[_Block] = []
        self.unread: list[str] = []
        self._has_kinds = has_kinds
        # The headings of a kind that are in force, each with its level.
        self._kinds: list[tuple[int, NoteKind]] = []
        self._open: _Block | None = None
        self._after_a_gap = False

    @property
    def _kind(self) -> NoteKind | None:
        return self._kinds[-1][1] if self._kinds else None

    def _start(self, block: _Block, line: str) -> None:
        if self._has_kinds and not self._kind:
            self._open = None
            self.unread.append(line)
        else:
            self._open = block
            self.blocks.append(block)

    def _continues(self, block: _Block, line: str, indent: int) -> bool:
        level = _heading(line)[0]
        if level or block.level:
            return not level or 0 < block.level < level
        if line.startswith(("%%", "//")):
            return True
        if block.title:
            # A list may follow a bare name, and so may a line such as "Clan: Toreador".
            return bool(_BULLET.match(line)) or not _is_a_title(line)
        if _BULLET.match(line):
            return block.indent is None or indent > block.indent + 1
        return block.indent is not None and (indent > block.indent or not self._after_a_gap)

    def take(self, written: str) -> None:
        line, indent = written.strip(), len(written.expandtabs(4)) - len(written.expandtabs(4).lstrip())
        level, title = _heading(line)
        if not line:
            if self._open and self._open.title:
                self._open.rows.append("")
        elif kind := _kind_set_by(line):
            self._kinds = [*(each for each in self._kinds if 0 < each[0] < level), (level, kind)]
            self._open = None
        elif self._open and self._continues(self._open, line, indent):
            self._open.rows.append(line)
        elif level:
            self._kinds = [each for each in self._kinds if each[0] < level]
            self._start(_Block(self._kind, title=title, level=level), line)
        else:
            self._take_an_item(_row_as_an_item(line) if line.startswith("|") else line, indent)
        self._after_a_gap = not line

    def _take_an_item(self, line: str, indent: int) -> None:
        if not line:
            return
        if bullet := _BULLET.match(line):
            self._start(_Block(self._kind, [line[bullet.end() :]], indent=indent), line)
        elif self._kind in (NoteKind.PERSON, NoteKind.PLACE) and _is_a_title(line):
            self._start(_Block(self._kind, title=line), line)
        elif not line.endswith(":") and (self._kind is NoteKind.CLUE or _split(line, None)[0]):
            self._start(_Block(self._kind, [line]), line)
        else:
            self._open = None
            self.unread.append(line)


def _split(text: str, kind: NoteKind | None) -> tuple[str, str]:
    """The name that the text begins with, if any, and the rest. A person or a place needs no colon after theirs."""
    if kind is NoteKind.CLUE:
        return "", text
    first_line = text.partition("\n")[0]
    found = re.search(_AFTER_BOLD, first_line) if kind else None
    found = found or _AFTER_A_NAME.search(first_line, endpos=MAX_NAME + 4)
    if not found and kind:
        found = _AFTER_A_BARE_NAME.search(text)
        if found and len(text[: found.start()].split()) > _LONGEST_BARE_NAME:
            return "", text
    name = " ".join(text[: found.start()].split()) if found else ""
    return (name, text[found.end() :]) if found and 0 < len(name) <= MAX_NAME else ("", text)


def _paragraphs(*texts: str) -> tuple[str, ...]:
    """Each is short enough to be revealed at once."""
    found: list[str] = []
    for each in filter(None, (part.strip() for text in texts for part in text.replace(_AFTER_BOLD, " ").split("\n\n"))):
        found += textwrap.wrap(each, MAX_TOLD, replace_whitespace=False) if len(each) > MAX_TOLD else [each]
    return tuple(found)


def _note(block: _Block) -> TypedNote | None:
    written = block.title or "\n".join(block.rows)
    told, *kept = _GM_PART.split(_COMMENT.sub("", written).strip(), maxsplit=1)
    kept += _COMMENT.findall(written)
    name, told = _split(re.sub(" {2,}", " ", told).strip(), block.kind)
    if block.title:
        if not name and len(told) <= MAX_NAME:
            name, told = told, ""
        prose = "\n".join(_heading(row)[1] or row for row in block.rows)
        kept = [told, *kept, _COMMENT.sub(r"\1", prose)]
        told = ""
    note = TypedNote(name, _paragraphs(told), _paragraphs(*kept), block.kind)
    needs_a_name = block.kind in (NoteKind.PERSON, NoteKind.PLACE)
    return note if name or (not needs_a_name and (note.lines or note.gm_lines)) else None


def _is_an_outline(lines: list[str]) -> bool:
    filled = [line.strip() for line in lines if line.strip()]
    if len(filled) < 2:
        return False
    return bool(_BULLET.match(filled[0]) or _heading(filled[0])[0] or any(map(_kind_set_by, filled[:-1])))


def is_one(text: str) -> bool:
    """Whether the text has headings or is a list, unlike a single note of several lines."""
    return _is_an_outline(_lines(text))


def _as_one_note(lines: list[str], title: str) -> _Block | None:
    """Text with one title, or with none, and no heading of a kind."""
    first = next((at for at, line in enumerate(lines) if line), 0)
    level, heading = _heading(lines[first])
    others = [_heading(line)[0] for line in lines[first + 1 :]]
    if _BULLET.match(lines[first].strip()) or any(0 < each <= level for each in others):
        return None
    if level and (level == 1 or not title):
        return _Block(None, lines[first + 1 :], heading)
    return _Block(None, lines, title)


def read(text: str, title: str = "") -> Preparation:
    """`title` is a file's, which names the kind of its notes, or its only note."""
    lines = _lines(text)
    if _kind_set_by(title):
        lines.insert(0, title)
    has_kinds = any(_kind_set_by(line.strip()) for line in lines)
    outline = _Outline(has_kinds=has_kinds)
    if not has_kinds and any(lines) and (only := _as_one_note(lines, title)):
        outline.blocks.append(only)
    else:
        for line in lines:
            outline.take(line)
    made = [(block, _note(block)) for block in outline.blocks]
    failed = [row for block, note in made if not note for row in (block.title, *block.rows) if row]
    return Preparation(tuple(note for _, note in made if note), (*outline.unread, *failed))


def read_file(data: bytes, title: str) -> Preparation:
    rows = spreadsheets.rows(documents.text_of(data))
    return read("\n".join(map("\t".join, rows)), title)
