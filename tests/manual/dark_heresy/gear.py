"""The tables of docs/dark-heresy-gear.md."""

from core.dark_heresy.combat.ranges import THROW
from core.dark_heresy.sheet.armoury import ARMOUR, WEAPONS
from core.dark_heresy.sheet.gear import FULL, Arms, Quality
from tests.manual.dark_heresy.cells import NONE, dice, names, rules
from tests.manual.tables import either, heading
from tgbot.games.reference import line, title


def _damage(_, weapon):
    return f"{dice(_, weapon.dice, weapon.sides, weapon.plus)} {_.name(weapon.damage)}"


def _handling(_, weapon):
    if weapon.kind is Arms.THROWN:
        return f"{THROW} × {_.name('strength_bonus')}", NONE, NONE, NONE
    full, half = divmod(weapon.reload, FULL)
    reload = f"{weapon.reload} × {_.name('half')}" if half else f"{full} × {_.name('full_action')}"
    return weapon.metres, "/".join(str(n or NONE) for n in weapon.rate), weapon.clip, reload.removeprefix("1 × ")


def ranged_weapons(_):
    yield heading(
        _,
        "Weapon | Id | Class | Damage | Pen | Range, m | Rate of fire | Clip | Reload | Qualities",
        "Оружие | Id | Класс | Урон | Бб | Дальность, м | Скорострельность | Обойма | Перезарядка | Свойства",
    )
    for key, weapon in WEAPONS.items():
        if not weapon.melee:
            figures = _damage(_, weapon), weapon.pen, *_handling(_, weapon)
            yield _.title(key), f"`{key}`", _.name(weapon.kind), *figures, names(_, weapon.qualities)


def melee_weapons(_):
    yield heading(_, "Weapon | Id | Damage | Pen | Qualities", "Оружие | Id | Урон | Бб | Свойства")
    for key, weapon in WEAPONS.items():
        if weapon.melee:
            yield _.title(key), f"`{key}`", _damage(_, weapon), weapon.pen, names(_, weapon.qualities)


def qualities(_):
    return rules(_, "Quality", "Свойство", sorted((*Quality, "mono"), key=lambda key: title(_, key)))


def armour(_):
    yield heading(_, "Armour | Id | Points | Covers | Primitive", "Броня | Id | Очки | Закрывает | Примитивная")
    for key, row in ARMOUR.items():
        covers = ", ".join(line(_, part) for part in row.covers)
        yield _.title(key), f"`{key}`", row.points, covers, either(_, "yes", "да") if row.primitive else NONE
