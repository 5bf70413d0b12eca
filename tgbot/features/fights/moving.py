"""/move, and Run at a target that is too far to attack."""

from dataclasses import dataclass

from core.fight.distance import apart
from core.fight.groups import AllAttack, still_to_act
from core.fight.moving import Moving, run_at
from tgbot.features.fights.targets import FarTarget
from tgbot.features.fights.typed_moves import typed_move
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import Line, bold
from tgbot.kit import Button, Feature, Go, Outdated, Request, Screen, Topic, View
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import actor
from tgbot.kit.screens import back, button
from tgbot.table import play
from tgbot.table.action_wizard.early import actor_or_early, is_early, plan_instead
from tgbot.table.fight_card.states import BOARD, FIGHT, audience

feature = Feature(topic=Topic.FIGHTS)


@dataclass(frozen=True)
class Approach:
    # The target's id.
    who: int


class Run(Button, verb="run"): ...


class AllRun(Button, verb="all_run"): ...


def _run(view: View, draft: Approach) -> Moving:
    fight = view.fight
    if step := run_at(fight.rules, fight.state, fight.actor, fight.state[draft.who]):
        return step
    raise Outdated


def _draw(view: View, draft: Approach) -> Screen:
    _, fight, step = view.words, view.fight, _run(view, draft)
    who, target = fight.actor, fight.state[draft.who]
    lines: list[Line] = [
        bold(f"🏃 {who.name} → {target.name}"),
        _("{n} m: too far to attack this turn.", n=apart(who, target)),
    ]
    if audience(view).sees(who):
        metres = step.covers(fight.state, fight.rules.paces(fight.state, who)[step.pace])
        lines.append(_("Covers {n} m, and ends {left} m away.", n=metres, left=apart(who, target) - metres))
    members = still_to_act(fight.rules, fight.state)
    together = [button(_("👥 All run ({n})", n=len(members)), AllRun(), "primary")] if members[1:] else []
    return Screen(lines, [together, [back(_), button(_("🏃 Run"), Run(), "success")]])


APPROACHING = feature.state("approaching", Approach, who=actor, draw=_draw, card=FIGHT)


@BOARD.on(FarTarget, who=actor)
def choose_target(request: Request, draft: object, tapped: FarTarget) -> Go:
    return APPROACHING(Approach(tapped.who))


@APPROACHING.on(Run)
def run(request: Request, draft: Approach, tapped: Run) -> None:
    play.take(request, _run(request, draft))


@APPROACHING.on(AllRun)
def all_run(request: Request, draft: Approach, tapped: AllRun) -> None:
    """Those of the group who are near enough attack instead."""
    play.take(request, AllAttack(request.fight.actor.name, (request.fight.state[draft.who].name,)))


@feature.command("move", phrase("move: to or from someone, metres"), who=actor_or_early)
def move(request: Request, text: Everything) -> None:
    if is_early(request):
        return plan_instead(request, request.fight, f"move {request.args}", request.below)
    return play.take(request, *typed_move(request, request.args))
