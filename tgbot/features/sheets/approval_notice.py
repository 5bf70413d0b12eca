"""What a GM is told, in private, when an approved sheet's ratings change and XP has not paid for it."""

from dataclasses import dataclass, replace

from core.sheet.form import Change
from tgbot.i18n.markup import bold, italic
from tgbot.kit import Button, Feature, Request, Screen, View, cards
from tgbot.kit.guards import gm, own_screen
from tgbot.kit.screens import button
from tgbot.kit.states import CardKind
from tgbot.services import approvals, tables
from tgbot.services.characters import Character
from tgbot.services.party import Table
from tgbot.table import story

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


def _draw(view: View, edit: Unbought) -> Screen:
    _, shown = view.words.about(edit.game), repr(edit.changes)
    lines = [bold(f"✏️ {edit.name}"), story.changes(_, edit.changes), italic(_("Changed by hand, not bought with XP."))]
    return Screen(lines, [[button(_("↩️ Take back"), TakeBack(shown)), button(_("✓ Allow"), Allow(shown))]])


_NOTICE = CardKind("unbought", who=own_screen, of_a_table=True, passing=True)
UNBOUGHT = feature.state("unbought", Unbought, who=gm, draw=_draw, card=_NOTICE, at_rest=True)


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
