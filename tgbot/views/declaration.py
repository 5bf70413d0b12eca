"""The attack wizard: the sum and its odds, and the options that change them."""

from collections.abc import Iterable, Sequence

from core.fight import declaring
from core.fight.contract import Attack
from core.fight.state import AnyCombatant, AnyFight, Setting
from tgbot.cards import story
from tgbot.games.audience import Audience
from tgbot.i18n.language import Words, signed
from tgbot.i18n.markup import BLANK, Line, bold
from tgbot.kit.screens import Button, Rows, Screen, Verb, back, button, grid, ticked, toggle
from tgbot.views.board import target_button


def _heading(audience: Audience, fight: AnyFight, attack: Attack) -> list[Line]:
    return story.tell(audience, attack.with_odds(fight))


def _value(_: Words, option: str, value: Setting) -> str:
    return _.menu(f"{option}_none" if value is None else str(value))


def _option_button(_: Words, option: str, value: Setting, every: Sequence[Setting]) -> Button:
    if isinstance(value, bool):
        return button(toggle(_.menu(option), value), Verb.SET, option, every.index(not value))
    return button(f"{_value(_, option, value)} ▾", Verb.OPTION, option)


def _option_rows(audience: Audience, fight: AnyFight, attack: Attack, options: Iterable[str]) -> Rows:
    every = audience.rules.options(fight, attack)
    buttons = (_option_button(audience.words, each, getattr(attack.options, each), every[each]) for each in options)
    return grid(buttons, most=2)


def declaration(audience: Audience, fight: AnyFight, attack: Attack) -> Screen:
    _, rules = audience.words, audience.rules
    rows = []
    if len(list(declaring.weapons(rules, fight, attack))) > 1:
        rows.append([button(_("Weapon: {weapon}", weapon=_.name(attack.weapon)) + " ▾", Verb.WEAPONS)])
    hidden = () if audience.sees(fight.named(attack.by)) else rules.telling_options
    offered = [each for each in declaring.options(rules, fight, attack) if each not in hidden]
    shown = [each for each in offered if each not in rules.rare_options or getattr(attack.options, each)]
    rows += _option_rows(audience, fight, attack, shown)
    if attack.takes_several(fight):
        rows.append([button(_("Targets: {n}", n=1 + len(attack.also)) + " ▾", Verb.TARGETS)])
    rows.append([button(signed(sign * rules.modifier_step), Verb.MODIFIER, sign) for sign in (-1, 1)])
    if len(shown) < len(offered):
        rows[-1].append(button(_("More…"), Verb.MORE))
    rows.append(_back_and_roll(_))
    return Screen(_heading(audience, fight, attack), rows)


def _back_and_roll(_: Words) -> list[Button]:
    return [back(_), button(_("🎲 Roll"), Verb.ROLL, style="success")]


def rare_options(audience: Audience, fight: AnyFight, attack: Attack) -> Screen:
    rare = [each for each in declaring.options(audience.rules, fight, attack) if each in audience.rules.rare_options]
    rows = _option_rows(audience, fight, attack, rare)
    return Screen(_heading(audience, fight, attack), [*rows, [back(audience.words)]])


def further_targets(audience: Audience, fight: AnyFight, attack: Attack) -> Screen:
    _ = audience.words
    others = [
        who for who in declaring.targets(audience.rules, fight, fight.named(attack.by)) if who.name != attack.target
    ]
    buttons = (
        button(toggle(who.name, who.name in attack.also), Verb.ALSO, who.id, int(who.name not in attack.also))
        for who in others
    )
    lines = [*_heading(audience, fight, attack), BLANK, _("Tick whoever else is in the way.")]
    return Screen(lines, [*grid(buttons, most=2), _back_and_roll(_)])


def weapons(audience: Audience, fight: AnyFight, attack: Attack) -> Screen:
    _ = audience.words
    # In the group, an NPC's weapons go by name: "best first" would tell of its skills.
    by = fight.named(attack.by)
    usable = [each.weapon for each in declaring.weapons(audience.rules, fight, attack)]
    carried = sorted(audience.rules.weapons(by))
    buttons = (
        button(ticked(_.title(weapon), weapon == attack.weapon), Verb.WEAPON, carried.index(weapon))
        for weapon in (usable if audience.sees(by) else sorted(usable))
    )
    return Screen(_heading(audience, fight, attack), [*grid(buttons, most=2), [back(_)]])


def option_values(audience: Audience, fight: AnyFight, attack: Attack, option: str) -> Screen:
    _ = audience.words
    every, chosen = audience.rules.options(fight, attack)[option], getattr(attack.options, option)
    buttons = (
        button(ticked(_value(_, option, value), value == chosen), Verb.SET, option, every.index(value))
        for value in declaring.options(audience.rules, fight, attack).get(option, ())
    )
    lines = [*_heading(audience, fight, attack), BLANK, bold(_.menu(option))]
    return Screen(lines, [*grid(buttons, most=2), [back(_)]])


def targets(audience: Audience, fight: AnyFight, actor: AnyCombatant) -> Screen:
    _ = audience.words
    buttons = map(target_button, declaring.targets(audience.rules, fight, actor))
    return Screen([_("<b>{name}</b>: choose a target.", name=actor.name)], [*grid(buttons, most=3), [back(_)]])
