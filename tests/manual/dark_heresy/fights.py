"""The tables of docs/dark-heresy-fights.md."""

from core.dark_heresy.combat.locations import at, series
from core.dark_heresy.combat.options import Mode
from core.dark_heresy.sheet.gear import Location
from core.rulesets import RULESETS
from tests.manual.dark_heresy.cells import d100_spans, rules
from tests.manual.tables import either, heading

_ACTIONS = """aim defensive_stance feint knock_down move run disengage stand ready cover brace reload clear_jam delay
    extinguish other dodge parry"""
_CIRCUMSTANCES = "range size outnumbering into_melee darkness unarmed jam"
# Those that the GM's buttons do not offer.
_OTHER_CONDITIONS = "unconscious fatigue dazed shaken numb_arm maimed lamed slowed broken_ribs"


def attacks(_):
    return rules(_, "Attack", "Атака", (*Mode, "called"), ids=True)


def circumstances(_):
    return rules(_, "Circumstance", "Обстоятельство", _CIRCUMSTANCES.split())


def actions(_):
    return rules(_, "Action", "Действие", _ACTIONS.split())


def conditions(_):
    return rules(_, "Condition", "Состояние", (*RULESETS[_.game].conditions, *_OTHER_CONDITIONS.split()), ids=True)


def locations(_):
    yield heading(_, "Swapped roll | Location", "Число | Место попадания")
    for location, rolls in d100_spans(at):
        yield rolls, _.name(location)


def part_name(_, part):
    return {"arm": either(_, "arm", "рука"), "leg": either(_, "leg", "нога")}.get(part, _.name(part))


def further_hits(_):
    yield (head := heading(_, "1st | 2nd | 3rd | 4th | 5th | Later", "1-е | 2-е | 3-е | 4-е | 5-е | Дальше"))
    for first in {location.part: location for location in Location}.values():
        yield [part_name(_, hit.part) for hit in series(first, len(head))]
