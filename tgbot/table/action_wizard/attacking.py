"""A drafted attack, of one combatant or of a group, in the fight as it is now."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from core.fight import codec, declaring
from core.fight.contract import Attack, Step
from core.fight.groups import AllAttack, still_to_act
from core.fight.state import Setting
from tgbot.i18n.language import Words
from tgbot.i18n.markup import BLANK, Line, bold, dotted
from tgbot.kit import Request, View
from tgbot.table import play, story
from tgbot.table.action_wizard.action import Action, Options
from tgbot.table.action_wizard.draft import AttackDraft
from tgbot.table.fight_card.states import audience
from tgbot.table.numbering import numbered


def drafted(step: Attack | AllAttack) -> AttackDraft:
    return AttackDraft(codec.write_step(step))


def group_heading(view: View) -> Line:
    return bold(f"⚔️ {view.fight.actor.group} ×{len(still_to_act(view.fight.rules, view.fight.state))}")


def blast_warning(_: Words, friends: Iterable[str]) -> Line:
    return _("⚠️ The blast will catch your own side: {names}.", names=numbered(friends, 2))


class Attacking(Action):
    draft: AttackDraft
    step: Attack | AllAttack

    def __init__(self, view: View, draft: AttackDraft) -> None:
        self.view, self.draft, self.reader = view, draft, audience(view)
        self.rules, self.fight = view.fight.rules, view.fight.state
        self.rare_options = self.rules.rare_options
        step = codec.read_step(self.rules, draft.attack)
        assert isinstance(step, Attack | AllAttack)
        self.step = step
        self.is_secret = not self.reader.sees(self.fight.named(step.by))

    def _with(self, step: Attack | AllAttack) -> AttackDraft:
        return replace(self.draft, attack=codec.write_step(step))

    @cached_property
    def attack(self) -> Attack:
        """The attack itself, or the first of the group's."""
        if isinstance(self.step, Attack):
            return self.step
        leader = self.fight.named(self.step.by)
        first = self.step.attack_by(self.rules, self.fight, leader, 0)
        return first or declaring.declare(self.rules, self.fight, leader, self.step.targets[0])

    def weapons(self) -> list[str]:
        usable = [each.weapon for each in declaring.weapons(self.rules, self.fight, self.attack)]
        # In the group, an NPC's weapons go by name: "best first" would tell of its skills.
        return sorted(usable) if self.is_secret else usable

    def with_weapon(self, weapon: str) -> AttackDraft:
        if isinstance(self.step, AllAttack):
            return self._with(replace(self.step, weapon=weapon))
        return self._with(declaring.rearm(self.rules, self.fight, self.step, weapon))

    @cached_property
    def options(self) -> Options:
        if isinstance(self.step, AllAttack):
            return {}
        hidden = [*self.rules.telling_options] if self.is_secret else []
        if self.reader.knows_the_kind_of(target := self.fight.named(self.attack.target)):
            hidden += self.rules.idle_options(target)
        legal = declaring.options(self.rules, self.fight, self.attack)
        return {option: values for option, values in legal.items() if option not in hidden}

    @property
    def settable(self) -> Options:
        return self.rules.options(self.fight, self.step) if isinstance(self.step, Attack) else {}

    def value(self, option: str) -> Setting:
        value: Setting = getattr(self.attack.options, option)
        return value

    def _name(self, option: str, value: Setting) -> str:
        return self.reader.words.menu(f"{option}_none" if value is None else str(value))

    def label(self, option: str, value: Setting) -> Line:
        _ = self.reader.words
        # The reach of an NPC's throw would tell its Strength.
        metres = None if self.is_secret else self.attack.distances(self.fight).get(str(value))
        span = _("{low}–{high} m", low=metres[0], high=metres[-1]) if metres else None
        return dotted(self._name(option, value), span)

    def setting(self, option: str) -> Line:
        return self._name(option, self.value(option))

    def with_option(self, option: str, value: Setting) -> AttackDraft:
        if isinstance(self.step, Attack):
            return self._with(self.step.set(**{option: value}))
        # A group's attack has no option but the modifier.
        return self._with(replace(self.step, modifier=int(value or 0)))

    @property
    def target_names(self) -> list[str]:
        return [self.attack.target, *self.attack.also]

    def further_targets(self) -> dict[str, str]:
        if isinstance(self.step, AllAttack) or not self.step.takes_several(self.fight):
            return {}
        return {str(who.id): who.name for who in declaring.further_targets(self.rules, self.fight, self.step)}

    def with_target(self, name: str, *, on: bool) -> AttackDraft:
        others = tuple(each for each in self.attack.also if each != name)
        return self._with(replace(self.attack, also=(*others, name) if on else others))

    def sum(self) -> list[Line]:
        _, lines = self.reader.words, story.tell(self.reader, self.attack.with_odds(self.fight))
        if isinstance(self.step, Attack):
            return lines
        heading = dotted(group_heading(self.view), ", ".join(self.step.targets))
        return [heading, BLANK, _("The first of the attacks:"), *filter(None, lines)]

    @property
    def warning(self) -> Line | None:
        friends = self.step.friends_caught(self.fight) if isinstance(self.step, Attack) else ()
        return blast_warning(self.reader.words, friends) if friends else None

    def take(self, request: Request, step: Step) -> None:
        play.take(request, step)
