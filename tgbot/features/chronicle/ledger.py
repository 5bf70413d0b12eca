"""/blood, /wp and /fate: what a character has left of them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from core.chronicle.ledger import ChangePoints
from core.fight.contract import AnyRuleset
from core.refusal import Refusal, Why, require
from tgbot.i18n.folding import folded
from tgbot.i18n.glossary import SHARED, spellings
from tgbot.i18n.language import Reason, phrase, signed
from tgbot.i18n.markup import Line, bold, dotted
from tgbot.i18n.matching import exactly, vocabulary
from tgbot.i18n.word_forms import is_among, words
from tgbot.kit import Button, Feature, Go, Outcome, Outdated, Request, Screen, Topic, View
from tgbot.kit.arguments import MAX_NARRATION, Everything
from tgbot.kit.guards import anyone
from tgbot.kit.screens import button
from tgbot.kit.states import TABLE_MENU
from tgbot.parsing import counters
from tgbot.parsing.unreadable import Unreadable
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party, Someone
from tgbot.table import lookup, play
from tgbot.table.party_card import Row, offers_command

feature = Feature(topic=Topic.LEDGER)

# Each command: the points that it counts, its line in the menu, and its button.
_COMMANDS = {
    "blood": ("blood", phrase("spend or gain blood"), phrase("🩸 Blood")),
    "wp": ("willpower", phrase("spend or regain Willpower"), phrase("Willpower")),
    "fate": ("fate", phrase("spend or regain Fate"), phrase("✨ Fate")),
}
_MOST = 99
_STEPS = (-3, -1, 1, 3)


class NoPoints(Reason):
    NOT_IN_THIS_GAME = phrase("This game has no such points. It has {commands}.")
    NONE_ON_THE_SHEET = phrase("{name} · {key}: the sheet has none of these points.")


@dataclass(frozen=True)
class Counting:
    points: str
    game: str
    who: Someone


class Add(Button, verb="add"):
    amount: int
    # What the card showed, so that a second tap is not a second change.
    left: int


def require_in_game(points: str, rules: AnyRuleset) -> None:
    commands = ", ".join(f"/{command}" for command, (its, *_) in _COMMANDS.items() if _has(its, rules))
    require(_has(points, rules), NoPoints.NOT_IN_THIS_GAME, commands=commands)


def _require_points(view: View, party: Party, member: Member, points: str) -> None:
    lookup.audience(view, party).require_sees(member.who)
    most = party.rules.form.points_left(member.sheet, points)[1]
    require(most, NoPoints.NONE_ON_THE_SHEET, name=member.name, key=points)


def _line(view: View, party: Party, member: Member, points: str) -> Line:
    _require_points(view, party, member, points)
    left, most = party.rules.form.points_left(member.sheet, points)
    return dotted(bold(member.name), f"{view.words.about(party.rules.id).name(points)} {left}/{most}")


def _counted(view: View, at: Counting) -> tuple[Party, Member]:
    party = Party(view.game_table, view.dice, at.game)
    return party, party.find(at.who)


def _draw(view: View, at: Counting) -> Screen:
    party, member = _counted(view, at)
    left, most = party.rules.form.points_left(member.sheet, at.points)
    steps = [button(signed(each), Add(each, left)) for each in _STEPS if 0 <= left + each <= most]
    return Screen([_line(view, party, member, at.points)], [steps])


COUNTING = feature.state("points", Counting, who=anyone, draw=_draw, card=TABLE_MENU)


def _change(request: Request, party: Party, members: list[Member], step: ChangePoints) -> None:
    for member in members:
        if lookup.audience(request, party).sees(member.who):
            _require_points(request, party, member, step.points)
    try:
        play.play(request, party, [(each, replace(step, who=each.name)) for each in members])
    except Refusal as refusal:
        hidden = [each.name for each in members if not lookup.audience(request, party).sees(each.who)]
        if refusal.why is Why.PAST_A_BOUND and refusal.details["name"] in hidden:
            raise Refusal(Denied.SECRET_NUMBERS, name=refusal.details["name"]) from None
        if refusal.why is Why.NOTHING_TO_CHANGE and hidden:
            raise Refusal(Denied.SECRET_NUMBERS, name=hidden[0]) from None
        raise


@COUNTING.on(Add)
def add(request: Request, at: Counting, tapped: Add) -> Go:
    party, member = _counted(request, at)
    lookup.require_control(request, party, member)
    if party.rules.form.points_left(member.sheet, at.points)[0] != tapped.left:
        raise Outdated
    _change(request, party, [member], ChangePoints(member.name, at.points, tapped.amount))
    return COUNTING(at)


def _show(request: Request, party: Party, members: list[Member], points: str) -> Outcome:
    first, *others = members
    if others or not (first.character or first.fighting):
        return request.say(*folded([_line(request, party, each, points) for each in members]))
    _require_points(request, party, first, points)
    return COUNTING(Counting(points, party.rules.id, first.someone))


def refills(party: Party, members: Iterable[Member], points: str) -> list[tuple[Member, ChangePoints]]:
    """The steps that restore all the points. The dead are skipped, and so is whoever has them all."""
    living = (each for each in members if party.rules.alive(each.sheet))
    held = ((each, *party.rules.form.points_left(each.sheet, points)) for each in living)
    return [(each, ChangePoints(each.name, points, most, exactly=True)) for each, left, most in held if left < most]


def _refill(request: Request, party: Party, members: list[Member], points: str) -> None:
    for each in members:
        lookup.audience(request, party).require_sees(each.who)
        require(party.rules.alive(each.sheet), Why.CANNOT_ACT, name=each.name)
    steps = refills(party, members, points)
    require(steps, Why.NOTHING_TO_CHANGE)
    play.play(request, party, steps)


def _say_if_it_does_not_heal(request: Request, step: ChangePoints) -> None:
    """With healing as its reason, spent blood would read as if it had healed."""
    _, reason = request.words, words(step.reason)
    is_for_healing = any(is_among(word, reason) for word in spellings(SHARED, "for_healing")[1:])
    if step.points == "blood" and step.amount < 0 and is_for_healing:
        request.say(_("That healed nothing. To heal, /undo and tap 💚 Recover on the sheet, or 🩸 Heal in a fight."))


def count(request: Request, text: Everything) -> Outcome:
    points = _COMMANDS[request.command][0]
    party, members, rest = lookup.named_or_own(request, text, roughly=True)
    require_in_game(points, party.rules)
    if not rest:
        return _show(request, party, members, points)
    if exactly(rest, vocabulary(party.rules.id, ["in_full"])):
        return _refill(request, party, members, points)
    example = f"/{request.command} {request.words.about(party.rules.id).example(request.command)}"
    typed = counters.read_points(rest, example, 0, _MOST)
    require(len(typed.reason) <= MAX_NARRATION, Unreadable.TOO_LONG, limit=MAX_NARRATION)
    step = ChangePoints("", points, typed.number or 0, exactly=not typed.signed, reason=typed.reason)
    _change(request, party, members, step)
    _say_if_it_does_not_heal(request, step)
    return None


def _has(points: str, rules: AnyRuleset) -> bool:
    return points in rules.form.points


for _command, (_points, _about, _label) in _COMMANDS.items():
    feature.command(_command, _about, who=anyone, fits=partial(_has, _points))(count)
    offers_command(_label, _command, Row.UNDER_MORE, order=2)
