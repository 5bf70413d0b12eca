"""/roll and /odds."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from core.chronicle.checks import Check
from core.dice.formula import Formula
from core.dice.odds import Odds
from core.refusal import Refusal, require
from tgbot.delivery import jobs
from tgbot.features.rolls import contest_odds, secret
from tgbot.features.rolls.roll_card import result
from tgbot.features.rolls.rollers import is_secret, offer_rolls, read, whom
from tgbot.games.refusals import explain
from tgbot.games.rolling import grammar
from tgbot.games.rolls import NoRoll
from tgbot.i18n.folding import folded
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import BLANK, plain
from tgbot.kit import Button, Close, Feature, Request, Screen, Topic, View, navigation
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone, owner
from tgbot.kit.screens import button
from tgbot.parsing import rolls
from tgbot.parsing.names import Unclear
from tgbot.parsing.rolls import TypedRoll
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party
from tgbot.services.seating import parties
from tgbot.table import lookup, roll_builder, roll_lines, score_lines
from tgbot.table.party_card import Row, offers_command
from tgbot.table.sheet_card import hides_own_sheets

feature = Feature(topic=Topic.ROLLS)

# With up to this many faces on all the dice, odds take a few milliseconds: for a plain sum, and for anything else.
_FEW_PLAIN_FACES, _FEW_FACES = 1000, 60
_ODDS_SECONDS = 30


@dataclass(frozen=True)
class Untrained:
    refusal: str
    roll: TypedRoll
    character: int
    odds: bool
    # The command's own, which says who rolls.
    text: str = ""


class Anyway(Button, verb="anyway"): ...


def _draw_untrained(view: View, asked: Untrained) -> Screen:
    _ = view.words
    return Screen([asked.refusal], [[button(_("Try at half anyway"), Anyway())]])


UNTRAINED = feature.state("untrained", Untrained, who=owner, draw=_draw_untrained)


def _chances(request: Request, formula: Formula) -> Odds:
    faces = sum(each.count * (each.sides or 0) for each in formula.flat())
    if faces <= (_FEW_PLAIN_FACES if roll_lines.is_a_plain_sum(formula) else _FEW_FACES):
        return formula.odds()
    return request.wait_for(jobs.compute(Formula.odds, formula, seconds=_ODDS_SECONDS))


def _answer(
    request: Request, party: Party, members: list[Member], typed: TypedRoll, *, odds: bool, named: bool
) -> None:
    rollers = [roll_lines.roller(request.words, party, each) for each in members]
    is_a_named_check = bool(party.rules.checks.name_of(typed.roll))
    if odds:
        reader, chances = lookup.audience(request, party), partial(_chances, request)
        lines = [line for each in rollers for line in (BLANK, *roll_lines.odds(reader, each, typed, chances))]
        checks = [(each, each.fitted(typed)) for each in rollers]
        team = [each.prospect(check) for each, check in checks if isinstance(check, Check)]
        if len(team) > 1 and not is_a_named_check:
            lines += [BLANK, score_lines.odds_together(request.words, team)]
        lines = folded(lines)
        return navigation.follow(request, Close(lines)) if request.card else request.say(*lines)
    if is_secret(typed) and not party.table.private:
        return secret.roll_secretly(request, party, members, typed)
    happening = party.play((member, roller.step(typed)) for member, roller in zip(members, rollers, strict=True))
    for member, _ in happening.changed:
        is_at_the_table = named and member in (*party.players, *party.npcs)
        require(member.belongs_to(request.person) or is_at_the_table, Denied.NOT_YOUR_SHEET, name=member.name)
    is_own = request.private and any(each in party.players and each.belongs_to(request.person) for each in members)
    result.record(request, party, members, happening, told=is_own and is_a_named_check)
    return None


def _for_oneself(request: Request, text: str) -> tuple[Party, Member]:
    """A roll that needs no sheet neither waits for one nor asks which."""
    party = lookup.party_of(request)
    seated = None if request.private else parties.seated(party.table, request.person, party.rules.id)
    nobody = party.stand_in(seated.name if seated else request.person.name)
    if rolls.is_plain(text):
        return party, nobody
    if not (request.private or seated):
        with suppress(Refusal, Unclear):
            typed = read(text, grammar(request.words, party.rules, nobody.sheet, party.players))
            if not typed.needs_sheet and not (isinstance(typed.roll, Check) and typed.roll.willpower):
                return party, nobody
    party, member = lookup.own(request, asking=False)
    return party, member or nobody


def _rollers(request: Request, text: str) -> tuple[Party, list[Member], str]:
    """A colon counts only after a name, so `7 diff: 8` stays a difficulty."""
    head, colon, rest = text.partition(":")
    if colon and "\n" not in head:
        party, members, left_over = lookup.named(request, head)
        if members and not left_over:
            lookup.require_control(request, party, *members)
            return party, members, rest
    party, member = _for_oneself(request, text)
    return party, [member], text


def _command(request: Request, text: str, *, odds: bool) -> None:
    party, members, roll = _rollers(request, text)
    _, first = request.words.about(party.rules.id), members[0]
    if not roll.strip() and (first.character or first.who.npc or roll_builder.recent(request, party, first)):
        own = not text and first.belongs_to(request.person)
        return roll_builder.offer(request, party, text, roller=None if members[1:] else first, own=own)
    if not text and party.players and hides_own_sheets(request):
        return offer_rolls(request, party, whom(request, party, text, [*party.players, *party.npcs])[0])
    try:
        typed = read(roll, grammar(_, party.rules, first.sheet, () if rolls.is_plain(roll) else party.players))
    except Unclear as unclear:
        raise unclear.after(text.removesuffix(roll)) from None
    require(first.character or first.who.npc or not typed.needs_sheet, Denied.NO_CHARACTER)
    try:
        _answer(request, party, members, typed, odds=odds, named=roll != text)
    except Refusal as refusal:
        if party.rules.checks.name_of(typed.roll) and "name" in refusal.details:
            # Why a named check is not made depends on the sheet.
            for each in members:
                lookup.audience(request, party).require_sees(each.who)
        if refusal.why is not NoRoll.UNTRAINED or not isinstance(typed.roll, Check):
            raise
        at_half = replace(typed, roll=replace(typed.roll, untrained=True))
        character = first.character.id if first.character else 0
        asked = Untrained(plain(explain(_, refusal)), at_half, character, odds, text)
        navigation.show(request, UNTRAINED(asked), owner=request.person.id)
    return None


@feature.command("roll", phrase("roll dice or traits; /r for short"), who=anyone, short="r")
def roll(request: Request, text: Everything) -> None:
    _command(request, text, odds=False)


@feature.command("odds", phrase("the chances of a roll"), who=anyone)
def odds(request: Request, text: Everything) -> None:
    if lines := contest_odds.answer(request, text):
        return request.say(*lines)
    return _command(request, text, odds=True)


offers_command(phrase("🎲 Roll"), "roll", Row.PLAYERS, order=1)


@UNTRAINED.on(Anyway)
def try_anyway(request: Request, asked: Untrained, tapped: Anyway) -> None:
    party, members, roll = _rollers(request, asked.text)
    require(asked.character == (members[0].character.id if members[0].character else 0), Denied.OLD_BUTTON)
    _answer(request, party, members, asked.roll, odds=asked.odds, named=roll != asked.text)
