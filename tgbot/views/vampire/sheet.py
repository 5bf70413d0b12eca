"""A Vampire sheet, as a summary that fits a phone."""

from collections.abc import Iterable

from markupsafe import Markup

from core.fight.sums import total
from core.vampire import traits
from core.vampire.events import Health
from core.vampire.health import Harm
from core.vampire.ruleset import BY_THE_BOOK, initiative_sum, weapon_pools
from core.vampire.sheet import Sheet
from core.vampire.soak import soak_pool
from tgbot.views.markup import BLANK, Line, bold, dotted, join, spaced
from tgbot.views.vampire.health import health
from tgbot.words.language import Words

_GLUE = "\N{NO-BREAK SPACE}"


def _dots(_: Words, ratings: Iterable[tuple[str, int]]) -> Markup:
    return dotted(*(f"{_.name(key)}{_GLUE}{'●' * dots if 0 < dots <= 10 else dots}" for key, dots in ratings))


def _part(_: Words, heading: str, ratings: Iterable[tuple[str, int]]) -> list[Line]:
    dots = _dots(_, ((key, dots) for key, dots in ratings if dots))
    return [bold(_.menu(heading)), dots] if dots else []


def _combat(_: Words, sheet: Sheet) -> list[Line]:
    soak = "/".join(str(max(total(soak_pool(sheet, harm, BY_THE_BOOK)), 0)) for harm in Harm)
    lines: list[Line] = [
        _(
            "Defense {defense} · initiative d10+{initiative}",
            defense=sheet.defense,
            initiative=total(initiative_sum(sheet, BY_THE_BOOK)),
        ),
        _("Soak {soak} (bashing/lethal/aggravated)", soak=soak),
    ]
    lines += [f"🛡 {_.name(each.id)} {each.close}/{each.ranged}" for each in sheet.armour]
    for weapon, dice in weapon_pools(sheet, BY_THE_BOOK).items():
        lines.append(join(": ", [f"⚔ {_.name(weapon)}", _.plural("{n} die", "{n} dice", dice - sheet.wound_penalty)]))
    return lines


def summary(_: Words, sheet: Sheet) -> list[Line]:
    def rated(*keys: str) -> list[tuple[str, int]]:
        return [(key, sheet[key]) for key in keys]

    generation = _("generation {n}", n=sheet.generation) if sheet.vampire else None
    return [
        dotted(_.name(sheet.kind), generation),
        spaced(health(_, Health.of(sheet)), _("(staked)") if sheet.staked else None),
        dotted(*(f"{_.name(key)} {dots}" for key, dots in rated(*traits.TRACKS) if dots)),
        BLANK,
        *_part(_, "attributes", rated(*traits.ATTRIBUTES)),
        *_part(_, "abilities", rated(*traits.TALENTS, *traits.SKILLS, *traits.KNOWLEDGES)),
        *_part(_, "disciplines", rated(*traits.DISCIPLINES)),
        *_part(_, "virtues", rated(*traits.VIRTUES)),
        *_part(_, "extras", sheet.extras.items()),
        BLANK,
        *_combat(_, sheet),
    ]
