"""Fate on a test outside the order of turns: when it is on offer, spending it, and a roll's message with the button."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from core.chronicle.checks import CheckResult
from core.chronicle.rest import SceneEnded, TimePassed
from core.chronicle.rolls import RollNamed
from core.fight.contract import Choice
from core.fight.events import Event, Notice
from core.refusal import Refusal
from tgbot.games.audience import Audience
from tgbot.i18n.folding import folded
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import BLANK, Line, dotted, fits
from tgbot.kit import Button, Feature, Go, InlineButton, Request, Screen, View, cards
from tgbot.kit.cards import Card
from tgbot.kit.guards import anyone
from tgbot.kit.screens import button, grid
from tgbot.kit.states import CardKind
from tgbot.services import characters, chronicle, tables
from tgbot.services.chronicle import Entry
from tgbot.services.denials import Denied
from tgbot.services.entries import EntryKind, SeenBy, seen_by_the_table
from tgbot.services.party import Happening, Member, Party
from tgbot.table import entries, lookup, play

feature = Feature()

# After this many later entries a test is over, whoever made them.
_LOOKED_THROUGH = 40
# The room that a message keeps for what each point adds to it.
_ROOM = ["·" * 100] * 3


class NoFate(Reason):
    TOO_LATE = phrase("Fate works once, on a character's latest test, and needs a point left.")


def events_about(name: str, events: Iterable[Event]) -> list[Event]:
    """The events that concern this character. A result has no name, and belongs to the last one named."""
    found, about = [], None
    for event in events:
        about = event.who.name if isinstance(event, RollNamed | Notice) else about
        found += [event] if about == name else []
    return found


def _is_latest(entry: Entry, name: str) -> bool:
    later = chronicle.after(entry, _LOOKED_THROUGH)
    for each in later:
        events = chronicle.events_of(each)
        if each.kind == EntryKind.FIGHT or any(isinstance(event, SceneEnded | TimePassed) for event in events):
            return False
        if any(isinstance(event, CheckResult) for event in events_about(name, events)):
            return False
    return len(later) < _LOOKED_THROUGH


def _spent_on(entry: Entry) -> list[Entry]:
    """The later entries in which Fate was spent on this entry's tests."""
    waiting = {event.who.name for event in chronicle.events_of(entry) if isinstance(event, RollNamed)}
    spent = []
    for each in chronicle.after(entry, _LOOKED_THROUGH):
        events = chronicle.events_of(each)
        tested = {name for name in waiting if any(isinstance(one, CheckResult) for one in events_about(name, events))}
        waiting -= tested
        if (
            tested
            and entry.seen_by in (each.seen_by, SeenBy.AUTHOR)
            and not any(isinstance(one, RollNamed) for one in events)
        ):
            spent.append(each)
    return spent


def _lines(reader: Audience, entry: Entry) -> list[Line]:
    return [line for each in (entry, *_spent_on(entry)) for line in (BLANK, *entries.told(reader, each))]


def _for_last_test(party: Party, member: Member, events: Iterable[Event]) -> Choice | None:
    """What Fate would buy for the member's last test. A result that Fate made has no heading, and is final."""
    own = events_about(member.name, events)
    results = [event for event in own if isinstance(event, CheckResult)]
    if not (member.character and results and isinstance(own[0], RollNamed)):
        return None
    return party.rules.second_chance(member.who, results[-1])


def offer(party: Party, member: Member, entry: Entry) -> Choice | None:
    """What a point would buy for the member's test in that entry. The choice's key names it in the glossary's menu."""
    choice = None if entry.undone else _for_last_test(party, member, chronicle.events_of(entry))
    return choice if choice and _is_latest(entry, member.name) else None


def label(_: Words, choice: Choice, name: str | None = None) -> Line:
    return dotted(_.menu(choice.key), name)


def play_fate(request: Request, party: Party, member: Member, entry: Entry) -> Happening:
    """Spend a point on the member's test in that entry. Nothing is stored, so the caller can add what follows."""
    lookup.require_control(request, party, member)
    choice = offer(party, member, entry)
    if choice is None:
        raise Refusal(NoFate.TOO_LATE)
    return party.play([(member, choice.step)])


def spend(request: Request, party: Party, member: Member, entry: Entry, *, on: Card) -> Entry:
    """`play`, stored as a new entry that ends with the final result. The card shows it; nothing is posted."""
    seen_by = seen_by_the_table(party.table) if entry.seen_by == SeenBy.AUTHOR else SeenBy(entry.seen_by)
    spent = play.keep(request, party, play_fate(request, party, member, entry), EntryKind.ROLL, seen_by=seen_by, on=on)
    if entry.seen_by == SeenBy.AUTHOR:
        entries.post_at_the_table(spent)
    return spent


