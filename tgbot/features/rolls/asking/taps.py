"""What the request's buttons do."""

from dataclasses import replace

from core.chronicle.checks import Check
from core.refusal import Refusal
from tgbot.features.rolls import fate, teamwork
from tgbot.features.rolls.asking import screen
from tgbot.features.rolls.asking.draft import (
    Asked,
    CloseRequest,
    PostAgain,
    RollMine,
    RollTheRest,
    SpendFate,
    Standing,
    Together,
    standings,
)
from tgbot.games.refusals import explain
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Feature, Go, Outdated, Request, cards
from tgbot.kit.guards import anyone, gm
from tgbot.kit.states import CardKind
from tgbot.services.entries import EntryKind, seen_by_the_table
from tgbot.services.party import Party
from tgbot.table import play, roll_lines

feature = Feature()

ASK = CardKind("ask", of_a_table=True)
ASKED = feature.state("asked", Asked, who=anyone, draw=screen.draw, card=ASK, at_rest=True)


class NoLine(Reason):
    NOT_ASKED = phrase("You were not asked for this roll.")
    ROLLED = phrase("You have rolled already. Only the GM can take a roll back.")
    NOT_THIS_WAY = phrase("{name} cannot make this roll that way.")


def _still_open(request: Request, asked: Asked) -> tuple[Party, list[Standing]]:
    if asked.closed:
        raise Outdated
    return standings(request, asked)


def _roll(request: Request, party: Party, asked: Asked, line: Standing, way: RollMine) -> Asked:
    assert line.member
    roller = roll_lines.roller(request.words, party, line.member)
    step = roller.step(line.ways[way])
    number = teamwork.prospect(roller, step.roll).number if isinstance(step.roll, Check) else None
    happening, seen_by = party.play([(line.member, step)]), seen_by_the_table(party.table)
    entry = play.keep(request, party, happening, EntryKind.ROLL, seen_by=seen_by, on=request.card)
    return asked.with_seat(replace(line.seat, entries=(*line.seat.entries, entry.id), number=number))


@ASKED.on(RollMine)
def roll_mine(request: Request, asked: Asked, way: RollMine) -> Go:
    party, lines = _still_open(request, asked)
    own = [each for each in lines if each.seat.person == request.person.id]
    left = [each for each in own if not each.entries]
    if not left:
        raise Refusal(NoLine.ROLLED if own else NoLine.NOT_ASKED)
    for line in left:
        if way in line.ways:
            return ASKED(_roll(request, party, asked, line, way))
    # The sheet may have changed since the card was drawn, so it is drawn again.
    refusal = left[0].obstacle or Refusal(NoLine.NOT_THIS_WAY, name=left[0].seat.name)
    request.respond(explain(request.own_words.about(asked.game), refusal))
    return ASKED(asked)


@ASKED.on(RollTheRest, who=gm)
def roll_the_rest(request: Request, asked: Asked, tapped: RollTheRest) -> Go:
    party, lines = _still_open(request, asked)
    for line in lines:
        asked = _roll(request, party, asked, line, RollMine()) if line.awaited else asked
    return ASKED(asked)


@ASKED.on(SpendFate)
def spend_fate(request: Request, asked: Asked, tapped: SpendFate) -> Go:
    assert request.card
    party, lines = _still_open(request, asked)
    for line in lines:
        if line.seat.character == tapped.character and line.member and line.entries:
            spent = fate.spend(request, party, line.member, line.entries[0], on=request.card)
            return ASKED(asked.with_seat(replace(line.seat, entries=(*line.seat.entries, spent.id))))
    raise Outdated


@ASKED.on(Together, who=gm)
def add_up(request: Request, asked: Asked, tapped: Together) -> Go:
    return ASKED(replace(asked, together=tapped.on))


@ASKED.on(PostAgain, who=gm)
def post_again(request: Request, asked: Asked, tapped: PostAgain) -> Go:
    assert request.card
    cards.lower(request.card)
    return ASKED(asked)


@ASKED.on(CloseRequest, who=gm)
def close(request: Request, asked: Asked, tapped: CloseRequest) -> Go:
    """The card stays stored, so that Undo can still take a roll off it."""
    return ASKED(replace(asked, closed=True))
