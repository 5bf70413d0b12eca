"""Hiding what a secret check has left on a character, and revealing it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from core.fight import codec
from core.fight.contract import AnyRuleset, Step
from core.fight.events import Event, Who
from core.fight.scene import AnyScene
from core.fight.state import AnyCombatant
from core.frozen import replace
from core.sheet import unrevealed
from core.sheet.form import Change
from core.sheet.sheet import EFFECTS, Effect, Unrevealed


def _effects(rules: AnyRuleset, who: AnyCombatant) -> dict[str, Effect]:
    """By name, with those that set in when the fight is over."""
    return {each.name: each for each in (*rules.after_fight(who.lasting_sheet()).effects, *who.effects)}


def concealed(rules: AnyRuleset, entry: int, before: AnyCombatant, after: AnyCombatant) -> Any:
    """The sheet after a secret check, with a note of all that the table is not to see."""
    had, has = _effects(rules, before), _effects(rules, after)
    earlier = [each for each in before.sheet.unrevealed if each.field != EFFECTS or each.item in has]
    gained = [Unrevealed(entry, EFFECTS, name) for name in has if name not in had]
    changed = unrevealed.left_by(rules.form, entry, before.sheet, after.sheet)
    return replace(after.sheet, unrevealed=(*earlier, *gained, *changed))


def is_hidden(rules: AnyRuleset, entry: int, who: AnyCombatant) -> bool:
    """Whether anything that this secret check left is still there to reveal."""
    left = [each for each in who.sheet.unrevealed if each.entry == entry]
    return any(each.field != EFFECTS or each.item in _effects(rules, who) for each in left)


def as_known(rules: AnyRuleset, who: AnyCombatant) -> AnyCombatant:
    if not who.sheet.unrevealed:
        return who
    return replace(who.without_unrevealed_effects(), sheet=unrevealed.as_known(rules.form, who.sheet))


class SecretlyTold(Event):
    """An event that only those who see secrets are told."""

    stored: codec.Json

    def public(self) -> None:
        return None


@contextmanager
def as_secret_as(scene: AnyScene, who: AnyCombatant, *effects: str) -> Iterator[None]:
    """If all these effects are unrevealed, what they cause in this block belongs to the same secret."""
    before = scene.now(who)
    entries = {each.item: each.entry for each in before.sheet.unrevealed if each.field == EFFECTS}
    told, retry_offered = len(scene.events), scene.retry_offered
    yield
    if all(name in entries for name in effects):
        scene.write(who, concealed(scene.rules, entries[effects[0]], before, scene.now(who)))
        scene.events[told:] = [SecretlyTold(codec.dump_event(each)) for each in scene.events[told:]]
        # The group's card would offer the re-roll.
        scene.retry_offered = retry_offered


class Revealed(Event):
    who: Who
    changes: tuple[Change, ...]
    effects: tuple[Effect, ...]

    def public(self) -> Self:
        if not self.who.npc:
            return self
        return replace(self, changes=(), effects=tuple(replace(each, modifier=0) for each in self.effects))


class Reveal(Step):
    do = "reveal"
    who: str
    entry: int

    def play(self, scene: AnyScene) -> None:
        rules, before = scene.rules, scene.fight.named(self.who)
        kept = tuple(each for each in before.sheet.unrevealed if each.entry != self.entry)
        after = scene.amend(before, unrevealed=kept)
        changes = rules.form.changes(as_known(rules, before).sheet, as_known(rules, after).sheet)
        shown = (each for each in _effects(rules, after).values() if not (each.secret or after.sheet.hides(each.name)))
        scene.tell(Revealed(Who.of(after), changes, tuple(each for each in shown if before.sheet.hides(each.name))))
