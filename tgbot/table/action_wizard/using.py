"""Using a drafted power at the table as it is now: who is meant, and what the rules allow."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from core.dice.source import ExtremeDice
from core.fight.contract import Step, Use
from core.fight.engine import apply, is_legal
from core.fight.events import Event
from core.fight.state import AnyFight, Setting
from core.refusal import Refusal, Why, require
from tgbot.games.refusals import explain
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import Line, bold, dotted, italic, plain, spaced
from tgbot.kit import Request, View
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party, Someone
from tgbot.table import lookup, play, story
from tgbot.table.action_wizard.action import MODIFIER, Action, Options
from tgbot.table.action_wizard.draft import PowerDraft
from tgbot.table.fight_card.plan_lines import value_name
from tgbot.table.fight_card.states import audience

POWERS = phrase("✨ Powers")
DIFFICULTY = "difficulty"
# The heading of the powers that belong to no discipline.
_OWN = "own_powers"
# These say nothing of a sheet.
_OPEN_REFUSALS = (Why.ANSWER_FIRST, Why.NOBODY_CAN_ACT, Why.OUT_OF_TURN, Why.SELF_TARGET, Why.TARGET_GONE)


class NoUse(Reason):
    APART = phrase("{name} and {other} must both be in the fight, or both out of it.")
    NO_POWERS = phrase("{name} has no powers on the sheet.")
    NOBODY_HAS_POWERS = phrase("Nobody here has powers. To use an NPC's, begin with the name and a colon.")
    NOT_HELD = phrase("{name} does not have this power: {key}.")
    RISKY = phrase("A plan takes no risk that must be confirmed, such as spending the last blood point.")
    SECRET = phrase("{name}: I cannot say more in front of the table. Do it in our private chat.")


def has_powers(view: View) -> bool:
    """Whether the fight's actor has any that this chat may see."""
    who = view.fight.actor
    return audience(view).sees(who) and bool(view.fight.rules.powers.held(who.sheet))


def power_draft(view: View) -> PowerDraft:
    """A draft with no power yet, for the fight's actor."""
    fight = view.fight
    character = fight.characters().get(fight.actor.id)
    return PowerDraft(fight.rules.id, Someone(fight.actor.name, character.id if character else 0))


