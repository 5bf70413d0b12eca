"""`bond Lucien 2`, `derangement: paranoia`, and `remove bond Lucien`."""

import re

from core.fight.contract import AnyRuleset
from tgbot.i18n.glossary import spellings
from tgbot.parsing.edits import wording
from tgbot.parsing.edits.edit import Edit, How

_DASHES = "-−–—"


def _any(game: str, *keys: str) -> str:
    names = (name for key in keys for name in spellings(game, key))
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


_REMOVE, _ADD = _any(wording.GLOSSARY, "remove"), _any(wording.GLOSSARY, "add", "set")
_VERB = rf"(?:(?P<drop>[{_DASHES}] ?|(?:{_REMOVE}) )|(?:{_ADD}) |\+ ?)?"


def entry(rules: AnyRuleset, key: str, text: str, *, dropped: bool = False) -> Edit:
    """A name, and then its rating if the list has them."""
    rated = re.fullmatch(r"(.*\S) +([0-9]{1,3})", text) if rules.form.lists[key] and not dropped else None
    name, rating = (rated[1], int(rated[2])) if rated else (text, int(not dropped))
    return Edit(How.LIST, name.strip(f' :=«»“”"{_DASHES}'), rating, in_list=key)


def read(rules: AnyRuleset, text: str) -> Edit | None:
    for key in rules.form.lists:
        if typed := re.fullmatch(rf"{_VERB}(?:{_any(rules.id, key)})[: ]+(?P<rest>.*[^\W\d].*)", text, re.IGNORECASE):
            return entry(rules, key, typed["rest"], dropped=bool(typed["drop"]))
    return None
