"""Undo takes back all that one tap or command did: a step of a fight, or an entry of the table."""

from core.refusal import Refusal, require
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Button, Feature, Request, Topic
from tgbot.kit.guards import anyone, fight_gm
from tgbot.services import chronicle, entry_kinds, fights, tables, undoing
from tgbot.services.chronicle import Entry
from tgbot.services.denials import Denied
from tgbot.services.entries import EntryKind, SeenBy, is_quiet
from tgbot.services.fights import StoredFight
from tgbot.services.party import Table
from tgbot.services.undoing import Tap
from tgbot.table import entries, play, story
from tgbot.table.fight_card import publishing
from tgbot.table.fight_card.states import BOARD, FIGHT, RECAP, Row
from tgbot.table.party_card import Row as PartyRow
from tgbot.table.party_card import offers_command

feature = Feature(topic=Topic.LEDGER)


class NoUndo(Reason):
    DICE = phrase("Your last step was a roll. Only the GM can take a roll back.")
    AFTER_THE_END = phrase("Sheets have changed since the fight ended. /undo takes those changes back first.")


class Undo(Button, verb="undo"): ...


BOARD.offers(phrase("↩️ Undo"), Undo(), Row.LAST, order=-1)
RECAP.offers(phrase("↩️ Undo"), Undo(), Row.LAST)
offers_command(phrase("↩️ Undo"), "undo", PartyRow.UNDER_MORE, order=8)


def _undo_entry(request: Request, entry: Entry) -> None:
    """What the table did not see is named in private alone."""
    play.take_back(request, entry)
    events, person = entry_kinds.events(entry), request.person
    if SeenBy(entry.seen_by).is_table and not request.private:
        return request.say(story.undone(entries.reader(entry, request.words.language), events))
    undone = story.undone(entries.reader(entry, person.language, gm=tables.is_gm(entry.table, person)), events)
    if request.private:
        return request.say(undone)
    if person.reachable:
        request.say_to(request.person, undone)
    return request.respond(undone) if request.tap else None


def _take_back(request: Request, fight: StoredFight | None, step: Entry | Tap | None) -> None:
    if isinstance(step, Entry):
        return _undo_entry(request, step)
    if step is None or fight is None:
        raise Refusal(Denied.NOTHING_TO_UNDO)
    undoing.undo_tap(fight, step)
    return publishing.publish(request, fight, undone=step.id)


def _is_plainly_meant(request: Request, entry: Entry) -> bool:
    """Whether the sender's last entry names the table better than the cards on their screen do."""
    if entry.table.private:
        # How a sheet was made is no step of the group's table where it has since been seated.
        seats = (table for each in chronicle.sheets_of(entry) for table in tables.of_character(each.character))
        return not any(table in request.groups for table in seats)
    if is_quiet(entry):
        # Nobody said at which table it was kept, so its author cannot be asked.
        return True
    own_fight = fights.running(request.table, request.dice)
    card = publishing.card_in(own_fight, request.chat_id) if own_fight else None
    return bool(card and entries.is_told_below(entry, card))


def _table(request: Request) -> Table:
    """In private, what was last done may be at another table than the one on the screen."""
    if request.groups and not request.tap:
        last = undoing.last_by(request.person, [*request.groups, request.table], request.dice)
        if last and _is_plainly_meant(request, last):
            return request.turn_to(last.table)
    table = request.find_fight(request.groups, or_ended=False)
    if request.private:
        return request.turn_to(undoing.topic_of_last_step(table, request.person, request.dice))
    return table


@feature.command("undo", phrase("take back the last step"), who=anyone, acts=True)
def undo(request: Request) -> None:
    table, person = _table(request), request.person
    step = undoing.last_step(table, person, request.dice, in_private=request.private)
    if step and not tables.is_gm(table, person):
        if not isinstance(step, Entry) or step.author_id != person.id:
            tables.require_gm(table, person)
        assert isinstance(step, Entry)
        was_rolled = step.kind == EntryKind.ROLL or chronicle.has_dice(step)
        require(not was_rolled or step.seen_by == SeenBy.AUTHOR, NoUndo.DICE)
    _take_back(request, request.latest, step)


@FIGHT.on(Undo, who=fight_gm)
def undo_in_the_fight(request: Request, tapped: Undo) -> None:
    fight = request.fight
    step = undoing.last_change(fight, request.person)
    require(not (fight.state.ended and isinstance(step, Entry)), NoUndo.AFTER_THE_END)
    _take_back(request, fight, step)
