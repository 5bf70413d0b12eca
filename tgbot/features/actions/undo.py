"""Undo takes back all that one tap or command did: a step of a fight, or an entry of the table."""

from core.refusal import Refusal, require
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Button, Feature, Request, Topic
from tgbot.kit.guards import anyone, fight_gm
from tgbot.services import chronicle, tables
from tgbot.services.chronicle import Entry
from tgbot.services.denials import Denied
from tgbot.services.entries import EntryKind, SeenBy
from tgbot.services.fights import StoredFight
from tgbot.table import entries, party_card, story
from tgbot.table.fight_card import publishing
from tgbot.table.fight_card.states import BOARD, FIGHT, RECAP, Row
from tgbot.table.party_card import Row as PartyRow
from tgbot.table.party_card import offers_command

feature = Feature(topic=Topic.LEDGER)


class NoUndo(Reason):
    DICE = phrase("Your last change came with a roll. Only the GM can take a roll back.")


class Undo(Button, verb="undo"): ...


BOARD.offers(phrase("↩️ Undo"), Undo(), Row.LAST)
RECAP.offers(phrase("↩️ Undo"), Undo(), Row.LAST)
offers_command(phrase("↩️ Undo"), "undo", PartyRow.PLAYERS, order=8)


def _undo_entry(request: Request, entry: Entry) -> None:
    _, table = request.words, entry.table
    entries.take_back(request, entry)
    is_public, events = SeenBy(entry.seen_by).is_table, chronicle.events_of(entry)
    if is_public or request.private:
        request.say(story.undone(entries.reader(entry, _.language, gm=request.private), events))
    else:
        request.say(_("↩️ The last change is undone."))
    if is_public and request.chat_id != table.chat_id:
        entries.post(
            entry, table.chat_id, table.thread_id, [story.undone(entries.reader(entry, table.language), events)]
        )


def _undo_in(request: Request, fight: StoredFight) -> None:
    if entry := fight.last_entry():
        return _undo_entry(request, entry)
    had_ended = fight.state.ended
    publishing.publish(request, fight, undone=fight.undo())
    return party_card.refresh(request, fight.table) if had_ended else None


def _undo_own_change(request: Request) -> None:
    table, fight = request.game_table, request.running
    entry = chronicle.last_change_by(table, request.person)
    if entry is None or (fight and fight.last_entry() != entry):
        return tables.require_gm(table, request.person)
    require(not chronicle.has_dice(entry), NoUndo.DICE)
    return _undo_entry(request, entry)


def _last_entry(request: Request) -> Entry | None:
    """The entry to take back. A command typed in private may have gone to a group that has no card on the screen."""
    if request.private and not request.table_on_screen:
        elsewhere = (chronicle.last_entry(each, with_secrets=True) for each in tables.run_by(request.person))
        own = [each for each in elsewhere if each and chronicle.is_told_in(each, request.chat_id)]
        here = chronicle.last_entry(request.table, with_secrets=True)
        return max([*own, *filter(None, [here])], key=lambda each: each.id, default=None)
    return chronicle.last_entry(request.game_table, with_secrets=request.private)


@feature.command("undo", phrase("take back the last step"), who=anyone)
def undo(request: Request) -> None:
    if not tables.is_gm(request.game_table, request.person):
        return _undo_own_change(request)
    if request.running:
        return _undo_in(request, request.running)
    entry = _last_entry(request)
    if entry and entry.kind != EntryKind.FIGHT:
        return _undo_entry(request, entry)
    if entry and request.latest:
        return _undo_in(request, request.latest)
    raise Refusal(Denied.NOTHING_TO_UNDO)


FIGHT.on(Undo, who=fight_gm)(lambda request, tapped: _undo_in(request, request.fight))
