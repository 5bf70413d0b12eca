"""Change each number that a secret NPC has, one at a time, and see whether players could tell.

Whatever random play meets is checked, so a new step, event or field is secret until it is listed here as open.
"""

import re
from collections import Counter
from dataclasses import fields, is_dataclass, replace
from functools import cache
from random import Random

import pytest

from core.auto.orders import Orders
from core.fight.engine import new_fight, play
from core.fight.events import Notice, Who
from core.fight.roster import Join
from core.rulesets import RULESETS
from tests.random_play import WildDice, random_step
from tgbot.games.audience import Audience
from tgbot.i18n.language import Words
from tgbot.table import story
from tgbot.table.fight_card import board

FIGHTS, STEPS = [3, pytest.param(25, marks=pytest.mark.long)], 80
# For each kind of event, and for each field of a combatant.
SAMPLES = 40
# Dice, what was done to others, and what the table could count for itself.
OPEN_IN_EVENTS = {
    "vampire": {
        "InitiativeRolled.total", "EffectGained.rounds", "grouped.n",
        "Declared.pool.value", "Soaked.levels", "Wounded.levels", "aimed.n", "exposed.n", "scorched.n",
        "pinned.n", "Moved.apart", "Declared.closes",
    },
    "dark_heresy": {
        "InitiativeRolled.total", "EffectGained.rounds", "grouped.n",
        "PhenomenaRolled.rolls", "PerilRolled.roll", "EffectGained.hours", "Moved.apart", "Declared.closes",
        "Tested.roll", "Hits.count", "Struck.damage", "Struck.dice", "Critical.row", "Injured.injury.n",
        "aimed.n", "bleeds.n", "hurled.n", "overheated.n", "strains.n", "strayed.n",
    },
}  # fmt: skip
# Plain dice are shown only when no trait is added to them.
OPEN_IN_DICE = {"DiceFell.faces", *(f"DiceFell.formula.groups.{part}" for part in ("count", "sides", "sign"))}
# Only players work on a task, and its progress is the table's.
OPEN_IN_TASKS = {f"TaskAdvanced.{part}" for part in ("die", "before.left", "after.left", "after.goal")}
OPEN_ON_CARDS = {
    "effects.hours",
    "initiative.total", "effects.rounds", "attacks", "hits", "sheet.stance.aim", "sheet.stance.banes.levels",
}  # fmt: skip


def parts(value):
    """Each part's name, the part, and a way to put another in its place."""
    if is_dataclass(value):
        for name in (field.name for field in fields(value)):
            yield f".{name}", getattr(value, name), lambda new, name=name: replace(value, **{name: new})
    elif isinstance(value, dict):
        for key, part in value.items():
            yield "", part, lambda new, key=key: value | {key: new}
    elif isinstance(value, tuple):
        for at, part in enumerate(value):
            yield "", part, lambda new, at=at: (*value[:at], new, *value[at + 1 :])


def variants(value):
    """Copies with one number a step nearer to 0, each with the path to that number."""
    if type(value) is int and value:
        yield "", value - 1 if value > 0 else value + 1
    for name, part, with_part in parts(value):
        for path, changed in variants(part):
            yield name + path, with_part(changed)


def people_in(value):
    return [value] if isinstance(value, Who) else [who for _, part, _ in parts(value) for who in people_in(part)]


@cache
def random_play(game, fights):
    rules, used, played = RULESETS[game], Counter(), []
    for seed in range(fights):
        random, fight = Random(seed), new_fight(rules, {})
        for _ in range(STEPS):
            step = random_step(rules, fight, random, used)
            played += play(
                rules, fight, [replace(step, npc=True) if isinstance(step, Join) else step], WildDice(random)
            )
            fight = played[-1].fight
    return played


@pytest.mark.parametrize("fights", FIGHTS)
@pytest.mark.parametrize("game", RULESETS)
def test_an_event_shows_only_the_open_numbers(game, fights):
    players, shown, checked = Audience(Words("en", game), sees_npcs=False), set(), Counter()
    for event in (event for each in random_play(game, fights) for event in each.events if people_in(event)):
        kind = event.what if isinstance(event, Notice) else type(event).__name__
        checked[kind] += 1
        if checked[kind] <= SAMPLES:
            told = story.log(players, [event])
            assert "None" not in str(told), "This notice needs a sentence without its number."
            shown |= {kind + path for path, other in variants(event) if story.log(players, [other]) != told}
    assert "EffectGained.rounds" in shown
    assert shown - OPEN_IN_EVENTS[game] - OPEN_IN_DICE - OPEN_IN_TASKS == set()


@pytest.mark.parametrize("fights", FIGHTS)
@pytest.mark.parametrize("game", RULESETS)
def test_a_card_shows_only_the_open_numbers(game, fights):
    """Words such as "bloodied" do follow from the numbers, so only the digits are compared."""
    players, shown, checked = Audience(Words("en", game), sees_npcs=False), set(), Counter()

    def digits(fight, who):
        alone = replace(fight, combatants=(who,), turn=who.id, awaited=())
        lines = (
            *board.lobby(players, alone, "GM", Orders(), ready_made=True),
            *board.turn(players, alone, None, Orders()),
            *board.recap(players, alone),
        )
        return re.findall(r"\d+", "\n".join(lines))

    for fight in (each.fight for each in random_play(game, fights)[::3] if each.fight.actor):
        who, standing = fight.actor, players.rules.standing
        seen = digits(fight, who)
        for path, other in variants(who):
            # Made to hold themselves, they would get a line of the grapple, with the digits of their name.
            if other.holding == other.id:
                continue
            checked[path] += 1
            if checked[path] <= SAMPLES and standing(other) == standing(who) and digits(fight, other) != seen:
                shown.add(path.removeprefix("."))
    assert "effects.rounds" in shown
    assert shown - OPEN_ON_CARDS == set()
