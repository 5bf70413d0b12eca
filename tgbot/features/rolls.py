"""/roll and /odds."""

from core.dice.formula import Formula, Group
from core.dice.odds import at_least, mean
from core.fight.checks import Check
from core.fight.state import PARTY, AnyCombatant, Combatant
from core.refusal import require
from core.rulesets import RULESETS
from tgbot.cards.sheet import current_character, write
from tgbot.games.registry import GAMES
from tgbot.games.sums import percent
from tgbot.i18n.language import Words, minus, phrase
from tgbot.i18n.markup import Line, bold, dotted, italic, join, spaced
from tgbot.i18n.matching import vocabulary
from tgbot.kit import Feature, Request
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.parsing import rolls
from tgbot.services.characters import OpenSheet
from tgbot.services.denials import Denied

feature = Feature()

_THRESHOLDS = (0.95, 0.75, 0.5, 0.25, 0.05)


def _heading(name: str, comment: str) -> Line:
    return join(": ", [name, italic(comment) if comment else None])


def _signed(parts: list[tuple[int, str]]) -> str:
    return " ".join(f"{'+' if sign > 0 else '−'} {text}" for sign, text in parts).removeprefix("+ ")


def _written(_: Words, formula: Formula) -> str:
    def one(group: Group) -> str:
        return f"{group.count}{_.name('d')}{group.sides}" if group.sides else str(group.count)

    return _signed([(group.sign, one(group)) for group in formula.groups])


def _rolled(_: Words, formula: Formula, faces: list[tuple[int, ...]]) -> list[Line]:
    def one(group: Group, shown: tuple[int, ...]) -> str:
        return f"[{' '.join(map(str, shown))}]" if group.sides else str(group.count)

    dice = _signed([(group.sign, one(group, shown)) for group, shown in zip(formula.groups, faces, strict=True)])
    return [spaced("🎲", _written(_, formula), "→", dice, "=", bold(minus(formula.total(faces))))]


def _formula_odds(_: Words, formula: Formula) -> list[Line]:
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


class _Rolling:
    """Plain dice need no sheet, so it is looked up only for the rest."""

    def __init__(self, request: Request, text: str) -> None:
        self.words, self.name = request.words, request.person.name
        self.opened: OpenSheet | None = None
        self.typed = (
            rolls.read(self.words, text, {}) if rolls.starts_with_dice(text) else self._with_sheet(request, text)
        )

    def _with_sheet(self, request: Request, text: str) -> rolls.TypedRoll:
        character = current_character(request)
        self.rules = RULESETS[character.ruleset if character else request.table.ruleset]
        if (fight := request.behind_the_screen) and fight.rules is not self.rules:
            self.rules, character = fight.rules, None
        self.words = self.words.about(self.rules.id)
        self.who: AnyCombatant = Combatant(0, self.name, PARTY, False, self.rules.form.blank)
        if character:
            self.opened = OpenSheet(character, request.dice)
            self.who, self.name = self.opened.combatant, character.name
        typed = rolls.read(self.words, text, vocabulary(self.rules.id, self.rules.checks.traits(self.who.sheet)))
        require(character or not (isinstance(typed.roll, Check) and typed.roll.traits), Denied.NO_CHARACTER)
        return typed


@feature.command("roll", phrase("roll dice or traits: 2d10+3, dex+brawl"), who=anyone)
def roll(request: Request, text: Everything) -> None:
    rolling = _Rolling(request, text)
    _, wanted = rolling.words, rolling.typed.roll
    if isinstance(wanted, Formula):
        lines = _rolled(_, wanted, wanted.roll(request.dice))
    else:
        result, sheet = rolling.rules.checks.roll(rolling.who, wanted, request.dice)
        lines = GAMES[_.game].tell(_, result)
        if rolling.opened:
            write(request, rolling.opened, sheet)
    request.say(_heading(rolling.name, rolling.typed.comment), *lines)


@feature.command("odds", phrase("the chances of a roll"), who=anyone)
def odds(request: Request, text: Everything) -> None:
    rolling = _Rolling(request, text)
    _, wanted = rolling.words, rolling.typed.roll
    if isinstance(wanted, Formula):
        request.say(*_formula_odds(_, wanted))
    else:
        request.say(*GAMES[_.game].tell(_, rolling.rules.checks.odds(rolling.who, wanted)))
