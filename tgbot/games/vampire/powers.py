"""Powers in words: their events, and their pages of the reference."""

import tomllib
from collections.abc import Iterable
from dataclasses import replace
from enum import Enum
from functools import cache

from markupsafe import Markup

from core.vampire.combat.turn import NoAction
from core.vampire.powers import events
from core.vampire.powers.casting import NoPower
from core.vampire.powers.events import PowerNote, Purpose
from core.vampire.powers.rows import Against, Power, Reach, Veil
from core.vampire.powers.table import LADDERS, POWERS
from core.vampire.sheet.traits import PATHS_OF
from tgbot.games.sums import percent
from tgbot.games.vampire import rolls
from tgbot.i18n.glossary import LOCALES
from tgbot.i18n.language import Phrase, Words, counted, phrase
from tgbot.i18n.markup import BLANK, Line, bold, dotted, join, spaced

_ABOVE_ANY_DIE = 11

REFUSALS: dict[Enum, Phrase] = {
    NoAction.INTANGIBLE: phrase("{name} has no solid body now, and can neither touch nor be touched."),
    NoAction.MUST_FLEE: phrase("{name} is terrified, and can only flee."),
    NoAction.UNSEEN: phrase("{name} is hidden and cannot be targeted."),
    NoPower.IN_FORCE: phrase("{key}: it is already in effect."),
    NoPower.NEEDS_TARGET: phrase("{key}: in a fight it needs a target."),
    NoPower.NEXT_TURN: phrase("This power can go on only next turn."),
    NoPower.NOT_KNOWN: phrase("{name} does not have this power: {key}."),
    NoPower.NOTHING_TO_RESIST: phrase("{name} has nothing to throw off."),
    NoPower.TOO_MANY_TARGETS: phrase("{key}: too many targets. The most is {limit}."),
    NoPower.USED_TONIGHT: phrase("{key}: it works only once a night."),
}
# With the number, and without.
_NOTES: dict[PowerNote, tuple[Phrase, Phrase | None]] = {
    PowerNote.BLOOD_LOST: (phrase("🩸 {who} loses blood: {n}."), phrase("🩸 {who} loses blood.")),
    PowerNote.BLOOD_TAKEN: (phrase("🩸 {who} gains blood: {n}."), phrase("🩸 {who} gains blood.")),
    PowerNote.DEFIES: (phrase("✊ {who} spends Willpower to break free."), None),
    PowerNote.GATHERING: (
        counted(
            "⏳ {who}: {n} more turn. Use the power again to go on.",
            "⏳ {who}: {n} more turns. Use the power again to go on.",
        ),
        phrase("⏳ {who} has not finished yet."),
    ),
    PowerNote.KEPT_UP: (phrase("{who} keeps the power going."), None),
    PowerNote.LOWERED: (phrase("{who}: {key} falls to {n}."), phrase("{who}: {key} falls.")),
    PowerNote.PROGRESS: (phrase("Successes so far: {n}. Not enough yet."), phrase("Not enough yet.")),
    PowerNote.SEEN: (phrase("👁 {who} is spotted."), None),
    PowerNote.WILLPOWER_LOST: (phrase("{who} loses Willpower: {n}."), phrase("{who} loses Willpower.")),
}
# A side roll's sentence when it fails, and when it succeeds.
_VERDICTS = {
    Purpose.TOUCH: (phrase("✋ {who} fails to touch."), phrase("✋ {who} touches.")),
    Purpose.AVERT: (phrase("👁 {who} meets the gaze."), phrase("👁 {who} looks away in time.")),
    Purpose.DARE: (phrase("👑 {who} dares not, and the action is lost."), phrase("👑 {who} dares to act.")),
    Purpose.DEFY: (phrase("{who} cannot shake it off."), phrase("{who} shakes it off.")),
    Purpose.WITNESS: (phrase("{who} stares at the empty spot."), phrase("{who} is not shaken.")),
}


