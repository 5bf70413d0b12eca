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
from tgbot.features.actions.powers.draft import PowerDraft, Someone
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import plain
from tgbot.kit import Close, Request, View, navigation
from tgbot.services import characters, tables
from tgbot.services.denials import Denied
from tgbot.services.entries import EntryKind
from tgbot.services.party import Member, Party
from tgbot.table import entries, lookup
from tgbot.table.fight_card import publishing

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
        self.user = self._member(draft.by)
        self.targets = [self._member(each) for each in draft.targets]
        require(not self.user.fights_elsewhere, Denied.SHEET_IN_FIGHT, name=self.user.name)
        for each in self.targets:
            require(each.fighting == self.user.fighting, NoUse.APART, name=self.user.name, other=each.name)

    @property
    def step(self) -> Use:
        return Use(self.user.name, self.draft.power, tuple(each.name for each in self.targets), self.draft.options)

    @property
    def present(self) -> list[Member]:
        return [*self.party.players, *self.party.npcs]

    def _member(self, meant: Someone) -> Member:
        party, view = self.party, self.view
        if meant.template:
            return party.stand_in(meant.name, party.rules.form.templates[meant.template], npc=True)
        for each in self.present:
            if Someone.of(each) == meant:
                return each
        keepers = [view.person] if view.private else tables.gms(party.table)
        for sheet in (each for keeper in keepers for each in characters.owned_by(keeper)):
            if sheet.id == meant.character:
                return party.of(sheet, npc=sheet.is_template or not party.table.private)
        raise Refusal(Denied.NOT_AT_THE_TABLE, name=meant.name)

    @property
    def is_secret(self) -> bool:
        return not self.reader.sees(self.user.who)

    @property
    def in_turns(self) -> bool:
        return self.user.fighting and not self.fight.in_lobby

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
        """Play the step as part of the fight's story, or else as an entry. Any card but the fight's is closed."""
        _, party, draft = Words(self.party.table.language), self.party, self.draft
        stranger = draft.stranger and plain(_("Target: {name}", name=draft.stranger))
        narration = "\n".join(filter(None, [draft.narration, stranger]))
        if party.fight and self.in_turns:
            with self.discreetly():
                party.fight.take([step], narration)
            if request.card and not request.card.fight_id:
                navigation.follow(request, Close())
            return publishing.publish(request, party.fight)
        with self.discreetly():
            happening = party.play([(self.user, step)], others=self.targets)
        # A template, and a sheet that is only a target, are read and never changed.
        kept = {each.name for each in (*self.present, self.user) if each.character or each.fighting}
        happening.changed = [(member, after) for member, after in happening.changed if member.name in kept]
        kind = EntryKind.CHANGE if happening.changed else EntryKind.ROLL
        closing = bool(request.card and not request.card.fight_id)
        entries.record(request, party, happening, kind, narration=narration, closing=closing)
        return None
