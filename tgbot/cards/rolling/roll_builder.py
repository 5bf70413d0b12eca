"""A command's missing roll, by buttons: a saved or recent one, or traits and a difficulty.

The card ends by running the command again with the roll written out, so it can do nothing that typing cannot.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from core.fight.checks import Check
from core.refusal import Refusal
from core.rulesets import RULESETS
from tgbot.cards.chronicle import cast
from tgbot.cards.rolling.rolls import spelled
from tgbot.games.registry import GAMES
from tgbot.i18n.language import Words, signed
from tgbot.i18n.markup import Line, bold, italic
from tgbot.kit import Back, Button, Close, Feature, Go, Outdated, Request, Screen, View, cards, find, navigation
from tgbot.kit.guards import owner
from tgbot.kit.screens import InlineButton, back, button, grid, paginate, toggle
from tgbot.parsing.rolls import TypedRoll
from tgbot.services import past_rolls
from tgbot.services.party import Member, Party

feature = Feature()

_NOTHING = Check((), 0)
_DIFFICULTIES = range(2, 11)
_ROWS_ON_A_PAGE = 7


@dataclass(frozen=True)
class Building:
    command: str
    game: str
    # The command's arguments on either side of the roll, its later lines, and the answers to its questions.
    before: str = ""
    after: str = ""
    below: str = ""
    chosen: dict[str, str] = field(default_factory=dict)
    # Each button's label, and its roll.
    shortcuts: tuple[tuple[str, str], ...] = ()
    # The sender's own character rolls, so Willpower and the like are theirs to choose here.
    own: bool = False
    with_traits: bool = True
    check: Check = _NOTHING
    section: str = ""
    page: int = 0
    # The fields of `check` that may be switched on.
    options: tuple[str, ...] = ()
    with_named: bool = True


class Shortcut(Button, verb="shortcut"):
    roll: str


class OpenSection(Button, verb="section"):
    section: str
    page: int = 0


class PickTrait(Button, verb="trait"):
    trait: str


class Enough(Button, verb="enough"): ...


class Switch(Button, verb="switch"):
    option: str
    value: int


class PickDifficulty(Button, verb="difficulty"):
    difficulty: str


class PickKind(Button, verb="kind"):
    """With none, a named check is made as it stands."""

    kind: str = ""


class PickRating(Button, verb="rating"):
    rating: int


class Cancel(Button, verb="cancel"): ...


def recent(request: Request, party: Party, member: Member) -> list[str]:
    """The sender's last rolls for this character, as they would be typed."""
    _ = request.words.about(party.rules.id)
    made = past_rolls.recent(party, request.person, member.name, with_secrets=request.private)
    return list(dict.fromkeys(spelled(_, TypedRoll(each.roll, times=each.times)) for each in made))


def offer(
    request: Request,
    party: Party,
    before: str = "",
    after: str = "",
    *,
    roller: Member | None = None,
    own: bool = False,
    with_named: bool = True,
) -> None:
    """Ask for the roll, then run the command again as `before ROLL after`. The `roller`'s usual rolls come first."""
    shortcuts: dict[str, str] = {}
    if roller and (request.private or not roller.who.npc):
        saved = roller.sheet.rolls
        shortcuts = {name: f"⭐ {name}" for name in saved}
        shortcuts |= {each: each for each in recent(request, party, roller) if each not in saved.values()}
    draft = Building(
        request.command,
        party.rules.id,
        before,
        after,
        request.below,
        request.chosen,
        tuple((label, roll) for roll, label in shortcuts.items()),
        own,
        with_traits=roller is None or bool(roller.character or roller.who.npc),
        with_named=with_named,
    )
    navigation.show(request, _first_screen(draft).at_the_bottom(), owner=request.person.id)


def _first_screen(draft: Building) -> Go:
    draft = replace(draft, check=_NOTHING, section="", page=0)
    return USUAL(draft) if draft.shortcuts or not draft.with_traits else TRAITS(draft)


def _args(draft: Building, roll: str) -> str:
    return " ".join(f"{draft.before} {roll} {draft.after}".split())