@cache
def _wording(language: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((LOCALES / language / "vampire.powers.toml").read_text(encoding="utf-8"))


def _numbers(given: int | tuple[int, ...]) -> str:
    return str(given) if isinstance(given, int) else f"{min(given)}–{max(given)}"


def _cost(_: Words, blood: int | tuple[int, ...], willpower: int) -> Markup:
    will = f"{_.name('willpower')} {willpower}" if willpower else None
    return dotted(f"🩸 {_numbers(blood)}" if blood else None, will)


def _declared(_: Words, use: events.PowerDeclared) -> list[Line]:
    if use.power is None:
        return [BLANK, _("✨ {who} concentrates.", who=use.by.name)]
    whom = f"→ {', '.join(each.name for each in use.targets)}" if use.targets else None
    cost = _cost(_, use.blood, use.willpower)
    needs = dotted(
        _("Cost: {cost}", cost=cost) if cost else None,
        _.plural("takes {n} turn", "takes {n} turns", use.turns) if use.turns > 1 else None,
        _("needs a touch") if use.touch else None,
    )
    difficulty = rolls.difficulty(_, use.difficulty) if use.difficulty else None
    lines = [
        dotted(bold(spaced("✨", use.by.name, whom)), _.title(use.power), use.way and _.name(use.way)),
        needs,
        dotted(rolls.pool(_, use.pool), difficulty, _("resisted") if use.resisted else None) if use.pool else None,
        None if use.chance is None else _("{chance} to work", chance=percent(use.chance)),
    ]
    return [BLANK, *filter(None, lines)]


def _rolled(_: Words, event: events.PowerRolled) -> list[Line]:
    roll, verdicts = event.roll, _VERDICTS.get(event.purpose)
    verdict: list[Line] = [_.say(verdicts[event.passed], who=event.who.name)] if verdicts else []
    if roll is None:
        return verdict
    # With a secret difficulty, no die is marked as a success.
    faces = rolls.outcome(_, roll if roll.target else replace(roll, target=_ABOVE_ANY_DIE))
    if event.purpose is Purpose.POWER:
        return [faces]
    whose = _("Resistance") if event.purpose is Purpose.STORY else event.who.name
    difficulty = rolls.difficulty(_, roll.target) if roll.target and event.purpose is not Purpose.TOUCH else None
    return [dotted(join(": ", [whose, rolls.pool(_, event.pool)]), difficulty), faces, *verdict]


def _resolved(_: Words, result: events.PowerResolved) -> list[Line]:
    if not result.worked:
        return [_("✖️ It has no effect.")]
    said = _wording(_.language).get(result.power, {})
    steps = [text for key, text in said.items() if key.isdecimal() and int(key) <= (result.successes or 0)]
    meaning = [said[result.way]] if result.way and result.way in said else [said.get("does", ""), *steps[-1:]]
    margin = _("Margin: {n}.", n=result.successes) if result.resisted and result.successes else None
    return [spaced("✔️", margin, *meaning if said else [_("It works.")])]


def tell(_: Words, event: object) -> list[Line]:
    match event:
        case events.PowerDeclared():
            return _declared(_, event)
        case events.PowerRolled():
            return _rolled(_, event)
        case events.PowerResolved():
            return _resolved(_, event)
    assert isinstance(event, events.PowerNoted)
    in_full, veiled = _NOTES[event.what]
    said = veiled if veiled and event.n is None else in_full
    return [_.say(said, who=event.who.name, n=event.n, key=_.name(event.key))]


def _traits(_: Words, traits: Iterable[str]) -> str:
    return " + ".join(map(_.name, traits))


def figures(_: Words, row: Power) -> Markup:
    """A power's pool, difficulty, resistance and cost."""
    match row.difficulty:
        case Against(traits):
            difficulty: Line = _("difficulty: the target's {traits}", traits=_traits(_, traits))
        case Veil(number):
            difficulty = rolls.difficulty(_, number)
        case numbers:
            difficulty = rolls.difficulty(_, _numbers(numbers))
    return dotted(
        _traits(_, row.pool) or _("no roll"),
        difficulty if row.pool and row.reach is not Reach.SPIT else None,
        _("against {traits}", traits=_traits(_, row.resisted_by)) if row.resisted_by else None,
        _("needs a touch") if row.reach is Reach.TOUCH else None,
        _cost(_, row.blood, row.willpower),
    )


def _power(_: Words, row: Power) -> list[Line]:
    trait, level = next((trait, rows.index(row) + 1) for trait, rows in LADDERS.items() if row in rows)
    said, ways = _wording(_.language)[row.id], {way: figures(_, row.in_way(way)) for way in row.ways}
    differ = len(set(ways.values())) > 1
    return [
        f"{_.title(trait)} {'●' * level}",
        *([join(": ", [_.title(way), each]) for way, each in ways.items()] if differ else [figures(_, row)]),
        *(f"{key}+ {text}" if key.isdecimal() else text for key, text in said.items()),
    ]


def describe(_: Words, key: str) -> list[Line]:
    if key in POWERS:
        return _power(_, POWERS[key])
    if key in PATHS_OF:
        return [join(": ", [bold(_.title(path)), _.title(LADDERS[path][0].id) + "…"]) for path in PATHS_OF[key]]
    return [f"{'●' * level} {_.title(row.id)}" for level, row in enumerate(LADDERS.get(key, ()), 1)]
