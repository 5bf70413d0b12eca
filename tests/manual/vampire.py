"""The tables of the Vampire pages."""

import tomllib
from itertools import groupby

from babel.units import format_unit

from core.sheet.downtime import DAY, WEEK
from core.vampire.checks import named_checks as named
from core.vampire.creation import budgets
from core.vampire.house_rules import BY_THE_BOOK
from core.vampire.powers.table import LADDERS
from core.vampire.sheet import traits
from core.vampire.sheet.downtime import HEALING_HOURS, MONTH
from core.vampire.sheet.experience import least_price
from core.vampire.sheet.gear import ARMOUR, WEAPONS
from core.vampire.sheet.health import BOXES, LEVELS
from core.vampire.sheet.sheet import Kind, Sheet
from core.vampire.sheet.templates import TEMPLATES
from tests.manual.tables import either, heading
from tgbot.games import reference
from tgbot.games.vampire.powers import figures
from tgbot.games.vampire.reference import describe
from tgbot.i18n.glossary import LOCALES
from tgbot.i18n.language import minus

BLANK = "—"
HOURS_IN = {"months": MONTH, "weeks": WEEK, "days": DAY, "hours": 1}


def _names(_, keys):
    return ", ".join(map(_.name, keys)) or BLANK


def _rated(_, sheet, keys):
    return ", ".join(f"{_.name(key)} {sheet[key]}" for key in keys if key in sheet.traits) or BLANK


def _by_number(_, numbers):
    """A row for each number, with everything that has it."""
    for number in sorted(set(numbers.values())):
        yield number, _names(_, (key for key in numbers if numbers[key] == number))


def _duration(_, number, units):
    return format_unit(number, f"duration-{units.removesuffix('s')}", locale=_.language)


def generations(_):
    yield heading(
        _,
        "Generation | Blood pool | Blood per turn | Highest trait",
        "Поколение | Запас крови | Предел крови за ход | Потолок черт",
    )
    for limits, alike in groupby(sorted(traits.GENERATIONS, reverse=True), traits.GENERATIONS.get):
        first, *rest = alike
        yield f"{first}–{rest[-1]}" if rest else first, *limits
    yield _.title("ghoul"), *traits.GHOUL
    yield _.title("mortal"), *traits.MORTAL


def house_rules(_):
    yield heading(_, "Switch | Id | Default | When it is on", "Правило | Id | По умолчанию | Если включено")
    for key, default in BY_THE_BOOK.items():
        state = either(_, "on", "включено") if default is True else either(_, "off", "выключено")
        yield reference.title(_, key), f"`{key}`", state, reference.summary(_, key)


def health(_):
    yield heading(
        _,
        "Boxes marked | Level | Dice | Movement | A secret NPC looks",
        "Занято клеток | Уровень | Штраф | Движение | Как выглядит скрытый НИП",
    )
    for marked, (level, penalty, looks) in enumerate(LEVELS):
        yield marked, _.title(level), minus(-penalty), reference.text(_, level, {})[0], _.name(looks)


def torpor(_):
    yield _.title("humanity"), either(_, "Length", "Срок")
    for humanity, length in reversed(list(enumerate(traits.TORPOR))):
        yield humanity, _duration(_, *length)


def weapons(_):
    yield heading(
        _,
        "Weapon | Id | Ability | Rating | Damage | Short range, m",
        "Оружие | Id | Способность | Рейтинг | Повреждения | Ближняя дистанция, м",
    )
    for key, row in WEAPONS.items():
        metres = row.short_range if row.skill == "firearms" else "—"
        yield _.title(key), f"`{key}`", _.name(row.skill), row.rating, _.name(row.damage), metres


def armour(_):
    yield heading(_, "Armour | Id | Close | Ranged | Defense", "Броня | Id | От ближних атак | От дальних | Защита")
    for key, row in ARMOUR.items():
        yield _.title(key), f"`{key}`", row.close, row.ranged, minus(-row.penalty)


def templates(_):
    yield heading(
        _,
        "Template | Kind | Attributes | Abilities | Virtues and Willpower | Disciplines | Gear",
        "Шаблон | Тип | Атрибуты | Способности | Добродетели и воля | Дисциплины | Снаряжение",
    )
    abilities = (*traits.TALENTS, *traits.SKILLS, *traits.KNOWLEDGES)
    groups = (traits.ATTRIBUTES, abilities, (*traits.VIRTUES, *traits.TRACKS), traits.DISCIPLINES)
    for key, sheet in TEMPLATES.items():
        generation = f", {_.name('generation').lower()} {sheet.generation}" if sheet.vampire else ""
        gear = _names(_, (item.id for item in (*sheet.weapons, *sheet.armour)))
        yield _.title(key), _.name(sheet.kind) + generation, *(_rated(_, sheet, keys) for keys in groups), gear


def named_checks(_):
    yield heading(
        _,
        "Check | Pool | Usual difficulty | Who makes it | Willpower buys a success",
        "Проверка | Запас | Обычная сложность | Кто бросает | Успех за волю",
    )
    for key, row in named.ROWS.items():
        pools = either(_, "<br>or ", "<br>или ").join(" + ".join(map(_.name, pool)) for pool in row.pools)
        willpower = either(_, "yes", "да") if row.takes_willpower else either(_, "no", "нет")
        yield _.title(key), pools, row.difficulty, _names(_, row.clans or row.kinds), willpower


def provocations(_):
    yield heading(_, "Difficulty | Provocation", "Сложность | Повод для безумия")
    yield from _by_number(_, named.PROVOCATIONS)


