"""Psychic powers in words: their rows, their events and their reference."""

from enum import Enum

from markupsafe import Markup

from core.dark_heresy.powers import events, power_roll, warp
from core.dark_heresy.powers.events import NoPower, Sign
from core.dark_heresy.powers.powers import PSY_FOCUS
from core.dark_heresy.powers.rows import DISCIPLINES, IN_TENS, POWERS, Amount, Extra, Power, Reach
from core.dark_heresy.powers.sustaining import UPKEEP_ROUNDS
from core.fight.events import Event
from core.fight.sums import total
from tgbot.games.reference import line, text
from tgbot.games.sums import percent, terms
from tgbot.i18n.language import Phrase, Words, minus, phrase, signed
from tgbot.i18n.markup import BLANK, Line, bold, dotted, italic, join, spaced

REFUSALS: dict[Enum, Phrase] = {
    NoPower.CUT_OFF: phrase("{name} is cut off from the warp for now."),
    NoPower.IN_FORCE: phrase("{key}: it is already in effect."),
    NoPower.NEEDS_TARGET: phrase("{key}: in a fight it needs a target."),
    NoPower.NO_RATING: phrase("{name} has no Psy Rating. Set it on the sheet."),
    NoPower.NOT_KNOWN: phrase("{key}: this power is not on the sheet."),
    NoPower.NOT_SUSTAINED: phrase("{key}: it is not being sustained."),
    NoPower.ONE_A_TURN: phrase("A psyker uses one power a turn."),
    NoPower.SUSTAINS_TOO_MANY: phrase("Nobody can sustain more than {limit} powers. Let one go first."),
    NoPower.TOO_MANY_TARGETS: phrase("{key}: that is more targets than it can take."),
}
_SIGNS = {
    Sign.GUN_FIRES: phrase("{who}: {key} goes off at whoever is nearest. On a pass, the GM deals the damage."),
    Sign.LETS_GO: phrase("{who} stops sustaining: {key}."),
    Sign.MINDLESS: phrase("{who}: this mind is immune to the power."),
    Sign.NO_GUN: phrase("{who} has no working gun to jam."),
    Sign.NOT_REACHED: phrase("{who}: the overbleed is too small for this target."),
}
_ACTIONS = ("free_action", "half", "full_action")


def _amount(_: Words, amount: Amount) -> str:
    added = {"willpower_bonus": amount.bonus, "strength_bonus": amount.strength, "psy_rating": amount.psy_rating}
    bonus = "".join(f"+{_.menu(f'{key}_short')}" for key, is_added in added.items() if is_added)
    return f"{amount.dice}{_.name(f'd{amount.sides}')}{signed(amount.plus) if amount.plus else ''}{bonus}"


def _extra(_: Words, extra: Extra, times: int) -> str:
    return line(_, extra, n=times * (10 if extra in IN_TENS else 1))


def _does(_: Words, power: Power) -> list[Line]:
    """What its numbers are, if it has any."""
    parts = []
    if bolt := power.bolt:
        kind = "aimed_bolt" if bolt.aimed else "sure_bolt"
        parts.append(line(_, kind, amount=_amount(_, bolt.amount), harm=_.name(bolt.harm)))
    if power.healing:
        parts.append(line(_, "heals", amount=_amount(_, power.healing.amount)))
    if power.test:
        parts.append(line(_, f"test_of_{power.test}"))
    if influence := power.influence:
        parts += [f"{_.name(name)} {signed(n)}" for name, n in influence.bonuses.items()]
        parts += [line(_, "all_tests", n=signed(influence.modifier))] if influence.modifier else []
    return [dotted(*parts)] if parts else []


def _handling(_: Words, power: Power) -> Markup:
    metres = f"{power.metres}×{_.menu('willpower_bonus_short')}" if power.by_bonus else power.metres
    return dotted(
        _.name(_ACTIONS[power.halves]),
        _("{n} m", n=metres) if power.metres and power.reach is not Reach.SELF else None,
        _.name("sustained") if power.sustained else None,
    )


def power_lines(_: Words, power: Power) -> list[Line]:
    steps = "; ".join(f"{step} → {_extra(_, extra, 1)}" for extra, step in power.overbleed.items())
    return [
        dotted(f"{_.title('threshold')} {power.threshold}", _handling(_, power)),
        *_does(_, power),
        *([f"{_.title('overbleed')}: {steps}"] if steps else []),
    ]


