"""`specialty firearms: pistols`, and `remove specialty firearms`."""

import re

from core.fight.contract import AnyRuleset
from core.refusal import Refusal
from tgbot.i18n.glossary import spellings
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.matching import exactly, matches, vocabulary
from tgbot.parsing.edits import wording
from tgbot.parsing.edits.edit import How, TypedEdit

_DASHES = "-−–—"


class NoSpecialty(Reason):
    SPECIALTY = phrase("Name an Attribute or an Ability, then its specialty: “specialty firearms: pistols”.")


def _any(key: str) -> str:
    return "|".join(map(re.escape, spellings(wording.GLOSSARY, key)))


_TYPED = re.compile(
    rf"(?:(?P<drop>[{_DASHES}] ?|(?:{_any('remove')}) )|(?:{_any('add')}|{_any('set')}) |\+ ?)?"
    rf"(?:(?P<trait>[^\W\d]+(?: [^\W\d]+)?) )??(?:{_any('specialty')})\b:? ?(?P<rest>.*)",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d]+")


def is_one(rules: AnyRuleset, text: str) -> bool:
    return bool(rules.form.specialty_from and _TYPED.fullmatch(text))


def read(rules: AnyRuleset, text: str) -> TypedEdit | None:
    typed = _TYPED.fullmatch(text) if rules.form.specialty_from else None
    if typed is None:
        return None
    traits, rest = vocabulary(rules.id, rules.form.specialty_from), f"{typed['trait'] or ''} {typed['rest']}"
    ends = [word.end() for word in _WORD.finditer(rest)][:3]
    tries = [(exactly(rest[:end], traits), end) for end in reversed(ends)]
    tries += [(matches(rest[:end], traits), end) for end in ends[:1]]
    found, end = next((each for each in tries if each[0]), ([], 0))
    name = rest[end:].strip(f' :=()«»“”"{_DASHES}')
    dropped = bool(typed["drop"]) or (not name and rest.rstrip()[-1:] in tuple(_DASHES))
    if len(found) != 1 or not (name or dropped):
        raise Refusal(NoSpecialty.SPECIALTY)
    return TypedEdit(How.SPECIALTY, found[0], "" if dropped else name)