def frights(_):
    yield heading(_, "Difficulty | Cause of Rötschreck", "Сложность | Источник страха")
    yield from _by_number(_, named.FRIGHTS)


def grounds(_):
    yield heading(_, "Difficulty | Hunting ground", "Сложность | Угодья")
    yield from _by_number(_, named.GROUNDS)


def sins(_):
    yield heading(_, "Rank | Sin", "Ранг | Грех")
    yield from reversed(list(_by_number(_, named.SINS)))


def healing(_):
    def time(hours):
        units = next(units for units, size in HOURS_IN.items() if hours % size == 0)
        return _duration(_, hours // HOURS_IN[units], units)

    yield either(_, "Box", "Клетка"), *map(_.title, HEALING_HOURS)
    for box in range(BOXES):
        yield box + 1, *(time(hours[box]) for hours in HEALING_HOURS.values())


def _roll(_, power):
    ways = {way: figures(_, power.in_way(way)).unescape() for way in power.ways}
    if len(set(ways.values())) > 1:
        return "<br>".join(f"*{_.title(way)}:* {roll}" for way, roll in ways.items())
    return figures(_, power).unescape()


def _effect(_, power, said):
    for key, text in said.items():
        if key.isdecimal():
            yield f" **{key}+** {text}"
        elif key in power.ways:
            yield f"<br>*{_.title(key)}:* {text}"
        else:
            yield text if key == "does" else f" {text}"


def powers(_):
    wording = tomllib.loads((LOCALES / _.language / "vampire.powers.toml").read_text(encoding="utf-8"))
    yield heading(_, "Power | Roll and cost | Effect", "Сила | Бросок и цена | Действие")
    for trait, ladder in LADDERS.items():
        yield f"**{_.title(trait)}**", "", ""
        for level, power in enumerate(ladder, 1):
            yield f"{'●' * level} {_.title(power.id)}", _roll(_, power), "".join(_effect(_, power, wording[power.id]))


def clans(_):
    yield heading(_, "Clan | Disciplines | Weakness", "Клан | Дисциплины | Слабость")
    for clan, disciplines in traits.CLAN_DISCIPLINES.items():
        weakness = describe(_, clan)[-1].partition(": ")[2]
        yield _.title(clan), _names(_, disciplines), weakness[0].upper() + weakness[1:]


def creation(_):
    yield either(_, "To spend", "На что"), *map(_.title, budgets.BUDGETS)
    each = budgets.BUDGETS.values()
    yield _.menu("attributes"), *("/".join(map(str, budget.attributes)) for budget in each)
    yield _.menu("abilities"), *("/".join(map(str, budget.abilities)) for budget in each)
    yield _.menu("disciplines"), *(budget.disciplines for budget in each)
    yield _.menu("backgrounds"), *[budgets.BACKGROUND_DOTS] * len(each)
    yield _.menu("virtues"), *[budgets.VIRTUE_DOTS] * len(each)
    yield _.menu("step_freebies"), *(budget.freebies for budget in each)


def freebies(_):
    yield either(_, "Freebies for a dot", "Свободных очков за точку"), *map(_.title, budgets.BUDGETS)
    examples = {
        "attributes": "strength", "abilities": "brawl", "disciplines": "auspex", "backgrounds": "allies",
        "virtues": "courage", "humanity": "humanity", "willpower": "willpower",
    }  # fmt: skip
    for group, trait in examples.items():
        yield _.menu(group), *(budgets.freebie_price(kind, trait) for kind in budgets.BUDGETS)


def merits(_):
    yield either(_, "Points", "Очки"), _.title("merits"), _.title("flaws")
    good, bad = dict(_by_number(_, budgets.MERITS)), dict(_by_number(_, budgets.FLAWS))
    for points in sorted(good | bad):
        yield points, good.get(points, BLANK), bad.get(points, BLANK)


def experience(_):
    yield heading(_, "Trait | First dot | Later dots", "Черта | Первая точка | Следующие")
    brujah, ghoul = Sheet(kind=Kind.VAMPIRE, clan="brujah"), Sheet(kind=Kind.GHOUL, clan="brujah")
    caitiff = Sheet(kind=Kind.VAMPIRE, clan="caitiff")
    for label, sheet, trait in (
        (either(_, "Attribute", "Атрибут"), brujah, "strength"),
        (either(_, "Ability", "Способность"), brujah, "brawl"),
        (either(_, "Clan Discipline", "Клановая Дисциплина"), brujah, "potence"),
        (either(_, "Other Discipline", "Чужая Дисциплина"), brujah, "auspex"),
        (either(_, "A Caitiff's Discipline", "Дисциплина каитиффа"), caitiff, "auspex"),
        (either(_, "Ghoul: Discipline of the master's clan", "Гуль: Дисциплина клана хозяина"), ghoul, "potence"),
        (either(_, "Ghoul: other Discipline", "Гуль: чужая Дисциплина"), ghoul, "auspex"),
        (either(_, "Secondary path", "Дополнительный путь"), brujah, "lure_of_flames"),
        (either(_, "Virtue", "Добродетель"), brujah, "courage"),
        (_.title("humanity"), brujah, "humanity"),
        (_.title("willpower"), brujah, "willpower"),
    ):
        later = f"{either(_, 'current rating', 'текущее значение')} × {least_price(sheet, trait, 1)}"
        yield label, least_price(sheet, trait, 0) or BLANK, later
