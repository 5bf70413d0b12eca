"""The wizard's screens: the sum and its odds, and the options that change them."""

from collections.abc import Iterable

from core.fight import declaring
from core.fight.contract import Attack
from core.fight.groups import AllAttack, still_to_act
from core.fight.state import AnyCombatant, Setting
from tgbot.features.fights.declaration import draft as buttons
from tgbot.features.fights.declaration.draft import Aiming, Declaration
from tgbot.i18n.language import Words, signed
from tgbot.i18n.markup import BLANK, Line, bold, dotted
from tgbot.kit import InlineButton, Screen, View
from tgbot.kit.screens import Rows, back, button, crowd, grid, ticked, toggle
from tgbot.table import story
from tgbot.table.fight_card.states import audience, enemies

TARGETS_OFFERED = 6


def target_button(who: AnyCombatant) -> InlineButton:
    return button(f"⚔️ {who.name}", buttons.Target(who.id))


def _group(view: View) -> Line:
    return bold(f"⚔️ {view.fight.actor.group} ×{len(still_to_act(view.fight.rules, view.fight.state))}")


def targets(view: View, aiming: Aiming) -> Screen:
    _, fight = view.words, view.fight
    if aiming.group:
        lines = [_group(view), _("Choose one target for all, or spread the attacks over everyone standing.")]
        offered, spread = enemies(view), [button(_("Spread"), buttons.Spread(), "primary")]
    else:
        lines = [_("<b>{name}</b>: choose a target.", name=fight.actor.name)]
        offered, spread = declaring.targets(fight.rules, fight.state, fight.actor), []
    return Screen(lines, [*grid(map(target_button, offered), most=3), [back(_), *spread]])


def _sum(view: View, draft: Declaration) -> list[Line]:
    _, step = view.words, draft.step(view)
    lines = story.tell(audience(view), draft.first(view).with_odds(view.fight.state))
    if isinstance(step, AllAttack):
        return [
            dotted(_group(view), ", ".join(step.targets)),
            BLANK,
            _("The first of the attacks:"),
            *filter(None, lines),
        ]
    return lines


def _value(_: Words, option: str, value: Setting) -> str:
    return _.menu(f"{option}_none" if value is None else str(value))


def _option_rows(_: Words, attack: Attack, options: Iterable[str]) -> Rows:
    def option_button(option: str, value: Setting) -> InlineButton:
        if isinstance(value, bool):
            return button(toggle(_.menu(option), value), buttons.SetOption(option, str(not value)))
        return button(f"{_value(_, option, value)} ▾", buttons.ListValues(option))

    return grid((option_button(each, getattr(attack.options, each)) for each in options), most=2)


def offered_options(view: View, attack: Attack) -> dict[str, list[Setting]]:
    reader, rules, state = audience(view), view.fight.rules, view.fight.state
    hidden = [] if reader.sees(state.named(attack.by)) else [*rules.telling_options]
    if reader.knows_the_kind_of(target := state.named(attack.target)):
        hidden += rules.idle_options(target)
    return {
        option: values for option, values in declaring.options(rules, state, attack).items() if option not in hidden
    }


def _weapon_rows(view: View, attack: Attack) -> Rows:
    reader, state = audience(view), view.fight.state
    usable = [each.weapon for each in declaring.weapons(reader.rules, state, attack)]
    # In the group, an NPC's weapons go by name: "best first" would tell of its skills.
    listed = usable if reader.sees(state.named(attack.by)) else sorted(usable)
    return grid(
        (button(ticked(reader.words.title(each), each == attack.weapon), buttons.Arm(each)) for each in listed), 2
    )


def declaration(view: View, draft: Declaration) -> Screen:
    """The attack's sum and options. The wizard adds the last rows of buttons."""
    _, rules, state, attack = audience(view).words, view.fight.rules, view.fight.state, draft.first(view)
    lines, rows = _sum(view, draft), []
    modifiers = [button(signed(sign * rules.modifier_step), buttons.Modify(sign)) for sign in (-1, 1)]
    if isinstance(draft.step(view), AllAttack):
        return Screen(lines, [*_weapon_rows(view, attack), modifiers])
    if len(list(declaring.weapons(rules, state, attack))) > 1:
        rows.append([button(_("Weapon: {weapon}", weapon=_.name(attack.weapon)) + " ▾", buttons.ListWeapons())])
    offered = offered_options(view, attack)
    shown = [each for each in offered if each not in rules.rare_options or getattr(attack.options, each)]
    rows += _option_rows(_, attack, shown)
    if attack.takes_several(state):
        rows.append([button(_("Targets: {n}", n=1 + len(attack.also)) + " ▾", buttons.ListTargets())])
    if len(shown) < len(offered):
        modifiers.append(button(_("More…"), buttons.ListRareOptions()))
    return Screen(lines, [*rows, modifiers])


def weapons(view: View, draft: Declaration) -> Screen:
    return Screen(_sum(view, draft), [*_weapon_rows(view, draft.first(view)), [back(view.words)]])


def rare_options(view: View, draft: Declaration) -> Screen:
    _, attack = audience(view).words, draft.single(view)
    rare = [each for each in offered_options(view, attack) if each in view.fight.rules.rare_options]
    return Screen(_sum(view, draft), [*_option_rows(_, attack, rare), [back(_)]])


def option_values(view: View, draft: Declaration) -> Screen:
    reader, state, attack, option = audience(view), view.fight.state, draft.single(view), draft.option
    # The reach of an NPC's throw would tell its Strength.
    _, distances = reader.words, attack.distances(state) if reader.sees(state.named(attack.by)) else {}

    def label(value: Setting) -> Line:
        metres = distances.get(str(value))
        span = _("{low}–{high} m", low=metres[0], high=metres[-1]) if metres else None
        return ticked(dotted(_value(_, option, value), span), value == getattr(attack.options, option))

    values = (
        button(label(each), buttons.SetOption(option, str(each)))
        for each in offered_options(view, attack).get(option, ())
    )
    return Screen([*_sum(view, draft), BLANK, bold(_.menu(option))], [*grid(values, most=2), [back(_)]])


def further_targets(view: View, draft: Declaration) -> Screen:
    _, attack, fight = view.words, draft.single(view), view.fight
    ticks = (
        button(toggle(who.name, who.name in attack.also), buttons.AlsoTarget(who.id, who.name not in attack.also))
        for who in declaring.targets(fight.rules, fight.state, fight.actor)
        if who.name != attack.target
    )
    lines = [*_sum(view, draft), BLANK, _("Tick whoever else is in the way.")]
    return Screen(lines, grid(crowd(ticks), most=3))
