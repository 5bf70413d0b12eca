"""Somebody's own words under a heading: `sire Marcus`, `concept: tired cop`, `merits: Luck 3, Iron Will 3`."""

import re
from collections.abc import Callable, Iterator

from core.fight.contract import AnyRuleset
from tgbot.parsing.edits import lists, wording
from tgbot.parsing.edits.edit import How, TypedEdit
from tgbot.parsing.edits.lists import DASHES, VERB, any_of

_PATH, _PATH_RATING = "path", "humanity"
_QUOTES = ' «»“”"'


def text_fields(rules: AnyRuleset) -> list[str]:
    """The sheet's free-text fields that have no list of choices."""
    form = rules.form
    return [key for key in form.free_text if not form.choices(form.blank, key)]


def _headed(rules: AnyRuleset, text: str) -> tuple[str, re.Match[str]] | None:
    for key in (*text_fields(rules), *rules.form.lists):
        heading = rf"(?P<heading>{any_of(rules.id, key)})(?P<link> ?[:=] ?| [{DASHES}] | )"
        if typed := re.fullmatch(rf"{VERB}{heading}(?P<rest>.+)", text, re.IGNORECASE):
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
    if entry := lists.read(rules, text):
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
    end, held, key, heading = 0, "", "", ""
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
