"""The words that head a part of a sheet or label a line: `Disciplines`, `Name:`."""

import re

from core.rulesets import RULESETS
from tgbot.parsing.lexicon import HEADINGS, Lexicon
from tgbot.parsing.text.columns import ROLES
from tgbot.parsing.text.entries import ORDINAL
from tgbot.parsing.text.lines import SheetLine
from tgbot.parsing.text.lists import EDGES, is_name

SECTIONS = (
    "attributes",
    "backgrounds",
    "skills",
    "basic_skills",
    "talents",
    "traits",
    "psychic_powers",
    "weapons",
    "armour",
    "gear",
    "notes",
    "rolls",
    "health",
)
_LABELS = Lexicon((*SECTIONS, "name", "clan", "kind", "player", "column", *ROLES), HEADINGS)
# Greetings, the game's title and general headings, which say nothing of the character.
PREAMBLE = Lexicon(["sheet", *RULESETS], HEADINGS, *RULESETS)
_LEDGER = Lexicon(["ledger"], HEADINGS)
_WORDS = Lexicon(("qualifier", "series", "particle", "companion"), HEADINGS)
_TITLE_CUT = re.compile(r"\s[-–—|/]\s|[,:]\s|\s\(|—")
_ASIDE = re.compile(r"\([^()]*\)")
_OPENING = re.compile(r"(?P<label>[^:|=(]{1,40}?(?:\([^()]{0,40}\))?) ?(?:[:|=]|\s[-–—]\s)[\s:|]*(?P<text>.*)")
_AFTER_VALUE = re.compile(rf"(?:[●○]|\d(?:{ORDINAL})?)[\s,;.|]*$")
_LONGEST_LABEL = 3
_VITALS = ("wounds", "fate", "willpower", "humanity", "blood", "generation")
_AFTER_PROSE = ("skills", "basic_skills", "talents", "traits", "psychic_powers", "weapons", "armour", "gear")


def _qualified(text: str) -> str | None:
    """`Starting Equipment`."""
    first, _, rest = text.strip().partition(" ")
    key = _LABELS.get(rest) if _WORDS.get(first) == "qualifier" else None
    return key if key in SECTIONS else None


def get(text: str) -> str | None:
    """A label may have a remark in brackets, or be given in two languages."""
    if _LABELS.get(text) == "basic_skills":
        return "basic_skills"
    keys = [_LABELS.get(name) or _qualified(name) for name in (_ASIDE.sub("", text) or text).split("/")]
    return None if not all(keys) else "column" if keys[0] in ROLES else keys[0]


def headings(line: SheetLine) -> list[str]:
    """What a line names, if it holds nothing but headings or the heads of columns."""
    if re.search(r"[\d●]", _ASIDE.sub("", line.text)):
        return []
    if key := get(line.text):
        return [key]
    cells = [cell for cell in line.cells if cell]
    keys = [get(cell) for cell in (cells if len(cells) > 1 else line.text.split())]
    if len(cells) > 1 and "column" in keys[1:]:
        return [key or "column" for key in keys]
    return [key for key in keys if key] if all(keys) else []


def opening(text: str) -> tuple[str, str]:
    """The label that a line begins with, and what follows it."""
    found = _OPENING.fullmatch(text)
    key = get(found["label"]) if found else None
    return (key, found["text"]) if found and key and key != "column" else ("", text)


