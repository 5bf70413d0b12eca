"""Plain dice and their odds."""

from core.dice.formula import Formula, Group
from core.dice.odds import at_least, mean
from tgbot.games.sums import percent
from tgbot.i18n.language import Words, minus
from tgbot.i18n.markup import Line, bold, dotted, italic, join, spaced

_THRESHOLDS = (0.95, 0.75, 0.5, 0.25, 0.05)


def heading(name: str, comment: str) -> Line:
    return join(": ", [name, italic(comment) if comment else None])


def _signed(parts: list[tuple[int, str]]) -> str:
    return " ".join(f"{'+' if sign > 0 else '−'} {text}" for sign, text in parts).removeprefix("+ ")


def _written(_: Words, formula: Formula) -> str:
    def one(group: Group) -> str:
        return f"{group.count}{_.name('d')}{group.sides}" if group.sides else str(group.count)

    return _signed([(group.sign, one(group)) for group in formula.groups])


def rolled(_: Words, formula: Formula, faces: list[tuple[int, ...]]) -> list[Line]:
    def one(group: Group, shown: tuple[int, ...]) -> str:
        return f"[{' '.join(map(str, shown))}]" if group.sides else str(group.count)

    dice = _signed([(group.sign, one(group, shown)) for group, shown in zip(formula.groups, faces, strict=True)])
    return [spaced("🎲", _written(_, formula), "→", dice, "=", bold(minus(formula.total(faces))))]


def odds(_: Words, formula: Formula) -> list[Line]:
    chances = formula.odds()
    marks, left = [], 1.0
    for result, chance in chances.items():
        if any(left >= threshold > left - chance for threshold in _THRESHOLDS) and left < 1:
            marks.append(result)
        left -= chance
    spread = _("from {low} to {high}", low=minus(min(chances)), high=minus(max(chances)))
    return [
        dotted(bold(_written(_, formula)), spread, _("mean {mean}", mean=_.decimal(mean(chances)))),
        *(_("{n} or more: {chance}", n=minus(mark), chance=percent(at_least(chances, mark))) for mark in marks),
    ]
