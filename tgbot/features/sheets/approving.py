"""Approve: the GM is told in private of edits to an approved sheet, and can take back what XP did not buy."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from core.fight.roster import Edit
from core.refusal import require
from core.sheet.form import Change
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import Line, bold, italic
from tgbot.kit import Button, Close, Empty, Feature, Go, InlineButton, Request, Screen, View, cards, find
from tgbot.kit.guards import gm, own_screen
from tgbot.kit.screens import button, grid
from tgbot.kit.states import TABLE_MENU, CardKind
from tgbot.services import approvals, characters, tables
from tgbot.services.characters import Character
from tgbot.services.entries import EntryKind, SeenBy
from tgbot.services.party import Party, Table
from tgbot.table import entries, lookup, play, story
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
    merged = _merged(UNBOUGHT.load(card.draft).changes, edit.changes) if card and not cards.is_buried(card) else None
    if card is None or merged is None:
        card = cards.open_card(chat_id, 0, _NOTICE, table=table)
    elif not merged:
        return cards.withdraw(card)
    go = UNBOUGHT(replace(edit, changes=merged or edit.changes))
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


class NoTakingBack(Reason):
    MOVED_ON = phrase("{name} · {key} has changed again since. Put it right with /set.")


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
    ticked = [(each, table in approvals.approved_at(each)) for each in tables.players(table)]
    sheets = (button(f"{'✅' if on else '▫️'} {each.name}", Approve(each.id, not on)) for each, on in ticked)
    return Screen(lines, [*grid(sheets, most=2), [button(_("Done"), Done())]])


APPROVING = feature.state("approving", Empty, who=gm, draw=_draw, card=TABLE_MENU)
APPROVING.on(Done)(lambda request, draft, tapped: Close())


@GM_MENU.on(ListSheets)
def list_sheets(request: Request, draft: Empty, tapped: ListSheets) -> Go:
    lookup.party_of(request).require_players()
    return APPROVING()


@APPROVING.on(Approve)
def approve(request: Request, draft: Empty, tapped: Approve) -> Go:
    character = find(str(tapped.sheet), tables.players(request.game_table), lambda each: each.id)
    approvals.approve(request.game_table, character, tapped.approved)
    return APPROVING()


def _read(view: View, sheet: int) -> tuple[characters.Character, list[Table]]:
    """A player's character, and the reader's tables where it is seated."""
    character = find(str(sheet), tables.players_of(view.person), lambda each: each.id)
    return character, [each for each in tables.of_character(character) if tables.is_gm(each, view.person)]


@READING.shows(SheetRow.PARTS)
def _approve_button(view: View, chosen: Choose) -> Iterator[InlineButton]:
    _, (character, run) = view.words, _read(view, chosen.sheet)
    on = all(each in approvals.approved_at(character) for each in run)
    if run:
        yield button(_("Withdraw approval") if on else _("✅ Approve"), Approve(character.id, not on))


@READING.on(Approve)
def approve_the_one_read(request: Request, chosen: Choose, tapped: Approve) -> Go:
    character, run = _read(request, tapped.sheet)
    for table in run:
        approvals.approve(table, character, tapped.approved)
    return READING(Choose(character.id))


def _settled(request: Request, edit: Unbought, verdict: Line) -> Close:
    return Close([bold(f"✏️ {edit.name}"), story.changes(request.words.about(edit.game), edit.changes), italic(verdict)])


@UNBOUGHT.on(Allow)
def allow(request: Request, edit: Unbought, tapped: Allow) -> Close:
    _ = request.words
    find(tapped.shown, [repr(edit.changes)])
    return _settled(request, edit, _("Allowed."))


def _reverted(party: Party, sheet: Any, edit: Unbought) -> Any:
    """The sheet with the edit taken back. Other changes made since then stay."""
    form, reverted = party.rules.form, sheet
    for change in edit.changes:
        reverted = form.reverted(reverted, change)
    undone = form.changes(reverted, sheet)
    for change in edit.changes:
        require(change in undone, NoTakingBack.MOVED_ON, name=edit.name, key=change.key)
    return reverted


@UNBOUGHT.on(TakeBack)
def take_back(request: Request, edit: Unbought, tapped: TakeBack) -> Close:
    _, party = request.words, Party(request.game_table, request.dice, edit.game)
    find(tapped.shown, [repr(edit.changes)])
    character = characters.own(edit.owner, edit.character)
    tables.require_present(party.table, character.owner)
    member = party.of(character)
    happening = party.play([(member, Edit(member.name, member.name, _reverted(party, member.sheet, edit)))])
    entry = play.keep(request, party, happening, EntryKind.CHANGE, seen_by=SeenBy.AUTHOR_AND_GM)
    if character.owner.reachable:
        told = entries.told(entries.reader(entry, character.owner.language), entry, happening.events)
        entries.post(entry, character.owner_id, 0, [_by_the_gm(Words(character.owner.language)), *told])
    return _settled(request, edit, _("Taken back."))


def _by_the_gm(_: Words) -> Line:
    return _("↩️ The GM has taken back a change that XP did not buy.")