def _meaning(_: Words, key: str) -> list[Line]:
    """What a power does, with no numbers, so that it may be said of a secret NPC."""
    return [*text(_, key, {})] if key in POWERS else []


def _declared(_: Words, event: events.PowerDeclared) -> list[Line]:
    who = join(" → ", [f"🔮 {event.by.name}", ", ".join(each.name for each in event.targets) or None])
    lines: list[Line] = [BLANK, dotted(bold(who), _.name(event.power))]
    if event.row is None:
        return lines
    dice = spaced(f"{event.dice}{_.name('d10')}", terms(_, event.terms, continued=True))
    return [
        *lines,
        _handling(_, event.row),
        *_meaning(_, event.power),
        *power_lines(_, event.row)[1:],
        _("{sum}, threshold {n}", sum=dice, n=minus(event.threshold)),
        _("{works} to work · {nine} for a 9", works=percent(event.to_work), nine=percent(event.to_roll_nine)),
    ]


def _rolled(_: Words, event: events.PowerRolled) -> list[Line]:
    if event.upkeep:
        verdict = bold(_("it holds") if event.worked else _("it slips"))
        heading = _("🔮 {who} sustains {key}:", who=event.who.name, key=_.name(event.power))
    else:
        verdict, heading = bold(_("it works") if event.worked else _("it fails")), Markup("🎲")
    if not event.faces:
        return [spaced(heading, verdict)]
    faces = join(" + ", [bold(face) if face == power_roll.NINE else str(face) for face in event.faces])
    result = bold(minus(sum(event.faces) + total(event.terms)))
    rolled = join(" = ", [spaced(heading, faces, terms(_, event.terms, continued=True)), result])
    return [join(" → ", [_("{sum}, threshold {n}", sum=rolled, n=minus(event.threshold)), verdict])]


def _worked(_: Words, event: events.PowerWorked) -> list[Line]:
    extras = ", ".join(_extra(_, extra, times) for extra, times in event.extras.items())
    return [
        *map(italic, _meaning(_, event.power)),
        *(_does(_, event.row) if event.row else []),
        *([f"{_.title('overbleed')}: {extras}"] if extras else []),
    ]


def _phenomena(_: Words, event: events.PhenomenaRolled) -> Markup:
    rolls = join(" / ", [bold(each) for each in event.rolls])
    if event.perilous:
        return _("🌀 Phenomena {rolls}: the warp breaks through.", rolls=rolls)
    if event.rolls[1:]:
        return _("🌀 Phenomena {rolls}: the psyker picks one, and the GM reads it in the book.", rolls=rolls)
    return _("🌀 Phenomena {rolls}: the GM reads it in the book.", rolls=rolls)


def tell(_: Words, event: Event) -> list[Line]:
    match event:
        case events.PowerDeclared():
            return _declared(_, event)
        case events.PowerRolled():
            return _rolled(_, event)
        case events.PowerWorked():
            return _worked(_, event)
        case events.PhenomenaRolled():
            return [_phenomena(_, event)]
        case events.PerilRolled():
            return [spaced(bold(f"👁 {_.title('perils')} {event.roll}:"), line(_, event.peril))]
    assert isinstance(event, events.PowerSign)
    return [_.say(_SIGNS[event.what], who=event.who.name, key=_.name(event.key))]


def figures() -> dict[str, object]:
    perils, low = {}, 1
    for each in warp.PERILS:
        perils[each.key.removeprefix("peril_")] = f"{low}–{each.up_to}" if low < each.up_to else str(low)
        low = each.up_to + 1
    return {
        "peril": perils,
        "psy": {
            "corrupts": warp.PERILS_CORRUPT,
            "discipline_focus": signed(power_roll.FOCUS_BONUS),
            "focus": signed(PSY_FOCUS),
            "mastery_at": power_roll.MASTERY_AT,
            "mastery_eases": power_roll.MASTERY_EASES,
            "most": power_roll.MOST_SUSTAINED,
            "penalties": ", ".join(map(signed, power_roll.SUSTAINING[1:])),
            "perils_from": warp.PERILS_FROM,
            "upkeep": UPKEEP_ROUNDS,
        },
    }


def describe(_: Words, key: str) -> list[Line]:
    if key in POWERS:
        return power_lines(_, POWERS[key])
    names = [_.name(each) for each in DISCIPLINES.get(key, ())]
    return [", ".join(names[at : at + 5]) for at in range(0, len(names), 5)]
