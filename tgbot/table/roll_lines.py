"""A roll's result and its odds, as lines of a message."""

from collections.abc import Callable, Iterator, Sequence

from markupsafe import Markup

from core.chronicle.checks import Check
from core.chronicle.rolls import DiceFell
from core.dice.formula import MAX_DICE, Bracket, Formula
from core.dice.group import DiceGroup, Rolled
from core.dice.odds import Odds, at_least, mean
from core.rulesets import RULESETS
from tgbot.games.audience import Audience
from tgbot.games.registry import GAMES
from tgbot.games.rolling import Roller
from tgbot.games.sums import percent
from tgbot.i18n.language import Words, minus, signed
from tgbot.i18n.markup import Line, bold, dotted, italic, join, plain, spaced, struck
from tgbot.kit import Button, InlineButton
from tgbot.kit.screens import button
from tgbot.parsing.rolls import TypedRoll
from tgbot.services.party import Member, Party

_THRESHOLDS = (0.95, 0.75, 0.5, 0.25, 0.05)


def roller(_: Words, party: Party, member: Member) -> Roller:
    house_rules = party.fight.state.house_rules if member.fighting and party.fight else party.house_rules
    secret = member.who.npc and party.table.hides_npcs
    company = party.players if party.rules.checks.most_helpers else ()
    return Roller(_.about(party.rules.id), party.rules, member.who, house_rules, company, secret)


def title(_: Words, check: Check) -> Line | None:
    """The name of what is rolled, where the terms of its sum would not show it."""
    if not RULESETS[_.game].checks.name_of(check):
        return GAMES[_.game].rolls.title(_, check)
    rating = None if check.rating is None else str(check.rating)
    return spaced(_.title(check.traits[0]), rating, check.subtype and f"({_.name(check.subtype)})")


def options(_: Words, check: Check) -> list[Line | None]:
    """The check's difficulty and the roller's choices, for `dotted`."""
    return [
        f"{_.name('difficulty')} {check.difficulty}" if check.difficulty else None,
        _.name(check.grade) if check.grade else None,
        _("+ Willpower") if check.willpower else None,
        _("Specialty") if check.expert else None,
    ]


def roll_button(_: Words, action: Button, *, willpower: bool, expert: bool) -> InlineButton:
    """Roll, or a variant of it with what the roller adds."""
    if not (willpower or expert):
        return button(_("🎲 Roll"), action, "primary")
    return button(spaced(_("Specialty") if expert else None, _("+ Willpower") if willpower else None), action)


def commented(title: Line, comment: str) -> Line:
    return join(": ", [title, italic(comment) if comment else None])


def heading(_: Words, name: str, roll: Formula | Check | None, comment: str) -> Line:
    rolled = title(_, roll) if isinstance(roll, Check) else None
    return commented(dotted(name, rolled), comment)


def _sum(formula: Formula, show: Callable[[DiceGroup], Line]) -> Markup:
    parts: list[Line] = []
    for each in formula.groups:
        if parts or each.sign < 0:
            parts.append("+" if each.sign > 0 else "−")
        if isinstance(each, Bracket):
            inner = _sum(each.inner, show)
            parts.append(Markup("({})").format(inner) if each.inner.groups[1:] else inner)
            parts += [f"× {each.times}"] if each.times != 1 else []
        else:
            parts.append(show(each))
    return spaced(*parts)


def written(_: Words, formula: Formula, *, rated: bool = True) -> Markup:
    def one(group: DiceGroup) -> str:
        if group.trait and not rated:
            return _.name(group.trait)
        if group.sides is None:
            return f"{_.name(group.trait)} {group.count}" if group.trait else str(group.count)
        operators = (("kl" if group.lowest else "kh", group.keep), ("≥", group.target), ("f", group.failure))
        tail = "!" * group.explodes + "".join(f"{sign}{number}" for sign, number in operators if number)
        return f"{group.count}{_.name('d')}{group.sides}{tail}"

    return _sum(formula, one)


