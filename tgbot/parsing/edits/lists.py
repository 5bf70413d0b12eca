"""`merit Luck 3`, `bond Lucien 2`, `derangement: paranoia`, and `remove bond Lucien`."""

import re

from core.fight.contract import AnyRuleset
from tgbot.i18n.glossary import spellings
from tgbot.parsing.edits import wording
from tgbot.parsing.edits.edit import How, TypedEdit

DASHES = "-−–—"


def any_of(game: str, *keys: str) -> str:
    names = (name for key in keys for name in spellings(game, key))
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


_REMOVE, _ADD = any_of(wording.GLOSSARY, "remove"), any_of(wording.GLOSSARY, "add", "set")
VERB = rf"(?:(?P<drop>[{DASHES}] ?|(?:{_REMOVE}) )|(?:{_ADD}) |\+ ?)?"


def entry(rules: AnyRuleset, key: str, text: str, *, dropped: bool = False) -> TypedEdit:
    """A name, and then its rating if the list has them."""
    name, rating = text, int(not dropped)
    if rules.form.lists[key] and not dropped:
        if rated := re.fullmatch(r"(.*\S) +([0-9]{1,3})", text):
            name, rating = rated[1], int(rated[2])
        elif (said := wording.rated(text)) and said.sign is wording.EditSign.NONE and not said.out_of:
            name, rating = said.name, said.number or 0
    return TypedEdit(How.LIST, name.strip(f' :=«»“”"{DASHES}'), rating, in_list=key)


def read(rules: AnyRuleset, text: str) -> TypedEdit | None:
    for key in rules.form.lists:
        if typed := re.fullmatch(rf"{VERB}(?:{any_of(rules.id, key)})[: ]+(?P<rest>.*[^\W\d].*)", text, re.IGNORECASE):
            return entry(rules, key, typed["rest"], dropped=bool(typed["drop"]))
    return None
