"""The states in which an attack is changed, on whichever card: its sum and odds, and the options that change them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Generic, TypeVar

from core.fight import declaring
from core.fight.contract import Attack
from core.fight.distance import apart
from core.fight.groups import AllAttack, still_to_act
from core.fight.state import AnyCombatant, Setting
from core.value import MAX_MODIFIER
from tgbot.features.fights import declaration as buttons
from tgbot.features.fights.declaration import Aiming, Declaration, enemies
from tgbot.i18n.language import Words, signed
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, spaced
from tgbot.kit import Back, Button, Feature, InlineButton, Screen, View, find
from tgbot.kit.guards import Guard
from tgbot.kit.screens import Rows, back, button, crowd, grid, ticked, toggle
from tgbot.kit.states import CardKind, State
from tgbot.parsing.names import amount
from tgbot.table import story
from tgbot.table.fight_card.ground import A_CROWD, ground
from tgbot.table.fight_card.states import audience
from tgbot.table.numbering import numbered

_TARGETS_OFFERED, _TARGETS_IN_A_CROWD = 6, 3
_NAME_BESIDE_METRES = 22
D = TypeVar("D", bound=Declaration)


def targets_offered(view: View) -> int:
    """A button that gives the metres may take a whole row, and a crowd's card has few to spare."""
    state = view.fight.state
    return _TARGETS_IN_A_CROWD if state.has_distances and len(state.combatants) > A_CROWD else _TARGETS_OFFERED


def target_button(view: View, who: AnyCombatant, is_far: bool = False, *, measured: bool = True) -> InlineButton:
    _ = view.words
    if not (measured and view.fight.state.has_distances):
        return button(f"⚔️ {who.name}", buttons.Target(who.id))
    label = dotted(clip(who.name, _NAME_BESIDE_METRES), _("{n} m", n=apart(view.fight.actor, who)))
    return button(spaced("🏃", label), buttons.FarTarget(who.id)) if is_far else button(label, buttons.Target(who.id))


def target_rows(view: View, targets: Iterable[AnyCombatant]) -> Rows:
    """A long list leaves the metres to the line of the ground."""
    listed = list(targets)
    return grid(crowd(target_button(view, who, measured=len(listed) <= _TARGETS_OFFERED) for who in listed), most=3)


def _group(view: View) -> Line:
    return bold(f"⚔️ {view.fight.actor.group} ×{len(still_to_act(view.fight.rules, view.fight.state))}")


def draw_targets(view: View, aiming: Aiming) -> Screen:
    _, fight = view.words, view.fight
    if aiming.group:
        lines = [_group(view), _("Choose one target for all, or spread the attacks over everyone standing.")]
        offered, spread = enemies(view), [button(_("Spread"), buttons.Spread(), "primary")]
    else:
        lines = [_("<b>{name}</b>: choose a target.", name=fight.actor.name)]
        offered, spread = declaring.targets(fight.rules, fight.state, fight.actor), []
    return Screen([*lines, *ground(audience(view), fight.state)], [*target_rows(view, offered), [back(_), *spread]])


def blast_warning(_: Words, friends: Iterable[str]) -> Line:
    return _("⚠️ The blast will catch your own side: {names}.", names=numbered(friends, 2))


def _sum(view: View, draft: Declaration) -> list[Line]:
    _, step = view.words, draft.step(view)
    lines = story.tell(audience(view), draft.first(view).with_odds(view.fight.state))
    if isinstance(step, Attack) and (friends := step.friends_caught(view.fight.state)):
        lines.append(blast_warning(_, friends))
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


def _offered_options(view: View, attack: Attack) -> dict[str, list[Setting]]:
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


def _draw_declaration(view: View, draft: Declaration) -> Screen:
    """The attack's sum and options. The wizard adds the last rows of buttons."""
    _, rules, state, attack = audience(view).words, view.fight.rules, view.fight.state, draft.first(view)
    lines, rows = _sum(view, draft), []
    modifiers = [button(signed(sign * rules.modifier_step), buttons.Modify(sign)) for sign in (-1, 1)]
    if isinstance(draft.step(view), AllAttack):
        return Screen(lines, [*_weapon_rows(view, attack), modifiers])
    if len(list(declaring.weapons(rules, state, attack))) > 1:
        rows.append([button(_("Weapon: {weapon}", weapon=_.name(attack.weapon)) + " ▾", buttons.ListWeapons())])
    offered = _offered_options(view, attack)
    shown = [each for each in offered if each not in rules.rare_options or getattr(attack.options, each)]
    rows += _option_rows(_, attack, shown)
    if attack.takes_several(state):
        rows.append([button(_("Targets: {n}", n=1 + len(attack.also)) + " ▾", buttons.ListTargets())])
    if len(shown) < len(offered):
        modifiers.append(button(_("More…"), buttons.ListRareOptions()))
    return Screen(lines, [*rows, modifiers])


def _draw_weapons(view: View, draft: Declaration) -> Screen:
    return Screen(_sum(view, draft), [*_weapon_rows(view, draft.first(view)), [back(view.words)]])


