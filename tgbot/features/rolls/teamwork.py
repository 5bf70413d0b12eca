"""What several rolls come to together, and the chance of that."""

from collections.abc import Sequence

from core.chronicle.checks import Check, CheckOutcome, Prospect
from core.chronicle.teamwork import Chances, chances_together, together
from tgbot.games.rolling import Roller
from tgbot.games.sums import percent
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, bold, dotted, join


def prospect(roller: Roller, check: Check) -> Prospect:
    return roller.rules.checks.prospect(roller.who, check, roller.house_rules)


def odds(_: Words, team: Sequence[Prospect], settled: Sequence[CheckOutcome] = ()) -> Line:
    chances = chances_together([*(Chances(each.to_pass, each.botch) for each in team), *map(Chances.settled, settled)])
    return dotted(
        _("🤝 The chance together: {chance}", chance=percent(chances.to_pass)),
        _("botch: {chance}", chance=percent(chances.botch)) if chances.botch else None,
    )


def result(_: Words, outcomes: Sequence[CheckOutcome], *, pools: bool, final: bool) -> Line:
    whole = together(outcomes)
    if whole.botch:
        verdict: Line = _("botch!")
    elif pools:
        verdict = _.plural("{n} success", "{n} successes", whole.score) if whole.passed else _("no successes")
    else:
        degrees = _.plural("{n} degree of success", "{n} degrees of success", whole.score) if whole.score else None
        verdict = join(", ", [_("pass") if whole.passed else _("fail"), degrees])
    return join(" ", [_("🤝 Together:") if final else _("🤝 So far:"), bold(verdict)])
