"""A Vampire sheet, as a summary that fits a phone."""

from collections.abc import Iterable

from core.fight.state import PARTY, Combatant
from core.fight.sums import total
from core.vampire.checks.checks import initiative_sum
from core.vampire.combat.soak import soak_pool
from core.vampire.events import Health
from core.vampire.house_rules import BY_THE_BOOK
from core.vampire.ruleset import weapon_pools
from core.vampire.sheet import traits
from core.vampire.sheet.health import Harm
from core.vampire.sheet.sheet import Sheet, Status
from tgbot.games.vampire.health import health, legend
from tgbot.i18n.language import Words, counted, minus
from tgbot.i18n.markup import BLANK, Line, code, dotted, expandable
from tgbot.parsing.summary import listing

_UNITS = {
    "days": counted("{n} day", "{n} days"),
    "weeks": counted("{n} week", "{n} weeks"),
    "months": counted("{n} month", "{n} months"),
    "years": counted("{n} year", "{n} years"),
}
_COLUMN = 9
GLUE = "\N{NO-BREAK SPACE}"


def _dots(_: Words, heading: str, ratings: Iterable[tuple[str, int]]) -> Line | None:
    rated = (f"{_.name(key)}{GLUE}{'●' * dots if dots <= 10 else dots}" for key, dots in ratings if dots)
    return listing(heading, *rated)


def _attributes(_: Words, sheet: Sheet) -> list[Line]:
    """Physical, social and mental in three columns, as on paper."""

    def column(keys: tuple[str, ...]) -> list[str]:
        names = [_.menu(f"{key}_short") for key in keys]
        width = max(map(len, names))
        cells = [
            f"{name:<{width}} {'●' * sheet[key] if sheet[key] <= 5 else sheet[key]}"
            for name, key in zip(names, keys, strict=True)
        ]
        return [cell.ljust(max(_COLUMN, *map(len, cells))) for cell in cells]

    columns = (column(traits.ATTRIBUTES[at : at + 3]) for at in (0, 3, 6))
    return [code(" ".join(row).rstrip()) for row in zip(*columns, strict=True)]


def soak(sheet: Sheet) -> dict[str, int]:
    """The dice against each kind of harm."""
    who = Combatant(0, "", PARTY, False, sheet)
    return {harm.value: max(total(soak_pool(who, harm, BY_THE_BOOK)), 0) for harm in Harm}


def attack_dice(sheet: Sheet) -> dict[str, str]:
    return {key: minus(dice - sheet.damage.penalty) for key, dice in weapon_pools(sheet, BY_THE_BOOK).items()}


def armour(_: Words, sheet: Sheet) -> list[str]:
    return [f"{_.name(each.id)} {each.close}/{each.ranged}" for each in sheet.armour]


def hunger_and_willpower(_: Words, sheet: Sheet) -> Line:
    return dotted(
        _.name("hungry") if sheet.hungry and sheet.status is not Status.DEAD else None,
        f"{_.name('willpower')} {sheet.willpower_left}/{sheet['willpower']}" if sheet["willpower"] else None,
    )


def _combat(_: Words, sheet: Sheet) -> list[Line]:
    initiative = total(initiative_sum(sheet, BY_THE_BOOK))
    soaks = _("🛡 Soak: bashing {bashing}, lethal {lethal}, aggr. {aggravated}", **soak(sheet))
    pools = (f"{_.name(key)}{GLUE}{dice}" for key, dice in attack_dice(sheet).items())
    return [
        _("Defense {defense} · initiative d10+{initiative}", defense=sheet.defense, initiative=initiative),
        dotted(soaks, *armour(_, sheet)),
        _("🎲 Dice: {pools}", pools=", ".join(pools)),
    ]


def _torpor(_: Words, sheet: Sheet) -> list[Line]:
    """Each cause of the vampire's torpor, and what ends it."""
    if sheet.status is not Status.TORPOR:
        return []
    number, unit = traits.TORPOR[sheet["humanity"]]
    length = _.say(_UNITS[unit], n=number)
    causes = [
        _("Staked, until the stake is pulled out.") if sheet.staked else None,
        _("Starved, until given blood.") if sheet.blood == 0 else None,
        _("Of wounds, until the GM says. Usually {length}.", length=length) if sheet.torpor else None,
    ]
    return [cause for cause in causes if cause]


def _details(_: Words, sheet: Sheet) -> list[Line | None]:
    """Every line but the sums of combat is a heading, a colon and a list, so that the message can be imported."""

    def rated(heading: str, *keys: str) -> Line | None:
        return _dots(_, _.menu(heading), ((key, sheet[key]) for key in keys))

    return [
        rated("disciplines", *traits.DISCIPLINES, *traits.PATHS),
        rated("abilities", *traits.TALENTS, *traits.SKILLS, *traits.KNOWLEDGES),
        listing(_("Specialties"), *(f"{_.name(trait)} ({name})" for trait, name in sheet.specialties.items())),
        listing(_.title("own_powers"), *(each.id for each in sheet.powers)),
        rated("backgrounds", *traits.BACKGROUNDS),
        rated("virtues", *traits.VIRTUES),
        _dots(_, _.title("merits"), sheet.merits.items()),
        _dots(_, _.title("flaws"), sheet.flaws.items()),
        _dots(_, _.menu("extras"), sheet.other_traits.items()),
        listing(_.title("nature"), _.name(sheet.nature)),
        listing(_.title("demeanor"), _.name(sheet.demeanor)),
        listing(_.title("concept"), sheet.concept),
        listing(_.title("sire"), sheet.sire),
        listing(_.title("path"), sheet.path),
        _dots(_, _.title("bonds"), sheet.bonds.items()),
        listing(_.title("derangements"), *map(_.name, sheet.derangements)),
        listing(_.title("belongings"), *sheet.belongings),
        *_combat(_, sheet),
    ]


def summary(_: Words, sheet: Sheet) -> list[Line]:
    generation = _("generation {n}", n=sheet.generation) if sheet.vampire else None
    morality = f"{_.name('path' if sheet.path else 'humanity')} {sheet['humanity']}" if sheet["humanity"] else None
    resolve = dotted(hunger_and_willpower(_, sheet), morality)
    return [
        dotted(_.name(sheet.clan) if sheet.vampire and sheet.clan else _.name(sheet.kind), generation),
        health(_, Health.of(sheet)),
        *legend(_, sheet.damage),
        *_torpor(_, sheet),
        *([resolve] if resolve else []),
        BLANK,
        *_attributes(_, sheet),
        expandable(_details(_, sheet)),
    ]
