"""Steps that are not taken yet, in words: the attack that Again would repeat, and plans."""

from contextlib import suppress
from dataclasses import dataclass

from core.auto.next_turn import at_turn_of
from core.auto.orders import Orders
from core.fight import declaring
from core.fight.contract import Attack, Step, Use
from core.fight.groups import still_to_act
from core.fight.moving import Moving
from core.fight.state import AnyCombatant, AnyFight, Setting
from core.fight.turns import Next
from core.refusal import Refusal
from tgbot.games.audience import Audience
from tgbot.i18n.language import Words, phrase, signed
from tgbot.i18n.markup import Line, dotted, join
from tgbot.kit.screens import fits_a_button, toggle
from tgbot.table.fight_card.paths import path_label

SWITCHES = {"keep_on": phrase("Keep on"), "any_enemy": phrase("Any enemy"), "auto_react": phrase("React for me")}


@dataclass(frozen=True)
class Repeat:
    attack: Attack
    label: Line
    # The whole of it, when the label had to leave out the options or the target.
    line: Line | None = None


def _option(_: Words, option: str, value: Setting) -> str:
    if value is False:
        return toggle(_.menu(option), value)
    return _.menu(option if value is True else str(value))


def chosen_options(audience: Audience, fight: AnyFight, attack: Attack) -> list[str]:
    _, modifier = audience.words, attack.options.modifier
    named = [_option(_, *each) for each in declaring.chosen(audience.rules, fight, attack).items()]
    if modifier:
        # The GM may have set an NPC's on the private screen.
        named.append(signed(modifier) if audience.sees(fight.named(attack.by)) else _.name("modifier"))
    return named


def repeat(audience: Audience, fight: AnyFight) -> Repeat | None:
    """A turn's card has room for one such button, so a group has All attack in place of Again."""
    if fight.actor is None or fight.question or still_to_act(audience.rules, fight)[1:]:
        return None
    attack = declaring.again(audience.rules, fight, fight.actor)
    if attack is None:
        return None
    _, options = audience.words, chosen_options(audience, fight, attack)
    whole = dotted(_("↻ Again: {weapon} → {target}", weapon=_.name(attack.weapon), target=attack.target), *options)
    short = _("↻ Again: {target}", target=attack.target)
    for label in whole, dotted(short, *options):
        if fits_a_button(label):
            return Repeat(attack, label)
    if fits_a_button(short):
        return Repeat(attack, short, whole)
    return Repeat(attack, _("↻ Again"), whole)


def value_name(_: Words, value: Setting) -> str:
    """A value of a power's option."""
    return "—" if value is None else str(value) if isinstance(value, int) else _.menu(value)


def _power(_: Words, use: Use) -> Line:
    def setting(option: str, value: Setting) -> str:
        if isinstance(value, bool):
            return _option(_, option, value)
        if option == "modifier" and isinstance(value, int):
            return signed(value)
        return f"{_.menu(option)}: {value_name(_, value)}"

    power = f"✨ {_.title(use.power)}"
    chosen = (setting(option, value) for option, value in use.options.items() if value)
    return dotted(join(" → ", [power, join(", ", use.targets)]) if use.targets else power, *chosen)


def deed(audience: Audience, fight: AnyFight, who: AnyCombatant, step: Step) -> Line:
    """A planned step in words. The fight may have changed since, so that the step is no longer on offer."""
    _ = audience.words
    if isinstance(step, Next):
        return _("End turn")
    if isinstance(step, Attack):
        options = []
        with suppress(Refusal):
            options = chosen_options(audience, at_turn_of(audience.rules, fight, who), step)
        return dotted(join(" → ", [_.name(step.weapon), join(", ", [step.target, *step.also])]), *options)
    if isinstance(step, Use):
        return _power(_, step) if audience.sees(who) else _("✨ A power")
    if isinstance(step, Moving) and (other := step.towards or step.away_from):
        way = _.menu("towards" if step.towards else "away_from")
        metres = _("{n} m", n=step.metres) if step.metres else None
        return dotted(join(": ", [f"👣 {way}", other]), metres, _.name(f"pace_{step.pace}"))
    with suppress(Refusal):
        fight = at_turn_of(audience.rules, fight, who)
        who = fight[who.id]
    paths = (move.path for move in audience.rules.moves(fight, who) if move.step == step)
    return next((path_label(_, path) for path in paths), _("an action that cannot be taken now"))


def every_plan(audience: Audience, fight: AnyFight, orders: Orders) -> list[Line]:
    """A line for each plan, for the GM's private screen."""
    _, lines = audience.words, list[Line]()
    for who in fight.combatants:
        if plan := orders.plan_of(who):
            what = join(": ", [f"📝 {who.name}", deed(audience, fight, who, plan.step(audience.rules))])
            switches = (_.say(SWITCHES[name]) for name in ("keep_on", "any_enemy") if getattr(plan, name))
            lines.append(dotted(what, *switches))
    return lines
