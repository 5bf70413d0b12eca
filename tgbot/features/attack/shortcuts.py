"""Attacks that are rolled at once: Again, and /attack."""

import re
from collections.abc import Iterator

from core.fight import declaring
from core.fight.contract import Attack
from core.fight.value import MAX_MODIFIER
from core.refusal import Why, require
from tgbot.cards import publishing
from tgbot.cards.fight import BOARD, Home, Row, audience, on_a_turn
from tgbot.games.names import combatant_names
from tgbot.i18n.language import phrase
from tgbot.i18n.matching import Vocabulary, matches
from tgbot.kit import Button, Feature, InlineButton, Outdated, Request, View
from tgbot.kit.guards import actor
from tgbot.kit.screens import button
from tgbot.parsing.names import amount, pick, pick_key

feature = Feature()

_MAX_NARRATION = 1000
_MODIFIER = re.compile(r"(?:^|\s)([+−-]) ?(\d+)(?=\s|$)")
_MOST_WORDS = 40


class Again(Button, verb="again"): ...


def _roll(request: Request, attack: Attack) -> None:
    request.fight.take([attack], request.below.strip()[:_MAX_NARRATION])
    publishing.publish(request)


def _last_attack(view: View) -> Attack | None:
    return declaring.again(view.fight.rules, view.fight.state, view.fight.actor) if on_a_turn(view) else None


@BOARD.shows(Row.AGAIN)
def _again_button(view: View, draft: Home) -> Iterator[InlineButton]:
    _ = audience(view).words
    if attack := _last_attack(view):
        label = _("↻ Again: {weapon} → {target}", weapon=_.name(attack.weapon), target=attack.target)
        yield button(label if len(label) <= 34 else _("↻ Again: {target}", target=attack.target), Again(), "primary")


@BOARD.on(Again, who=actor)
def again(request: Request, draft: Home, tapped: Again) -> None:
    attack = _last_attack(request)
    if attack is None:
        raise Outdated
    _roll(request, attack)


def _end_of_name(words: list[str], known: Vocabulary[str]) -> int:
    """The target is the longest beginning that names anyone; the rest is the weapon."""
    return next((at for at in range(len(words), 0, -1) if matches(" ".join(words[:at]), known)), 0)


@feature.command("attack", phrase("attack: target, weapon, +N"), who=actor)
def attack(request: Request) -> None:
    """/attack TARGET [WEAPON] [+N]"""
    _, by, rules, state = audience(request).words, request.fight.actor, request.fight.rules, request.fight.state
    modifier = 0
    for sign, digits in _MODIFIER.findall(request.args):
        modifier += amount(digits, 0, MAX_MODIFIER) * (1 if sign == "+" else -1)
    words = _MODIFIER.sub("", request.args).split()[:_MOST_WORDS]

    everyone = combatant_names(rules, (who for who in state.combatants if who is not by))
    cut = _end_of_name(words, everyone)
    require(cut or not _end_of_name(words, combatant_names(rules, [by])), Why.SELF_TARGET)
    cut = cut or len(words)
    named, weapon_named = " ".join(words[:cut]), " ".join(words[cut:])
    legal = [who.name for who in declaring.targets(rules, state, by)]
    # "thug" is clear enough once only one thug can be attacked.
    narrowed = {name: everyone[name] for name in matches(named, everyone) if name in legal}
    target = pick(named, narrowed or everyone, str, offered=legal)
    weapon = pick_key(_, weapon_named, sorted(rules.weapons(by))) if weapon_named else None
    declared = declaring.declare(rules, state, by, target, weapon)
    _roll(request, declared.set(modifier=amount(str(modifier), -MAX_MODIFIER, MAX_MODIFIER)))
