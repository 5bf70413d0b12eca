"""/save: rolls kept on a sheet under a name."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.refusal import Refusal, Why, require
from core.sheet.sheet import MAX_ROLL_TEXT, MAX_SAVED_ROLLS
from core.value import MAX_NAME
from tgbot.features.sheets.edits import write
from tgbot.games.rolling import grammar
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import Line, bold, clip, dotted, italic, join
from tgbot.i18n.matching import fold
from tgbot.kit import Button, Close, Feature, Go, InlineButton, Request, Screen, Topic, View, find, navigation
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone, owner
from tgbot.kit.screens import button, fitted, grid, listed
from tgbot.parsing import rolls
from tgbot.parsing.names import Unclear
from tgbot.parsing.rolls.tokens import MINUS
from tgbot.parsing.unreadable import Unreadable
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party
from tgbot.table import lookup, roll_builder
from tgbot.table.roll_builder import USUAL, Building
from tgbot.table.roll_lines import roller, spelled
from tgbot.table.sheet_card import Open, opened

feature = Feature(topic=Topic.ROLLS)


class NotSaved(Reason):
    NAME = phrase("“{name}” cannot name a roll. Begin with one word that is not a trait: /save {example}")
    UNKNOWN = phrase("No roll is saved as “{name}”.")


@dataclass(frozen=True)
class Saving(Open):
    recent: tuple[str, ...] = ()


class Manage(Button, verb="saved"): ...


class Keep(Button, verb="keep"):
    roll: str


class Remove(Button, verb="remove"):
    name: str


class Done(Button, verb="done"): ...


def _lines(view: View, at: Saving) -> list[Line]:
    _, sheet = opened(view, at)
    saved = sheet.sheet.rolls.items()
    lines = [join(": ", [f"⭐ {name}", None if name == text else clip(text, 80)]) for name, text in saved]
    return [dotted(bold(sheet.name), _("saved rolls")), *(lines or [_("None yet.")])]


def _draw(view: View, at: Saving) -> Screen:
    _, sheet = opened(view, at)
    saved = sheet.sheet.rolls
    keep = listed(button(f"💾 {each}", Keep(each)) for each in at.recent if each not in saved.values())
    remove = listed(button(f"🗑 {name}", Remove(name)) for name in saved)
    hint = italic(_("To save one under a name: /save {example}", example=_.example("save")))
    return fitted(_lines(view, at), [*grid(keep, 2), *grid(remove, 2), [button(_("Done"), Done())]], below=[hint])


SAVING = feature.state("saved_rolls", Saving, who=owner, draw=_draw)


def _own(request: Request) -> tuple[Party, Member, Open]:
    party, member = lookup.own(request, asking=False)
    if member is None or member.character is None:
        raise Refusal(Denied.NO_CHARACTER)
    require(member.belongs_to(request.person), Denied.NOT_YOUR_SHEET, name=member.name)
    return party, member, Open(member.character.id)


def _store(request: Request, at: Open, name: str, text: str | None) -> None:
    """Save the roll under that name. With no text, remove it."""
    _, sheet = opened(request, at)
    saved = {each: roll for each, roll in sheet.sheet.rolls.items() if fold(each) != fold(name)}
    require(text or saved != sheet.sheet.rolls, NotSaved.UNKNOWN, name=name)
    if text:
        require(len(text) <= MAX_ROLL_TEXT, Unreadable.TOO_LONG, limit=MAX_ROLL_TEXT)
        require(len(name) <= MAX_NAME, Why.BAD_NAME, limit=MAX_NAME)
        require(len(saved) < MAX_SAVED_ROLLS, Why.TOO_MANY_ITEMS, limit=MAX_SAVED_ROLLS)
        saved[name] = text
    write(request, sheet, replace(sheet.sheet, rolls=saved))


def _card(request: Request) -> Go:
    party, member, at = _own(request)
    return SAVING(Saving(at.character, tuple(roll_builder.recent(request, party, member))))


@feature.command("save", phrase("keep a roll under a name"), who=anyone)
def save(request: Request, text: Everything) -> None:
    if not text:
        return navigation.show(request, _card(request), owner=request.person.id)
    party, member, at = _own(request)
    _, first = request.words.about(party.rules.id), text.split()[0]
    name, roll = first.removesuffix(":"), text.removeprefix(first).strip().removeprefix("=").strip()
    if roll in MINUS or (name.startswith(MINUS) and not roll):
        name = name.lstrip("".join(MINUS))
        _store(request, at, name, None)
        return request.say(_("{who}: the roll “{name}” is removed.", who=member.name, name=name))
    known = grammar(_, party.rules, member.sheet, party.players)
    require(rolls.can_name_a_roll(name, known), NotSaved.NAME, name=name, example=_.example("save"))
    if not roll:
        return roll_builder.offer(request, party, name, roller=member, own=True)
    try:
        typed = rolls.read(roll, known)
    except Unclear as unclear:
        raise unclear.after(text.removesuffix(roll)) from None
    roller(_, party, member).try_out(typed)
    written = spelled(_, typed)
    _store(request, at, name, written)
    return request.say(
        _("⭐ {who}: saved “{roll}”. To make it: /roll {name}", who=member.name, roll=written, name=name)
    )


@USUAL.shows(0)
def _manage_button(view: View, draft: Building) -> Iterator[InlineButton]:
    _ = view.words
    if draft.own and draft.command == "roll":
        yield button(_("⭐ Save or remove"), Manage())


@USUAL.on(Manage)
def manage(request: Request, draft: Building, tapped: Manage) -> Go:
    return _card(request)


@SAVING.on(Keep)
def keep(request: Request, at: Saving, tapped: Keep) -> Go:
    """Save a recent roll, with its own text as its name."""
    roll = find(tapped.roll, at.recent)
    _store(request, at, roll[:MAX_NAME], roll)
    return SAVING(at)


@SAVING.on(Remove)
def remove(request: Request, at: Saving, tapped: Remove) -> Go:
    _store(request, at, find(tapped.name, opened(request, at)[1].sheet.rolls), None)
    return SAVING(at)


@SAVING.on(Done)
def done(request: Request, at: Saving, tapped: Done) -> Close:
    return Close(_lines(request, at))
