"""A plan in words, for its owner and for the GM."""

from contextlib import suppress

from core.auto.orders import Orders
from core.fight.contract import Attack, Step
from core.fight.state import AnyCombatant, AnyFight
from core.fight.turns import Next
from core.refusal import Refusal
from tgbot.games.audience import Audience
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import Line, dotted, join
from tgbot.table.fight_card.again import chosen_options
from tgbot.table.fight_card.paths import path_label

SWITCHES = {"keep_on": phrase("Keep on"), "any_enemy": phrase("Any enemy"), "auto_react": phrase("React for me")}


def deed(audience: Audience, fight: AnyFight, who: AnyCombatant, step: Step) -> Line:
    """A planned step in words. The fight may have changed since, so that the step is no longer on offer."""
    _ = audience.words
    if isinstance(step, Next):
        return _("End turn")
    if isinstance(step, Attack):
        options = []
        with suppress(Refusal):
            options = chosen_options(audience, fight, step)
        return dotted(join(" → ", [_.name(step.weapon), join(", ", [step.target, *step.also])]), *options)
    paths = (move.path for move in audience.rules.moves(fight, who) if move.step == step)
    return next((path_label(_, path) for path in paths), _("an action that cannot be taken now"))


def every_plan(audience: Audience, fight: AnyFight, orders: Orders) -> list[Line]:
    """A line for each plan, for the GM's private screen."""
    _, lines = audience.words, list[Line]()
    for who in fight.combatants:
        if plan := orders.plan_of(who):
            what = join(": ", [f"📝 {who.name}", deed(audience, fight, who, plan.step(audience.rules))])
            lines.append(
                dotted(what, *(_.say(SWITCHES[name]) for name in ("keep_on", "any_enemy") if getattr(plan, name)))
            )
    return lines
