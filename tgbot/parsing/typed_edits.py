"""Edits typed at an open sheet: `strength 3, dexterity 4, pistol, -knife`. All of them apply, or none."""

import re
from typing import Any

from core.fight.contract import AnyRuleset
from core.fight.form import Rating
from core.refusal import Refusal, require
from tgbot.i18n.language import Words
from tgbot.i18n.matching import Vocabulary, exactly, matches, vocabulary
from tgbot.parsing.unreadable import Unreadable

_MOST_EDITS = 100
# A list's separators, or the gap after a number: "strength 3 dexterity 4".
_BETWEEN = re.compile(r"[,;\n]|(?<=\d)\s+(?=[^\W\d])")
_RATED = re.compile(r"(?P<name>.*[^\d\s:=+−-])[\s:=]*(?P<sign>[+−-](?=\d))?[\s—–-]*(?P<number>\d{1,6})")
_REMOVING = re.compile(r"[-−]\s*|(?:no|remove|drop|без|убрать)\s+", re.IGNORECASE)


def one_of(_: Words, text: str, known: Vocabulary[str]) -> str:
    found = matches(text, known)
    require(found, Unreadable.EDIT, text=text)
    require(len(found) == 1, Unreadable.EDIT_UNCLEAR, text=text, options=", ".join(map(_.name, found[:4])))
    return found[0]


def word_choices(rules: AnyRuleset, sheet: Any, field: str) -> Vocabulary[str]:
    return vocabulary(rules.id, (each for each in rules.form.choices(sheet, field) if isinstance(each, str)))


def _rated(_: Words, rules: AnyRuleset, sheet: Any, rated: re.Match[str]) -> Any:
    form = rules.form
    field = one_of(_, rated["name"], vocabulary(rules.id, (*form.fields, *sheet.extras)))
    # "strength -1" and "strength - 1" are too alike to guess between, so only a plus is relative.
    require(rated["sign"] in (None, "+"), Unreadable.EDIT, text=rated[0])
    number = int(rated["number"])
    if field not in form.fields:
        return form.set_own_trait(sheet, field, number + sheet.extras[field] * bool(rated["sign"]) or None)
    now = form.value(sheet, field)
    if isinstance(now, int):
        return form.set(sheet, field, now + number if rated["sign"] else number)
    ranks = exactly(rated["number"], word_choices(rules, sheet, field))
    require(ranks, Unreadable.EDIT, text=rated[0])
    return form.set(sheet, field, ranks[0])


def _named(_: Words, rules: AnyRuleset, sheet: Any, text: str) -> Any:
    """An item to take or put away, a skill, or a word that is some field's value, such as a kind or a size."""
    form = rules.form
    removing = _REMOVING.match(text)
    places = {key: rack for rack in form.racks for key in (*form.racks[rack], *form.held(sheet, rack))}
    settings: dict[str, tuple[str, Rating]] = {}
    for field in form.fields:
        if (implied := form.implied(field)) is not None:
            settings[field] = field, form.value(form.blank, field) if removing else implied
        elif not removing:
            settings |= {word: (field, word) for word in word_choices(rules, sheet, field)}
    name = text[removing.end() :] if removing else text.removeprefix("+").rpartition(":")[2].strip()
    known = vocabulary(rules.id, (*places, *settings))
    # A trait with no number is not a rough name for some item.
    require(exactly(name, known) or not exactly(name, vocabulary(rules.id, form.fields)), Unreadable.EDIT, text=text)
    key = one_of(_, name, known)
    if key not in places:
        return form.set(sheet, *settings[key])
    if removing:
        return form.drop(sheet, places[key], key)
    return form.give(sheet, places[key], key) if key in form.racks[places[key]] else sheet


def apply(_: Words, rules: AnyRuleset, sheet: Any, text: str) -> Any:
    parts = [part for each in _BETWEEN.split(text) if (part := each.strip(" .\t"))]
    if not parts or len(parts) > _MOST_EDITS or max(map(len, parts)) > 200:
        raise Refusal(Unreadable.EDIT, text=text)
    for part in parts:
        rated = _RATED.fullmatch(part)
        sheet = _rated(_, rules, sheet, rated) if rated else _named(_, rules, sheet, part)
    return sheet
