"""Somebody's own words under a heading: `sire Marcus`, `merits: Luck 3, Iron Will 3`, `specialty firearms: pistols`."""

import re
from collections.abc import Callable, Iterator

from core.fight.contract import AnyRuleset
from core.refusal import Refusal
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.matching import exactly, matches, vocabulary
from tgbot.parsing.edits import wording
from tgbot.parsing.edits.edit import How, TypedEdit
from tgbot.parsing.edits.wording import DASHES, any_spelling

_PATH, _PATH_RATING = "path", "humanity"
_QUOTES = ' «»“”"'


_REMOVE, _ADD = any_spelling(wording.GLOSSARY, "remove"), any_spelling(wording.GLOSSARY, "add", "set")
_VERB = rf"(?:(?P<drop>[{DASHES}] ?|(?:{_REMOVE}) )|(?:{_ADD}) |\+ ?)?"


def list_entry(rules: AnyRuleset, key: str, text: str, *, dropped: bool = False) -> TypedEdit:
    """A name, and then its rating if the list has them."""
    name, rating = text, int(not dropped)
    if rules.form.lists[key] and not dropped:
        if rated := re.fullmatch(r"(.*\S) +([0-9]{1,3})", text):
            name, rating = rated[1], int(rated[2])
        elif (said := wording.rated(text)) and said.sign is wording.EditSign.NONE and not said.out_of:
            name, rating = said.name, said.number or 0
    return TypedEdit(How.LIST, name.strip(f' :=«»“”"{DASHES}'), rating, in_list=key)


def read_entry(rules: AnyRuleset, text: str) -> TypedEdit | None:
    for key in rules.form.lists:
        pattern = rf"{_VERB}(?:{any_spelling(rules.id, key)})[: ]+(?P<rest>.*[^\W\d].*)"
        if typed := re.fullmatch(pattern, text, re.IGNORECASE):
            return list_entry(rules, key, typed["rest"], dropped=bool(typed["drop"]))
    return None


class NoSpecialty(Reason):
    SPECIALTY = phrase("Name an Attribute or an Ability, then its specialty: “specialty firearms: pistols”.")


_SPECIALTY_WORD = any_spelling(wording.GLOSSARY, "specialty")
_SPECIALTY = re.compile(
    rf"{_VERB}(?:(?P<trait>[^\W\d]+(?: [^\W\d]+)?) )??{_SPECIALTY_WORD}\b:? ?(?P<rest>.*)",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d]+")


def is_specialty(rules: AnyRuleset, text: str) -> bool:
    return bool(rules.form.specialty_from and _SPECIALTY.fullmatch(text))


def _read_specialty(rules: AnyRuleset, text: str) -> TypedEdit | None:
    typed = _SPECIALTY.fullmatch(text) if rules.form.specialty_from else None
    if typed is None:
        return None
    traits, rest = vocabulary(rules.id, rules.form.specialty_from), f"{typed['trait'] or ''} {typed['rest']}"
    ends = [word.end() for word in _WORD.finditer(rest)][:3]
    tries = [(exactly(rest[:end], traits), end) for end in reversed(ends)]
    tries += [(matches(rest[:end], traits), end) for end in ends[:1]]
    found, end = next((each for each in tries if each[0]), ([], 0))
    name = rest[end:].strip(f' :=()«»“”"{DASHES}')
    dropped = bool(typed["drop"]) or (not name and rest.rstrip()[-1:] in tuple(DASHES))
    if len(found) != 1 or not (name or dropped):
        raise Refusal(NoSpecialty.SPECIALTY)
    return TypedEdit(How.SPECIALTY, found[0], "" if dropped else name)


def text_fields(rules: AnyRuleset) -> list[str]:
    """The sheet's free-text fields that have no list of choices."""
    form = rules.form
    return [key for key in form.free_text if not form.choices(form.blank, key)]


def _headed(rules: AnyRuleset, text: str) -> tuple[str, re.Match[str]] | None:
    for key in (*text_fields(rules), *rules.form.lists):
        heading = rf"(?P<heading>{any_spelling(rules.id, key)})(?P<link> ?[:=] ?| [{DASHES}] | )"
        if typed := re.fullmatch(rf"{_VERB}{heading}(?P<rest>.+)", text, re.IGNORECASE):
            return key, typed
    return None


def _path(typed: re.Match[str]) -> list[TypedEdit]:
    """`Path of Night 6` gives the name and the rating, and `path 6` the rating."""
    rest = typed["rest"]
    if rest.isdecimal():
        return [TypedEdit(How.SET, _PATH_RATING, int(rest))]
    rated = wording.rated(rest)
    name = rated.name if rated else rest
    # Without a colon, the heading is the first word of the name.
    if typed["link"] == " " and not name.casefold().startswith(typed["heading"].casefold()):
        name = f"{typed['heading'].capitalize()} {name}"
    if not rated:
        return [] if re.search(r"\d", name) else [TypedEdit(How.SET, _PATH, name.strip(_QUOTES))]
    is_plain = rated.sign is wording.EditSign.NONE and not rated.out_of
    return [TypedEdit(How.SET, _PATH, name), TypedEdit(How.SET, _PATH_RATING, rated.number or 0)] if is_plain else []


def read(rules: AnyRuleset, text: str, is_edit: Callable[[str], bool]) -> list[TypedEdit]:
    """The edits under a heading. Empty if there is none, or for an edit that begins like one: `path of blood 2`."""
    if entry := _read_specialty(rules, text) or read_entry(rules, text):
        return [entry]
    key, typed = _headed(rules, text) or ("", None)
    if not typed or key in rules.form.lists or (typed["link"] == " " and is_edit(text)):
        return []
    if typed["drop"] or typed["rest"] in tuple(DASHES):
        return [TypedEdit(How.SET, key, "")]
    return _path(typed) if key == _PATH else [TypedEdit(How.SET, key, typed["rest"].strip(_QUOTES))]


def parts(rules: AnyRuleset, text: str, is_edit: Callable[[str], bool]) -> Iterator[str]:
    """`wording.parts`, except that a heading with a colon reaches to the end of its line, or to the next edit."""
    flat = "\n".join(" ".join(line.split()) for line in text.splitlines())
    end = 0
    held = key = heading = ""
    for part in wording.parts(text):
        start = flat.index(part, end)
        gap, end = flat[end:start], start + len(part)
        goes_on = key and "\n" not in gap and not _headed(rules, part) and not is_edit(part)
        if goes_on and key in rules.form.phrases:
            held += gap + part
            continue
        if held:
            yield held
        if goes_on and key in rules.form.lists:
            held = heading + part
            continue
        found = _headed(rules, part)
        key, heading = (found[0], part[: found[1].start("rest")]) if found and ":" in found[1]["link"] else ("", "")
        held = part
    if held:
        yield held
