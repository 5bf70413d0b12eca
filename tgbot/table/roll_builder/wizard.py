"""Opening the builder, and what its buttons do."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from core.chronicle.checks import Check
from core.refusal import Refusal
from core.rulesets import RULESETS
from tgbot.kit import Back, Close, Feature, Go, Outdated, Request, Screen, View, cards, find, navigation
from tgbot.kit.guards import owner
from tgbot.parsing.rolls import TypedRoll
from tgbot.services import past_rolls
from tgbot.services.party import Member, Party
from tgbot.table import lookup
from tgbot.table.roll_builder import draft as buttons
from tgbot.table.roll_builder import screens
from tgbot.table.roll_builder.draft import DIFFICULTIES, NOTHING, Building, arguments, ratings_of, subtypes, trait_menu
from tgbot.table.roll_lines import spelled

feature = Feature()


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
    draft = replace(draft, check=NOTHING, section="", page=0)
    return USUAL(draft) if draft.shortcuts or not draft.with_traits else TRAITS(draft)


def _draw_usual(view: View, draft: Building) -> Screen:
    return screens.usual(view, draft, USUAL.rows(view, draft))


USUAL = feature.state("usual_rolls", Building, who=owner, draw=_draw_usual)
TRAITS = feature.state("roll_traits", Building, who=owner, draw=screens.traits)
DIFFICULTY = feature.state("roll_difficulty", Building, who=owner, draw=screens.difficulty)
for _state in USUAL, TRAITS:
    _state.on(buttons.Cancel)(lambda request, draft, tapped: Close())
for _state in TRAITS, DIFFICULTY:
    _state.on(Back)(lambda request, draft, tapped: _first_screen(draft))


def _run(request: Request, draft: Building, roll: str) -> None:
    assert request.card
    cards.withdraw(request.card)
    command = request.bot.features.commands[draft.command]
    navigation.run_anew(request, command, arguments(draft, roll), draft.below, draft.chosen)


@USUAL.on(buttons.Shortcut)
def take_shortcut(request: Request, draft: Building, tapped: buttons.Shortcut) -> None:
    _run(request, draft, find(tapped.roll, (roll for _, roll in draft.shortcuts)))


@USUAL.on(buttons.OpenSection)
def choose_traits(request: Request, draft: Building, tapped: buttons.OpenSection) -> Go:
    return TRAITS(draft)


@TRAITS.on(buttons.OpenSection)
def open_section(request: Request, draft: Building, tapped: buttons.OpenSection) -> Go:
    return TRAITS(replace(draft, section=find(tapped.section, trait_menu(draft)), page=tapped.page))


def _to_difficulty(request: Request, draft: Building) -> Go:
    party, member = lookup.own(request, asking=False) if draft.own else (None, None)
    options: list[str] = []
    if party and member and party.rules.id == draft.game:
        checks = party.rules.checks
        variants: list[Check] = []
        # A named check may be one that this sheet cannot make, which the command will say.
        with suppress(Refusal):
            variants = [] if checks.most_helpers else checks.variants(member.who, draft.check, party.house_rules)
        options = [option for option in ("willpower", "expert") if any(getattr(each, option) for each in variants)]
        if checks.most_helpers and not checks.name_of(draft.check):
            options.append("helpers")
    return DIFFICULTY(replace(draft, options=tuple(options)))


@TRAITS.on(buttons.PickTrait)
def pick_trait(request: Request, draft: Building, tapped: buttons.PickTrait) -> Go:
    trait = find(tapped.trait, (each for section in trait_menu(draft).values() for each in section))
    draft = replace(draft, check=Check((*draft.check.traits, trait), 0), section="", page=0)
    return TRAITS(draft) if trait_menu(draft) else _to_difficulty(request, draft)


@TRAITS.on(buttons.Enough)
def enough(request: Request, draft: Building, tapped: buttons.Enough) -> Go:
    if not draft.check.traits:
        raise Outdated
    return _to_difficulty(request, draft)


@DIFFICULTY.on(buttons.Switch)
def switch(request: Request, draft: Building, tapped: buttons.Switch) -> Go:
    option = find(tapped.option, draft.options)
    most = RULESETS[draft.game].checks.most_helpers if option == "helpers" else 1
    value = find(str(tapped.value), range(most + 1))
    change: dict[str, Any] = {option: value if option == "helpers" else bool(value)}
    return DIFFICULTY(replace(draft, check=replace(draft.check, **change)))


@DIFFICULTY.on(buttons.PickDifficulty)
def pick_difficulty(request: Request, draft: Building, tapped: buttons.PickDifficulty) -> None:
    if grades := RULESETS[draft.game].checks.grades:
        check = replace(draft.check, grade=find(tapped.difficulty, grades))
    else:
        check = replace(draft.check, difficulty=find(tapped.difficulty, DIFFICULTIES))
    _run_check(request, draft, check)


@DIFFICULTY.on(buttons.PickKind)
def pick_kind(request: Request, draft: Building, tapped: buttons.PickKind) -> None:
    kind = find(tapped.kind, subtypes(draft)) if tapped.kind else None
    _run_check(request, draft, replace(draft.check, subtype=kind))


@DIFFICULTY.on(buttons.PickRating)
def pick_rating(request: Request, draft: Building, tapped: buttons.PickRating) -> None:
    _run_check(request, draft, replace(draft.check, rating=find(str(tapped.rating), ratings_of(draft))))


def _run_check(request: Request, draft: Building, check: Check) -> None:
    _run(request, draft, spelled(request.words.about(draft.game), TypedRoll(check)))
