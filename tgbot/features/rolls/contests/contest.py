"""A contest's card. Who has rolled, and who has won, is read from the entries made on it."""

from contextlib import suppress
from dataclasses import dataclass

from core.chronicle.checks import Check
from core.chronicle.contests import ContestRepeated, ContestTied, ContestWon, decide
from core.fight.events import Event, Who
from core.refusal import Refusal, require
from tgbot.features.rolls import fate, sides
from tgbot.features.rolls.contests import rolling
from tgbot.features.rolls.contests.rolling import CloseIt, RollNow, SpendFate
from tgbot.features.rolls.sides import Side
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, italic, join, mention
from tgbot.kit import Button, Close, Feature, Go, InlineButton, Outdated, Request, Screen, View, find
from tgbot.kit.guards import anyone, gm
from tgbot.kit.screens import button, grid
from tgbot.kit.states import CardKind
from tgbot.services import chronicle
from tgbot.services.chronicle import Entry
from tgbot.services.party import Happening, Member, Party
from tgbot.table import score_lines

feature = Feature()

_VERDICT = ContestWon | ContestTied


class NoRoll(Reason):
    NOT_A_SIDE = phrase("You have no roll to make in this contest.")


@dataclass(frozen=True)
class Contest:
    game: str
    sides: tuple[Side, Side]
    card: int = 0


class RollTheRest(Button, verb="rest"):
    seen: int


class Again(Button, verb="again"): ...


class Bout:
    """The contest since it began, or since the GM last had both roll again."""

    def __init__(self, view: View, contest: Contest) -> None:
        self.contest, self.party = contest, Party(view.game_table, view.dice, contest.game)
        self.words = view.words.about(contest.game)
        self.entries: list[Entry] = []
        self.events: list[Event] = []
        self.began = 0
        for entry in chronicle.told_on(contest.card):
            events = chronicle.events_of(entry)
            if isinstance(events[-1], ContestRepeated):
                self.entries, self.events, self.began = [], [], entry.id
            else:
                self.entries, self.events = [*self.entries, entry], [*self.events, *events]
        self.verdict = next((each for each in reversed(self.events) if isinstance(each, _VERDICT)), None)
        self.waiting = [each for each in contest.sides if not rolling.rolled_by(self.name(each), self.events)]

    def name(self, side: Side) -> str:
        """The side's name in the events. A character may have been renamed before or after their roll."""
        member = None if rolling.rolled_by(side.name, self.events) else side.member(self.party)
        return member.name if member else side.name

    def check(self, side: Side, **changes: bool) -> tuple[Member, Check]:
        member = side.present(self.party)
        return member, sides.check_for(self.words, self.party, member, side.roll, **changes)

    def judged(self, happening: Happening) -> Happening:
        """The rolls with the verdict added, once both sides have rolled."""
        events, party, both = [*self.events, *happening.events], self.party, []
        for side in self.contest.sides:
            if rolled := rolling.rolled_by(self.name(side), events):
                member = side.present(party)
                both.append((Who.of(member.who), rolled.effort(party, member)))
        if both[1:]:
            happening.events.append(decide(*both))
        return happening

    def roll(self, chosen: list[Side], **changes: bool) -> Happening:
        """An NPC's is rolled with them."""
        checks = [self.check(each, **changes) for each in chosen]
        checks += [self.check(each) for each in self.waiting if each.npc and each not in chosen]
        return self.judged(rolling.roll(self.party, checks, sides.comment_of(self.contest.sides)))


def label(contest: Contest) -> str:
    return "⚖️ " + (sides.comment_of(contest.sides) or " — ".join(each.name for each in contest.sides))


def is_open(view: View, contest: Contest) -> bool:
    return Bout(view, contest).verdict is None


def _heading(_: Words, contest: Contest) -> Line:
    comment = clip(sides.comment_of(contest.sides), rolling.COMMENT_SHOWN)
    return join(": ", [bold(_("⚖️ Contest")), italic(comment) if comment else None])


