"""The states in which an attack is changed, on whichever card."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic, TypeVar

from core.value import MAX_MODIFIER
from tgbot.features.fights.declaration import draft as buttons
from tgbot.features.fights.declaration import screens
from tgbot.features.fights.declaration.draft import Declaration
from tgbot.kit import Back, Button, Feature, Screen, View, find
from tgbot.kit.guards import Guard
from tgbot.kit.screens import Rows
from tgbot.kit.states import CardKind, State
from tgbot.parsing.names import amount

D = TypeVar("D", bound=Declaration)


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
    return replace(draft, option=find(tapped.option, screens.offered_options(view, draft.single(view))))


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

        self.declaring = declaring = state("declaring", screens.declaration, final=True)
        weapons = state("weapons", screens.weapons)
        rare_options = state("rare_options", screens.rare_options)
        values = state("option_values", screens.option_values)
        further = state("further_targets", screens.further_targets, final=True)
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
