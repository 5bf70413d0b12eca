"""The skills, talents and traits of a stat block."""

import re
from collections import defaultdict
from collections.abc import Iterator

from core.dark_heresy.sheet.traits import CHARACTERISTICS, SIZES, SKILL_GROUPS, SKILLS, TALENTS
from core.sheet.form import MAX_ITEMS
from core.value import MAX_NAME
from tgbot.games.dark_heresy.readers import creatures, powers
from tgbot.parsing.findings import Findings
from tgbot.parsing.imported import Doubtful
from tgbot.parsing.lexicon import Lexicon
from tgbot.parsing.text import lists
from tgbot.parsing.text.lines import EMPTY, FILLED

UNNATURAL = tuple(f"unnatural_{key}" for key in CHARACTERISTICS[2:])
TALENT_NAMES = Lexicon(TALENTS, "dark_heresy")
_SKILLS = Lexicon(SKILLS, "dark_heresy")
_CHARACTERISTICS = Lexicon(CHARACTERISTICS, "dark_heresy")
_RANKS = Lexicon(("trained", "untrained"), "dark_heresy")
_BASIC = Lexicon(["basic_case"], "dark_heresy")
_TRAITS = Lexicon((*UNNATURAL, "size", *SIZES), "dark_heresy")
_ASIDE = re.compile(r"\(([^()]*)\)")
_ADVANCE = re.compile(r"(?<![\w+-])([-+]? ?\d{1,4})\b|(\+ ?\d{1,4})\b")
_MULTIPLIER = re.compile(r"\(?[xх×] ?(\d{1,2})\)?$", re.IGNORECASE)
_ADVANCES = (0, 10, 20)


def _skill(text: str) -> tuple[str, str, list[int]]:
    """`Common Lore (Imperium) (Int) +10` as its name, its speciality and any numbers."""
    advances = [int((a or b).replace(" ", "")) for a, b in _ADVANCE.findall(text)]
    if boxes := text.count(FILLED):
        advances = advances or [10 * (boxes - 1)]
    text = re.sub(f"[{FILLED}{EMPTY}]", "", _ADVANCE.sub("", text))
    asides = [aside for each in _ASIDE.findall(text) if (aside := each.strip(lists.EDGES + "%"))]
    speciality = ", ".join(aside for aside in asides if not _CHARACTERISTICS.get(aside) and not _RANKS.get(aside))
    words = _ASIDE.sub(" ", text).strip(lists.EDGES + "%").split()
    name = " ".join(phrase for key, phrase in _RANKS.phrases(words) if key is None)
    return name.strip(lists.EDGES), speciality, advances or [0]


def heading_of(line: str) -> str:
    """The heading that a line of nothing but known skills, or known talents, has gone without."""
    names = [_skill(item)[0] for item in _ASIDE.sub("", line).strip(lists.EDGES).split(",")]
    if all(map(_SKILLS.get, names)):
        return "skills"
    return "talents" if all(map(TALENT_NAMES.get, names)) else ""


def _trained(found: Findings, lines: list[str], *, basic: bool) -> Iterator[str]:
    """A skill that is only called basic is one that may be tried untrained."""
    for text in lists.manageable(found, lines):
        marked = re.search(rf"\+ ?\d|{FILLED}", text) or "trained" in _RANKS.within(text)
        if marked or not (basic or _BASIC.within(text)):
            yield text
        else:
            found.skip(text)


def skills(found: Findings, lines: list[str], basic: list[str]) -> dict[str, int]:
    listed: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for text in (*_trained(found, lines, basic=False), *_trained(found, basic, basic=True)):
        name, speciality, advances = _skill(text)
        full = f"{name} ({speciality})" if speciality else name
        if not lists.is_name(name) or "untrained" in _RANKS.within(text):
            found.skip(text)
            continue
        key = _SKILLS.translated(name, speciality)
        if key and _SKILLS.get(speciality) == key:
            speciality = ""
        if not key and (key := _SKILLS.mistyped(name)):
            found.doubt(Doubtful.GUESSED, key, text)
        if len(advances) > 1 or advances[0] not in _ADVANCES:
            found.doubt(Doubtful.UNCLEAR if len(advances) > 1 else Doubtful.OUT_OF_RANGE, key or name, text)
        elif speciality and key in SKILL_GROUPS:
            listed[full[:MAX_NAME]].append(("", advances[0]))
        else:
            listed[key or full[:MAX_NAME]].append((full[:MAX_NAME] if speciality and key else "", advances[0]))
    trained: dict[str, int] = {}
    for key, mentions in listed.items():
        advances = [advance for _, advance in mentions]
        if len(set(advances)) > 1 and all(full for full, _ in mentions):
            # Specialities at different ranks cannot share one skill.
            trained |= dict(mentions)
        elif found.agreed(key, advances):
            trained[key] = advances[0]
            for full in filter(None, dict(mentions)):
                found.note(full)
    return trained


def unusual(found: Findings, text: str) -> bool:
    """Take a size or an unnatural characteristic, if that is what the text is."""
    times = _MULTIPLIER.search(text)
    name = text[: times.start()] if times else lists.name_and_details(text)[0]
    key = _TRAITS.get(name)
    sizes = [each for each in _TRAITS.within(text) if each in SIZES]
    if key in UNNATURAL and times:
        found.put(key, int(times[1]))
    elif key in ("size", *SIZES) and len(sizes) == 1:
        found.put("size", sizes[0])
    elif key:
        # Later editions print a bonus to add, "(4)", where the first has a multiplier.
        found.unclear(key, text)
    return key is not None


def talents(found: Findings, listed: dict[str, list[str]]) -> tuple[str, ...]:
    """Traits that the rules do not apply go to the notes."""
    held: list[str] = []
    for heading in ("talents", "traits"):
        for text in lists.manageable(found, listed[heading]):
            name, details = lists.name_and_details(text)
            if powers.rating(found, text) or unusual(found, text) or creatures.trait(found, text):
                continue
            if key := TALENT_NAMES.translated(name, details.strip(" ()")):
                held.append(key)
                if any(map(str.isdecimal, details)):
                    found.note(text)
            elif heading == "traits":
                found.note(text)
            elif key := TALENT_NAMES.mistyped(name):
                found.doubt(Doubtful.GUESSED, key, text)
                held.append(key)
            elif lists.is_name(name) and len(text) <= MAX_NAME:
                held.append(text)
            else:
                found.skip(text)
    # When there is no room for all, those that the rules apply come first.
    kept = sorted(dict.fromkeys(held), key=lambda talent: talent not in TALENTS)
    for talent in kept[MAX_ITEMS:]:
        found.skip(talent)
    return tuple(talent for talent in dict.fromkeys(held) if talent in kept[:MAX_ITEMS])
