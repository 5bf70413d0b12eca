"""Approve: the GM is told in private of edits to an approved sheet, and can take back what XP did not buy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from core.fight.roster import Edit
from core.refusal import Refusal
from core.sheet.form import Change, Form
from tgbot.i18n.language import Words, phrase
from tgbot.i18n.markup import Line, bold, italic
from tgbot.kit import Button, Close, Empty, Feature, Go, InlineButton, Request, Screen, View, cards, find
from tgbot.kit.guards import gm, own_screen
from tgbot.kit.screens import button, grid, listed
from tgbot.kit.states import TABLE_MENU, CardKind
from tgbot.services import characters, tables
from tgbot.services.characters import Character
from tgbot.services.entries import EntryKind, SeenBy
from tgbot.services.party import Party, Table
from tgbot.services.seating import parties, seats
from tgbot.services.sheets import approvals
from tgbot.table import entries, lookup, party_card, play, sheet_card, story
from tgbot.table.party_card import GM_MENU, Row
from tgbot.table.sheet_card import READING, Choose
from tgbot.table.sheet_card import Row as SheetRow

feature = Feature()

_MOST_MERGED = 20


@dataclass(frozen=True)
class Unbought:
    character: int
    owner: int
    name: str
    game: str
    changes: tuple[Change, ...]
    # What `changes` were before each later edit was merged in. The player's Undo can bring one of these back.
    earlier: tuple[Change, ...] = ()


class TakeBack(Button, verb="take_back"):
    # The card grows with the player's edits, and a tap must not reach one that the GM has not seen.
    shown: str


class Allow(Button, verb="allow"):
    shown: str


def _draw_notice(view: View, edit: Unbought) -> Screen:
    _, shown = view.words.about(edit.game), repr(edit.changes)
    lines = [bold(f"✏️ {edit.name}"), story.changes(_, edit.changes), italic(_("Changed by hand, not bought with XP."))]
    return Screen(lines, [[button(_("↩️ Take back"), TakeBack(shown)), button(_("✓ Allow"), Allow(shown))]])


_NOTICE = CardKind("unbought", who=own_screen, of_a_table=True, passing=True)
UNBOUGHT = feature.state("unbought", Unbought, who=gm, draw=_draw_notice, card=_NOTICE, at_rest=True)


def _merged(earlier: tuple[Change, ...], later: tuple[Change, ...]) -> tuple[Change, ...] | None:
    """Two runs of changes as one. None if they do not fit on one card, or if a rating changed between them."""
    merged = {each.key: each for each in earlier}
    # The entries of a list share its key.
    if len(merged) < len(earlier):
        return None
    for change in later:
        first = merged.get(change.key)
        if first and first.new != change.old:
            return None
        merged[change.key] = replace(change, old=first.old) if first else change
    return tuple(each for each in merged.values() if each.old != each.new) if len(merged) <= _MOST_MERGED else None


def _notify(request: Request, table: Table, chat_id: int, edit: Unbought) -> None:
    """Tell a GM of the edit. The last notice is rewritten while it is in sight, so a run of edits rings once."""
    here = (each for each in cards.of_table(table, _NOTICE) if each.message.chat_id == chat_id)
    card = next((each for each in here if each.draft["character"] == edit.character), None)
    told = UNBOUGHT.load(card.draft) if card and not cards.is_buried(card) else None
    merged = _merged(told.changes, edit.changes) if told else None
    if card is None or told is None or merged is None:
        card = cards.open_card(chat_id, 0, _NOTICE, table=table)
    elif not merged:
        return cards.withdraw(card)
    else:
        edit = replace(edit, changes=merged, earlier=tuple(dict.fromkeys(told.earlier + told.changes)))
    go = UNBOUGHT(edit)
    return cards.draw(card, go, go.screen(request.of_table(chat_id, 0, table)), None)


def report(request: Request, character: Character, changes: tuple[Change, ...]) -> None:
    """Tell the GMs who approved the sheet of an edit that is already stored."""
    for table in approvals.approved_at(character) if changes else ():
        if tables.is_gm(table, request.person):
            continue
        edit = Unbought(character.id, character.owner_id, character.name, character.ruleset, changes)
        for each in tables.gms(table):
            if each.reachable:
                _notify(request, table, each.id, edit)


class ListSheets(Button, verb="approvals"): ...


class Approve(Button, verb="approve"):
    sheet: int
    approved: bool


class Done(Button, verb="done"): ...


GM_MENU.offers(phrase("✅ Approve"), ListSheets(), Row.UNDER_GM, order=2, when=lambda view: not view.game_table.private)


def _draw(view: View, draft: Empty) -> Screen:
    _, table = view.words, view.game_table
    lines: list[Line] = [
        bold(_("Approved sheets")),
        _("When a rating on one changes and XP did not buy it, the GM is told in private and can take it back."),
    ]
    if away := ", ".join(each.name for each in tables.gms(table) if not each.reachable):
        lines.append(_("⚠️ {names}: send me /start in private, or these changes reach only the journal.", names=away))
    ticked = [(each, approvals.is_approved(table, each)) for each in parties.players(table)]
    sheets = listed(button(f"{'✅' if on else '▫️'} {each.name}", Approve(each.id, not on)) for each, on in ticked)
    return Screen(lines, [*grid(sheets, most=2), [button(_("Done"), Done())]])


APPROVING = feature.state("approving", Empty, who=gm, draw=_draw, card=TABLE_MENU)
APPROVING.on(Done)(lambda request, draft, tapped: Close())


@GM_MENU.on(ListSheets)
def list_sheets(request: Request, draft: Empty, tapped: ListSheets) -> Go:
    lookup.party_of(request).require_players()
    return APPROVING()


def _news(_: Words, name: str, approved: bool) -> Line:
    if approved:
        return _(
            "✅ {name}: the GM has approved the sheet, and will be told of changes that XP did not buy.", name=name
        )
    return _("{name}: the GM has withdrawn the sheet's approval.", name=name)


def _set_approval(request: Request, table: Table, character: Character, approved: bool) -> None:
    """The owner is told in private or, if the bot cannot write there, at the table."""
    if approved == approvals.is_approved(table, character):
        return
    approvals.approve(table, character, approved)
    sheet_card.refresh(request, character)
    owner = character.owner
    if owner == request.person:
        return
    if owner.reachable:
        request.say_to(owner, _news(Words(owner.language), character.name, approved))
    else:
        party_card.announce(table, _news(Words(table.language), character.name, approved))


@APPROVING.on(Approve)
def approve(request: Request, draft: Empty, tapped: Approve) -> Go:
    character = find(str(tapped.sheet), parties.players(request.game_table), lambda each: each.id)
    _set_approval(request, request.game_table, character, tapped.approved)
    return APPROVING()


def _read(view: View, sheet: int) -> tuple[Character, list[Table]]:
    """A player's character, and the reader's tables where it is seated."""
    character = find(str(sheet), parties.players_of(view.person), lambda each: each.id)
    return character, [each for each in tables.of_character(character) if tables.is_gm(each, view.person)]


@READING.shows(SheetRow.PARTS)
def _approve_button(view: View, chosen: Choose) -> Iterator[InlineButton]:
    _, (character, run) = view.words, _read(view, chosen.sheet)
    on = all(approvals.is_approved(each, character) for each in run)
    if run:
        yield button(_("Withdraw approval") if on else _("✅ Approve"), Approve(character.id, not on))


@READING.on(Approve)
def approve_the_one_read(request: Request, chosen: Choose, tapped: Approve) -> Go:
    character, run = _read(request, tapped.sheet)
    for table in run:
        _set_approval(request, table, character, tapped.approved)
    return READING(Choose(character.id))


def _verdict(_: Words, changes: Sequence[Change], verdict: Line) -> list[Line]:
    return [story.changes(_, changes), italic(verdict)] if changes else []


@UNBOUGHT.on(Allow)
def allow(request: Request, edit: Unbought, tapped: Allow) -> Close:
    _ = request.words.about(edit.game)
    find(tapped.shown, [repr(edit.changes)])
    return Close([bold(f"✏️ {edit.name}"), *_verdict(_, edit.changes, _("Allowed."))])


def _stands(form: Form[Any], sheet: Any, change: Change) -> bool:
    try:
        return change in form.changes(form.reverted(sheet, change), sheet)
    except Refusal:
        return False


def _what_stands(form: Form[Any], sheet: Any, edit: Unbought, change: Change) -> Change | None:
    """The change, or as much of it as the player has not undone."""
    parts = (each for each in edit.earlier if (each.key, each.old) == (change.key, change.old))
    return next((each for each in (change, *parts) if _stands(form, sheet, each)), None)


def _revert(request: Request, party: Party, character: Character, changes: Sequence[Change]) -> None:
    member = party.of(character)
    sheet = reduce(party.rules.form.reverted, changes, member.sheet)
    happening = party.play([(member, Edit(member.name, member.name, sheet))])
    entry = play.keep(request, party, happening, EntryKind.CHANGE, seen_by=SeenBy.AUTHOR_AND_GM)
    if character.owner.reachable:
        _ = Words(character.owner.language)
        heading = _("↩️ The GM has taken back a change that XP did not buy.")
        told = entries.told(entries.reader(entry, _.language), entry, happening.events)
        entries.post(entry, character.owner_id, 0, [heading, *told])


@UNBOUGHT.on(TakeBack)
def take_back(request: Request, edit: Unbought, tapped: TakeBack) -> Close:
    _, party = request.words.about(edit.game), Party(request.game_table, request.dice, edit.game)
    find(tapped.shown, [repr(edit.changes)])
    character = characters.own(edit.owner, edit.character)
    seats.require_present(party.table, character.owner)
    sheet = party.of(character).sheet
    found = {change: _what_stands(party.rules.form, sheet, edit, change) for change in edit.changes}
    standing = [each for each in found.values() if each]
    moved_on = [change for change, part in found.items() if part is None]
    if standing:
        _revert(request, party, character, standing)
    return Close(
        [
            bold(f"✏️ {edit.name}"),
            *_verdict(_, standing, _("Taken back.")),
            *_verdict(_, moved_on, _("Undone or changed again since, so left alone. /set can change it.")),
        ]
    )
