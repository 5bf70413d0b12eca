"""Edits typed for a sheet: `strength 3, dexterity 4, pistol, -knife`. All of them apply, or none."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from core.fight.contract import AnyRuleset
from core.refusal import require
from tgbot.i18n.glossary import LANGUAGES, table
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.matching import exactly, tokens
from tgbot.parsing.edits import headed, wording
from tgbot.parsing.edits.edit import How, TypedEdit
from tgbot.parsing.edits.meanings import Interpreter, Meanings
from tgbot.parsing.imported import Imported
from tgbot.parsing.lexicon import HEADINGS, Lexicon, slips
from tgbot.parsing.unreadable import Unreadable

_MOST_EDITS = 100
_LONGEST_PART = 200
_LONGEST_EDIT = 7
_MOST_OPTIONS = 6
_NAME = Lexicon(["name"], HEADINGS)

Piece = tuple[str, Meanings]


class NotEdited(Reason):
    NAME = phrase("Nothing has changed. To change the name, open the sheet and tap More… › Rename.")


@dataclass(frozen=True)
class Question:
    """Its answer is an option's `id`, under `text`."""

    text: str
    options: tuple[TypedEdit, ...]


def _run_together(interpreter: Interpreter, text: str) -> list[Piece] | None:
    """`clan Gangrel generation 9 pistol`, if all of it is edits. The longest come first."""
    words = text.split()

    @cache
    def starting(at: int) -> list[Piece] | None:
        for end in range(min(at + _LONGEST_EDIT, len(words)), at, -1):
            piece = " ".join(words[at:end])
            meanings = interpreter.known(piece)
            if meanings and not meanings.guessed and (rest := starting(end)) is not None:
                return [(piece, meanings), *rest]
        return None if words[at:] else []

    pieces = starting(0)
    whole = wording.rated(text)
    if not pieces or not whole or whole.number_first:
        return pieces
    # `Brujah Status 2` may as well be one trait, so it does not change the clan unasked.
    if interpreter.asked_for_own:
        return None
    (piece, meanings), *rest = pieces
    return [(piece, replace(meanings, guessed=meanings.edits[0].how is How.SET and " " not in piece)), *rest]


def _without_heading(rules: AnyRuleset, text: str) -> str:
    """`Disciplines: Celerity 2`"""
    heading, colon, rest = text.partition(":")
    menus = [table(language, rules.id, "menu") for language in LANGUAGES]
    keys = (*rules.form.sections, *rules.form.racks, "abilities", "skills", "extras")
    headings = {key: [name for menu in menus for name in menu.get(key, ())] for key in keys}
    return rest.strip() if colon and rest and (exactly(heading, headings) or slips(heading, headings)) else text


def _pieces(interpreter: Interpreter, text: str) -> Iterator[Piece]:
    if meanings := interpreter.known(text):
        yield text, meanings
    elif pieces := _run_together(interpreter, text):
        yield from pieces
    elif (cut := max(wording.joined(text), wording.numbered(text), key=len))[1:]:
        for each in cut:
            yield from _pieces(interpreter, each)
    else:
        yield text, interpreter.guessed(text)


def _is_edit(rules: AnyRuleset, interpreter: Interpreter, text: str) -> bool:
    """Whether the text is surely an edit. A bare name is not: "knife" may be one of somebody's belongings."""
    if len(text) > _LONGEST_PART:
        return False
    meanings = interpreter.known(_without_heading(rules, text))
    if not meanings:
        return bool(interpreter.free_text(wording.bare(text)) or headed.is_specialty(rules, text))
    edit, is_phrase = meanings.edits[0], bool(text.split()[1:] or wording.rated(text))
    return not meanings.guessed and edit.how is not How.GIVE and (is_phrase or edit.how in (How.DROP, How.LIST))


def _is_a_new_name(text: str) -> bool:
    return any(_NAME.get(word) for word in tokens(text)[:1])