@dataclass(frozen=True)
class Tested:
    entry: int
    # Each one's owner and character.
    rollers: tuple[tuple[int, int], ...]
    # The chat is a GM's private one.
    in_full: bool


class Spend(Button, verb="fate"):
    character: int


def _rollers(view: View, entry: Entry, tested: Tested) -> tuple[Party, dict[int, Member]]:
    party, found = Party(view.game_table, view.dice, entry.ruleset), {}
    for owner, character in tested.rollers:
        with suppress(Refusal):
            member = party.of(characters.own(owner, character))
            if member in party.players or party.table.chat_id == owner:
                found[character] = member
    return party, found


def _draw(view: View, tested: Tested) -> Screen:
    entry = chronicle.standing([tested.entry])
    if not entry:
        raise Refusal(Denied.OLD_BUTTON)
    reader = entries.reader(entry[0], view.words.language, gm=tested.in_full)
    party, rollers = _rollers(view, entry[0], tested)
    buttons: list[InlineButton] = [
        button(label(reader.words, choice, member.name if tested.rollers[1:] else None), Spend(character))
        for character, member in rollers.items()
        if (choice := offer(party, member, entry[0]))
    ]
    rows = grid(buttons)
    return Screen(folded(_lines(reader, entry[0]), rows), rows)


_RESULT = CardKind("tested", of_a_table=True, passing=True)
TESTED = feature.state("tested", Tested, who=anyone, draw=_draw, card=_RESULT, at_rest=True)


@TESTED.on(Spend)
def spend_on_a_roll(request: Request, tested: Tested, tapped: Spend) -> Go:
    assert request.card
    for entry in chronicle.standing([tested.entry]):
        if tested.in_full:
            tables.require_gm(entry.table, request.person)
        party, rollers = _rollers(request, entry, tested)
        if tapped.character in rollers:
            spent = spend(request, party, rollers[tapped.character], entry, on=request.card)
            for gm in tables.gms(party.table) if entry.seen_by == SeenBy.AUTHOR_AND_GM else ():
                if gm.reachable and gm != request.person:
                    entries.post(spent, gm.id, 0, entries.told(entries.reader(spent, gm.language, gm=True), spent))
            return TESTED(tested)
    raise Refusal(NoFate.TOO_LATE)


def _hopeful(party: Party, members: Sequence[Member], events: list[Event]) -> tuple[tuple[int, int], ...]:
    sheets = (each.character for each in members if _for_last_test(party, each, events))
    return tuple((each.owner_id, each.id) for each in sheets if each)


def post(request: Request, party: Party, members: Sequence[Member], entry: Entry, chat_id: int) -> None:
    """Tell a roll, in this chat or in the sender's private one, with a button for each who could spend Fate on it."""
    thread_id, reply_to = (request.thread_id, request.reply_to) if chat_id == request.chat_id else (0, None)
    view, events = request.of_table(chat_id, thread_id, party.table), chronicle.events_of(entry)
    in_full = view.private and lookup.is_gm(request, party)
    lines = _lines(entries.reader(entry, view.words.language, gm=in_full), entry)
    rollers = _hopeful(party, members, events)
    if not rollers or not fits([*lines, *_ROOM * len(rollers)]):
        return entries.post(entry, chat_id, thread_id, lines, reply_to)
    card = cards.open_card(chat_id, thread_id, _RESULT, reply_to, table=party.table)
    card.message.entry = entry
    go = TESTED(Tested(entry.id, rollers, in_full))
    return cards.draw(card, go, go.screen(view), None)


def record(request: Request, party: Party, members: Sequence[Member], happening: Happening, *, told: bool) -> None:
    """Keep and tell a roll, in place of the tapped card if there is one. With `told`, the table sees it."""
    seen_by = seen_by_the_table(party.table) if told else None
    if not _hopeful(party, members, happening.events):
        play.record(request, party, happening, EntryKind.ROLL, closing=True, seen_by=seen_by)
        return
    if request.card:
        cards.withdraw(request.card)
    entry = play.keep(request, party, happening, EntryKind.ROLL, seen_by=seen_by)
    post(request, party, members, entry, request.chat_id)
    if request.chat_id != party.table.chat_id and SeenBy(entry.seen_by).is_table:
        entries.post_at_the_table(entry)
