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
from tgbot.i18n.markup import BLANK, Line, bold, code, dotted, expandable, join

_UNITS = {
    "days": counted("{n} day", "{n} days"),
    "weeks": counted("{n} week", "{n} weeks"),
    "months": counted("{n} month", "{n} months"),
    "years": counted("{n} year", "{n} years"),
}
_COLUMN = 9
_GLUE = "\N{NO-BREAK SPACE}"


def _line(heading: str, *items: str) -> Line | None:
    return join(": ", [bold(heading), join(", ", items)]) if any(items) else None


def _dots(_: Words, heading: str, ratings: Iterable[tuple[str, int]]) -> Line | None:
    return _line(
        heading, *(f"{_.name(key)}{_GLUE}{'●' * dots if dots <= 10 else dots}" for key, dots in ratings if dots)
    )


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


def _combat(_: Words, sheet: Sheet) -> list[Line]:
    soak = {harm: max(total(soak_pool(Combatant(0, "", PARTY, False, sheet), harm, BY_THE_BOOK)), 0) for harm in Harm}
    initiative = total(initiative_sum(sheet, BY_THE_BOOK))
    pools = (
        f"{_.name(key)}{_GLUE}{minus(dice - sheet.damage.penalty)}"
        for key, dice in weapon_pools(sheet, BY_THE_BOOK).items()
    )
    return [
        _("Defense {defense} · initiative d10+{initiative}", defense=sheet.defense, initiative=initiative),
        dotted(
            _(
                "🛡 Soak: bashing {bashing}, lethal {lethal}, aggr. {aggravated}",
                **{str(harm): n for harm, n in soak.items()},
            ),
            *(f"{_.name(each.id)} {each.close}/{each.ranged}" for each in sheet.armour),
        ),
        _("🎲 Dice: {pools}", pools=", ".join(pools)),
    ]


def _torpor(_: Words, sheet: Sheet) -> list[Line]:
    """Each cause of the vampire's torpor, and what ends it."""
    if sheet.status is not Status.TORPOR:
        return []
    number, unit = traits.TORPOR[sheet["humanity"]]
    causes = [
        _("Staked, until the stake is pulled out.") if sheet.staked else None,
        _("Starved, until given blood.") if sheet.blood == 0 else None,
        _("Of wounds, until the GM says. Usually {length}.", length=_.say(_UNITS[unit], n=number))
        if sheet.torpor
        else None,
    ]
    return [cause for cause in causes if cause]


def _details(_: Words, sheet: Sheet) -> list[Line | None]:
    """Every line but the sums of combat is a heading, a colon and a list, so that the message can be imported."""

    def rated(heading: str, *keys: str) -> Line | None:
        return _dots(_, _.menu(heading), ((key, sheet[key]) for key in keys))

    return [
        rated("disciplines", *traits.DISCIPLINES, *traits.PATHS),
        rated("abilities", *traits.TALENTS, *traits.SKILLS, *traits.KNOWLEDGES),
        _line(_("Specialties"), *(f"{_.name(trait)} ({name})" for trait, name in sheet.specialties.items())),
        _line(_.title("own_powers"), *(each.id for each in sheet.powers)),
        rated("backgrounds", *traits.BACKGROUNDS),
        rated("virtues", *traits.VIRTUES),
        _dots(_, _.title("merits"), sheet.merits.items()),
        _dots(_, _.title("flaws"), sheet.flaws.items()),
        _dots(_, _.menu("extras"), sheet.other_traits.items()),
        _line(_.title("nature"), _.name(sheet.nature)),
        _line(_.title("demeanor"), _.name(sheet.demeanor)),
        _line(_.title("concept"), sheet.concept),
        _line(_.title("sire"), sheet.sire),
        _line(_.title("path"), sheet.path),
        _dots(_, _.title("bonds"), sheet.bonds.items()),
        _line(_.title("derangements"), *map(_.name, sheet.derangements)),
        _line(_.title("belongings"), *sheet.belongings),
        *_combat(_, sheet),
    ]


def summary(_: Words, sheet: Sheet) -> list[Line]:
    generation = _("generation {n}", n=sheet.generation) if sheet.vampire else None
    resolve = dotted(
        _.name("hungry") if sheet.hungry and sheet.status is not Status.DEAD else None,
        f"{_.name('willpower')} {sheet.willpower_left}/{sheet['willpower']}" if sheet["willpower"] else None,
        f"{_.name('path' if sheet.path else 'humanity')} {sheet['humanity']}" if sheet["humanity"] else None,
    )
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