class Using(Action):
    draft: PowerDraft
    step: Use

    def __init__(self, view: View, draft: PowerDraft) -> None:
        self.view, self.draft = view, draft
        self.party = Party(view.game_table, view.dice, draft.game)
        if draft.who:
            # A plan's view has the fight as its owner's turn would find it.
            self.party.fight = view.fight
        self.powers = self.party.rules.powers
        self.reader = lookup.audience(view, self.party)
        self.user = self.party.find(draft.by)
        self.targets = [self.party.find(each) for each in draft.targets]
        require(not self.user.fights_elsewhere, Denied.SHEET_IN_FIGHT, name=self.user.name)
        for each in self.targets:
            require(each.fighting == self.user.fighting, NoUse.APART, name=self.user.name, other=each.name)
        self.step = Use(self.user.name, draft.power, tuple(each.name for each in self.targets), draft.options)

    def but(self, **changes: Any) -> "Using":
        return Using(self.view, replace(self.draft, **changes))

    def by_discipline(self) -> dict[str, list[str]]:
        held = self.powers.held(self.user.sheet)
        grouped = {name: [each for each in listed if each in held] for name, listed in self.powers.disciplines.items()}
        grouped[_OWN] = [each for each in held if all(each not in listed for listed in grouped.values())]
        return {name: listed for name, listed in grouped.items() if listed}

    def endings(self) -> list[str]:
        """The powers that can be ended now. That takes no turn, so there is nothing to plan."""
        holder = self.user.who if self.view.private else self.reader.view_of(self.user.who)
        ended = {} if self.draft.who else self.powers.endings(holder)
        return [power for power, step in ended.items() if self.allows(step)]

    @property
    def is_secret(self) -> bool:
        return not self.reader.sees(self.user.who)

    @property
    def in_turns(self) -> bool:
        return self.user.fighting and not self.fight.in_lobby

    @property
    def can_be_secret(self) -> bool:
        """Whether it is prepared in private, and would be told at a group's table."""
        at_a_group = self.view.private and not self.party.table.private
        return at_a_group and not self.in_turns and self.user in self.party.players

    @cached_property
    def fight(self) -> AnyFight:
        return self.party.around(self.user, self.targets)

    @property
    def counts(self) -> range:
        """The numbers of targets that the power allows."""
        return self.powers.targets(self.user.sheet, self.draft.power)

    @property
    def takes_targets(self) -> bool:
        return self.counts.stop > 1

    @property
    def has_targets(self) -> bool:
        return self.takes_targets and bool(self.candidates())

    def candidates(self) -> list[Member]:
        """Other sides first. They are not sifted by the rules, whose reasons may be an NPC's secret."""
        user = self.user
        everyone = *self.party.players, *self.party.npcs
        near = (each for each in everyone if each.fighting == user.fighting and each.name != user.name)
        others = [each for each in near if self.party.rules.alive(each.sheet) and not each.who.fled]
        others.sort(key=lambda each: each.who.side == user.who.side)
        on_oneself = replace(self.step, targets=(user.name,), options={})
        return [*others, user] if self.allows(on_oneself) else others

    def aimed_at(self, targets: tuple[Someone, ...]) -> "Using":
        return self.but(targets=targets, stranger="")._pruned()

    @property
    def target_names(self) -> tuple[str, ...]:
        return self.step.targets

    def further_targets(self) -> dict[str, str]:
        names = [each.name for each in self.candidates()] if self.counts.stop > 2 else []
        return {name: name for name in names} if names[1:] else {}

    def with_target(self, name: str, *, on: bool) -> PowerDraft:
        kept = [each for each in self.targets if each.name != name]
        added = [each for each in self.candidates() if on and each.name == name]
        return self.aimed_at(tuple(each.someone for each in (*kept, *added))).draft

    def allows(self, step: Step) -> bool:
        return is_legal(self.party.rules, self.fight, step)

    @cached_property
    def settable(self) -> Options:
        with self.discreetly():
            return self.powers.options(self.fight, self.step)

    @cached_property
    def options(self) -> Options:
        """Numbers are listed in order, whichever is the default."""
        offered = {key: values for key, values in self.settable.items() if key != MODIFIER and values[1:]}
        for key, values in offered.items():
            if numbers := sorted(each for each in values if isinstance(each, int)):
                offered[key] = [None, *numbers] if None in values and not self.lacks_a_difficulty else numbers
        return offered

    @property
    def modifiers(self) -> Collection[Setting]:
        return self.settable.get(MODIFIER, ())

    def value(self, option: str) -> Setting:
        return self.draft.options.get(option, self.settable[option][0])

    def label(self, option: str, value: Setting) -> str:
        return value_name(self.reader.words, value)

    def setting(self, option: str) -> str:
        return f"{self.reader.words.menu(option)}: {self.label(option, self.value(option))}"

    def with_option(self, option: str, value: Setting) -> PowerDraft:
        return self.but(options=self.draft.options | {option: value})._pruned().draft

    def _pruned(self) -> "Using":
        """An option may go with the target, or with the other option, that it was for."""
        chosen = self.draft.options.items()
        return self.but(options={key: value for key, value in chosen if value in self.settable.get(key, ())})

    @property
    def lacks_a_difficulty(self) -> bool:
        """Whether the user has yet to give a difficulty, which a target with no sheet cannot supply."""
        sheetless = self.takes_targets and not self.targets
        return sheetless and DIFFICULTY in self.settable and DIFFICULTY not in self.draft.options

    def declared(self) -> Event:
        with self.discreetly():
            declared = self.powers.declared(self.fight, self.step)
            require(not (self.draft.who and self.powers.risk(self.fight, self.step)), NoUse.RISKY)
            return declared

    @cached_property
    def refusal(self) -> Refusal | None:
        try:
            self.declared()
        except Refusal as refusal:
            return refusal
        return None

    @property
    def heading(self) -> Line:
        power, stranger = self.reader.words.title(self.draft.power), self.draft.stranger
        return dotted(bold(self.user.name), spaced(power, stranger and f"→ {stranger}"))

    def sum(self) -> list[Line]:
        _, stranger = self.reader.words, self.draft.stranger
        if self.refusal:
            return [self.heading, spaced("⚠️", explain(_, self.refusal))]
        lines = story.tell(self.reader, self.declared())
        if stranger:
            lines.append(italic(_("The target has no sheet: {name}.", name=stranger)))
        if self.can_be_secret and not self.draft.secretly:
            lines.append(italic(_("The table will see this, unless you use it secretly.")))
        return lines

    @property
    def rolls(self) -> bool:
        with suppress(Refusal):
            return bool(apply(self.party.rules, self.fight, self.step, ExtremeDice(highest=False)).dice)
        return False

    @property
    def warning(self) -> Line | None:
        risk = None if self.refusal else self.powers.risk(self.fight, self.step)
        return f"⚠️ {self.reader.words.menu(risk)}" if risk else None

    @contextmanager
    def discreetly(self) -> Iterator[None]:
        """Replace a refusal that would reveal something on a secret NPC's sheet."""
        try:
            yield
        except Refusal as refusal:
            if self.is_secret and refusal.why not in _OPEN_REFUSALS:
                raise Refusal(NoUse.SECRET, name=self.user.name) from None
            raise

    def take(self, request: Request, step: Step) -> None:
        _, draft = Words(self.party.table.language), self.draft
        stranger = draft.stranger and plain(_("Target: {name}", name=draft.stranger))
        narration = "\n".join(filter(None, [draft.narration, stranger]))
        with self.discreetly():
            play.play(
                request,
                self.party,
                [(self.user, step)],
                others=self.targets,
                narration=narration,
                closing=True,
                secretly=draft.secretly,
            )
