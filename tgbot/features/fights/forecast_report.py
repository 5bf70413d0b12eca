"""A forecast in words: as text, as a caption, and as what its chart shows."""

from math import ceil

from markupsafe import Markup

from core.auto.forecast import MAX_ROUNDS, Forecast, has_fear_to_face
from core.fight.contract import AnyRuleset
from core.fight.distance import REACH, apart
from core.fight.revisions import REVISION
from core.fight.state import AnyFight
from core.frozen import replace
from tgbot.drawing.chart import Chance, Chart, Ending, Risk
from tgbot.i18n.language import Words
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, italic, join, length, plain

_MAX_CAPTION = 1024
_NAME_IN_A_CAPTION = 24


def percent(share: float, unseen: float) -> str:
    """What never happened may still be possible, with a chance of up to `unseen`."""
    if 0 < round(100 * share) < 100:
        return f"{round(100 * share)}%"
    bound = ceil(100 * unseen) if share in (0, 1) else 1
    return f"<{bound}%" if share < 0.5 else f">{100 - bound}%"


def _outcome(forecast: Forecast, label: str, side: int | None, share: float) -> Ending:
    margin = forecast.margin(share)
    figure = percent(share, margin)
    if figure[0].isdigit():
        figure += f" ± {max(round(100 * margin), 1)}"
    return Ending(label, side, Chance(share, figure), max(share - margin, 0), min(share + margin, 1))


def _outcomes(_: Words, forecast: Forecast) -> list[Ending]:
    outcomes = [_outcome(forecast, _.title(side), at, share) for at, (side, share) in enumerate(forecast.wins.items())]
    if forecast.undecided:
        outcomes.append(_outcome(forecast, plain(_("Undecided")), None, forecast.undecided))
    return outcomes


def _about(_: Words, fight: AnyFight, forecast: Forecast) -> Markup:
    runs = _.plural("{n} run", "{n} runs", forecast.runs)
    return dotted(runs, _("from round {n}", n=fight.round) if fight.round else None)


def _rounds(_: Words, forecast: Forecast) -> Markup:
    if forecast.p90 == MAX_ROUNDS:
        return _("usually {median}; a run is stopped at {limit}", median=forecast.median, limit=MAX_ROUNDS)
    return _("usually {median}, seldom over {most}", median=forecast.median, most=forecast.p90)


def _risks(fight: AnyFight, forecast: Forecast) -> list[Risk]:
    def chance(share: float) -> Chance:
        # Less than one run's worth, so that it reads as rarer than what happened once.
        return Chance(share, percent(share, 1 / (forecast.runs + 1)))

    return [
        Risk(name, list(forecast.wins).index(fight.named(name).side), chance(falls), chance(forecast.dies[name]))
        for name, falls in forecast.falls.items()
    ]


def chart(_: Words, fight: AnyFight, forecast: Forecast) -> Chart:
    """For `drawing.work.draw_chart`. The words must be about the fight's game."""
    return Chart(
        title=plain(_("Forecast")),
        about=plain(dotted(_.menu("game"), _about(_, fight, forecast))),
        outcomes_title=plain(_("Chance to win")),
        outcomes=_outcomes(_, forecast),
        rounds_title=plain(_("Rounds to play")),
        about_rounds=plain(_rounds(_, forecast)),
        rounds={rounds: runs / forecast.runs for rounds, runs in forecast.histogram.items()},
        median=forecast.median,
        risks_title=plain(_("Chance to fall and to die")),
        falls_label=plain(_("falls")),
        dies_label=plain(_("dies")),
        risks=_risks(fight, forecast),
    )


def _head(_: Words, fight: AnyFight, forecast: Forecast, note: Line | None) -> list[Line]:
    return [
        join("\n", [dotted(bold(_("Forecast")), _about(_, fight, forecast)), note]),
        BLANK,
        bold(_("Chance to win")),
        *(f"{each.label}: {each.chance.figure}" for each in _outcomes(_, forecast)),
        BLANK,
        join(": ", [bold(_("Rounds to play")), _rounds(_, forecast)]),
        BLANK,
        bold(dotted(_("Falls"), _("dies"))),
    ]


def _risk(name: str, risk: Risk) -> str:
    return f"{name}: {risk.falls.figure} · {risk.dies.figure}"


def _ground(_: Words, rules: AnyRuleset, fight: AnyFight) -> Markup:
    """How far each combatant is from their nearest enemy."""
    if not fight.has_distances:
        return _("No distances are set, so everyone starts within reach.")
    able = [who for who in fight.combatants if rules.tactic.can_fight(who)]
    metres = [min((apart(who, other) for other in able if other.side != who.side), default=0) for who in able]
    least, most = min(metres, default=0), max(metres, default=0)
    if most <= REACH:
        return _("Everyone starts within reach of an enemy.")
    if least == most:
        return _("The sides start {n} m apart.", n=most)
    return _("The sides start {least} to {most} m apart.", least=least, most=most)


def _fear(_: Words, rules: AnyRuleset, fight: AnyFight) -> Markup | None:
    if has_fear_to_face(rules, fight):
        return _("Fear is tested first.")
    if has_fear_to_face(rules, replace(fight, revision=REVISION)):
        return _("Fear is not tested: this fight follows an older revision of the rules.")
    return None


def _assumed(_: Words, rules: AnyRuleset, fight: AnyFight) -> Markup:
    sentences = [
        _ground(_, rules, fight),
        _fear(_, rules, fight),
        _("Everyone makes plain attacks: no powers, special moves, backing away, or spending of points."),
        None if all(who.npc for who in fight.combatants) else _.menu("forecast_unused"),
    ]
    return italic(join(" ", sentences))


def text(_: Words, rules: AnyRuleset, fight: AnyFight, forecast: Forecast) -> list[Line]:
    risks = (_risk(each.name, each) for each in _risks(fight, forecast))
    return [*_head(_, fight, forecast, None), *risks, BLANK, _assumed(_, rules, fight)]


def caption(_: Words, rules: AnyRuleset, fight: AnyFight, forecast: Forecast, note: Line | None = None) -> Markup:
    """With as many characters as there is room for, the party first."""
    head, assumed = _head(_, fight, forecast, note), _assumed(_, rules, fight)
    risks = [_risk(clip(each.name, _NAME_IN_A_CAPTION), each) for each in _risks(fight, forecast)]

    def listing(count: int) -> Markup:
        rest = [_("{n} more on the chart.", n=len(risks) - count)] if risks[count:] else []
        return Markup("\n").join([*head, *risks[:count], *rest, BLANK, assumed])

    return next(each for each in map(listing, range(len(risks), -1, -1)) if length(each) <= _MAX_CAPTION)
