"""A Dark Heresy sheet, in the order of the paper one."""

from core.dark_heresy.checks.checks import initiative_sum
from core.dark_heresy.checks.insanity_scales import CORRUPTION, INSANITY, degree
from core.dark_heresy.sheet import careers
from core.dark_heresy.sheet.gear import Location, Weapon
from core.dark_heresy.sheet.sheet import Sheet, Status
from core.dark_heresy.sheet.traits import CHARACTERISTICS, SKILLS
from core.fight.sums import total
from tgbot.drawing.page import Band, Boxes, Caption, Figure, Labelled, Rating, Section, dots, grid, listed, ticks
from tgbot.games.dark_heresy.health import injury
from tgbot.games.dark_heresy.sheet import creature_traits, paces, profile, rounds_left
from tgbot.i18n.language import Words
from tgbot.i18n.markup import dotted, plain, spaced

# More Wounds than this are given only as a number.
_MAX_BOXES = 40


def _about(_: Words, sheet: Sheet) -> list[Labelled]:
    return [
        Labelled(_.title("career"), _.name(f"career_{sheet.career}") if sheet.career else "—"),
        *([Labelled(plain(_("Rank")), str(careers.rank(sheet.xp_spent)))] if sheet.career else []),
        Labelled(_.title("home_world"), _.name(sheet.home_world) or "—"),
        *([Labelled(_.title("size"), _.name(sheet.size))] if sheet.size != "average" else []),
    ]


def _characteristic(_: Words, sheet: Sheet, key: str) -> Figure:
    unnatural = f"×{sheet.unnatural[key]}" if key in sheet.unnatural else None
    value = f"{sheet[key]}/{sheet.rating(key)}" if sheet[key] != sheet.rating(key) else str(sheet[key])
    return Figure(_.title(key), plain(spaced(value, unnatural)), dots(sheet.advances.get(key, 0), careers.MAX_ADVANCES))


def _skills(_: Words, sheet: Sheet) -> list[Band]:
    """Every basic skill, as on paper, and the others that the sheet has."""

    def row(key: str) -> Rating:
        return Rating(_.title(key), ticks(sheet.skills[key] // 10 + 1 if key in sheet.skills else 0, 3))

    basic = sorted((key for key, skill in SKILLS.items() if skill.basic), key=_.title)
    others = sorted((key for key in sheet.skills if key not in basic), key=_.title)
    legend = Caption(plain(_("Boxes: trained, +10, +20")))
    return [*grid([legend], 1), *grid(map(row, basic), 3), *grid(map(row, others), 2)]


def _state(_: Words, sheet: Sheet) -> Band:
    left = max(sheet.wounds - sheet.wounds_lost, 0)
    minds = (
        Rating(_.title(scale) + (f" ({_.name(degree(scale, points).key)})" if points else ""), value=str(points))
        for scale, points in ((INSANITY, sheet.insanity), (CORRUPTION, sheet.corruption))
    )
    return [
        [
            Caption(f"{_.title('wounds')} {left}/{sheet.wounds}"),
            *([Boxes(ticks(left, sheet.wounds))] if sheet.wounds <= _MAX_BOXES else []),
            Rating(_.title("critical"), value=str(sheet.critical)),
            Rating(_.title("fatigue"), value=str(sheet.fatigue)),
            *([] if sheet.status is Status.ACTIVE else [Caption(_.title(sheet.status))]),
            Caption(f"{_.title('fate')} {sheet.fate_left}/{sheet.fate}"),
            Boxes(dots(sheet.fate_left, sheet.fate)),
        ],
        [
            Caption(_.title("armour")),
            *(Rating(_.title(part), value=str(sheet.armour_at(part) + sheet.natural_armour)) for part in Location),
        ],
        [
            Caption(plain(_("Mind and speed"))),
            *minds,
            Rating(_.title("initiative"), value=f"{_.name('d10')}+{total(initiative_sum(sheet))}"),
            Labelled(plain(_("Move, m")), paces(sheet)),
        ],
    ]


def _other(_: Words, sheet: Sheet) -> list[Band]:
    return [
        *listed(_.menu("talents"), map(_.name, sheet.talents)),
        *listed(_.menu("creature_traits"), creature_traits(_, sheet)),
        *listed(_.title("psy_rating"), [str(sheet.psy_rating)] if sheet.psy_rating or sheet.powers else []),
        *listed(_.menu("psychic_powers"), (f"{_.name(power.id)} ({power.threshold})" for power in sheet.powers)),
        *listed(_.menu("extras"), (f"{name} {value}" for name, value in sheet.extras.items())),
        *listed(_.menu("injuries"), (plain(injury(_, each)) for each in sheet.injuries)),
        *listed(plain(_("Malignancy rolls")), map(str, sheet.malignancies)),
        *listed(_.title("divination"), [sheet.divination]),
    ]


def _weapon(_: Words, sheet: Sheet, weapon: Weapon) -> Labelled:
    numbers = dotted(
        profile(_, weapon, weapon.melee * sheet.bonus("strength")),
        _("{n} m", n=weapon.metres) if weapon.metres else None,
        rounds_left(_, sheet, weapon),
        ", ".join(map(_.name, weapon.qualities)),
    )
    return Labelled(_.title(weapon.id), plain(numbers))


def _gear(_: Words, sheet: Sheet) -> list[Band]:
    return [
        *grid((_weapon(_, sheet, each) for each in sheet.arsenal.values()), 1),
        *listed(_.title("armour"), (_.name(piece.id) for piece in sheet.armour)),
        *listed(_.title("belongings"), map(_.name, (*sheet.belongings, *["medikit"] * sheet.medikit))),
    ]


def page(_: Words, sheet: Sheet) -> tuple[list[Labelled], list[Section]]:
    return _about(_, sheet), [
        Section(_.menu("characteristics"), grid((_characteristic(_, sheet, key) for key in CHARACTERISTICS), 3)),
        Section(_.menu("skills"), _skills(_, sheet)),
        Section(plain(_("Wounds and armour")), [_state(_, sheet)]),
        Section(plain(_("Talents and traits")), _other(_, sheet)),
        Section(plain(_("Gear")), _gear(_, sheet)),
    ]
