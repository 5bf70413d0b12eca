"""Pasted text as plain lines: no Markdown, BBCode or bullets, and one kind of gap between columns."""

import html
import re
import unicodedata
from dataclasses import dataclass

from tgbot.parsing.decoding import visible

CELL = " | "
FILLED, EMPTY = "●", "○"
LONGEST_LINE = 2000
# Many times any real sheet. What lies beyond is reported, not read.
_MOST_LINES = 2000
_MOST_CHARACTERS = 40_000

_GLYPHS = str.maketrans(
    dict.fromkeys("•⚫◉⬤⏺∙★⭐◆♦■▪◼⬛🔴🔵🟢🟣🟤🟠🟡🌑", FILLED)
    | dict.fromkeys("◯⚪◦〇⭕☆◇♢□▫◻⬜☐", EMPTY)
    | dict.fromkeys("│┃║¦", "|")
    | dict.fromkeys("‐‑‒−", "-")
)
_TAG_NAMES = (
    "b|i|u|s|em|strong|code|pre|font|size|colou?r|center|left|right|align|quote|spoiler|hide|url|list|ul|ol"
    "|table|thead|tbody|span|div|p|h[1-6r]|indent|html|body"
)
_BREAK = re.compile(r"<br ?/?>|[\[<]/(?:tr|p|div|li|h[1-6])[\]>]", re.IGNORECASE)
_BULLET_TAG = re.compile(r"\[\*\]|[\[<]li[\]>]", re.IGNORECASE)
_CELL_TAG = re.compile(r"(?:[\[<]/t[dh][\]>] ?)?[\[<]t[dh][\]>]|[\[<]/t[dh][\]>]", re.IGNORECASE)
_TAG = re.compile(rf"[\[<]/?(?:{_TAG_NAMES}|tr)(?:=[^\[\]<>]{{0,200}}| \w+=[^\[\]<>]{{0,200}})?[\]>]", re.IGNORECASE)
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\(https?:[^()]{0,300}\)")
# Stars are also dots, so they are emphasis only where they hug some text on both sides.
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3})(?![oOоО0]+\b)(?=[\w●○(«\"])([^*|]{1,200})(?<!\s)\1(?!\*)")
_UNDERLINE = re.compile(r"(?<!\w)(_{1,2})(?=[^\W_])([^_|]{1,200})\1(?!_)")
_STRUCK = re.compile(r"~~[^~]{1,200}~~|\[s\][^\[]{1,200}\[/s\]|<s>[^<]{1,200}</s>")
_RULE = re.compile(r"[-=_*~#+:|—–─-╿\s]{3,}|```\w*")
_TITLE = re.compile(r"#{1,6}\s*|[-=—─═~]{2,}\s*")
_BULLET = re.compile(r"(?:[-–—*+·○►▸→]\s+|[-●]\s*(?=[^\W\d])|\d{1,2}[.)]\s+(?=[^\W\d]))+")
_ORNAMENT = re.compile(r"[\u2190-\u21ff\u2600-\u27bf\U0001f300-\U0001faff]")
_GAP = re.compile(r"\s{3,}|\s?\t\s?")


@dataclass(frozen=True)
class Line:
    text: str
    title: bool = False
    bullet: bool = False
    after_gap: bool = False
    # The first pair made from a row of several names.
    opens_grid: bool = False

    @property
    def cells(self) -> list[str]:
        return [cell.strip() for cell in self.text.split("|")]


def _plain(raw: str) -> str:
    text = unicodedata.normalize("NFKC", visible(html.unescape(raw))).translate(_GLYPHS)
    text = _CELL_TAG.sub("|", _BULLET_TAG.sub("- ", _STRUCK.sub("", text)))
    text = _TAG.sub("", _LINK.sub(r"\1", text))
    text = _UNDERLINE.sub(r"\2", _EMPHASIS.sub(r"\2", text))
    return _ORNAMENT.sub("", text).replace("`", "").replace("\\*", "*").lstrip("> ").strip()


def _line(text: str, after_gap: bool) -> Line:
    if title := _TITLE.match(text):
        text = text[title.end() :].rstrip("#-=—─═~ ")
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    cells = text.removeprefix("|").removesuffix("|").split("|") if "|" in text else _GAP.split(text)
    text = CELL.join(" ".join(cell.split()) for cell in cells)
    return Line(text.strip(), bool(title), bool(bullet), after_gap)


def read_lines(text: str) -> tuple[list[Line], list[str]]:
    """The lines, and what was too long to be read."""
    lines: list[Line] = []
    left_out: list[str] = []
    room, after_gap = _MOST_CHARACTERS, False
    for raw in _BREAK.sub("\n", text).splitlines():
        if room < 0 or len(lines) + len(left_out) >= _MOST_LINES:
            return lines, [*left_out, f"{raw.strip()[:100]} …"]
        if len(raw := raw.strip()) > LONGEST_LINE or len(plain := _plain(raw) if raw else "") > LONGEST_LINE:
            left_out.append(raw)
            continue
        room -= max(len(raw), len(plain))
        if not plain or _RULE.fullmatch(plain):
            after_gap |= not plain
        elif (line := _line(plain, after_gap)).text.strip("| "):
            lines.append(line)
            after_gap = False
    return lines, left_out