def _draw_rare_options(view: View, draft: Declaration) -> Screen:
    _, attack = audience(view).words, draft.single(view)
    rare = [each for each in _offered_options(view, attack) if each in view.fight.rules.rare_options]
    return Screen(_sum(view, draft), [*_option_rows(_, attack, rare), [back(_)]])


def _draw_option_values(view: View, draft: Declaration) -> Screen:
    reader, state, attack, option = audience(view), view.fight.state, draft.single(view), draft.option
    # The reach of an NPC's throw would tell its Strength.
    _, distances = reader.words, attack.distances(state) if reader.sees(state.named(attack.by)) else {}

    def label(value: Setting) -> Line:
        metres = distances.get(str(value))
        span = _("{low}–{high} m", low=metres[0], high=metres[-1]) if metres else None
        return ticked(dotted(_value(_, option, value), span), value == getattr(attack.options, option))

    values = (
        button(label(each), buttons.SetOption(option, str(each)))
        for each in _offered_options(view, attack).get(option, ())
    )
    return Screen([*_sum(view, draft), BLANK, bold(_.menu(option))], [*grid(values, most=2), [back(_)]])


def _draw_further_targets(view: View, draft: Declaration) -> Screen:
    _, attack, fight = view.words, draft.single(view), view.fight
    ticks = (
        button(toggle(who.name, who.name in attack.also), buttons.AlsoTarget(who.id, who.name not in attack.also))
        for who in declaring.further_targets(fight.rules, fight.state, attack)
    )
    lines = [*_sum(view, draft), BLANK, _("Tick whoever else is in the way.")]
    return Screen(lines, grid(crowd(ticks), most=3))


def _arm(view: View, draft: D, tapped: buttons.Arm) -> D:
    return draft.with_weapon(view, find(tapped.weapon, view.fight.rules.weapons(view.fight.actor)))


def _modify(view: View, draft: D, tapped: buttons.Modify) -> D:
    change = find(str(tapped.sign), (-1, 1)) * view.fight.rules.modifier_step
    modifier = amount(str(draft.first(view).options.modifier + change), -MAX_MODIFIER, MAX_MODIFIER)
    return draft.with_modifier(view, modifier)


def _tick_target(view: View, draft: D, tapped: buttons.AlsoTarget) -> D:
    attack, name = draft.single(view), view.fight.state[tapped.who].name
    others = tuple(each for each in attack.also if each != name)
    return draft.with_step(replace(attack, also=(*others, name) if tapped.on else others))


def _list_values(view: View, draft: D, tapped: buttons.ListValues) -> D:
    return replace(draft, option=find(tapped.option, _offered_options(view, draft.single(view))))


def _set_option(view: View, draft: D, tapped: buttons.SetOption) -> D:
    attack = draft.single(view)
    options = view.fight.rules.options(view.fight.state, attack)
    option = find(tapped.option, options)
    return draft.with_step(attack.set(**{option: find(tapped.value, options[option])}))


class Wizard(Generic[D]):
    def __init__(
        self,
        feature: Feature,
        draft: type[D],
        *,
        who: Guard,
        card: CardKind,
        last_rows: Callable[[View, D], Rows],
        prefix: str = "",
        at_the_turn: Callable[[View, D], View] = lambda view, draft: view,
    ) -> None:
        """`at_the_turn` gives the view in which the attacker is the actor. The owner of `states` handles Roll."""
        self._at_the_turn = at_the_turn

        def state(name: str, screen: Callable[[View, D], Screen], *, final: bool = False) -> State[D]:
            def draw(view: View, drafted: D) -> Screen:
                drawn = screen(at_the_turn(view, drafted), drafted)
                return Screen(drawn.lines, [*drawn.rows, *last_rows(view, drafted)]) if final else drawn

            return feature.state(prefix + name, draft, who=who, draw=draw, card=card)

        self.declaring = declaring = state("declaring", _draw_declaration, final=True)
        weapons = state("weapons", _draw_weapons)
        rare_options = state("rare_options", _draw_rare_options)
        values = state("option_values", _draw_option_values)
        further = state("further_targets", _draw_further_targets, final=True)
        self.states = declaring, weapons, rare_options, values, further

        declaring.leads(buttons.ListWeapons, weapons)
        declaring.leads(buttons.ListRareOptions, rare_options)
        declaring.leads(buttons.ListTargets, further)
        self._on(declaring, buttons.Arm, _arm, declaring)
        self._on(weapons, buttons.Arm, _arm, declaring)
        self._on(declaring, buttons.Modify, _modify, declaring)
        self._on(further, buttons.AlsoTarget, _tick_target, further)
        # An option and then Roll works before the redraw lands.
        for each in self.states:
            self._on(each, buttons.ListValues, _list_values, values)
            self._on(each, buttons.SetOption, _set_option, declaring)
            if each is not declaring:
                each.leads(Back, declaring)

    def _on(self, state: State[D], kind: type[Button], change: Callable[[View, D, Any], D], then: State[D]) -> None:
        state.on(kind)(lambda request, draft, tapped: then(change(self._at_the_turn(request, draft), draft, tapped)))
