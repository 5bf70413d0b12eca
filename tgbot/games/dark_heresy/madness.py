"""Fear, Insanity and Corruption in words."""

from collections import Counter

from markupsafe import Markup

from core.dark_heresy.checks.insanity_scales import CORRUPTION, INSANITY, LOST, degree, entered, tests_due
from core.dark_heresy.checks.madness import wasted_by
from core.dark_heresy.checks.madness_events import FearFaced, LashedOut, MindChanged, TableRolled, TakenBack
from core.dark_heresy.sheet.sheet import Sheet
from core.sheet.form import Change
from tgbot.i18n.language import Words, signed
from tgbot.i18n.markup import BLANK, Line, bold, dotted, italic, join, spaced

MindEvent = FearFaced | MindChanged | TableRolled | LashedOut | TakenBack
_SIGNS = {INSANITY: "🧠", CORRUPTION: "☣️"}


def _points(sheet: Sheet) -> dict[str, int]:
    return {scale: getattr(sheet, scale) for scale in _SIGNS if getattr(sheet, scale)}


def brief(sheet: Sheet) -> Markup:
    return spaced(*(f"{_SIGNS[scale]}{points}" for scale, points in _points(sheet).items()))


def summary(_: Words, sheet: Sheet) -> list[Line]:
    lines: list[Line] = [
        dotted(f"{_SIGNS[scale]} {_.name(scale)} {points}", _.name(degree(scale, points).key))
        for scale, points in _points(sheet).items()
    ]
    if sheet.malignancies:
        rolls = (
            spaced(str(face), f"({_.name(key)})" if (key := wasted_by(face)) else None) for face in sheet.malignancies
        )
        lines.append(_("Malignancy rolls: {rolls}", rolls=join(", ", rolls)))
    if damage := [f"{_.menu(f'{key}_short')} {signed(-lost)}" for key, lost in sheet.characteristic_damage.items()]:
        lines.append(_("Damaged, and counted above: {characteristics}", characteristics=", ".join(damage)))
    return lines


def _thresholds(_: Words, change: Change) -> list[Line]:
    reached = entered(change.key, int(change.old), int(change.new)) if change.key in _SIGNS else []
    if not reached:
        return []
    if int(change.new) >= LOST:
        return [bold(_("The character is lost, and leaves play."))]
    disorders = (_("The GM names {disorder}.", disorder=_.name(each.disorder)) for each in reached if each.disorder)
    return [_("Degree: {degree}.", degree=bold(_.name(reached[-1].key))), *disorders]


def owed(_: Words, name: str, change: Change) -> list[Line]:
    """Points that are written in roll nothing by themselves."""
    due = Counter(tests_due(change.key, int(change.old), int(change.new)) if change.key in _SIGNS else [])
    asks = (
        spaced(f"/ask {name} {_.name(test).lower()}", f"×{times}" if times > 1 else None) for test, times in due.items()
    )
    return [*_thresholds(_, change), *(_("A test is owed: {command}", command=each) for each in asks)]


def tell(_: Words, event: MindEvent) -> list[Line]:
    match event:
        case FearFaced():
            return [BLANK, bold(_("😱 Fear: {name}", name=event.source.name))]
        case MindChanged(who, change):
            sign = _SIGNS.get(change.key, "🥀")
            return [f"{sign} {who.name}: {_.name(change.key)} {change.old} → {change.new}", *_thresholds(_, change)]
        case TableRolled(who, table, row, roll, added):
            rolled = roll and spaced(f"{roll} + {added} =" if added else None, bold(roll + added))
            return [join(": ", [spaced(f"😱 {who.name},", _.name(table), rolled or None), italic(_.name(row))])]
        case LashedOut(who, at):
            return [_("😱 {who} must attack at random, and the lot falls on: {name}.", who=who.name, name=at.name)]
    return [_("{who}: what the failed test did is taken back.", who=event.who.name)]
