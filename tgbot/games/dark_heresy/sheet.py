"""A Dark Heresy sheet, as a summary that fits a phone."""

from markupsafe import Markup

from core.dark_heresy.checks.checks import initiative_sum
from core.dark_heresy.combat.movement import CHARGE, PACES, stride
from core.dark_heresy.events import Health
from core.dark_heresy.sheet import careers
from core.dark_heresy.sheet.creatures import CREATURE_TRAITS
from core.dark_heresy.sheet.gear import Arms, Location, Weapon
from core.dark_heresy.sheet.sheet import Sheet
from core.dark_heresy.sheet.traits import CHARACTERISTICS
from core.fight.sums import total
from tgbot.games.dark_heresy import madness
from tgbot.games.dark_heresy.health import health, injury
from tgbot.i18n.language import Words, signed
from tgbot.i18n.markup import BLANK, Line, bold, dotted, expandable, join, spaced
from tgbot.parsing.summary import listing


def rate_of_fire(weapon: Weapon) -> str:
    return "/".join(str(rounds or "–") for rounds in weapon.rate)


def profile(_: Words, weapon: Weapon, plus: int = 0) -> Markup:
    """`1d10+3 energy · Pen 2 · 1/3/10`"""
    constant = signed(weapon.plus + plus) if weapon.plus + plus else ""
    return dotted(
        f"{weapon.dice}{_.name(f'd{weapon.sides}')}{constant} {_.name(weapon.damage)}",
        f"{_.name('pen')} {weapon.pen}" if weapon.pen else None,
        rate_of_fire(weapon) if any(weapon.rate[1:]) else None,
        f"{_.name('blast')} ({weapon.radius})" if weapon.radius else None,
    )


def rounds_left(_: Words, sheet: Sheet, weapon: Weapon) -> Markup:
    if weapon.id in sheet.jammed:
        return _("jammed")
    rounds = f"×{sheet.rounds(weapon)}" if weapon.kind is Arms.THROWN else f"{sheet.rounds(weapon)}/{weapon.clip}"
    return spaced(rounds if weapon.clip else None)


def _characteristics(_: Words, sheet: Sheet) -> list[Line]:
    def one(key: str) -> Markup:
        unnatural = f"×{sheet.unnatural[key]}" if key in sheet.unnatural else None
        return spaced(_.menu(f"{key}_short"), bold(sheet[key]), unnatural)

    return [dotted(*map(one, CHARACTERISTICS[at : at + 3])) for at in (0, 3, 6)]


def paces(sheet: Sheet) -> str:
    strides = (PACES["half"][1], PACES["full"][1], CHARGE, PACES["run"][1])
    return "/".join(str(each * stride(sheet)) for each in strides)


def creature_traits(_: Words, sheet: Sheet) -> list[str]:
    return [
        f"{_.name(key)} {rating}" if CREATURE_TRAITS[key].highest > 1 else _.name(key)
        for key, rating in sheet.creature_traits.items()
    ]


def _gear(_: Words, sheet: Sheet) -> list[Line]:
    lines: list[Line] = []
    if sheet.armour or sheet.natural_armour:
        parts = (Location.HEAD, Location.LEFT_ARM, Location.BODY, Location.LEFT_LEG)
        head, arm, body, leg = (sheet.armour_at(part) + sheet.natural_armour for part in parts)
        layers = (*(piece.id for piece in sheet.armour), *(key for key, _points in sheet.bonuses("armour")))
        lines.append(spaced("🛡", ", ".join(map(_.name, layers))))
        lines.append(_("head {head} · arms {arm} · body {body} · legs {leg}", head=head, arm=arm, body=body, leg=leg))
    for weapon in (each for each in sheet.arsenal.values() if each.id != "unarmed"):
        name = spaced("⚔", _.name(weapon.id), rounds_left(_, sheet, weapon))
        lines.append(join(": ", [name, profile(_, weapon, weapon.melee * sheet.bonus("strength"))]))
    return [*lines, *[f"🩹 {_.name('medikit')}"] * sheet.medikit]


def _details(_: Words, sheet: Sheet) -> list[Line | None]:
    skills = (spaced(_.name(key), signed(rank) if rank else None) for key, rank in sheet.skills.items())
    advances = (f"{_.menu(f'{key}_short')} ×{bought}" for key, bought in sheet.advances.items())
    initiative = total(initiative_sum(sheet))
    return [
        listing(_.menu("skills"), *skills),
        listing(_.menu("talents"), *map(_.name, sheet.talents)),
        listing(_.menu("creature_traits"), *creature_traits(_, sheet)),
        spaced(bold(_.name("psy_rating")), str(sheet.psy_rating)) if sheet.psy_rating or sheet.powers else None,
        listing(_.menu("psychic_powers"), *(_.name(power.id) for power in sheet.powers)),
        listing(_("Advances"), *advances),
        listing(_.menu("extras"), *(f"{name} {value}" for name, value in sheet.extras.items())),
        listing(_.menu("injuries"), *(injury(_, each) for each in sheet.injuries)),
        listing(_.title("home_world"), _.name(sheet.home_world)),
        listing(_.title("divination"), sheet.divination),
        listing(_.title("belongings"), *sheet.belongings),
        *madness.summary(_, sheet),
        _("Initiative d10+{initiative} · move {metres} m", initiative=initiative, metres=paces(sheet)),
        *_gear(_, sheet),
    ]


def summary(_: Words, sheet: Sheet) -> list[Line]:
    career = [_.name(f"career_{sheet.career}"), _("rank {n}", n=careers.rank(sheet.xp_spent))] if sheet.career else []
    fate = f"✨ {_.name('fate')} {sheet.fate_left}/{sheet.fate}" if sheet.fate else None
    return [
        dotted(*(career or [_.menu("game")]), _.name(sheet.size) if sheet.size != "average" else None),
        dotted(health(_, Health.of(sheet)), fate),
        BLANK,
        *_characteristics(_, sheet),
        expandable(_details(_, sheet)),
    ]
