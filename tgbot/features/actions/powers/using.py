"""Using a drafted power at the table as it is now: who is meant, and what the rules allow."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property

from core.dice.source import ExtremeDice
from core.fight.contract import Step, Use
from core.fight.engine import apply, is_legal
from core.fight.events import Event
from core.fight.state import AnyFight, Setting
from core.refusal import Refusal, Why, require
from tgbot.features.actions.powers.draft import PowerDraft
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import plain
from tgbot.kit import Request, View
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party
from tgbot.table import lookup, play

DIFFICULTY, MODIFIER = "difficulty", "modifier"
# These say nothing of a sheet.
_OPEN_REFUSALS = (Why.ANSWER_FIRST, Why.NOBODY_CAN_ACT, Why.OUT_OF_TURN, Why.SELF_TARGET, Why.TARGET_GONE)


class NoUse(Reason):
    APART = phrase("{name} and {other} must both be in the fight, or both out of it.")
    NO_POWERS = phrase("{name} has no powers on the sheet.")
    NOBODY_HAS_POWERS = phrase("Nobody here has powers. To use an NPC's, begin with the name and a colon.")
    NOT_HELD = phrase("{name} does not have this power: {key}.")
    SECRET = phrase("{name}: I cannot say more in front of the table. Do it in our private chat.")


class Using:
    def __init__(self, view: View, draft: PowerDraft) -> None:
        self.view, self.draft = view, draft
        self.party = Party(view.game_table, view.dice, draft.game)
        self.powers = self.party.rules.powers
        self.reader = lookup.audience(view, self.party)
        self.user = self.party.find(draft.by)
        self.targets = [self.party.find(each) for each in draft.targets]
        require(not self.user.fights_elsewhere, Denied.SHEET_IN_FIGHT, name=self.user.name)
        for each in self.targets:
            require(each.fighting == self.user.fighting, NoUse.APART, name=self.user.name, other=each.name)

    @property
    def step(self) -> Use:
        return Use(self.user.name, self.draft.power, tuple(each.name for each in self.targets), self.draft.options)

    @property
    def present(self) -> list[Member]:
        return [*self.party.players, *self.party.npcs]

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
        near = (each for each in self.present if each.fighting == user.fighting and each.name != user.name)
        others = [each for each in near if self.party.rules.alive(each.sheet) and not each.who.fled]
        on_oneself = replace(self.step, targets=(user.name,), options={})
        return [
            *sorted(others, key=lambda each: each.who.side == user.who.side),
            *[user] * self.allows(on_oneself),
        ]

    def allows(self, step: Step) -> bool:
        return is_legal(self.party.rules, self.fight, step)

    @cached_property
    def options(self) -> Mapping[str, Sequence[Setting]]:
        with self.discreetly():
            return self.powers.options(self.fight, self.step)

    def value(self, option: str) -> Setting:
        return self.draft.options.get(option, self.options[option][0])

    @property
    def lacks_a_difficulty(self) -> bool:
        """Whether the user has yet to give a difficulty, which a target with no sheet cannot supply."""
        sheetless = self.takes_targets and not self.targets
        return sheetless and DIFFICULTY in self.options and DIFFICULTY not in self.draft.options

    def declared(self) -> Event:
        with self.discreetly():
            return self.powers.declared(self.fight, self.step)

    @property
    def rolls(self) -> bool:
        with suppress(Refusal):
            return bool(apply(self.party.rules, self.fight, self.step, ExtremeDice(highest=False)).dice)
        return False

    @property
    def risk(self) -> str | None:
        return self.powers.risk(self.fight, self.step)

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