def _spelled_check(_: Words, check: Check) -> str:
    def word(key: str) -> str:
        return _.about("rolls").name(f"roll_{key}")

    kinds = GAMES[_.game].rolls.subtypes(RULESETS[_.game].form.blank)

    def trait(key: str) -> str:
        rating = f" {check.rating}" if check.rating is not None and key == check.traits[0] else ""
        kind = f" ({_.name(check.subtype)})" if check.subtype and key in kinds else ""
        return f"{_.name(key)}{rating}{kind}"

    parts = (
        "+".join(map(trait, check.traits)) or str(check.number),
        check.traits and check.number and signed(check.number),
        check.difficulty and f"{word('short_difficulty')} {check.difficulty}",
        check.grade and _.name(check.grade),
        check.expert and (check.expert_in or word("expert")),
        check.by_day and word("by_day"),
        check.helped_by and f"{word('helped_by')} {', '.join(check.helped_by)}",
        check.helpers and not check.helped_by and f"{word('helpers')} {check.helpers}",
        check.willpower and word("spend"),
    )
    return " ".join(part for part in parts if isinstance(part, str) and part)


def spelled(_: Words, typed: TypedRoll) -> str:
    """The roll as it could be typed, with no ratings."""
    roll = typed.roll
    text = _spelled_check(_, roll) if isinstance(roll, Check) else plain(written(_, roll, rated=False))
    times = f"{typed.times}x " if typed.times > 1 else ""
    comment = f" # {typed.comment}" if typed.comment else ""
    return times + text + comment


def _faces(group: DiceGroup, faces: Rolled) -> Line:
    """A group's faces. Successes and dropped dice each stand together, since Telegram limits formatted pieces."""
    if group.sides is None:
        return str(group.count)

    def run(some: Rolled | Iterator[int]) -> str:
        return " ".join(f"{face}!" if group.explodes and face == group.sides else str(face) for face in some)

    kept, dropped = group.split(faces)
    hits = ""
    if group.target:
        ranked = sorted(kept, reverse=True)
        hits = run(face for face in ranked if face >= group.target)
        kept = tuple(face for face in ranked if face < group.target)
    return Markup("[{}]").format(spaced(hits and bold(hits), run(kept), struck(run(dropped)) if dropped else None))


def _fell(formula: Formula, faces: Sequence[Rolled]) -> Markup:
    each = iter(faces)
    return spaced(_sum(formula, lambda group: _faces(group, next(each))), "=", bold(minus(formula.total(list(faces)))))


def result(_: Words, made: DiceFell) -> list[Line]:
    formula = made.formula
    if formula is None:
        return [spaced("🎲", bold(minus(total))) for total in made.totals]
    falls = [_fell(formula, faces) for faces in made.faces]
    name = spaced("🎲", written(_, formula))
    lines: list[Line] = [name, *falls] if falls[1:] else [spaced(name, "→", falls[0])]
    if any(any(map(DiceGroup.cut_short, formula.flat(), faces)) for faces in made.faces):
        lines.append(_("The dice stopped exploding at the limit of {limit}.", limit=MAX_DICE))
    return lines


def is_a_plain_sum(formula: Formula) -> bool:
    return all(isinstance(each, DiceGroup) and each.plain for each in formula.groups)


def _formula_odds(_: Words, formula: Formula, chances: Odds) -> list[Line]:
    marks, left = [], 1.0
    for total, chance in chances.items():
        if any(left >= threshold > left - chance for threshold in _THRESHOLDS) and left < 1:
            marks.append(total)
        left -= chance
    # The rarest totals of other dice are left out of the odds, and exploding ones have no highest.
    spread = (
        _("from {low} to {high}", low=minus(min(chances)), high=minus(max(chances)))
        if is_a_plain_sum(formula)
        else None
    )
    return [
        dotted(bold(written(_, formula)), spread, _("mean {mean}", mean=_.decimal(mean(chances)))),
        *(_("{n} or more: {chance}", n=minus(mark), chance=percent(at_least(chances, mark))) for mark in marks),
    ]


def odds(audience: Audience, roller: Roller, typed: TypedRoll, work_out: Callable[[Formula], Odds]) -> list[Line]:
    _, roll = roller.words, roller.fitted(typed)
    lines: list[Line] = [heading(_, roller.who.name if typed.needs_sheet else "", roll, typed.comment)]
    if typed.times > 1:
        lines.append(_("The odds of each roll:"))
    if typed.needs_sheet:
        audience.require_sees(roller.who)
    if isinstance(roll, Formula):
        lines += _formula_odds(_, roll, work_out(roll))
    else:
        lines += GAMES[_.game].tell(_, roller.rules.checks.odds(roller.who, roll, roller.house_rules))
    return [line for line in lines if line]
