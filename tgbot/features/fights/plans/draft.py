"""A plan that is being made, and the buttons of its card."""

from dataclasses import dataclass

from core.fight.state import AnyCombatant
from core.refusal import require
from tgbot.features.fights.declaration.draft import Declaration
from tgbot.features.fights.plans.looking_ahead import NoPlanning, at_the_turn
from tgbot.kit import Button, View


@dataclass(frozen=True)
class Planning:
    # The combatant's id. With none, the card asks whose plan it is.
    who: int = 0
    # The branch of the menu of moves that is open.
    path: str = ""


@dataclass(frozen=True)
class PlannedAttack(Declaration):
    who: int = 0
    keep_on: bool = False
    any_enemy: bool = False
    auto_react: bool = True


def planner(view: View, draft: Planning | PlannedAttack) -> AnyCombatant:
    """The combatant whose plan it is. The right to plan is checked each time, since a card may outlast it."""
    who = view.fight.state[draft.who]
    require(view.fight.controls(view.person, who), NoPlanning.NOT_YOURS, name=who.name)
    return who


def ahead(view: View, draft: Planning | PlannedAttack) -> View:
    return at_the_turn(view, planner(view, draft))


class PlanFor(Button, verb="plan_for"):
    who: int


class More(Button, verb="more"): ...


class Follow(Button, verb="follow"):
    path: str


class Pass(Button, verb="pass"): ...


class Switch(Button, verb="switch"):
    name: str
    on: bool


class Drop(Button, verb="drop"): ...
