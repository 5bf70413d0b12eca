"""A Vampire sheet, in the order of the paper one."""

from collections.abc import Iterable, Sequence

from core.fight.sums import total
from core.vampire.checks.checks import initiative_sum
from core.vampire.events import Health
from core.vampire.house_rules import BY_THE_BOOK
from core.vampire.sheet import traits
from core.vampire.sheet.health import BOXES, LEVELS
from core.vampire.sheet.sheet import FULL_BOND, Sheet, Status
from tgbot.drawing.page import (
    MAX_DOTS,
    NO_TICK,
    Band,
    Boxes,
    Caption,
    Cell,
    Labelled,
    Rating,
    Section,
    dots,
    grid,
    listed,
    rated,
    ticks,
)
from tgbot.games.vampire.health import boxes
from tgbot.games.vampire.sheet import armour, attack_dice, soak
from tgbot.i18n.language import Words, minus
from tgbot.i18n.markup import plain

# A Virtue, and the one that a Path may put in its place.
_VIRTUES = {"conscience": "conviction", "self_control": "instinct"}


def _about(_: Words, sheet: Sheet) -> list[Labelled]:
    lineage = {"clan": _.name(sheet.clan), "generation": str(sheet.generation), "sire": sheet.sire}
    fields = {key: text for key, text in lineage.items() if sheet.vampire or (text and key != "generation")}
    fields |= {"nature": _.name(sheet.nature), "demeanor": _.name(sheet.demeanor), "concept": sheet.concept}
    kind = [] if sheet.vampire else [Labelled("", _.title(sheet.kind))]
    return [*kind, *(Labelled(_.title(key), text or "—") for key, text in fields.items())]


def _column(_: Words, sheet: Sheet, caption: str, keys: Iterable[str]) -> list[Cell]:
    return [Caption(caption), *(rated(_.title(key), sheet[key]) for key in keys)]


def _advantages(_: Words, sheet: Sheet) -> Band:
    def held(keys: Sequence[str]) -> list[str]:
        """Blank lines make up the three that paper has."""
        own = [key for key in keys if sheet[key]]
        return own + [""] * (3 - len(own))

    virtues = []
    for usual, other in _VIRTUES.items():
        virtues += [key for key in (usual, other) if sheet[key]] or [usual]
    return [
        _column(_, sheet, _.menu("disciplines"), held((*traits.DISCIPLINES, *traits.PATHS))),
        _column(_, sheet, _.menu("backgrounds"), held(traits.BACKGROUNDS)),
        _column(_, sheet, _.menu("virtues"), (*virtues, "courage")),
    ]


def _tracks(_: Words, sheet: Sheet) -> Band:
    pool = sheet.limits.pool
    blood: list[Cell] = [Caption(f"{_.title('blood')} {sheet.blood}/{pool}"), Boxes(ticks(sheet.blood, pool))]
    marks = boxes(sheet.damage).replace("·", NO_TICK)[: sheet.boxes or BOXES]
    levels = (
        Rating(_.title(level), mark, minus(-penalty) if penalty and level != "incapacitated" else "")
        for (level, penalty, _looks), mark in zip(LEVELS[1:], marks, strict=False)
    )
    fallen = [] if sheet.status is Status.ACTIVE else [Caption(_.title(Health.of(sheet).looks))]
    return [
        [
            Caption(_.title(sheet.path or "humanity")),
            Boxes(dots(sheet["humanity"], MAX_DOTS)),
            Caption(f"{_.title('willpower')} {sheet.willpower_left}/{sheet['willpower']}"),
            Boxes(dots(sheet["willpower"], MAX_DOTS)),
            Boxes(ticks(sheet.willpower_left, MAX_DOTS)),
            *(blood if pool else []),
        ],
        [Caption(plain(_("Health"))), *levels, *fallen],
        _combat(_, sheet),
    ]


def _combat(_: Words, sheet: Sheet) -> list[Cell]:
    return [
        Caption(plain(_("In a fight"))),
        Rating(_.title("defense"), value=str(sheet.defense)),
        Rating(_.title("initiative"), value=f"{_.name('d10')}+{total(initiative_sum(sheet, BY_THE_BOOK))}"),
        Caption(_.title("soak")),
        *(Rating(_.title(harm), value=str(dice)) for harm, dice in soak(sheet).items()),
    ]


def _gear(_: Words, sheet: Sheet) -> list[Band]:
    weapons = (f"{_.name(key)} {dice}" for key, dice in attack_dice(sheet).items())
    return [
        *listed(plain(_("Attack dice")), weapons),
        *listed(_.title("armour"), armour(_, sheet)),
        *listed(_.title("belongings"), map(_.name, sheet.belongings)),
    ]


def _other(_: Words, sheet: Sheet) -> list[Band]:
    specialties = (f"{_.name(trait)} ({name})" for trait, name in sheet.specialties.items())
    return [
        *grid((rated(name, rating) for name, rating in sheet.other_traits.items()), 3),
        *listed(plain(_("Specialties")), specialties),
        *listed(_.title("merits"), (f"{_.name(name)} {points}" for name, points in sheet.merits.items())),
        *listed(_.title("flaws"), (f"{_.name(name)} {points}" for name, points in sheet.flaws.items())),
        *listed(_.title("own_powers"), (each.id for each in sheet.powers)),
        *listed(_.title("derangements"), map(_.name, sheet.derangements)),
        *listed(_.title("bonds"), (f"{name} {step}/{FULL_BOND}" for name, step in sheet.bonds.items())),
    ]


def page(_: Words, sheet: Sheet) -> tuple[list[Labelled], list[Section]]:
    kinds = _("Physical"), _("Social"), _("Mental")
    attributes = [_column(_, sheet, plain(kind), traits.ATTRIBUTES[at * 3 :][:3]) for at, kind in enumerate(kinds)]
    abilities = {"talents": traits.TALENTS, "skills": traits.SKILLS, "knowledges": traits.KNOWLEDGES}
    return _about(_, sheet), [
        Section(_.menu("attributes"), [attributes]),
        Section(_.menu("abilities"), [[_column(_, sheet, _.menu(kind), keys) for kind, keys in abilities.items()]]),
        Section(plain(_("Advantages")), [_advantages(_, sheet), _tracks(_, sheet)]),
        Section(_.menu("extras"), _other(_, sheet)),
        Section(plain(_("Gear")), _gear(_, sheet)),
    ]
