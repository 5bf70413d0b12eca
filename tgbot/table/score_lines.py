"""A contest's verdict, a task's progress and a team's total, in words."""

from collections.abc import Sequence

from core.chronicle.checks import Check, CheckOutcome, Prospect
from core.chronicle.contests import ContestRepeated, ContestsDecided, ContestTied, ContestWon, Edge
from core.chronicle.scoring import Progress
from core.chronicle.tasks import TaskAdvanced, TaskBegun, TaskClosed
from core.chronicle.teamwork import Chances, TeamScored, chances_together
from core.rulesets import RULESETS
from tgbot.games.registry import GAMES
from tgbot.games.sums import percent
from tgbot.i18n.language import Words, signed
from tgbot.i18n.markup import Line, bold, dotted, join, spaced
from tgbot.table import counter_lines, roll_lines

Verdict = ContestWon | ContestTied | ContestsDecided
Told = Verdict | ContestRepeated | TaskBegun | TaskAdvanced | TaskClosed | TeamScored

_CELLS = 10
_DAY = 24
_LONGEST_IN_HOURS = 4 * _DAY


def written(_: Words, check: Check) -> Line:
    """A check as it was asked for, without anyone's ratings."""
    traits = " + ".join(map(_.title, check.traits))
    if not traits:
        pools = RULESETS[_.game].checks.pools
        traits = _.plural("{n} die", "{n} dice", check.number) if pools else f"{_.title('target')} {check.number}"
    elif check.subtype:
        traits = GAMES[_.game].rolls.title(_, Check(check.traits, 0, subtype=check.subtype)) or traits
    return dotted(
        spaced(traits, signed(check.number) if check.traits and check.number else None),
        *roll_lines.options(_, check),
    )


def _edge(_: Words, won: ContestWon) -> Line | None:
    match won.edge:
        case Edge.SUCCESSES if RULESETS[_.game].checks.pools:
            return _.plural("by {n} success", "by {n} successes", won.margin)
        case Edge.SUCCESSES:
            return _("a pass beats a failure")
        case Edge.DEGREES:
            return _.plural("by {n} degree of success", "by {n} degrees of success", won.margin)
        case Edge.BONUS:
            return _("equal degrees, higher bonus")
        case Edge.ROLL:
            return _("equal degrees and bonuses, lower roll")
    return None


def _tied(_: Words, tied: ContestTied) -> Line:
    if RULESETS[_.game].checks.pools:
        return _("🤝 A tie: nothing changes.")
    return _("🤝 Both fail: a stalemate.") if tied.both_failed else _("🤝 A dead heat: a stalemate.")


def _answers(_: Words, won: ContestWon) -> Line | None:
    return _.plural("{n} answer found.", "{n} answers found.", won.answers) if won.answers else None


def _margin(_: Words, won: ContestWon) -> Line | None:
    """In a list, that a pass beats a failure is not worth a line for each."""
    return None if won.edge is Edge.SUCCESSES and not RULESETS[_.game].checks.pools else _edge(_, won)


def _against_one(_: Words, decided: ContestsDecided) -> list[Line]:
    """How each has fared: the winners, then those who tied, then the losers."""
    rival = decided.rival
    winners, losers = [], []
    for each in decided.won:
        how = _margin(_, each), _answers(_, each)
        if each.loser == rival:
            winners.append(dotted(_("🏆 {who} wins", who=each.winner.name), *how))
        else:
            losers.append(dotted(_("❌ {who} loses", who=each.loser.name), *how))
    tied = [_("🤝 {who}: a tie", who=each.name) for each in decided.tied]
    return [bold(_("⚖️ Each against one: {who}", who=rival.name)), *winners, *tied, *losers]


def _time(_: Words, hours: int) -> Line:
    if hours <= _LONGEST_IN_HOURS:
        return _("{n} h", n=hours)
    days, rest = divmod(hours, _DAY)
    return spaced(_("{n} d", n=days), _("{n} h", n=rest) if rest else None)


def standing(_: Words, progress: Progress) -> Line:
    if progress.complexity:
        return _("{time} left", time=_time(_, progress.left))
    return _("{n} of {goal}", n=progress.goal - progress.left, goal=progress.goal)


def bar(_: Words, progress: Progress) -> Line:
    done = max(progress.goal - progress.left, 0)
    return spaced(counter_lines.bar(done, progress.goal, _CELLS), bold(standing(_, progress)))


def title(_: Words, complexity: str, comment: str) -> Line:
    kind = _("🔎 Investigation") if complexity else _("⏳ Task")
    return roll_lines.commented(bold(kind), comment)


def gain(_: Words, moved: TaskAdvanced) -> Line:
    before, after = moved.before, moved.after
    if moved.botch:
        return _("a botch erases all progress")
    if moved.restarted:
        return _("a dead end, start again: {complexity}", complexity=_.name(after.complexity))
    if after.left == before.left:
        return _("no progress")
    if not before.complexity:
        return signed(before.left - after.left)
    return spaced(_("{n} h", n=signed(after.left - before.left)), f"(🎲 {moved.die})")


def odds_together(_: Words, team: Sequence[Prospect], settled: Sequence[CheckOutcome] = ()) -> Line:
    chances = chances_together([*(Chances(each.to_pass, each.botch) for each in team), *map(Chances.settled, settled)])
    return dotted(
        _("🤝 The chance together: {chance}", chance=percent(chances.to_pass)),
        _("botch: {chance}", chance=percent(chances.botch)) if chances.botch else None,
    )


def _total(_: Words, team: TeamScored) -> Line:
    if team.botch:
        return _("botch!")
    if RULESETS[_.game].checks.pools:
        return _.plural("{n} success", "{n} successes", team.score) if team.passed else _("no successes")
    degrees = _.plural("{n} degree", "{n} degrees", team.score) if team.score else None
    return join(", ", [_("pass") if team.passed else _("fail"), degrees])


def tell(_: Words, event: Told) -> list[Line]:
    match event:
        case ContestWon():
            unnatural = _("with Unnatural degrees") if event.unnatural else None
            won = dotted(bold(_("🏆 {who} wins", who=event.winner.name)), _edge(_, event), unnatural)
            return [won, *filter(None, [_answers(_, event)])]
        case ContestsDecided():
            return _against_one(_, event)
        case ContestTied():
            return [bold(_tied(_, event))]
        case ContestRepeated():
            return [_("🔁 Both sides roll again.")]
        case TeamScored():
            return [spaced(_("🤝 Together:") if event.final else _("🤝 So far:"), bold(_total(_, event)))]
        case TaskBegun():
            complexity = event.progress.complexity
            return [dotted(title(_, complexity, event.comment), _.name(complexity), standing(_, event.progress))]
        case TaskAdvanced():
            now = standing(_, event.after) if event.after.left else bold(_("✅ Done"))
            return [join(" → ", [spaced("⏳", gain(_, event)), now])]
        case TaskClosed():
            closed = _("closed by the GM")
            return [dotted(title(_, event.progress.complexity, event.comment), closed, standing(_, event.progress))]
