"""The GM's word on one combatant: by the menu, or by /damage, /heal and /effect."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from core.fight.contract import AnyRuleset, Move, Step
from core.fight.rulings import MAX_AMOUNT, Afflict, Damage, Mend, Relieve, rulings
from core.fight.state import AnyCombatant, AnyFight
from core.fight.value import MAX_MODIFIER
from core.refusal import Refusal, require
from tgbot.cards import menus, publishing, story
from tgbot.cards.fight import FIGHT, GM_MENU, Row, audience
from tgbot.cards.sheet import summary
from tgbot.games.audience import Audience
from tgbot.games.names import combatant_names
from tgbot.i18n.language import phrase
from tgbot.i18n.matching import exactly, matches, vocabulary
from tgbot.kit import Back, Button, Empty, Feature, InlineButton, Outcome, Request, Screen, View
from tgbot.kit.guards import fight_gm, gm
from tgbot.kit.screens import button
from tgbot.parsing.names import amount, pick, pick_key
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import characters
from tgbot.services.downtime import Party

feature = Feature()

_EFFECT = re.compile(r"(?P<words>.+?)(?: (?P<rounds>[0-9]+))?(?: (?P<modifier>[+−-][0-9]+))?")
_LONGEST_EFFECT = 200
_WHO_AND_AMOUNT = re.compile(r"(?P<who>.+) (?P<amount>\d+)(?: (?P<rest>\D+))?")


@dataclass(frozen=True)
class Ruling:
    who: int
    path: str = ""


class Pick(Button, verb="pick"):
    who: int


class Rule(Button, verb="rule"):
    who: int
    path: str


@GM_MENU.shows(Row.NAMES)
def _names(view: View, draft: Empty) -> Iterator[InlineButton]:
    """Thug 1 comes before Thug 2, whatever they rolled."""
    return (button(who.name, Pick(who.id)) for who in sorted(view.fight.state.combatants, key=lambda who: who.id))


def _rulings(view: View, who: AnyCombatant) -> list[Move]:
    sees = audience(view).sees(who)
    return [move for move in rulings(view.fight.rules, view.fight.state, who) if sees or not move.telling]


def _draw(view: View, ruling: Ruling) -> Screen:
    who = view.fight.state[ruling.who]
    screen = menus.submenu(view, who, _rulings(view, who), lambda path: Rule(who.id, path), ruling.path)
    if view.private and not ruling.path:
        return Screen([*summary(audience(view).words, who.name, who.sheet), *who.sheet.notes.splitlines()], screen.rows)
    return screen


RULINGS = feature.state("rulings", Ruling, who=fight_gm, draw=_draw, card=FIGHT)
RULINGS.leads(Back, GM_MENU)
GM_MENU.on(Pick)(lambda request, draft, tapped: RULINGS(Ruling(tapped.who)))


@RULINGS.on(Rule)
def rule(request: Request, ruling: Ruling, tapped: Rule) -> Outcome:
    move, depth = menus.locate(tapped.path, _rulings(request, request.fight.state[tapped.who]))
    if depth < len(move.path):
        return RULINGS(Ruling(tapped.who, tapped.path))
    request.fight.take([move.step])
    return publishing.publish(request)


def _rule_on_someone(request: Request, step_for: Callable[[AnyRuleset, str, int, str], Step]) -> None:
    """In the fight if there is one, and otherwise on the table's sheets."""

    def read(rules: AnyRuleset, state: AnyFight) -> Step:
        known = combatant_names(rules, state.combatants)
        found = _WHO_AND_AMOUNT.fullmatch(request.args)
        # In "/damage Thug 2", the 2 is the thug's number.
        if found is None or exactly(f"{found['who']} {found['amount']}", known):
            raise Refusal(Unreadable.WHO_AND_AMOUNT, command=request.command)
        levels = amount(found["amount"], 1, MAX_AMOUNT)
        return step_for(rules, pick(found["who"], known, str), levels, found["rest"] or "")

    if fight := request.running:
        fight.take([read(fight.rules, fight.state)])
        return publishing.publish(request)
    party = Party(request.table, request.dice)
    happened = party.take([read(party.rules, party.fight)])
    party.save()
    return request.say(*story.tap(Audience(request.words.about(party.rules.id), sees_npcs=False), happened))


@feature.command("damage", phrase("deal damage: who, how much, type"), who=gm)
def damage(request: Request) -> None:
    def step_for(rules: AnyRuleset, who: str, levels: int, kind: str) -> Step:
        _ = request.words.about(rules.id)
        return Damage(who, levels, pick_key(_, kind, rules.damage_types) if kind else rules.damage_types[0])

    _rule_on_someone(request, step_for)


@feature.command("heal", phrase("heal: who, how much"), who=gm)
def heal(request: Request) -> None:
    _rule_on_someone(request, lambda rules, who, levels, rest: Mend(who, levels))


@feature.command("effect", phrase("set an effect: who, what, turns, ±N"), who=fight_gm)
def effect(request: Request) -> None:
    """/effect WHO NAME [ROUNDS] [±N]. For 0 rounds, it ends the effect."""
    fight = request.fight
    found = _EFFECT.fullmatch(request.args[:_LONGEST_EFFECT])
    words = found["words"].split() if found else []
    if not found or len(words) < 2:
        raise Refusal(Unreadable.EFFECT)
    known = combatant_names(fight.rules, fight.state.combatants)
    cut = next((at for at in range(len(words) - 1, 0, -1) if matches(" ".join(words[:at]), known)), 1)
    who, named = fight.state.named(pick(" ".join(words[:cut]), known, str)), " ".join(words[cut:])
    require(not named.isdecimal(), Unreadable.EFFECT)
    held = (each.name for each in who.effects)
    familiar = matches(named, vocabulary(fight.rules.id, (*fight.rules.conditions, *held)))
    name = familiar[0] if len(familiar) == 1 else characters.clean_name(named)
    rounds = amount(found["rounds"], 0, MAX_AMOUNT) if found["rounds"] else None
    modifier = amount((found["modifier"] or "0").replace("−", "-"), -MAX_MODIFIER, MAX_MODIFIER)
    fight.take([Relieve(who.name, name) if rounds == 0 else Afflict(who.name, name, rounds, modifier)])
    publishing.publish(request)
