"""Attacks that are rolled at once: Again, and /attack, which out of turn offers a plan."""

from collections.abc import Iterator

from tgbot.features.fights.declaration.typed import typed_attack
from tgbot.features.fights.plans.command import plan
from tgbot.features.fights.plans.looking_ahead import at_the_turn
from tgbot.i18n.language import phrase
from tgbot.kit import Button, Feature, InlineButton, Outdated, Request, Topic, View
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import Guard, actor
from tgbot.kit.screens import button
from tgbot.table import play
from tgbot.table.fight_card.again import repeat
from tgbot.table.fight_card.states import BOARD, Home, Row, audience

feature = Feature(topic=Topic.FIGHTS)


class Again(Button, verb="again"): ...


@BOARD.shows(Row.AGAIN)
def _again_button(view: View, draft: Home) -> Iterator[InlineButton]:
    if last := repeat(audience(view), view.fight.state):
        yield button(last.label, Again(), "primary")


@BOARD.on(Again, who=actor)
def again(request: Request, draft: Home, tapped: Again) -> None:
    last = repeat(audience(request), request.fight.state)
    if last is None:
        raise Outdated
    play.take(request, last.attack)


def _is_early(request: Request) -> bool:
    """The sender has a character in the fight, and the turn is not theirs to take."""
    request.find_fight(request.groups)
    fight = request.fight
    return not fight.controls(request.person, fight.actor) and bool(fight.played_by(request.person))


def _offer_to_plan(request: Request, text: str) -> None:
    _, fight = request.words, request.fight
    # An attack that makes no sense is refused before the question, and not after it.
    typed_attack(at_the_turn(request, fight.played_by(request.person)[0]), request.args)
    question = _("It is {name}'s turn. Keep this attack as a plan for yours?", name=fight.actor.name)
    request.ask("plan", question, {"keep": _("📝 Plan")})
    plan(request, text)


@feature.command(
    "attack",
    phrase("attack: target, weapon, +N"),
    who=Guard(lambda request: _is_early(request) or actor.check(request)),
)
def attack(request: Request, text: Everything) -> None:
    if _is_early(request):
        return _offer_to_plan(request, text)
    return play.take(request, *typed_attack(request, request.args))
