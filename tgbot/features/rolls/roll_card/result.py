"""The result of a /roll or a /secret. It is a card only if somebody could spend Fate on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.chronicle.checks import CheckResult
from core.chronicle.rolls import RollNamed, events_about
from core.fight.contract import Choice
from core.fight.events import Event
from core.refusal import require
from tgbot.features.rolls.roll_card.card import RollCard
from tgbot.features.rolls.roll_card.draft import CardLine, RollDraft
from tgbot.features.rolls.roll_card.kind import RollCardKind
from tgbot.features.rolls.roll_card.standing import Standing
from tgbot.i18n.language import Words
from tgbot.i18n.markup import BLANK, Line, dotted, fits
from tgbot.kit import Request, Screen, cards
from tgbot.kit.guards import gm
from tgbot.kit.screens import fitted, grid
from tgbot.kit.states import CardKind
from tgbot.parsing.rolls import TypedRoll
from tgbot.services import chronicle, secrets, tables
from tgbot.services.chronicle import Entry
from tgbot.services.denials import Denied
from tgbot.services.entries import EntryKind, SeenBy, seen_by_the_table
from tgbot.services.party import Happening, Member, Party
from tgbot.table import entries, lookup, play, revealing, secret_card

# The room that a message keeps for what each point adds to it.
_ROOM = ["·" * 100] * 3


@dataclass(frozen=True, kw_only=True)
class ResultDraft(RollDraft):
    # A secret roll is shown in several chats, so it is on no one card.
    entry: int
    # The chat is a GM's private one.
    in_full: bool


def _told(_: Words, roll_and_fate: list[Entry], *, in_full: bool) -> list[Line]:
    reader = entries.reader(roll_and_fate[0], _.language, gm=in_full)
    return [line for each in roll_and_fate for line in (BLANK, *entries.told(reader, each))]


class ResultCard(RollCard[ResultDraft]):
    @property
    def is_open(self) -> bool:
        return False

    def load(self) -> list[Entry]:
        roll = chronicle.standing([self.draft.entry])
        require(roll, Denied.OLD_BUTTON)
        return [*roll, *chronicle.amending(roll[0])]

    def spend_fate(self, request: Request, line: Standing, choice: Choice) -> Entry:
        if self.draft.in_full:
            tables.require_gm(self.party.table, request.person)
        spent = super().spend_fate(request, line, choice)
        if self.entries[0].seen_by == SeenBy.AUTHOR:
            entries.post_at_the_table(spent)
        elif spent.seen_by == SeenBy.AUTHOR_AND_GM:
            for each in tables.gms(self.party.table):
                if each.reachable and each != request.person:
                    reader = entries.reader(spent, each.language, gm=True)
                    entries.post(spent, each.id, 0, entries.told(reader, spent))
        return spent

    def fate_label(self, line: Standing, choice: Choice) -> Line:
        return dotted(self.words.menu(choice.key), line.name if self.lines[1:] else None)

    def screen(self) -> Screen:
        rows = grid(self.fate_buttons())
        if self.draft.in_full:
            rows += secret_card.reveal_row(self.words, self.entries[0], self.party.dice)
        return fitted(_told(self.words, self.entries, in_full=self.draft.in_full), rows)


RESULT = RollCardKind("tested", CardKind("tested", of_a_table=True, passing=True), ResultDraft, ResultCard)
feature = RESULT.feature


@RESULT.on(secret_card.Reveal, who=gm)
def reveal(request: Request, card: ResultCard, tapped: secret_card.Reveal) -> None:
    revealing.reveal(request, card.draft.entry)


def rolled(members: Sequence[Member], happening: Happening) -> list[Member]:
    """As the roll has left them."""
    after = {member.name: who for member, who in happening.changed}
    return [replace(each, who=after.get(each.name, each.who)) for each in members]


def _hopeful(party: Party, members: Sequence[Member], events: list[Event]) -> list[CardLine]:
    """A line for each who could spend Fate on their check. The members are as it has left them."""
    lines = []
    for member in members:
        own = events_about(member.name, events)
        results = [each for each in own if isinstance(each, CheckResult)]
        if member.character and results and party.rules.second_chance(member.who, results[-1]):
            heading = own[0]
            if isinstance(heading, RollNamed) and heading.check:
                lines.append(CardLine.of(member, TypedRoll(heading.check)))
    return lines


def post(request: Request, party: Party, members: Sequence[Member], entry: Entry, chat_id: int) -> None:
    """Tell a roll, in this chat or in the sender's private one, with a button for each who could spend Fate on it."""
    thread_id, reply_to = (request.thread_id, request.reply_to) if chat_id == request.chat_id else (0, None)
    view = request.of_table(chat_id, thread_id, party.table)
    in_full = view.private and lookup.is_gm(request, party)
    text = _told(view.words, [entry, *chronicle.amending(entry)], in_full=in_full)
    hopeful = _hopeful(party, members, chronicle.events_of(entry))
    if not hopeful or not fits([*text, *_ROOM * len(hopeful)]):
        if in_full and secrets.hidden_on(entry, request.dice):
            return secret_card.post(request, entry, chat_id)
        return entries.post(entry, chat_id, thread_id, text, reply_to)
    card = cards.open_card(chat_id, thread_id, RESULT.state.kind, reply_to, table=party.table)
    card.message.entry = entry
    lines = tuple(replace(each, names={entry.id: each.who.name}) for each in hopeful)
    go = RESULT.state(ResultDraft(game=entry.ruleset, lines=lines, entry=entry.id, in_full=in_full))
    return cards.draw(card, go, go.screen(view), None)


def record(request: Request, party: Party, members: Sequence[Member], happening: Happening, *, told: bool) -> None:
    """Keep and tell a roll, in place of the tapped card if there is one. With `told`, the table sees it."""
    seen_by = seen_by_the_table(party.table) if told else None
    members = rolled(members, happening)
    if not _hopeful(party, members, happening.events):
        play.record(request, party, happening, EntryKind.ROLL, closing=True, seen_by=seen_by)
        return
    if request.card:
        cards.withdraw(request.card)
    entry = play.keep(request, party, happening, EntryKind.ROLL, seen_by=seen_by)
    post(request, party, members, entry, request.chat_id)
    if request.chat_id != party.table.chat_id and SeenBy(entry.seen_by).is_table:
        entries.post_at_the_table(entry)