def _heading(_: Words, draft: Building) -> list[Line]:
    if draft.check.traits:
        return [bold(f"🎲 {spelled(_, TypedRoll(draft.check))}")]
    roll = _.example("roll") if draft.with_traits else f"2{_.name('d10')}+3"
    example = f"/{draft.command} {_args(draft, roll)}"
    return [bold(_("🎲 Which roll?")), italic(_("You can also type: {example}", example=example))]


def _draw_usual(view: View, draft: Building) -> Screen:
    _ = view.words.about(draft.game)
    shortcuts = grid((button(label, Shortcut(roll)) for label, roll in draft.shortcuts), most=2)
    build = [[button(_("Choose traits"), OpenSection(""))]] if draft.with_traits else []
    return Screen(_heading(_, draft), [*shortcuts, *build, *USUAL.rows(view, draft), [button(_("Cancel"), Cancel())]])


def _menu(draft: Building) -> dict[str, tuple[str, ...]]:
    checks = RULESETS[draft.game].checks
    if checks.name_of(draft.check):
        return {}
    named = {"named_checks": checks.named} if checks.named and draft.with_named and not draft.check.traits else {}
    return GAMES[draft.game].rolls.menu(draft.check.traits) | named


def _kinds(draft: Building) -> list[str]:
    """A named check's circumstances, each of which sets its difficulty."""
    rules = RULESETS[draft.game]
    return list(GAMES[draft.game].rolls.subtypes(rules.form.blank).get(rules.checks.name_of(draft.check) or "", ()))


def _ratings(draft: Building) -> range:
    checks = RULESETS[draft.game].checks
    return checks.rated.get(checks.name_of(draft.check) or "", range(0))


def _draw_traits(view: View, draft: Building) -> Screen:
    _, menu = view.words.about(draft.game), _menu(draft)
    section = draft.section or next(iter(menu))
    rows = grid((button(_.title(trait), PickTrait(trait)) for trait in menu[section]), most=3)
    shown, others = paginate(rows, _ROWS_ON_A_PAGE, draft.page, lambda page: OpenSection(section, page))
    others += [button(f"{_.menu(each)} ›", OpenSection(each)) for each in menu if each != section]
    last = [back(_) if draft.check.traits or draft.shortcuts else button(_("Cancel"), Cancel())]
    last += [button(_("Nothing else"), Enough())] if draft.check.traits else []
    lines = [*_heading(_, draft), *([_("Add a second trait.")] if draft.check.traits else [])]
    return Screen(lines, [*shown, *grid(others, most=2), last])


def _switches(_: Words, draft: Building) -> list[InlineButton]:
    labels: dict[tuple[str, int], Line] = {("willpower", 1): _.title("willpower"), ("expert", 1): _.title("specialty")}
    for count in range(1, RULESETS[draft.game].checks.most_helpers + 1):
        labels["helpers", count] = _.plural("{n} helper", "{n} helpers", count)
    return [
        button(toggle(label, on := getattr(draft.check, option) == value), Switch(option, 0 if on else value))
        for (option, value), label in labels.items()
        if option in draft.options
    ]


def _draw_difficulty(view: View, draft: Building) -> Screen:
    _, grades = view.words.about(draft.game), RULESETS[draft.game].checks.grades
    named = [button(f"{_.title(key)} {signed(by) if by else 0}", PickDifficulty(key)) for key, by in grades.items()]
    numbers = [button(str(each), PickDifficulty(str(each))) for each in _DIFFICULTIES]
    kinds = grid((button(_.title(each), PickKind(each)) for each in _kinds(draft)), most=2)
    ratings = grid((button(f"{_.title(draft.check.traits[0])} {n}", PickRating(n)) for n in _ratings(draft)), most=4)
    as_it_is = RULESETS[draft.game].checks.name_of(draft.check) and (kinds or not ratings)
    last = [back(_), *([button(_("As usual"), PickKind())] if as_it_is else [])]
    rows = [*grid(_switches(_, draft), most=2), *(kinds or ratings or grid(named or numbers, most=5)), last]
    return Screen([*_heading(_, draft), _("How hard is it?")], rows)


