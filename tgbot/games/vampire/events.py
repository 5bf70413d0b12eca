"""A Vampire fight's events in words."""

from collections.abc import Sequence

from core.fight.events import Event
from core.fight.sums import Sum, total
from core.vampire import events
from core.vampire.checks.checks import Checked, CheckOdds
from core.vampire.checks.dice import Style
from core.vampire.powers.events import EVENTS as POWER_EVENTS
from core.vampire.sheet.health import Harm
from tgbot.games.gist import Gist
from tgbot.games.sums import chances, percent
from tgbot.games.vampire import beast, grappling, powers, rolls
from tgbot.games.vampire.health import health
from tgbot.i18n.language import Words, counted, phrase
from tgbot.i18n.markup import BLANK, Line, bold, dotted, join, spaced

_LEVELS = {
    Harm.BASHING: counted("{n} bashing level", "{n} bashing levels"),
    Harm.LETHAL: counted("{n} lethal level", "{n} lethal levels"),
    Harm.AGGRAVATED: counted("{n} aggravated level", "{n} aggravated levels"),
}
_DEGREES = (phrase("marginal"), phrase("moderate"), phrase("complete"), phrase("exceptional"), phrase("phenomenal"))


def _declared(_: Words, attack: events.Declared) -> list[Line]:
    heading = dotted(
        bold(f"⚔️ {attack.by.name} → {attack.target.name}"),
        _.name(attack.weapon),
        *map(_.name, attack.options),
        _("closes {n} m", n=attack.closes) if attack.closes else None,
    )
    lines: list[Line] = [BLANK, heading, rolls.pool(_, attack.pool)]
    if attack.to_hit is not None:
        chance_die = _("one chance die") if attack.to_hit and total(attack.pool) <= 0 else None
        lines.append(dotted(chance_die, chances(_, attack.to_hit, attack.to_wound, attack.mean_damage)))
    if attack.willpower_left is not None:
        lines.append(_("Willpower left: {n}", n=attack.willpower_left))
    return lines


def _soaked(_: Words, soak: events.Soaked) -> list[Line]:
    soaked = _("soaked: {n}", n=soak.levels)
    if soak.roll is None:
        return [spaced("🛡", soaked)] if soak.levels else []
    if not soak.pool:
        return [_("🛡 nothing to soak it with")]
    return [spaced("🛡", rolls.pool(_, soak.pool)), join(" → ", [rolls.dice(_, soak.roll), soaked])]


def _ambush_check(_: Words, check: events.AmbushChecked) -> list[Line]:
    name = check.who.name
    verdict = _("👁 {who} sees it coming.", who=name) if check.noticed else _("😶 {who} notices nothing.", who=name)
    return [verdict, *([rolls.pool(_, check.pool), rolls.outcome_and_target(_, check.roll)] if check.roll else [])]


def _check(_: Words, pool: Sum, difficulty: int, *, tens_twice: bool) -> Line:
    specialty = _("specialty: 10s count twice") if tens_twice else None
    return dotted(rolls.pool(_, pool) if pool else None, rolls.difficulty(_, difficulty), specialty)


def _checked(_: Words, check: Checked) -> list[Line]:
    roll, outcome = check.roll, rolls.outcome(_, check.roll, with_dice=bool(check.pool))
    if roll.successes and roll.style is Style.OLD:
        outcome = dotted(outcome, _.say(_DEGREES[min(roll.successes, len(_DEGREES)) - 1]))
    return [_check(_, check.pool, roll.target, tens_twice=check.tens_twice), outcome]


def _check_odds(_: Words, odds: CheckOdds) -> list[Line]:
    return [
        _check(_, odds.pool, odds.difficulty, tens_twice=odds.tens_twice),
        *(
            _.plural("at least {n} success: {chance}", "at least {n} successes: {chance}", n, chance=percent(chance))
            for n, chance in enumerate(odds.successes, 1)
        ),
        _("botch: {chance}", chance=percent(odds.botch)),
    ]


def gist(_: Words, happened: Sequence[Event]) -> Gist:
    told, target, results = Gist(), None, list[Line]()
    for event in happened:
        match event:
            case events.Declared():
                target, results = event.target, told.attacks.setdefault((event.by.name, event.target.name), [])
                results.append(_("miss"))
            case events.AttackRolled() if target and event.roll.successes > 0:
                results[-1] = _("no damage")
            case events.Wounded() if event.who == target and event.levels:
                target, results[-1] = None, bold(_.say(_LEVELS[event.harm], n=event.levels))
            # The next turn has begun, and its fire or sunlight is not the attacker's doing.
            case events.DeedNotice(what=events.Deed.SCORCHED):
                target = None
            case events.HealthChanged():
                told.health[event.who.name] = health(_, event.health, briefly=True)
    return told


def tell(_: Words, event: Event) -> list[Line]:
    match event:
        case events.Declared():
            return _declared(_, event)
        case Checked():
            return _checked(_, event)
        case _ if isinstance(event, beast.Told):
            return beast.tell(_, event)
        case CheckOdds():
            return _check_odds(_, event)
        case _ if isinstance(event, grappling.EVENTS):
            return grappling.tell(_, event)
        case _ if isinstance(event, POWER_EVENTS):
            return powers.tell(_, event)
        case events.AttackRolled():
            return [rolls.outcome_and_target(_, event.roll)]
        case events.Soaked():
            return _soaked(_, event)
        case events.Wounded():
            levels = bold(_.say(_LEVELS[event.harm], n=event.levels) if event.levels else _("no damage"))
            return [spaced("💥", levels, _("(halved)") if event.halved else None)]
        case events.HealthChanged():
            return [join(": ", [event.who.name, health(_, event.health)])]
    assert isinstance(event, events.AmbushChecked)
    return _ambush_check(_, event)
