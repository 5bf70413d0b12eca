"""The tables of docs/dark-heresy-campaign.md."""

from core.dark_heresy.checks.fear import SHOCKS, SNAPPED_OUT_OF
from core.dark_heresy.checks.insanity_scales import CORRUPTION, DEGREES, INSANITY, LOST
from core.dark_heresy.checks.madness import TRAUMAS, WASTING
from core.dark_heresy.powers.rows import POWERS
from core.dark_heresy.powers.warp import PERILS
from core.sheet.downtime import DAY
from tests.manual.dark_heresy.cells import NONE, d100_spans, dice, modifier, open_spans, rule, rules, sentence, span
from tests.manual.tables import either, heading
from tgbot.games.reference import line
from tgbot.i18n.language import signed


def _shock_lasts(_, row):
    if row.effect in SNAPPED_OUT_OF:
        return either(_, "until snapping out", "пока не возьмёт себя в руки")
    if row.hours:
        return f"{either(_, 'hours', 'часов')}: {dice(_, *row.hours)}"
    return (
        f"{either(_, 'rounds', 'Раундов')}: {dice(_, *row.rounds)}"
        if row.rounds
        else either(_, "the fight", "весь бой")
    )


def _shock_besides(_, row):
    yield from map(_.name, row.also)
    if row.drops:
        yield either(_, "drops the weapon", "роняет оружие")
    if row.then:
        yield either(_, "afterwards {}", "затем {}").format(modifier(row.then))
    if row.withers:
        yield f"{_.name(row.withers)} −{dice(_, 1, 10)} {either(_, 'for good', 'навсегда')}"


def shock(_):
    yield heading(
        _,
        "Roll | What happens | Condition | Lasts | Also | Insanity",
        "Бросок | Что происходит | Состояние | Срок | Кроме того | Безумие",
    )
    for row, rolls in open_spans(SHOCKS):
        condition = _.name(row.effect) + (f", {modifier(row.modifier)}" if row.modifier else "")
        besides, madness = ", ".join(_shock_besides(_, row)) or NONE, dice(_, *row.insanity) if row.insanity else NONE
        yield rolls, sentence(_.name(f"shock_{row.key}")), condition, _shock_lasts(_, row), besides, madness


def _degrees(scale):
    return ((row, points) for row, points in open_spans(DEGREES[scale]) if row.key and row.begins < LOST)


def insanity(_):
    yield heading(_, "Insanity | Degree | Trauma test | Disorder", "Безумие | Степень | Проверка Травмы | Расстройство")
    for row, points in _degrees(INSANITY):
        yield points, _.name(row.key), modifier(row.modifier), _.name(row.disorder) if row.disorder else NONE


def corruption(_):
    yield heading(_, "Corruption | Degree | Malignancy test", "Порча | Степень | Проверка Пагубы")
    for row, points in _degrees(CORRUPTION):
        yield points, _.name(row.key), modifier(row.modifier)


def traumas(_):
    yield heading(_, "Roll | Trauma | Effect | Lasts", "Бросок | Травма | Эффект | Срок")
    units = {1: either(_, "hours", "часов"), DAY: either(_, "days", "дней")}
    for row, rolls in open_spans(TRAUMAS):
        count, sides, unit = row.lasts
        yield rolls, _.title(row.key), sentence(_.name(f"trauma_{row.key}")), f"{dice(_, count, sides)} {units[unit]}"


def malignancies(_):
    yield heading(_, "Roll | Characteristic", "Бросок | Характеристика")
    for key, rolls in WASTING.items():
        yield span(rolls[0], rolls[-1]), _.name(key)


def psychic_rules(_):
    return rules(_, "Topic", "Тема", ("power_roll", "overbleed", "invocation", "psy_focus", "sustaining", "phenomena"))


def powers(_):
    yield heading(_, "Power | Id | Discipline | Rule", "Психосила | Id | Дисциплина | Правило")
    for key, power in POWERS.items():
        yield _.title(key), f"`{key}`", _.title(power.discipline), rule(_, key)


def _peril_effects(_, peril):
    if peril.insanity:
        yield f"{_.name(INSANITY)} {dice(_, 1, peril.insanity)}"
    if peril.condition:
        name, sides = peril.condition
        yield f"{_.name(name)} {either(_, 'for {} rounds', 'на {} Раундов').format(dice(_, 1, sides))}"
    if peril.metres:
        yield f"{dice(_, peril.metres, 10)} {_.name('peril_metres')}"
    if peril.corruption:
        yield f"{_.name(CORRUPTION)} {peril.corruption}"
    if peril.effect:
        yield _.name(peril.effect.name)
    if peril.kills:
        yield either(_, "death", "смерть")


def perils(_):
    yield heading(_, "Roll | What happens | Averted by | Result", "Бросок | Что происходит | Чем спастись | Итог")
    for peril, rolls in d100_spans(lambda roll: next(each for each in PERILS if roll <= each.up_to)):
        test = NONE if peril.resisted_at is None else f"{_.name('willpower')} {signed(peril.resisted_at)}"
        yield rolls, sentence(line(_, peril.key)), test, ", ".join(_peril_effects(_, peril)) or NONE