def _side_lines(bout: Bout, side: Side) -> list[Line]:
    _, name = bout.words, bout.name(side)
    if side in bout.waiting:
        called = mention(name, side.character[0]) if side.character and not side.npc else name
        # A number typed for an NPC in private is their whole pool or target.
        asked = None if side.npc and not side.check.traits else score_lines.written(_, side.check)
        return [dotted(called, asked)]
    lines: list[Line] = []
    for entry in bout.entries:
        own = fate.events_about(name, chronicle.events_of(entry))
        lines += rolling.lines(_, entry, (each for each in own if not isinstance(each, _VERDICT)))
    return lines


def _buttons(bout: Bout) -> list[list[InlineButton]]:
    _, party, checks, fated = bout.words, bout.party, [], []
    for side in (each for each in bout.contest.sides if not each.npc):
        with suppress(Refusal):
            if side in bout.waiting:
                checks.append(bout.check(side))
            else:
                member = side.present(party)
                fated += [each for entry in bout.entries for each in rolling.fate_buttons(_, party, member, entry)]
    if bout.waiting:
        own = rolling.roll_buttons(_, party, checks, bout.began)
        rest = [button(_("Roll the rest"), RollTheRest(bout.began)), button(_("Close"), CloseIt())]
        return [*grid(own, most=2), *grid(fated), *grid(rest)]
    again = isinstance(bout.verdict, ContestTied) and not party.rules.checks.pools
    return [*grid(fated), [button(_("🔁 Roll again"), Again())] if again else []]


def _draw(view: View, contest: Contest) -> Screen:
    bout = Bout(view, contest)
    lines = [_heading(bout.words, contest)]
    for side in contest.sides:
        lines += [BLANK, *_side_lines(bout, side)]
    if bout.verdict:
        lines += [BLANK, *rolling.lines(bout.words, bout.entries[-1], [bout.verdict])]
    return Screen(lines, _buttons(bout))


KIND = CardKind("contest", of_a_table=True)
CONTEST = feature.state("contest", Contest, who=anyone, draw=_draw, card=KIND, at_rest=True)


def _keep(request: Request, bout: Bout, happening: Happening) -> Go:
    rolling.keep(request, bout.party, happening, ends=isinstance(happening.events[-1], _VERDICT))
    return CONTEST(bout.contest)


@CONTEST.on(RollNow)
def roll(request: Request, contest: Contest, tapped: RollNow) -> Go:
    bout = Bout(request, contest)
    if tapped.seen != bout.began:
        raise Outdated
    own = [each for each in bout.waiting if each.character and each.character[0] == request.person.id and not each.npc]
    require(own, NoRoll.NOT_A_SIDE)
    return _keep(request, bout, bout.roll(own[:1], **tapped.chosen()))


@CONTEST.on(RollTheRest, who=gm)
def roll_the_rest(request: Request, contest: Contest, tapped: RollTheRest) -> Go:
    bout = Bout(request, contest)
    if tapped.seen != bout.began or not bout.waiting:
        raise Outdated
    return _keep(request, bout, bout.roll(bout.waiting))


@CONTEST.on(SpendFate)
def spend_fate(request: Request, contest: Contest, tapped: SpendFate) -> Go:
    bout = Bout(request, contest)
    member = find(tapped.who, contest.sides, bout.name).present(bout.party)
    entry = find(str(tapped.entry), bout.entries, lambda each: each.id)
    return _keep(request, bout, bout.judged(fate.play_fate(request, bout.party, member, entry)))


@CONTEST.on(Again, who=gm)
def roll_again(request: Request, contest: Contest, tapped: Again) -> Go:
    bout = Bout(request, contest)
    if not isinstance(bout.verdict, ContestTied) or bout.party.rules.checks.pools:
        raise Outdated
    return _keep(request, bout, Happening([ContestRepeated()]))


@CONTEST.on(CloseIt, who=gm)
def close(request: Request, contest: Contest, tapped: CloseIt) -> Close:
    _ = request.words
    if not is_open(request, contest):
        raise Outdated
    return Close([*_draw(request, contest).lines, BLANK, italic(_("closed by the GM"))])
