"""A Vampire sheet, as a summary that fits a phone."""

from collections.abc import Iterable

from core.fight.state import PARTY, Combatant
from core.fight.sums import total
from core.vampire import traits
from core.vampire.events import Health
from core.vampire.health import Harm
from core.vampire.ruleset import BY_THE_BOOK, initiative_sum, weapon_pools
from core.vampire.sheet import Sheet, Status
from core.vampire.soak import soak_pool
from tgbot.games.vampire.health import health
from tgbot.i18n.language import Words, counted, minus
from tgbot.i18n.markup import BLANK, Line, bold, code, dotted, join

_UNITS = {
    "days": counted("{n} day", "{n} days"),
    "weeks": counted("{n} week", "{n} weeks"),
    "months": counted("{n} month", "{n} months"),
    "years": counted("{n} year", "{n} years"),
}
_COLUMN = 9
_GLUE = "\N{NO-BREAK SPACE}"


def _part(_: Words, heading: str, ratings: Iterable[tuple[str, int]]) -> list[Line]:
    rated = [f"{_.name(key)}{_GLUE}{'●' * dots if dots <= 10 else dots}" for key, dots in ratings if dots]
    return [join(": ", [bold(_.menu(heading)), ", ".join(rated)])] if rated else []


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
    """Each cause, and what ends it."""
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


def summary(_: Words, sheet: Sheet) -> list[Line]:
    def rated(*keys: str) -> list[tuple[str, int]]:
        return [(key, sheet[key]) for key in keys]

    generation = _("generation {n}", n=sheet.generation) if sheet.vampire else None
    specialties = ", ".join(f"{_.name(trait)} ({name})" for trait, name in sheet.specialties.items())
    derangements = ", ".join(map(_.name, sheet.derangements))
    resolve = dotted(
        _.name("hungry") if sheet.hungry and sheet.status is not Status.DEAD else None,
        f"{_.name('willpower')} {sheet.willpower_left}/{sheet['willpower']}" if sheet["willpower"] else None,
        f"{_.name('humanity')} {sheet['humanity']}" if sheet["humanity"] else None,
    )
    return [
        dotted(_.name(sheet.clan) if sheet.vampire and sheet.clan else _.name(sheet.kind), generation),
        health(_, Health.of(sheet)),
        *_torpor(_, sheet),
        *([resolve] if resolve else []),
        BLANK,
        *_attributes(_, sheet),
        *_part(_, "abilities", rated(*traits.TALENTS, *traits.SKILLS, *traits.KNOWLEDGES)),
        *([join(": ", [bold(_("Specialties")), specialties])] if specialties else []),
        *_part(_, "disciplines", rated(*traits.DISCIPLINES, *traits.PATHS)),
        *(
            [join(": ", [bold(_.title("own_powers")), ", ".join(each.id for each in sheet.powers)])]
            if sheet.powers
            else []
        ),
        *_part(_, "virtues", rated(*traits.VIRTUES)),
        *_part(_, "backgrounds", rated(*traits.BACKGROUNDS)),
        *_part(_, "extras", sheet.other_traits.items()),
        *_part(_, "bonds", sheet.bonds.items()),
        *([join(": ", [bold(_.name("derangements")), derangements])] if derangements else []),
        BLANK,
        *_combat(_, sheet),
    ]
