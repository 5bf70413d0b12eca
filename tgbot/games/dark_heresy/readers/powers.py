"""A typed psychic power: `Soul Lash, threshold 12, half, 30 m, 1d10+WB energy`."""

import re
from dataclasses import replace
from typing import Any

from core.dark_heresy.powers.rows import POWERS, Amount, Bolt, Discipline, Healing, Power, Reach
from core.dark_heresy.sheet.gear import Harm
from core.dark_heresy.sheet.sheet import Sheet
from core.refusal import Why, require
from core.value import read
from tgbot.parsing.findings import Findings
from tgbot.parsing.lexicon import Lexicon
from tgbot.parsing.text import lists

POWER_NAMES = Lexicon(POWERS, "dark_heresy")
_RATING = Lexicon(("psy_rating",), "dark_heresy")
_HALVES = {"free_action": 0, "half": 1, "full_action": 2}
_WORDS = Lexicon((*_HALVES, *Discipline, *Harm, "threshold", "sustained", "heals", "unerring"), "dark_heresy")
_METRES = re.compile(r"(\d{1,4}) ?[mм]", re.IGNORECASE)
_NUMBER = re.compile(r"(\D*?) ?(\d{1,4})")
_ADDED = {"bonus": "wp?b|бсв", "strength": "sb|бс|бсил", "psy_rating": "pr|psy rating|пр|пси-рейтинг"}
_TERM = rf" ?(?:[-+] ?\d{{1,4}}|\+ ?(?:{'|'.join(_ADDED.values())}))\b"
_AMOUNT = re.compile(rf"(\d{{1,2}})[dкдk](\d{{1,3}})((?:{_TERM})*)", re.IGNORECASE)


def _amount(dice: re.Match[str]) -> Amount:
    terms = dice[3].lower()
    fields = {"dice": int(dice[1]), "sides": int(dice[2])}
    fields["plus"] = sum(map(int, re.findall(r"[-+]\d+", terms.replace(" ", ""))))
    for key, spellings in _ADDED.items():
        times = len(re.findall(rf"\b(?:{spellings})\b", terms))
        require(times <= 1, Why.BAD_OPTION, key=dice[0])
        fields[key] = bool(times)
    amount: Amount = read(Amount, fields)
    return amount


def _part(text: str) -> dict[str, Any]:
    """The fields that one part between commas gives, if it is understood."""
    if metres := _METRES.fullmatch(text):
        return {"metres": int(metres[1])}
    if dice := _AMOUNT.search(text):
        amount = _amount(dice)
        kind = _WORDS.get(text.replace(dice[0], "", 1).strip())
        if kind == "heals":
            return {"healing": Healing(amount)}
        return {"bolt": Bolt(amount, Harm(kind))} if kind and kind in tuple(Harm) else {}
    if number := _NUMBER.fullmatch(text):
        return {"threshold": int(number[2])} if not number[1] or _WORDS.get(number[1]) == "threshold" else {}
    word = _WORDS.get(text) or ""
    if word in _HALVES:
        return {"halves": _HALVES[word]}
    if word in tuple(Discipline):
        return {"discipline": word}
    return {word: True} if word in ("sustained", "unerring") else {}


def _power(text: str) -> Power | None:
    name, *parts = (each.strip() for each in text.split(","))
    if not parts:
        return POWERS.get(POWER_NAMES.get(name) or "")
    given: dict[str, Any] = {}
    for part in filter(None, parts):
        fields = _part(part)
        require(fields and not fields.keys() & given.keys(), Why.BAD_OPTION, key=part)
        given |= fields
    if given.pop("unerring", False):
        require("bolt" in given, Why.BAD_OPTION, key="unerring")
        given["bolt"] = replace(given["bolt"], aimed=False)
    if "threshold" not in given or not lists.is_name(name):
        return None
    reach = Reach.ONE if given.keys() & {"bolt", "healing", "metres"} else Reach.SELF
    power: Power = read(Power, {"id": name, "reach": reach, **given})
    return power


def rating(found: Findings, text: str) -> bool:
    """Take a Psy Rating, which stat blocks list among the talents, if that is what the text is."""
    parts = _NUMBER.fullmatch(text.replace("(", "").replace(")", ""))
    if parts is None or not _RATING.get(parts[1]):
        return False
    found.put("psy_rating", int(parts[2]))
    return True


def listed(found: Findings, lines: list[str]) -> tuple[Power, ...]:
    """A stat block gives only names, so a power that the bot does not know goes to the notes."""
    held = {}
    for text in lists.manageable(found, lines):
        if key := POWER_NAMES.get(lists.name_and_details(text)[0]):
            held[key] = POWERS[key]
        else:
            found.note(text)
    return tuple(held.values())


def add(sheet: Sheet, text: str) -> Sheet | None:
    power = _power(text)
    if power is None:
        return None
    others = (each for each in sheet.powers if each.id.casefold() != power.id.casefold())
    return replace(sheet, powers=(*others, power))
