"""Lists of items, skills and talents, and the parts of one item."""

import re
from collections.abc import Callable, Iterator

from core.value import MAX_NAME
from tgbot.parsing.findings import Findings
from tgbot.parsing.lexicon import HEADINGS, Lexicon
from tgbot.parsing.text.lines import UNTICKED

LONGEST_ITEM = 300
_LONGEST_NAME = 6
_MOST_ITEMS = 100
_WORDS = Lexicon(["none", "and", "accessory"], HEADINGS)
_BOUNDARY = re.compile(rf"[()\[\]]|[,;]|\s{_WORDS.pattern('and')}\s")
_DETAILS = re.compile(r"[(\[:,;|]|\s[-–—]\s|(?<=\s)(?=[+\d])")
_COUNT = re.compile(r"^(\d{1,2}) ?[xх×]? (?=[^\W\d])|\s\(?[xх×] ?(\d{1,2})\)?(?=$|\s)", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:an?|the) ", re.IGNORECASE)
_CALIBRE = re.compile(r" (?:\.\d{2,3}|\d{1,2}(?:[.,]\d{1,2})? ?(?:mm|мм))(?!\w)", re.IGNORECASE)
_NOT_HELD = re.compile(rf"^{UNTICKED}|^[^●+\d]*(?:○[^●+\d]*|[:(|–—-] ?{_WORDS.pattern('none')}\)?)$", re.IGNORECASE)
_CLAUSE = re.compile(r"[^;,()]+")
EDGES = " .,;:|-–—"


def is_open(text: str) -> bool:
    return text.count("(") > text.count(")")


def _is_one_name(before: str, after: str, known: Lexicon) -> bool:
    """`Beak and talons (1d10 R)` is one weapon, and `sword and talons (1d10 R)` two."""
    if not is_name(before):
        return False
    name, details = name_and_details(counted(before.strip())[1])
    numbered = re.match(r"[^,;(\d]{0,60}+[,(]?[^,;\d]{0,60}+\d", after) is not None
    return numbered and not details and not known.within(name)


def _parts(text: str, known: Lexicon | None) -> Iterator[str]:
    depth = start = 0
    for mark in _BOUNDARY.finditer(text):
        part = text[start : mark.start()]
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(depth - 1, 0)
        elif not depth and (mark[0] in ",;" or (known and not _is_one_name(part, text[mark.end() :], known))):
            yield part
            start = mark.end()
    yield text[start:]


def _items(text: str, is_detail: Callable[[str], bool] | None, known: Lexicon | None) -> list[str]:
    """Gear may be joined by "and", and its details may follow it after commas: `Machete, melee, 2, knife`."""
    found: list[str] = []
    for each in _parts(text, known):
        part = each.strip(EDGES)
        if not part or _WORDS.get(part) == "none":
            continue
        if found and is_detail and UNTICKED not in part and len(found[-1] + part) < LONGEST_ITEM and is_detail(part):
            found[-1] += f", {part}"
        else:
            found.append(part)
    return found


def counted(item: str) -> tuple[int, str]:
    """`3 frag grenades`, `knife x2`, `a sword`."""
    count = _COUNT.search(item)
    return int(count[1] or count[2]) if count else 1, _ARTICLE.sub("", _COUNT.sub("", item, count=1))


def name_and_details(item: str) -> tuple[str, str]:
    cut = _DETAILS.search(item)
    at = cut.start() if cut else len(item)
    return item[:at].strip(EDGES), item[at:]


def cuts(item: str) -> Iterator[tuple[str, str]]:
    """Every way to part a name from its details, the likeliest first. A name may hold a number: `Glock 17`."""
    for cut in (*_DETAILS.finditer(item), *re.finditer(" ", item)):
        if is_name(name := item[: cut.start()].strip(EDGES)):
            yield name, item[cut.start() :]


def is_name(text: str) -> bool:
    """Short enough to be one, and not a sentence."""
    return len(text) <= MAX_NAME and len(text.split()) <= _LONGEST_NAME and any(map(str.isalpha, text))


def guess(known: Lexicon, item: str) -> str | None:
    """A known item with a typo, or among other words: `rusty knife`, `Glock (pistol)`."""
    if key := known.roughly(name_and_details(item)[0]):
        return key
    inside = known.within(item)
    return inside[0] if len(inside) == 1 else None


def among_gear(known: Lexicon, item: str) -> str | None:
    """A known item among other words, as in `rusty knife`, unless it is only something for one: `pistol ammo`."""
    name = name_and_details(item)[0]
    inside = known.within(name)
    return inside[0] if len(inside) == 1 and is_name(name) and "accessory" not in _WORDS.within(name) else None


def belonging(found: Findings, item: str) -> None:
    if is_name(item):
        found.entry("belongings", item)
    else:
        found.skip(item)


def without_calibre(item: str) -> str:
    return _CALIBRE.sub("", item)


def without_remarks(item: str, is_detail: Callable[[str], bool]) -> str:
    """`Suit (All 3; smells of smoke)` with only the details that are understood."""
    name, details = name_and_details(item)
    clauses = filter(None, (each.strip(EDGES) for each in _CLAUSE.findall(details)))
    return f"{name} ({', '.join(filter(is_detail, clauses))})"


def manageable(
    found: Findings, lines: list[str], is_detail: Callable[[str], bool] | None = None, known: Lexicon | None = None
) -> Iterator[str]:
    """The items on these lines, without those left unticked. Any that are too long or too many are left unread."""
    room = _MOST_ITEMS
    for item in (item for line in lines for item in _items(line, is_detail, known)):
        if room and len(item) <= LONGEST_ITEM and not _NOT_HELD.search(item):
            room -= 1
            yield item
        elif not _NOT_HELD.search(item[:LONGEST_ITEM]) or any(map(str.isdecimal, item)):
            found.skip(item)
