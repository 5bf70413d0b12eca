"""/roll and /odds."""

from dataclasses import dataclass, replace
from functools import partial

from core.dice.formula import Formula
from core.dice.odds import Odds
from core.fight.checks import Check
from core.fight.state import PARTY, Combatant
from core.refusal import Refusal, require
from core.rulesets import RULESETS
from tgbot.cards import rolls as drawing
from tgbot.cards.sheet import character_in_view, write
from tgbot.delivery import jobs
from tgbot.games.refusals import explain
from tgbot.games.rolling import Roller, grammar
from tgbot.games.rolls import NoRoll
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import Line, plain
from tgbot.kit import Button, Close, Feature, Request, Screen, View, navigation
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone, owner
from tgbot.kit.screens import button
from tgbot.parsing import rolls
from tgbot.parsing.rolls import TypedRoll
from tgbot.services.characters import OpenSheet
from tgbot.services.denials import Denied

feature = Feature()

# With up to this many faces on all the dice, odds take a few milliseconds: for a plain sum, and for anything else.
_FEW_PLAIN_FACES, _FEW_FACES = 1000, 60
_ODDS_SECONDS = 30


@dataclass(frozen=True)
class Untrained:
    refusal: str
    roll: TypedRoll
    character: int
    odds: bool


class Anyway(Button, verb="anyway"): ...


def _draw_untrained(view: View, asked: Untrained) -> Screen:
    _ = view.words
    return Screen([asked.refusal], [[button(_("Try at half anyway"), Anyway())]])


UNTRAINED = feature.state("untrained", Untrained, who=owner, draw=_draw_untrained)


def _roller(request: Request, *, with_sheet: bool = True) -> tuple[Roller, OpenSheet | None]:
    character = character_in_view(request) if with_sheet else None
    rules = RULESETS[character.ruleset if character else request.table.ruleset]
    if with_sheet and (fight := request.behind_the_screen) and fight.rules is not rules:
        rules, character = fight.rules, None
    opened = OpenSheet(character, request.dice) if character else None
    who = opened.combatant if opened else Combatant(0, request.person.name, PARTY, False, rules.form.blank)
    fight = opened.fight if opened else None
    house_rules = fight.state.house_rules if fight else request.table.house_rules.get(rules.id, {})
    return Roller(request.words.about(rules.id), rules, who, house_rules), opened


def _chances(request: Request, formula: Formula) -> Odds:
    groups = list(formula.flat())
    is_a_sum = list(formula.groups) == groups and all(each.plain for each in groups)
    if sum(each.count * (each.sides or 0) for each in groups) <= (_FEW_PLAIN_FACES if is_a_sum else _FEW_FACES):
        return formula.odds()
    return request.wait_for(jobs.compute(Formula.odds, formula, seconds=_ODDS_SECONDS))


def _answer(request: Request, roller: Roller, opened: OpenSheet | None, typed: TypedRoll, *, odds: bool) -> list[Line]:
    if odds:
        return drawing.odds(roller, typed, partial(_chances, request))
    made, sheet = roller.make(typed, request.dice)
    if opened and sheet != roller.who.sheet:
        require(opened.character.owner_id == request.person.id, NoRoll.NOT_YOURS, name=opened.name)
        write(request, opened, sheet)
    name = opened.name if opened and (typed.needs_sheet or isinstance(typed.roll, Check)) else request.person.name
    return [drawing.heading(roller.words, name, made.roll, typed.comment), *drawing.result(roller.words, made)]


def _command(request: Request, text: str, *, odds: bool) -> None:
    # Plain dice are the commonest roll, and are not kept waiting for a sheet.
    roller, opened = _roller(request, with_sheet=not rolls.is_plain(text))
    typed = rolls.read(text, grammar(roller.words, roller.rules, roller.who.sheet))
    require(opened or not typed.needs_sheet, Denied.NO_CHARACTER)
    try:
        request.say(*_answer(request, roller, opened, typed, odds=odds))
    except Refusal as refusal:
        if refusal.why is not NoRoll.UNTRAINED or not opened or not isinstance(typed.roll, Check):
            raise
        at_half = replace(typed, roll=replace(typed.roll, untrained=True))
        asked = Untrained(plain(explain(roller.words, refusal)), at_half, opened.character.id, odds)
        navigation.show(request, UNTRAINED(asked), owner=request.person.id)


@feature.command("roll", phrase("roll dice or traits; /r for short"), who=anyone, short="r")
def roll(request: Request, text: Everything) -> None:
    _command(request, text, odds=False)


@feature.command("odds", phrase("the chances of a roll"), who=anyone)
def odds(request: Request, text: Everything) -> None:
    _command(request, text, odds=True)


@UNTRAINED.on(Anyway)
def try_anyway(request: Request, asked: Untrained, tapped: Anyway) -> Close:
    roller, opened = _roller(request)
    require(opened and opened.character.id == asked.character, Denied.OLD_BUTTON)
    return Close(_answer(request, roller, opened, asked.roll, odds=asked.odds))
