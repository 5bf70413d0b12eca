"""Pools and their dice."""

from collections.abc import Mapping
from dataclasses import replace

from markupsafe import Markup

from core.chronicle.checks import Check
from core.fight.sums import Sum, total
from core.vampire.checks import named_checks
from core.vampire.checks.checks import PATH, SOAK
from core.vampire.checks.dice import PoolRoll, Style
from core.vampire.sheet import traits
from core.vampire.sheet.health import Harm
from core.vampire.sheet.sheet import Sheet
from tgbot.games.rolls import RollWords
from tgbot.games.sums import terms
from tgbot.i18n.language import Words, minus
from tgbot.i18n.markup import bold, dotted, join, spaced
from tgbot.i18n.matching import Vocabulary, exactly, vocabulary


def pool(_: Words, parts: Sum) -> Markup:
    size = total(parts)
    dice = _.plural("{n} die", "{n} dice", size) if size > 0 else minus(size)
    is_a_bare_number = [term.key for term in parts] == ["own"]
    return join(" = ", [None if is_a_bare_number else terms(_, parts), bold(dice)])


def difficulty(_: Words, shown: object) -> str:
    return f"{_.name('difficulty')} {shown}"


def _faces(faces: tuple[int, ...], target: int) -> Markup:
    """Highest first, with the successes in bold."""
    ranked = sorted(faces, reverse=True)
    good = " ".join(str(face) for face in ranked if face >= target)
    return spaced(bold(good) if good else None, *(str(face) for face in ranked if face < target))


def dice(_: Words, roll: PoolRoll) -> Markup:
    if not roll.faces:
        return _("no dice to roll")
    chance = _("chance die:") if roll.style is Style.CHANCE else None
    added = _("extra for 10s: {dice}", dice=_faces(roll.added, roll.target)) if roll.added else None
    return spaced("🎲", chance, dotted(_faces(roll.faces, roll.target), added))


def outcome(_: Words, roll: PoolRoll, *, with_dice: bool = True) -> Markup:
    if roll.botch:
        verdict = _("dramatic failure! The GM says what happens") if roll.style is Style.CHANCE else _("botch!")
    elif roll.successes:
        verdict = _.plural("{n} success", "{n} successes", roll.successes)
    elif max(roll.faces, default=0) >= roll.target:
        verdict = _("failure: 1s cancelled every success")
    else:
        verdict = _("no successes")
    if not with_dice:
        return spaced("🎲", bold(verdict))
    return join(" → ", [spaced(dice(_, roll), f"+ {_.name('willpower')}" if roll.sure else None), bold(verdict)])


def outcome_and_target(_: Words, roll: PoolRoll) -> Markup:
    """For a roll with no difficulty written above it: `🎲 9 8 4 → 2 successes (8+)`."""
    return spaced(outcome(_, roll), f"({roll.target}+)" if roll.faces and roll.style is not Style.CHANCE else None)


class Pools(RollWords):
    def menu(self, chosen: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
        if not chosen:
            return {"attributes": traits.ATTRIBUTES, "virtues": (*traits.VIRTUES, *traits.TRACKS)}
        if chosen[1:] or chosen[0] not in traits.ATTRIBUTES:
            return {}
        return {"talents": traits.TALENTS, "skills": traits.SKILLS, "knowledges": traits.KNOWLEDGES}

    def shadowed(self, sheet: Sheet) -> list[str]:
        """A path that was written among the other traits is the one meant, until the path itself is rated."""
        paths = vocabulary("vampire", traits.PATHS)
        twins = ((name, path) for name in sheet.extras for path in exactly(name, paths) if name != path)
        backgrounds = (name for key, name in sheet.aliases.items() if name != key and key in traits.BACKGROUNDS)
        return [*(name if sheet.traits.get(path) else path for name, path in twins), *backgrounds]

    def subtypes(self, sheet: Sheet) -> Mapping[str, Vocabulary[str]]:
        circumstances = {name: row.circumstances for name, row in named_checks.ROWS.items() if row.circumstances}
        kinds = {SOAK: tuple(map(str, Harm)), **circumstances, named_checks.DEGENERATION: named_checks.SINS}
        return {trait: vocabulary("vampire", keys) for trait, keys in kinds.items()}

    def fitted(self, _: Words, check: Check, sheet: Sheet) -> Check:
        """A free-named trait such as "Herd (students)" stands for a Background that has no dots."""
        check = replace(check, traits=tuple("humanity" if trait == PATH else trait for trait in check.traits))
        if named_checks.HUNT not in check.traits:
            return check
        known = vocabulary("vampire", [key for key in named_checks.BACKGROUNDS if not sheet[key]])
        entries = ((key, name) for name in sheet.extras for key in exactly(name.partition("(")[0].strip(), known))
        return replace(check, entries=tuple(entries))

    def warning(self, _: Words, check: Check) -> str | None:
        if check.traits and check.traits[0] in (named_checks.DEGENERATION, named_checks.DEFIANCE):
            return _.menu(f"{check.traits[0]}_warning")
        return None

    def title(self, _: Words, check: Check) -> str | None:
        return f"{_.title(SOAK)} ({_.name(check.subtype or Harm.BASHING)})" if SOAK in check.traits else None
