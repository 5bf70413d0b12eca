"""Attacks that are rolled at once: Again, and /attack."""

from collections.abc import Iterator
from typing import Annotated

from core.fight import declaring
from core.fight.contract import Attack
from core.fight.value import MAX_MODIFIER
from tgbot.cards import publishing
from tgbot.cards.again import repeat
from tgbot.cards.fight import BOARD, Home, Row, audience
from tgbot.games.names import combatant_names
from tgbot.i18n.language import phrase
from tgbot.kit import Button, Feature, InlineButton, Outdated, Request, Topic, View
from tgbot.kit.arguments import Narration
from tgbot.kit.guards import actor
from tgbot.kit.screens import button
from tgbot.parsing.arguments import Measure, Name, Signed, glossary_name

feature = Feature(topic=Topic.FIGHTS)

_MOST_METRES = 9999


class Again(Button, verb="again"): ...


def _roll(request: Request, attack: Attack, narration: str = "") -> None:
    request.fight.take([attack], narration)
    publishing.publish(request)


@BOARD.shows(Row.AGAIN)
def _again_button(view: View, draft: Home) -> Iterator[InlineButton]:
    if last := repeat(audience(view), view.fight.state):
        yield button(last.label, Again(), "primary")


@BOARD.on(Again, who=actor)
def again(request: Request, draft: Home, tapped: Again) -> None:
    last = repeat(audience(request), request.fight.state)
    if last is None:
        raise Outdated
    _roll(request, last.attack)


def _targets(request: Request) -> Name[str]:
    """A name such as "thug" is clear enough once only one thug can be attacked."""
    fight = request.fight
    legal = [who.name for who in declaring.targets(fight.rules, fight.state, fight.actor)]
    return Name(combatant_names(fight.rules, fight.state.combatants), offered=legal)


def _weapons(request: Request) -> Name[str]:
    return glossary_name(audience(request).words, sorted(request.fight.rules.weapons(request.fight.actor)))


@feature.command("attack", phrase("attack: target, weapon, +N"), who=actor)
def attack(
    request: Request,
    target: Annotated[str, _targets],
    weapon: Annotated[str | None, _weapons] = None,
    modifier: Annotated[int, Signed(MAX_MODIFIER)] = 0,
    metres: Annotated[int | None, Measure(_MOST_METRES, "metres")] = None,
    narration: Narration = "",
) -> None:
    fight = request.fight
    _roll(
        request,
        declaring.declare(fight.rules, fight.state, fight.actor, target, weapon, metres).set(modifier=modifier),
        narration,
    )