def split(text: str, fields: Lexicon) -> list[str]:
    """Several labels may share a line: `Name: Anna  Clan: Brujah  Generation: 9`."""
    starts = [0]
    label = opening(text)[0]
    depth = 0
    for mark in re.finditer(r"[():]", text):
        depth = max(depth + {"(": 1, ")": -1}.get(mark[0], 0), 0)
        if mark[0] != ":" or depth:
            continue
        window = max(mark.start() - 60, starts[-1])
        words = list(re.finditer(r"[^\s,;.|:–—-][^\s,;.|:]*", text[window : mark.start()]))[-_LONGEST_LABEL:]
        for at in (window + word.start() for word in words):
            phrase, before = text[at : mark.start()], text[starts[-1] : at].rstrip()
            key = None if re.search(r"[\d●,;.|:]", phrase) else get(phrase)
            # In a list, only a value of the sheet's own ends it: `Weapons: knife. Wounds: 9`.
            may_follow = label not in ("", *SECTIONS) or (label in _AFTER_PROSE and fields.get(phrase) in _VITALS)
            trait = may_follow and re.search(r"[,;.|:]", phrase) is None and fields.get(phrase)
            if (key and key != "column") or trait:
                # After a word, it is part of a sentence, unless the line is one of labels.
                sentence = key in _AFTER_PROSE and before.endswith((".", "!", "?", ";", "|"))
                among_labels = label != "notes" and (label or _AFTER_VALUE.search(before[-10:]))
                if before and not before.endswith(":") and (sentence or among_labels):
                    starts.append(at)
                    label = key or ""
                break
    parts = [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]
    return [*(part.rstrip(EDGES) for part in parts[:-1]), parts[-1]]


def is_general(text: str) -> bool:
    """`V20 character sheet`: it says nothing of the character."""
    return all(key for key, _ in PREAMBLE.phrases(text.split()))


def without_general(text: str) -> str:
    """The name in `Anna's character sheet`."""
    kept = " ".join(phrase for key, phrase in PREAMBLE.phrases(text.split()) if not (key and " " in phrase))
    return kept if kept == text else re.sub("['’]s$", "", kept)


def is_series(text: str) -> bool:
    """`Case File 3`, `Prague by Night`."""
    return "series" in _WORDS.within(text)


def companion(text: str) -> str:
    """The name in `Retainer: Bob` or `Bob (her ghoul)`."""
    parts = _TITLE_CUT.split(text.rstrip(":)"))
    if len(parts) != 2 or opening(text)[0] or re.search(r"[\d●]", text):
        return ""
    # After a colon it is what the character is: `Occupation: Bodyguard`.
    orders = [parts] if ": " in text else [parts, parts[::-1]]
    return next((name for role, name in orders if _WORDS.get(role.split(" ")[-1]) == "companion"), "")


def _is_person(text: str, callings: Lexicon) -> bool:
    words = re.findall(r"&|[^\W\d][\w'’-]*", text)
    phrase = len(words) > 2 and _WORDS.get(words[0]) == "particle"
    capitals = all(word[0].isupper() or _WORDS.get(word) == "particle" for word in words)
    return capitals and not phrase and not callings.within(text)


def title_parts(text: str, callings: Lexicon) -> tuple[str, str]:
    """The name in a title such as `Sheet: Anna Vale – a Brujah for Fridays`, and what is said after it."""
    while (cut := _TITLE_CUT.search(text)) and is_general(text[: cut.start()]):
        text = text[cut.end() :]
    if not cut:
        return text, ""
    first, rest = text[: cut.start()], text[cut.end() :].rstrip(")")
    second = _TITLE_CUT.split(rest)[0]
    # `Ashes of Prague – Anna Vale`, `Brujah – Anna`.
    fuller = "," not in cut[0] and " " in second and _is_person(second, callings) and not _is_person(first, callings)
    if (is_series(first) or callings.get(first) or fuller) and could_be_name(second) and "(" not in cut[0]:
        return second, ", ".join(filter(None, (first, rest[len(second) :].strip(EDGES + "("))))
    return first, rest


def could_be_name(text: str, *, heading: bool = False) -> bool:
    """Only in a heading may it begin with a number."""
    start = text.lstrip('"«“' + ("0123456789 -" if heading else ""))
    plain = start[:1].isupper() and not re.search(r"[:|!?=●]|[.,]$|\d{3}", text)
    return is_name(text) and plain and not is_general(text) and not get(text)


def is_ledger(heading: str) -> bool:
    """`What I paid for`: the numbers under it are prices and old ratings."""
    return bool(_LEDGER.within(heading))
