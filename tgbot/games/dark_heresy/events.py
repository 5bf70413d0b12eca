"""A Dark Heresy fight's events in words."""

from collections.abc import Sequence
from enum import Enum

from markupsafe import Markup

from core.dark_heresy import events
from core.dark_heresy.checks.checks import Checked, CheckOdds
from core.dark_heresy.events import Deed
from core.fight.events import Event, Notice
from core.fight.sums import Sum, total
from tgbot.games.dark_heresy.health import health, injury
from tgbot.games.gist import Gist
from tgbot.games.sums import chances, percent, terms
from tgbot.i18n.language import Phrase, Words, minus, phrase
from tgbot.i18n.markup import BLANK, Line, bold, dotted, italic, join, spaced, struck

_MISHAPS: dict[Enum, Phrase] = {
    Deed.JAMMED: phrase("jam"),
    Deed.OVERHEATED: phrase("overheats"),
    Deed.DUD: phrase("a dud"),
}


def _declared(_: Words, attack: events.Declared) -> list[Line]:
    targets = ", ".join(target.name for target in attack.targets)
    heading = dotted(
        bold(f"⚔️ {attack.by.name} → {targets}"),
        _.name(attack.weapon),
        *map(_.name, attack.options),
        _("closes {n} m", n=attack.closes) if attack.closes else None,
    )
    lines: list[Line] = [BLANK, heading]
    if attack.terms:
        lines.append(_number(_, attack.terms))
    if attack.to_hit is not None:
        lines.append(chances(_, attack.to_hit, attack.to_wound, attack.mean_damage))
    return lines


def _verdict(_: Words, test: events.Tested) -> Markup:
    if test.what == "attack":
        word = _("hit") if test.passed else _("miss")
    else:
        word = _("pass") if test.passed else _("fail")
    degrees = _.plural("{n} degree", "{n} degrees", test.degrees) if test.degrees and test.passed else None
    return join(", ", [bold(word), degrees])


def _tested(_: Words, test: events.Tested) -> list[Line]:
    if test.what == "attack":
        return [join(" → ", [spaced("🎲", bold(test.roll)), _verdict(_, test)])]
    against = _("against {n}", n=minus(total(test.terms))) if test.terms else None
    detail = f"({terms(_, test.terms)})" if test.terms[1:] else None
    tested = join(" — ", [_.name(test.what), _.name(f"to_{test.action}") if test.action else None])
    rolled = spaced(join(", ", [f"🎲 {test.who.name}", tested]) + ":", bold(test.roll), against, detail)
    return [join(" → ", [rolled, _verdict(_, test)])]


def _struck(_: Words, hit: events.Struck) -> list[Line]:
    dice = spaced(" + ".join(map(str, hit.dice)), *map(struck, hit.dropped))
    fury = _("+ Fury {dice}", dice=" + ".join(map(str, hit.fury))) if hit.fury else None
    rolled = spaced(dice, fury, terms(_, hit.bonus, continued=True))
    damage = join(" = ", [rolled if rolled != str(hit.damage) else None, bold(hit.damage)])
    lines: list[Line] = [spaced(f"💥 {_.title(hit.location)}:", damage, None if hit.by else f"({_.name(hit.harm)})")]
    if hit.soak and hit.loss is not None:
        loss = _.plural("{n} wound", "{n} wounds", hit.loss) if hit.loss else _("no damage")
        lines.append(join(" → ", [spaced("🛡", str(hit.damage), terms(_, hit.soak, continued=True)), bold(loss)]))
    return lines


def _critical(_: Words, critical: events.Critical) -> list[Line]:
    label = _("☠️ Critical {n}:", n=critical.total) if critical.total else _("☠️ Critical:")
    return [spaced(bold(label), italic(_.name(f"{critical.harm}_{critical.location.part}_{critical.row}")))]


def _number(_: Words, parts: Sum) -> Markup:
    return join(" = ", [terms(_, parts), bold(minus(total(parts))) if parts[1:] else None])


def _checked(_: Words, check: Checked) -> list[Line]:
    if check.immunity:
        return [_("no test is needed: {why}", why=_.name(check.immunity))]
    margin = _.plural("{n} degree", "{n} degrees", check.degrees)
    outcome = join(", ", [bold(_("pass") if check.passed else _("fail")), margin if check.degrees else None])
    rolled = join(" → ", [spaced("🎲", bold(check.roll)), outcome])
    return [_number(_, check.terms), rolled] if check.terms else [rolled]


def _check_odds(_: Words, odds: CheckOdds) -> list[Line]:
    return [
        _number(_, odds.terms),
        join(": ", [_("pass"), percent(odds.to_pass)]),
        *(
            _.plural("at least {n} degree: {chance}", "at least {n} degrees: {chance}", n, chance=percent(chance))
            for n, chance in enumerate(odds.degrees, 1)
        ),
    ]


def gist(_: Words, happened: Sequence[Event]) -> Gist:
    told = Gist()
    # By the names of the last attack's targets: the results against them, and what it has dealt so far.
    latest: dict[str, list[Line]] = {}
    damage: dict[str, int] = {}
    for event in happened:
        match event:
            case events.Declared():
                latest = {each.name: told.attacks.setdefault((event.by.name, each.name), []) for each in event.targets}
                damage = {}
                for results in latest.values():
                    results.append(_("hit"))
            case Notice(what=Deed.BLOW_RECALLED):
                latest = {event.who.name: told.attacks.setdefault((event.other, event.who.name), [_("hit")])}
                damage = {}
            case events.Tested(what="attack", passed=False):
                for results in latest.values():
                    results[-1] = _("miss")
            case Notice(what=Deed.JAMMED | Deed.OVERHEATED | Deed.DUD):
                for results in latest.values():
                    results[-1] = bold(_.say(_MISHAPS[event.what]))
            case events.Tested(what="dodge" | "parry" | "agility", passed=True) if (
                event.who.name in latest and event.who.name not in damage
            ):
                latest[event.who.name][-1] = _("parried") if event.what == "parry" else _("dodged")
            case events.Struck() if event.by and event.who.name in latest:
                name = event.who.name
                damage[name] = damage.get(name, 0) + (event.damage if event.loss is None else event.loss)
                if event.loss is None:
                    latest[name][-1] = bold(_("damage {n} before armour", n=damage[name]))
                else:
                    lost = damage[name]
                    latest[name][-1] = bold(_.plural("{n} wound", "{n} wounds", lost)) if lost else _("no damage")
            case events.HealthChanged():
                told.health[event.who.name] = health(_, event.health)
    return told


def tell(_: Words, event: Event) -> list[Line]:
    match event:
        case events.Declared():
            return _declared(_, event)
        case Checked():
            return _checked(_, event)
        case CheckOdds():
            return _check_odds(_, event)
        case events.Tested():
            return _tested(_, event)
        case events.Hits():
            return [join(": ", [event.who.name, _.plural("{n} hit", "{n} hits", event.count)])]
        case events.Struck():
            return _struck(_, event)
        case events.Critical():
            return _critical(_, event)
        case events.Injured():
            return [join(": ", [f"🩹 {event.who.name}", injury(_, event.injury)])]
        case events.Rolled():
            return [spaced("🎲", f"{_.name(event.what)}:" if event.what else None, " + ".join(map(str, event.faces)))]
    assert isinstance(event, events.HealthChanged)
    return [join(": ", [event.who.name, health(_, event.health)])]