def _understood(_: Words, rules: AnyRuleset, interpreter: Interpreter, text: str) -> Iterator[Piece]:
    require(len(wording.parts(text)) <= _MOST_EDITS, Unreadable.TOO_MANY_EDITS, limit=_MOST_EDITS)
    is_edit = partial(_is_edit, rules, interpreter)
    parts = list(headed.parts(rules, text, is_edit))
    example, removing = _.about(rules.id).example("edit"), False
    for part in parts or [text]:
        require(parts and len(part) <= _LONGEST_PART, Unreadable.LEFT_OVER, text=part, example=example)
        if edits := headed.read(rules, part, is_edit):
            yield from ((part, Meanings((each,))) for each in edits)
            continue
        for piece, meanings in _pieces(interpreter, _without_heading(rules, part)):
            require(meanings or not _is_a_new_name(part), NotEdited.NAME)
            require(meanings, Unreadable.LEFT_OVER, text=piece, example=example)
            first, said = meanings.edits[0], wording.bare(piece)
            if said.verb or said.sign is not wording.EditSign.NONE:
                removing = said.verb is not None and first.how is How.DROP
            elif removing and first.how is How.GIVE and interpreter.holds(first.key):
                # "Remove knife, pistol": the verb may or may not reach the pistol.
                yield piece, Meanings((TypedEdit(How.DROP, first.key),), guessed=True)
                continue
            yield piece, meanings


def _sets_a_limit(rules: AnyRuleset, edit: TypedEdit) -> bool:
    return edit.how is How.SET and edit.key in rules.form.limiting


def _made(rules: AnyRuleset, sheet: Any, edits: list[TypedEdit]) -> Any:
    """Limits go first, so that `blood 15, generation 8` works in that order too."""
    for edit in sorted(edits, key=lambda edit: not _sets_a_limit(rules, edit)):
        sheet = edit.made(rules.form, sheet)
    return sheet


def read(
    _: Words, rules: AnyRuleset, sheet: Any, text: str, answers: Mapping[str, str], own_traits: bool = False
) -> Any:
    """The changed sheet, or the first `Question` that `answers` leave open. What makes no sense is refused first."""
    return with_edits(_, rules, sheet, text, answers, own_traits)[0]


def with_edits(
    _: Words, rules: AnyRuleset, sheet: Any, text: str, answers: Mapping[str, str], own_traits: bool
) -> tuple[Any, list[TypedEdit]]:
    """What `read` gives, and the edits that it made."""
    pieces = list(_understood(_, rules, Interpreter(rules, sheet, own_traits=own_traits), text))
    edits, question = [], None
    for piece, meanings in pieces:
        options = meanings.edits[:_MOST_OPTIONS]
        edit: TypedEdit | None = options[0]
        if piece in answers or meanings.guessed or options[1:]:
            options += (TypedEdit(How.SKIP),) if pieces[1:] else ()
            edit = next((each for each in options if each.id == answers.get(piece)), None)
        if edit is None:
            question = question or Question(piece, options)
        elif question is None or _sets_a_limit(rules, edit):
            edits.append(edit)
    # The edits before a question are tried too, so that an impossible answer is refused while it can still be changed.
    sheet = _made(rules, sheet, edits)
    return question or sheet, edits


def traits_set(_: Words, rules: AnyRuleset, sheet: Any, text: str) -> int:
    """How many different traits it gives a value."""
    likeliest = (meanings.edits[0] for piece, meanings in _understood(_, rules, Interpreter(rules, sheet), text))
    return len({edit.key for edit in likeliest if edit.how in (How.SET, How.SET_OWN)})


def as_new_sheet(_: Words, rules: AnyRuleset, text: str) -> Imported:
    """Whatever is in doubt is left unread."""
    edits, unread = [], []
    for piece, meanings in _understood(_, rules, Interpreter(rules, rules.form.blank), text):
        if meanings.guessed or meanings.edits[1:]:
            unread.append(piece)
        else:
            edits.append(meanings.edits[0])
    return Imported(rules.id, "", _made(rules, rules.form.blank, edits), tuple(unread))


def for_field(_: Words, rules: AnyRuleset, sheet: Any, field: str, text: str) -> str:
    """The edits typed where one field's value was asked for. They may begin with that value alone."""
    interpreter, first = Interpreter(rules, sheet), next(iter(wording.parts(text)), "")
    named = f"{_.name(field)} {first}"
    if len(first) > _LONGEST_PART:
        return text
    if field in headed.text_fields(rules) and not _is_edit(rules, interpreter, first):
        return f"{_.name(field)}: {text}"
    # Any words would do for a clan, so there an edit comes first.
    is_text = field in rules.form.free_text and not _run_together(interpreter, first) and interpreter.guessed(named)
    is_value = is_text or any(edit.key == field for edit in interpreter.known(named).edits)
    return text.replace(first, named, 1) if is_value and not interpreter.known(first) else text
