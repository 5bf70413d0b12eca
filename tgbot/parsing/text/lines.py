"""Pasted text as plain lines: no Markdown, BBCode or bullets, and one kind of gap between columns."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from tgbot.parsing.decoding import visible
from tgbot.parsing.text import envelopes, spreadsheets

CELL = " | "
FILLED, EMPTY = "●", "○"
# Stands before an item whose box is empty.
UNTICKED = "☐"
LONGEST_LINE = 2000
# Many times any real sheet. What lies beyond is reported, not read.
_MOST_LINES = 2000
_MOST_CHARACTERS = 40_000

_GLYPHS = str.maketrans(
    dict.fromkeys("•⚫◉⬤⏺∙★⭐◆♦■▪◼⬛🔴🔵🟢🟣🟤🟠🟡🌑☑☒✓✔✅", FILLED)
    | dict.fromkeys("◯⚪◦〇⭕☆◇♢□▫◻⬜☐✗✘❌", EMPTY)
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
_ORNAMENT = re.compile(rf"(?!{UNTICKED})[\u2190-\u21ff\u2600-\u27bf\U0001f300-\U0001faff]")
_FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹]+|<sup>[^<]{1,10}</sup>|\[\^\w{1,10}\]:?|(?<=[\w●○*])\^\d\^?")
_ARROW = re.compile(r"(?<=[\d●○]) ?(?:[→⇒➔➜➡⟶]|[-=]{1,2}>) ?(?=[\d●○])")
_TICKED_BOX, _EMPTY_BOX = r"(?:[☑☒✓✔✅■]|\[[xXхХ+✓]\])", r"(?:[☐□⬜✗✘❌]|\[[ _]?\])"
_CHECKBOX = re.compile(rf"[\s,;|]{{0,9}}(?:{_TICKED_BOX}|({_EMPTY_BOX}))[\s|]{{0,9}}(?=[^\W\d])")
_CHECKLIST = re.compile(rf"(?P<label>[^:]{{1,40}}:)?[-*•|\s]{{0,9}}(?={_CHECKBOX.pattern})")
# Word's bullets are letters of a symbol font. They arrive as private-use characters, or as `o`, `§`, `Ø` and the like.
_WORD_BULLET = re.compile(r"^(?:[\ue000-\uf8ff\ufffd‣⁃▶▷▹»·]|[o§Øvüq](?=\t)|[o§Ø](?=\s+[A-ZА-ЯЁ]))\s*(?=[^\W\d])")
_NEXT_COLUMNS_BULLET = re.compile(r"(?<=[\s|])[\ue000-\uf8ff]\s{0,9}(?=[^\W\d])")
# That font's boxes and circles do mean something.
_WINGDINGS = str.maketrans("\uf0fe\uf0fd\uf0a8\uf06f\uf06c\uf0a1", "☑☒☐☐●○")
# A whole scale, as in `XXXOO`. Fewer crosses may be a Roman number, a tick or "times".
_CROSSES = re.compile(r"(?<![^\s:|=(\[.])(?=\w{5,20}\b)(?:[xх]+[oо0]*|(?-i:[oо]+|[OО]+))\b", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"\A(\d+)[.,]00?\Z")
_NO_SENDER = re.compile(r"[:|●]|\s\d\d?$")
_GAP = re.compile(r"\s{3,}|\s?\t\s?")


@dataclass(frozen=True)
class SheetLine:
    text: str
    # The depth of its heading, from 1; 0 if it is not set as one.
    title: int = 0
    bullet: str = ""
    after_gap: bool = False
    # Its place among the lines. What is made from a line keeps it.
    number: int = field(default=0, compare=False)
    # What stood beside its ratings in a column of remarks.
    remark: str = ""
    # A messenger put its sender before it.
    opens_message: bool = False

    @property
    def cells(self) -> list[str]:
        return [cell.strip() for cell in self.text.split("|")]


def _boxes(text: str) -> str:
    """Boxes that stand before names tick them off; any others are dots."""
    start = _CHECKLIST.match(text)
    if not start or re.search(r"[●○•]", text[start.end() :]):
        return re.sub(_EMPTY_BOX, EMPTY, re.sub(_TICKED_BOX, FILLED, text)).translate(_GLYPHS)
    _, *parts = _CHECKBOX.split(text[start.end() :])
    items = (
        f"{UNTICKED if empty else ''}{item.translate(_GLYPHS).strip('| ')}"
        for empty, item in zip(parts[::2], parts[1::2], strict=True)
    )
    return f"{start['label'] or '-'} {', '.join(items)}"


def _as_dots(crosses: re.Match[str]) -> str:
    return "".join(FILLED if letter in "xXхХ" else EMPTY for letter in crosses[0])


def _plain(raw: str) -> str:
    # Footnotes go first, because normalising would make 91 of 9¹.
    text = unicodedata.normalize("NFKC", _FOOTNOTE.sub("", visible(html.unescape(raw))))
    text = _NEXT_COLUMNS_BULLET.sub("", _WORD_BULLET.sub("- ", text.translate(_WINGDINGS)))
    text = _ARROW.sub("->", _boxes(_EMPHASIS.sub(r"\2", text)))
    text = _CELL_TAG.sub("|", _BULLET_TAG.sub("- ", _STRUCK.sub("", text)))
    text = _TAG.sub("", _LINK.sub(r"\1", text))
    text = _CROSSES.sub(_as_dots, _UNDERLINE.sub(r"\2", _EMPHASIS.sub(r"\2", text)))
    return _ORNAMENT.sub("", text).replace("`", "").replace("\\*", "*").lstrip("> ").strip()


def _line(text: str, after_gap: bool, number: int) -> SheetLine:
    if title := _TITLE.match(text):
        text = text[title.end() :].rstrip("#-=—─═~ ")
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    cells = text.removeprefix("|").removesuffix("|").split("|") if "|" in text else _GAP.split(text)
    text = CELL.join(_WHOLE_NUMBER.sub(r"\1", " ".join(cell.split())) for cell in cells)
    depth = max(title[0].count("#"), 1) if title else 0
    return SheetLine(text.strip(), depth, bullet[0][0] if bullet else "", after_gap, number)


def _raw_lines(text: str) -> Iterator[str]:
    for row in spreadsheets.rows(text):
        if row[1:]:
            yield f"|{'|'.join(_BREAK.sub(' ', cell).replace('|', '/') for cell in row)}|"
        else:
            yield from _BREAK.sub("\n", f"{row[0]}\n").splitlines()


def read_lines(text: str) -> tuple[list[SheetLine], list[str]]:
    """The lines, and what was too long to be read or is no part of the sheet."""
    lines: list[SheetLine] = []
    left_out: list[str] = []
    room, after_gap = _MOST_CHARACTERS, False
    for raw in _raw_lines(text):
        if room < 0 or len(lines) + len(left_out) >= _MOST_LINES:
            return lines, [*left_out, f"{raw.strip()[:100]} …"]
        if len(raw := raw.strip()) > LONGEST_LINE or len(plain := _plain(raw) if raw else "") > LONGEST_LINE:
            left_out.append(raw)
            continue
        room -= max(len(raw), len(plain))
        envelope, plain = envelopes.opened(plain)
        if lines and not after_gap and envelopes.is_time(envelope) and not _NO_SENDER.search(lines[-1].text):
            left_out.append(lines.pop().text)
        left_out += [envelope] if envelope else []
        if not plain or _RULE.fullmatch(plain):
            after_gap |= not plain and not envelope
        elif (line := _line(plain, after_gap, len(lines))).text.strip("| "):
            lines.append(replace(line, opens_message=bool(envelope)))
            after_gap = False
    return lines, left_out
