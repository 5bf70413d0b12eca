"""Grapples and chases in words."""

from enum import Enum
from typing import Any

from core.fight.events import Event
from core.vampire.combat.flight import NoChase, Sprinted
from core.vampire.combat.grapple import KISS_DIFFICULTY, KissResisted, NoGrip
from core.vampire.combat.turn import NoAction
from core.vampire.events import Deed
from core.vampire.sheet.sheet import Fight, Fighter, Pursuit
from tgbot.games.vampire import rolls
from tgbot.i18n.language import Phrase, Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, dotted, join

NOTICES: dict[Any, Phrase] = {
    Deed.CAUGHT: phrase("✋ {who} catches up. {other} stays in the fight."),
    Deed.DISARMED: phrase("🤼 {who} takes a weapon away: {key}. {other} no longer has it."),
    Deed.GAVE_CHASE: phrase("🏃 {who} gives chase."),
    Deed.KISSED: phrase("💋 {who} gives in to the Kiss, helpless while it lasts."),
    Deed.LET_RUN: phrase("{who} does not give chase."),
    Deed.PINNED: phrase("🤼 {who} is pinned. Escaping takes more successes than {n}."),
    Deed.RAN: phrase("🏃 {who} makes a run for it."),
    Deed.STIRRED: phrase("🤼 {who} can struggle again."),
}
REFUSALS: dict[Enum, Phrase] = {
    NoAction.SUBDUED: phrase("{name} is pinned, and can only try to escape."),
    NoChase.NOBODY_RUNS: phrase("Nobody is running away now."),
    NoGrip.UNARMED: phrase("{name} has no weapon to take."),
}
EVENTS = (Sprinted, KissResisted)


def _sprinted(_: Words, sprint: Sprinted) -> list[Line]:
    if sprint.roll is None:
        return []
    lines: list[Line] = [join(": ", [sprint.who.name, rolls.pool(_, sprint.pool)]), rolls.outcome(_, sprint.roll)]
    if sprint.successes != sprint.roll.successes:
        lines.append(_("Successes left after wounds: {n}", n=sprint.successes))
    return lines


def tell(_: Words, event: Event) -> list[Line]:
    if isinstance(event, Sprinted):
        return _sprinted(_, event)
    assert isinstance(event, KissResisted)
    lines: list[Line] = []
    if event.roll:
        pool = dotted(rolls.pool(_, event.pool), rolls.difficulty(_, KISS_DIFFICULTY))
        lines = [join(": ", [event.who.name, pool]), rolls.outcome(_, event.roll)]
    return [*lines, _("{who} resists the Kiss.", who=event.who.name)] if event.resisted else lines


def state(_: Words, who: Fighter) -> str | None:
    subdued = who.sheet.stance.subdued
    return _.name("under_the_kiss" if subdued.kissed else "pinned_down") if subdued else None


def question(_: Words, fight: Fight, pursuit: Pursuit) -> list[Line]:
    runner, who = fight[pursuit.runner], fight[pursuit.who]
    return [BLANK, bold(_("{runner} is running away. {name}: give chase?", runner=runner.name, name=who.name))]
