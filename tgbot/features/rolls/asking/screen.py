"""The request's card: a line for each player, and the buttons that are still of use."""

from collections.abc import Iterator

from core.chronicle.checks import Check, CheckOutcome, CheckResult
from core.chronicle.rolls import DiceFell, RollNamed
from core.dice.formula import Formula
from core.rulesets import RULESETS
from tgbot.features.rolls import fate, teamwork
from tgbot.features.rolls.asking.draft import (
    Asked,
    CloseRequest,
    PostAgain,
    RollMine,
    RollTheRest,
    SpendFate,
    Standing,
    Together,
    standings,
)
from tgbot.games.refusals import explain
from tgbot.games.registry import GAMES
from tgbot.games.rolls import NoRoll
from tgbot.games.sums import percent
from tgbot.i18n.folding import folded
from tgbot.i18n.language import Words, minus, signed
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, italic, join, mention, plain, spaced
from tgbot.kit import InlineButton, Screen, View
from tgbot.kit.screens import Rows, button, grid, ticked
from tgbot.services import chronicle
from tgbot.services.party import Party
from tgbot.table import entries, roll_lines, story
from tgbot.table.fight_card import combatants

_NAME_ON_A_BUTTON = 10


def _number(_: Words, party: Party, number: int) -> Line:
    if party.rules.checks.pools:
        return _.plural("{n} die", "{n} dice", number) if number > 0 else _("no dice to roll")
    return _("against {n}", n=minus(number))


def _title(_: Words, party: Party, roll: Formula | Check) -> Line:
    if isinstance(roll, Formula):
        return bold(roll_lines.written(_, roll, rated=False))
    traits = spaced(join(" + ", map(_.title, roll.traits)), roll.subtype and f"({_.name(roll.subtype)})")
    named = spaced(roll_lines.title(_, roll) or traits, signed(roll.number) if roll.number else None)
    return dotted(
        bold(named if roll.traits else _number(_, party, roll.number)),
        *roll_lines.options(_, roll),
    )


def _rolled(_: Words, party: Party, line: Standing) -> list[Line]:
    """All that the entry tells, less its heading and how the pool was summed. Fate's result replaces the first.

    The roll stands beside the name, and whatever follows from it has lines of its own.
    """
    first, last = line.entries[0], line.entries[-1]
    reader, final = entries.reader(first, _.language), _result(line)
    beside: list[Line] = [bold(_name(line))]
    below: list[Line] = []
    if line.seat.number is not None and not party.rules.checks.pools:
        beside.append(_number(_, party, line.seat.number))
    events = [each for each in chronicle.events_of(first) if not isinstance(each, RollNamed)]
    rolled = next((each for each in events if isinstance(each, CheckResult | DiceFell)), None)
    for event in events:
        if event is not rolled:
            below += story.tell(reader, event)
        elif isinstance(event, DiceFell):
            beside += story.tell(reader, event)
        elif final and last is not first:
            beside.append(spaced("✨", story.tell(reader, final)[-1]))
        else:
            beside.append(story.tell(reader, event)[-1])
    if final and last is not first:
        # Fate has taken the first consequences back.
        redone = chronicle.events_of(last)
        below = [told for event in redone[redone.index(final) + 1 :] for told in story.tell(reader, event)]
    return [dotted(*beside), *filter(None, below)]


def _name(line: Standing) -> str:
    return clip(line.member.name if line.member else line.seat.name, combatants.NAME_SHOWN)


def _result(line: Standing) -> CheckResult | None:
    events = chronicle.events_of(line.entries[-1]) if line.entries else []
    return next((each for each in events if isinstance(each, CheckResult)), None)


def _not_rolled(_: Words, party: Party, asked: Asked, line: Standing) -> Line:
    name = _name(line)
    if line.member is None:
        return dotted(name, italic(_("not at the table now")))
    if asked.closed:
        return dotted(name, italic(_("did not roll")))
    called = mention(name, line.seat.person) if line.ways else name
    if line.obstacle:
        untrained = line.obstacle.why is NoRoll.UNTRAINED
        reason = _("untrained: no roll") if untrained else explain(_, line.obstacle)
        is_named = not line.ways and plain(reason).startswith((f"{name}:", f"{name} "))
        return dotted(None if is_named else called, italic(reason))
    odds = (_number(_, party, line.prospect.number), percent(line.prospect.to_pass)) if line.prospect else ()
    return spaced("⏳", dotted(called, *odds))


def _teamwork(_: Words, party: Party, asked: Asked, lines: list[Standing]) -> Iterator[Line]:
    outcomes: list[CheckOutcome] = [result.outcome for each in lines if (result := _result(each))]
    to_come = [each.prospect for each in lines if each.prospect and not asked.closed]
    if outcomes:
        yield teamwork.result(_, outcomes, pools=party.rules.checks.pools, final=not to_come)
    if to_come:
        yield teamwork.odds(_, to_come, outcomes)


def _way(_: Words, way: RollMine) -> InlineButton:
    if way.untrained:
        return button(_("Try at half anyway"), way)
    return roll_lines.roll_button(_, way, willpower=way.willpower, expert=way.expert)


def _fate(party: Party, lines: list[Standing]) -> Iterator[InlineButton]:
    for line in lines:
        if line.member and line.entries and fate.offer(party, line.member, line.entries[0]):
            result = _result(line)
            gain = "+1" if result and result.outcome.passed else "↻"
            yield button(f"✨ {clip(line.member.name, _NAME_ON_A_BUTTON)} {gain}", SpendFate(line.seat.character))


def _buttons(_: Words, asked: Asked, lines: list[Standing], spending: list[InlineButton]) -> Rows:
    ways = sorted(
        {way for each in lines for way in each.ways}, key=lambda way: (way.untrained, way.expert, way.willpower)
    )
    rest = [button(_("Roll the rest"), RollTheRest())] if any(each.awaited for each in lines) else []
    roll = asked.roll.roll
    is_a_team = lines[1:] and isinstance(roll, Check) and not RULESETS[asked.game].checks.name_of(roll)
    team = [button(ticked(_("🤝 Together"), asked.together), Together(not asked.together))] if is_a_team else []
    waiting = [button(_("Post again"), PostAgain()), button(_("Close"), CloseRequest())]
    return [
        *grid((_way(_, each) for each in ways), most=2),
        *grid(spending, most=3),
        *grid([*rest, *team], most=2),
        *grid([] if all(each.entries for each in lines) else waiting, most=2),
    ]


def draw(view: View, asked: Asked) -> Screen:
    _, (party, lines) = view.words.about(asked.game), standings(view, asked)
    text: list[Line] = [spaced("🎲", _title(_, party, asked.roll.roll))]
    text += [italic(asked.roll.comment)] if asked.roll.comment else []
    if isinstance(asked.roll.roll, Check) and any(each.awaited for each in lines):
        text += filter(None, [GAMES[asked.game].rolls.warning(_, asked.roll.roll)])
    text.append(BLANK)
    for each in lines:
        text += _rolled(_, party, each) if each.entries else [_not_rolled(_, party, asked, each)]
    below = [BLANK, *_teamwork(_, party, asked, lines)] if asked.together else []
    if asked.closed:
        return Screen(folded(text, below=below))
    spending = list(_fate(party, lines))
    below += [BLANK, italic(_("✨ Fate: ↻ a re-roll, +1 a degree"))] if spending else []
    rows = _buttons(_, asked, lines, spending)
    return Screen(folded(text, rows, below), rows)
