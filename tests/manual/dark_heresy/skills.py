"""The tables of docs/dark-heresy.md."""

from core.dark_heresy.checks.scoring import HOURS, DarkHeresyEfforts
from core.dark_heresy.sheet.traits import CHARACTERISTICS, GRADES, SKILL_GROUPS, SKILLS
from core.rulesets import RULESETS
from core.sheet.downtime import DAY
from tests.manual.dark_heresy.cells import NONE, dice, modifier
from tests.manual.tables import either, heading
from tgbot.games.reference import summary, title


def difficulties(_):
    yield heading(_, "Difficulty | Modifier", "Сложность | Поправка")
    for grade, number in GRADES.items():
        yield _.title(grade), modifier(number)


def _skills_of(_, characteristic, basic):
    keys = (key for key, skill in SKILLS.items() if skill == (characteristic, basic))
    return ", ".join(sorted(_.name(key) + r"\*" * (key in SKILL_GROUPS) for key in keys)) or NONE


def skills(_):
    yield heading(_, "Characteristic | Basic skills | Advanced skills", "Характеристика | Базовые | Продвинутые")
    for key in CHARACTERISTICS:
        if any(skill.characteristic == key for skill in SKILLS.values()):
            yield _.name(key), _skills_of(_, key, basic=True), _skills_of(_, key, basic=False)


def _work(_, hours):
    """Several lengths are the faces of one die."""
    first, year = hours[0], 365 * DAY
    if hours[1:]:
        return f"{dice(_, first // year, len(hours))} {either(_, 'years', 'лет')}"
    return f"{first} {either(_, 'h', 'ч')}" if first <= 3 * DAY else f"{first // DAY} {either(_, 'days', 'дней')}"


def complexities(_):
    yield heading(_, "Complexity | Modifier | Time", "Расследование | Поправка | Время")
    for key, grade in DarkHeresyEfforts.complexities.items():
        yield _.title(key), modifier(GRADES[grade]), _work(_, HOURS[key])


def house_rules(_):
    yield heading(_, "Rule | Id | Default | When on", "Правило | Id | По умолчанию | Если включено")
    for key, (default, *_others) in RULESETS[_.game].house_rules.items():
        state = either(_, "on", "включено") if default else either(_, "off", "выключено")
        yield title(_, key), f"`{key}`", state, summary(_, key)
