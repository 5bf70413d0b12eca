"""Vampire's steps of creation."""

from collections.abc import Sequence

from core.dice.source import Dice
from core.refusal import Why, require
from core.sheet.creation import Creation, CreationStep, Draft, Option, any_of
from core.sheet.form import Rating
from core.vampire.creation import budgets, excess
from core.vampire.creation.budgets import FLAWS, MERITS
from core.vampire.creation.character import DOT_STEPS, SPENDING, Fledgling, NoDot
from core.vampire.sheet import traits
from core.vampire.sheet.sheet import Kind, Sheet

_CHOICES: dict[str, tuple[str, ...]] = {
    "kind": tuple(kind.value for kind in budgets.BUDGETS),
    "clan": traits.CLANS,
    "nature": traits.ARCHETYPES,
    "demeanor": traits.ARCHETYPES,
}
# At random, one character in four is a ghoul.
_AT_RANDOM = _CHOICES | {"kind": (Kind.VAMPIRE.value,) * 3 + (Kind.GHOUL.value,)}
_FACTS = {"virtues": ("humanity", "willpower")}


def _up_to(draft: Draft, step: str) -> Fledgling:
    later = SPENDING[SPENDING.index(step) + 1 :]
    return Fledgling(Draft({each: picks for each, picks in draft.picks.items() if each not in later}))


def _changed(draft: Draft, step: str, picks: dict[str, Rating]) -> Draft:
    """Every dot is spent again in order, and those that no longer fit come back."""
    wanted = Fledgling(draft.with_picks(step, picks))
    who = Fledgling(Draft({each: held for each, held in wanted.draft.picks.items() if each not in SPENDING}))
    for each in SPENDING:
        offered, dots = who.offered(each), wanted.dots(each)
        # Flaws go first, since they pay for Merits.
        for key in sorted(dots, key=lambda key: key not in FLAWS):
            for _ in range(dots[key]):
                if key in offered and not who.fault(each, key):
                    who = who.plus(each, key)
    return who.draft


def _spent_at_random(who: Fledgling, step: str, dice: Dice) -> Fledgling:
    """A Path's Virtues and another clan's Disciplines need a story, so chance leaves them alone."""
    own = budgets.first_disciplines(who.kind, who.chosen("clan"))
    unlikely = {*budgets.REPLACES, *traits.DISCIPLINES} - {*own, *who.dots("virtues")}
    keys = [key for key in who.offered(step) if key not in unlikely]
    while keys:
        key = any_of(keys, dice)
        if who.fault(step, key):
            keys.remove(key)
        else:
            who = who.plus(step, key)
        if not any(who.left(step).values()):
            break
    return who


def _quirks_at_random(who: Fledgling, dice: Dice) -> Fledgling:
    for table in (FLAWS, MERITS):
        who = who.plus("merits", any_of([key for key in who.offered("merits") if key in table], dice))
    return who


class VampireCreation(Creation[Sheet]):
    over = staticmethod(excess.freebies_over)

    def steps(self, draft: Draft) -> Sequence[str]:
        return (*_CHOICES, *SPENDING, *(["blood"] if Fledgling(draft).kind is Kind.VAMPIRE else []))

    def stage(self, draft: Draft, step: str) -> CreationStep:
        who = Fledgling(draft)
        if step == "blood":
            rolled = {"blood": int(who.chosen(step))} if who.chosen(step) else {}
            return CreationStep((), done=bool(rolled), facts=rolled, settled=bool(rolled))
        if step in _CHOICES:
            chosen = who.chosen(step)
            choices = tuple(Option(key, taken=key == chosen) for key in _CHOICES[step])
            return CreationStep(choices, bool(chosen), single=True)
        taken, left = who.dots(step), who.left(step)
        rating = who.before_freebies if step in DOT_STEPS else who.rating
        options = tuple(
            Option(
                key,
                None if step == "merits" else rating(key),
                None if step in DOT_STEPS else who.price(key),
                key in taken,
                group,
            )
            for group, keys in who.groups(step).items()
            for key in keys
        )
        facts = {key: rating(key) for key in _FACTS.get(step, ())}
        return CreationStep(options, step == "merits" or not any(left.values()), left, facts, refunds=True)

    def take(self, draft: Draft, step: str, key: str, dice: Dice) -> Draft:
        require(any(each.key == key for each in self.stage(draft, step).options), Why.BAD_OPTION, key=key)
        if step in _CHOICES:
            return _changed(draft, step, {step: key})
        if step == "merits" and key in draft.at(step):
            return self.drop(draft, step, key)
        who = _up_to(draft, step)
        if fault := who.fault(step, key):
            raise fault
        return _changed(draft, step, who.plus(step, key).draft.at(step))

    def drop(self, draft: Draft, step: str, key: str) -> Draft:
        require(step in SPENDING and key in draft.at(step), NoDot.NOT_TAKEN, key=key)
        return _changed(draft, step, Fledgling(draft).plus(step, key, -1).draft.at(step))

    def fill(self, draft: Draft, step: str, dice: Dice) -> Draft:
        if step == "blood":
            return draft if draft.at(step) else draft.with_picks(step, {step: dice.roll("blood", 10)})
        if step in _CHOICES:
            return _changed(draft, step, {step: any_of(_AT_RANDOM[step], dice)})
        who = _up_to(draft.with_picks(step, {}) if self.stage(draft, step).done else draft, step)
        who = _quirks_at_random(who, dice) if step == "merits" else _spent_at_random(who, step, dice)
        return _changed(draft, step, who.draft.at(step))

    def sheet(self, draft: Draft) -> Sheet:
        return Fledgling(draft).sheet()