USUAL = feature.state("usual_rolls", Building, who=owner, draw=_draw_usual)
TRAITS = feature.state("roll_traits", Building, who=owner, draw=_draw_traits)
DIFFICULTY = feature.state("roll_difficulty", Building, who=owner, draw=_draw_difficulty)
for _state in USUAL, TRAITS:
    _state.on(Cancel)(lambda request, draft, tapped: Close())
for _state in TRAITS, DIFFICULTY:
    _state.on(Back)(lambda request, draft, tapped: _first_screen(draft))


def _run(request: Request, draft: Building, roll: str) -> None:
    assert request.card
    request.args, request.below, request.chosen = _args(draft, roll), draft.below, draft.chosen
    cards.withdraw(request.card)
    request.card = None
    navigation.run(request, request.bot.features.commands[draft.command])


@USUAL.on(Shortcut)
def take_shortcut(request: Request, draft: Building, tapped: Shortcut) -> None:
    _run(request, draft, find(tapped.roll, (roll for _, roll in draft.shortcuts)))


@USUAL.on(OpenSection)
def choose_traits(request: Request, draft: Building, tapped: OpenSection) -> Go:
    return TRAITS(draft)


@TRAITS.on(OpenSection)
def open_section(request: Request, draft: Building, tapped: OpenSection) -> Go:
    return TRAITS(replace(draft, section=find(tapped.section, _menu(draft)), page=tapped.page))


def _to_difficulty(request: Request, draft: Building) -> Go:
    party, member = cast.own(request) if draft.own else (None, None)
    options: list[str] = []
    if party and member and party.rules.id == draft.game:
        checks = party.rules.checks
        variants: list[Check] = []
        # A named check may be one that this sheet cannot make, which the command will say.
        with suppress(Refusal):
            variants = [] if checks.most_helpers else checks.variants(member.who, draft.check, party.house_rules)
        options = [option for option in ("willpower", "expert") if any(getattr(each, option) for each in variants)]
        options += ["helpers"] * bool(checks.most_helpers and not checks.name_of(draft.check))
    return DIFFICULTY(replace(draft, options=tuple(options)))


@TRAITS.on(PickTrait)
def pick_trait(request: Request, draft: Building, tapped: PickTrait) -> Go:
    trait = find(tapped.trait, (each for section in _menu(draft).values() for each in section))
    draft = replace(draft, check=Check((*draft.check.traits, trait), 0), section="", page=0)
    return TRAITS(draft) if _menu(draft) else _to_difficulty(request, draft)


@TRAITS.on(Enough)
def enough(request: Request, draft: Building, tapped: Enough) -> Go:
    if not draft.check.traits:
        raise Outdated
    return _to_difficulty(request, draft)


@DIFFICULTY.on(Switch)
def switch(request: Request, draft: Building, tapped: Switch) -> Go:
    option = find(tapped.option, draft.options)
    value = find(str(tapped.value), range(RULESETS[draft.game].checks.most_helpers + 1 if option == "helpers" else 2))
    change: dict[str, Any] = {option: value if option == "helpers" else bool(value)}
    return DIFFICULTY(replace(draft, check=replace(draft.check, **change)))


@DIFFICULTY.on(PickDifficulty)
def pick_difficulty(request: Request, draft: Building, tapped: PickDifficulty) -> None:
    if grades := RULESETS[draft.game].checks.grades:
        check = replace(draft.check, grade=find(tapped.difficulty, grades))
    else:
        check = replace(draft.check, difficulty=find(tapped.difficulty, _DIFFICULTIES))
    _run_check(request, draft, check)


@DIFFICULTY.on(PickKind)
def pick_kind(request: Request, draft: Building, tapped: PickKind) -> None:
    _run_check(request, draft, replace(draft.check, subtype=find(tapped.kind, _kinds(draft)) if tapped.kind else None))


@DIFFICULTY.on(PickRating)
def pick_rating(request: Request, draft: Building, tapped: PickRating) -> None:
    _run_check(request, draft, replace(draft.check, rating=find(str(tapped.rating), _ratings(draft))))


def _run_check(request: Request, draft: Building, check: Check) -> None:
    _run(request, draft, spelled(request.words.about(draft.game), TypedRoll(check)))
