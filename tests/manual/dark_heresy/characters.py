"""The tables of docs/dark-heresy-characters.md."""

from functools import partial
from itertools import count

from core.dark_heresy.creation.kits import KITS
from core.dark_heresy.creation.origins import ORIGINS, WORLD_TABLE, look_up
from core.dark_heresy.sheet.armoury import ARMOUR, WEAPONS
from core.dark_heresy.sheet.careers import CAREERS, rank
from core.dark_heresy.sheet.creatures import CREATURE_TRAITS
from core.dark_heresy.sheet.home_worlds import HOME_WORLDS
from core.dark_heresy.sheet.templates import TEMPLATES
from core.dark_heresy.sheet.traits import CHARACTERISTICS, SKILLS, TALENTS
from tests.manual.dark_heresy.cells import NONE, changes, d100_spans, dice, names, rule, rules, short, span
from tests.manual.tables import either, heading
from tgbot.games.reference import title


def _career(_, key):
    return _.name(f"career_{key}")


def origins(_):
    yield heading(
        _,
        "d100 | World | Characteristics | Wounds | Fate, by d10",
        "к100 | Мир | Характеристики | Раны | Судьба по к10",
    )
    for key, rolls in d100_spans(partial(look_up, WORLD_TABLE)):
        origin = ORIGINS[key]
        faces = {points: [d10 for d10 in range(1, 11) if origin.fate_on(d10) == points] for points in origin.fate}
        fate = ", ".join(f"{points} {either(_, 'on', 'при')} {span(on[0], on[-1])}" for points, on in faces.items())
        yield rolls, _.name(key), changes(_, origin.adjustments), dice(_, 1, 5, origin.wounds), fate


def home_worlds(_):
    yield heading(_, "World | Id | Counts as basic | Modifiers", "Мир | Id | Считаются базовыми | Поправки")
    for key, world in HOME_WORLDS.items():
        basic = (f"{_.name(skill)} ({_.name(topic)})" if topic else _.name(skill) for skill, topic in world.basic)
        yield _.name(key), f"`{key}`", ", ".join(basic), changes(_, world.bonuses)


def careers(_):
    yield either(_, "Career", "Карьера"), "Id", *map(_.name, ORIGINS)
    columns = [dict(d100_spans(partial(look_up, origin.careers))) for origin in ORIGINS.values()]
    for key in CAREERS:
        yield _career(_, key), f"`{key}`", *(rolls.get(key, NONE) for rolls in columns)


def kits(_):
    yield heading(_, "Career | Skills | Talent | Gear", "Карьера | Умения | Талант | Снаряжение")
    for key, kit in KITS.items():
        kinds = ([each for each in kit if each in kind] for kind in (SKILLS, TALENTS, WEAPONS | ARMOUR))
        yield _career(_, key), *(names(_, each) for each in kinds)


def advances(_):
    yield either(_, "Career", "Карьера"), *(short(_, key) for key in CHARACTERISTICS)
    for key, prices in CAREERS.items():
        yield _career(_, key), *(", ".join(map(str, prices[each])) or NONE for each in CHARACTERISTICS)


def ranks(_):
    numbers = range(1, rank(float("inf")) + 1)
    yield either(_, "Rank", "Ранг"), *numbers
    yield either(_, "From XP", "От"), *(next(xp for xp in count() if rank(xp) == number) for number in numbers)


def talents(_):
    return rules(_, "Talent", "Талант", sorted(TALENTS, key=_.name), ids=True)


def creature_traits(_):
    yield heading(_, "Trait | Id | Rating | Rule", "Черта | Id | Рейтинг | Правило")
    for key in sorted(CREATURE_TRAITS, key=_.name):
        highest = CREATURE_TRAITS[key].highest
        yield title(_, key), f"`{key}`", span(1, highest) if highest > 1 else NONE, rule(_, key)


def _has(_, sheet):
    yield from (_.name(each.id) for each in (*sheet.weapons, *sheet.armour))
    yield from map(_.name, (*sheet.skills, *sheet.talents))
    for key, rating in sheet.creature_traits.items():
        yield f"{_.name(key)} {rating}" if CREATURE_TRAITS[key].highest > 1 else _.name(key)
    if sheet.psy_rating:
        yield f"{_.name('psy_rating')} {sheet.psy_rating} ({names(_, (power.id for power in sheet.powers))})"


def templates(_):
    scores = (short(_, key) for key in CHARACTERISTICS)
    yield either(_, "Template", "Шаблон"), *scores, *heading(_, "Wounds | Gear and abilities", "Раны | Что есть")
    for key, sheet in TEMPLATES.items():
        yield _.title(key), *(sheet[each] for each in CHARACTERISTICS), sheet.wounds, ", ".join(_has(_, sheet))
