"""The wizard's states and what their buttons do. Each kind of card has its own set of states."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from core.refusal import require
from tgbot.kit import Back, Button, Close, Feature, Go, Outcome, Outdated, Request, Screen, View, find, navigation
from tgbot.kit.guards import Guard, actor, owner
from tgbot.kit.screens import Rows, back, button, ticked
from tgbot.kit.states import TABLE_MENU, CardKind, State
from tgbot.table import lookup
from tgbot.table.action_wizard import draft as buttons
from tgbot.table.action_wizard import screens
from tgbot.table.action_wizard.action import MODIFIER, Action
from tgbot.table.action_wizard.attacking import Attacking
from tgbot.table.action_wizard.draft import AttackDraft, Draft, PowerDraft
from tgbot.table.action_wizard.using import DIFFICULTY, NoUse, Using
from tgbot.table.fight_card.states import FIGHT

Handle = Callable[[Request, Any, Any], Outcome]


class Wizard:
    def __init__(self, feature: Feature, card: CardKind, who: Guard, prefix: str, *, attacks: bool = True) -> None:
        self._feature, self._card, self._who, self._prefix = feature, card, who, prefix
        self.states: list[State[Any]] = []
        self.powers = self._state("powers", screens.powers)
        self.power_targets = self._state("power_targets", screens.targets)
        self.declaring = self._state("declaring", screens.declaration, final=True)
        self.values = self._state("option_values", screens.values)
        self.further = self._state("further_targets", screens.further_targets, final=True)
        if attacks:
            weapons = self._state("weapons", screens.weapons)
            rare_options = self._state("rare_options", screens.rare_options)
            self._on(buttons.ListWeapons, Attacking, lambda request, action, tapped: weapons(action.draft))
            self._on(buttons.ListRareOptions, Attacking, lambda request, action, tapped: rare_options(action.draft))
            self._on(buttons.Arm, Attacking, self._arm)
        self._on(buttons.ListPowers, Using, self._list_powers)
        self._on(buttons.PickPower, Using, self._pick_power)
        self._on(buttons.EndPower, Using, self._end_power)
        self._on(buttons.PickTarget, Using, self._pick_target, only_in=self.power_targets)
        self._on(buttons.NoTarget, Using, lambda request, using, tapped: self.declared(using.aimed_at(())))
        self._on(buttons.Secretly, Using, self._roll_secretly)
        self._on(buttons.ListTargets, Action, lambda request, action, tapped: self.further(action.draft))
        self._on(buttons.TickTarget, Action, self._tick_target)
        self._on(buttons.ListValues, Action, self._list_values)
        self._on(buttons.SetOption, Action, self._set_option)
        self._on(buttons.Modify, Action, self._modify)
        self._on(buttons.Roll, Action, self.roll)
        for state in self.states:
            state.on(Back)(self._back)

    def _state(self, name: str, screen: Callable[[Any], Screen], *, final: bool = False) -> State[Any]:
        def draw(view: View, draft: Any) -> Screen:
            action = self.action(view, draft)
            drawn = screen(action)
            if final and not action.refusal:
                return Screen(drawn.lines, [*drawn.rows, *self.last_rows(view, action)])
            _ = view.words
            is_first = name == "powers" and not (self._card.home or draft.discipline)
            return Screen(drawn.lines, [*drawn.rows, [button(_("Cancel"), buttons.Cancel()) if is_first else back(_)]])

        either: Any = Draft
        self.states.append(self._feature.state(self._prefix + name, either, who=self._who, draw=draw, card=self._card))
        return self.states[-1]

    def _on(self, kind: type[Button], of: type, handle: Handle, only_in: State[Any] | None = None) -> None:
        """`of` is the kind of action that has the button.

        It works in every state, so an option and then Roll works before the redraw lands.
        """

        def run(request: Request, draft: Draft, tapped: Button) -> Outcome:
            action = self.action(request, draft)
            if isinstance(action, Using):
                lookup.require_control(request, action.party, action.user)
            if not isinstance(action, of):
                raise Outdated
            return handle(request, action, tapped)

        for state in self.states:
            if only_in in (None, state):
                state.on(kind)(run)

    # A plan's card overrides these three

    def action(self, view: View, draft: Draft) -> Action:
        if isinstance(draft, AttackDraft):
            return Attacking(view, draft)
        using = Using(view, draft)
        require(not using.is_secret, NoUse.SECRET, name=using.user.name)
        return using

    def last_rows(self, view: View, action: Action) -> Rows:
        _ = action.reader.words
        if action.warning:
            roll = button(_("🎲 Roll anyway") if action.rolls else _("Go ahead"), buttons.Roll(True), "danger")
        else:
            roll = button(_("🎲 Roll") if action.rolls else _("✨ Use"), buttons.Roll(), "success")
        if isinstance(action, Using) and action.can_be_secret:
            return [[back(_), button(ticked(_("Secretly"), action.draft.secretly), buttons.Secretly()), roll]]
        return [[back(_), roll]]

    def roll(self, request: Request, action: Action, tapped: buttons.Roll) -> Outcome:
        """Roll may be tapped before the redraw that warns of a risk has landed."""
        if action.refusal:
            raise action.refusal
        if action.warning and not tapped.confirmed:
            return self.declaring(action.draft)
        return action.take(request, action.step)

    # Choosing a power and its target

    def declared(self, using: Using) -> Go:
        """The targets are settled, so the sum is next, unless it waits for a difficulty."""
        if using.lacks_a_difficulty:
            return self.values(replace(using.draft, option=DIFFICULTY))
        return self.declaring(using.draft)

    def _list_powers(self, request: Request, using: Using, tapped: buttons.ListPowers) -> Go:
        discipline = find(tapped.discipline, ("", *using.by_discipline()))
        return self.powers(replace(using.draft, discipline=discipline, page=tapped.page))

    def _pick_power(self, request: Request, using: Using, tapped: buttons.PickPower) -> Go:
        power = find(tapped.power, using.powers.held(using.user.sheet))
        using = using.but(power=power, targets=(), stranger="", options={})
        return self.power_targets(using.draft) if using.has_targets else self.declared(using)

    def _end_power(self, request: Request, using: Using, tapped: buttons.EndPower) -> None:
        endings = using.powers.endings(using.user.who)
        using.take(request, endings[find(tapped.power, using.endings())])

    def _pick_target(self, request: Request, using: Using, tapped: buttons.PickTarget) -> Go:
        target = find(tapped.name, using.candidates(), lambda each: each.name)
        return self.declared(using.aimed_at((target.someone,)))

    def _roll_secretly(self, request: Request, using: Using, tapped: buttons.Secretly) -> Outcome:
        if not using.can_be_secret:
            raise Outdated
        return self.roll(request, using.but(secretly=True), buttons.Roll(confirmed=using.draft.secretly))

    # Changing the sum

    def _arm(self, request: Request, attacking: Attacking, tapped: buttons.Arm) -> Go:
        weapon = find(tapped.weapon, attacking.rules.weapons(attacking.view.fight.actor))
        return self.declaring(attacking.with_weapon(weapon))

    def _tick_target(self, request: Request, action: Action, tapped: buttons.TickTarget) -> Go:
        names = action.further_targets()
        return self.further(action.with_target(names[find(tapped.key, names)], on=tapped.on))

    def _list_values(self, request: Request, action: Action, tapped: buttons.ListValues) -> Go:
        return self.values(replace(action.draft, option=find(tapped.option, action.options)))

    def _set_option(self, request: Request, action: Action, tapped: buttons.SetOption) -> Go:
        option = find(tapped.option, action.settable)
        return self.declaring(action.with_option(option, find(tapped.value, action.settable[option])))

    def _modify(self, request: Request, action: Action, tapped: buttons.Modify) -> Go:
        if (modifier := action.modified(find(str(tapped.sign), (-1, 1)))) is None:
            raise Outdated
        return self.declaring(action.with_option(MODIFIER, modifier))

    def _back(self, request: Request, draft: Draft, tapped: Back) -> Outcome:
        assert request.card
        here = navigation.state_of(request, request.card)
        using = self.action(request, draft) if isinstance(draft, PowerDraft) else None
        awaits_a_difficulty = isinstance(using, Using) and using.lacks_a_difficulty
        if here not in (self.powers, self.power_targets, self.declaring) and not awaits_a_difficulty:
            return self.declaring(draft)
        if isinstance(using, Using) and here is not self.powers:
            earlier = self.power_targets if using.has_targets and here is not self.power_targets else self.powers
            return earlier(replace(using.draft, targets=(), stranger="", secretly=False))
        if isinstance(draft, PowerDraft) and draft.discipline:
            return self.powers(replace(draft, discipline="", page=0))
        return self._card.home(request, request.card.draft) if self._card.home else Close()


feature = Feature()
IN_A_FIGHT = Wizard(feature, FIGHT, actor, "")
ON_ITS_OWN = Wizard(feature, TABLE_MENU, owner, "use_", attacks=False)
ON_ITS_OWN.powers.on(buttons.Cancel)(lambda request, draft, tapped: Close())
