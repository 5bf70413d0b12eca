"""Whatever is typed or tapped is either understood or refused."""

from contextlib import suppress
from dataclasses import replace

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.chronicle.rolls import DiceFell
from core.dice.formula import Bracket, Formula
from core.dice.group import DiceGroup
from core.fight.engine import new_fight, play
from core.fight.state import Combatant
from core.refusal import Refusal
from core.rulesets import RULESETS
from tests.harness import LoadedDice
from tgbot.games.audience import Audience
from tgbot.games.rolling import Roller, grammar
from tgbot.i18n.language import Words
from tgbot.kit.buttons import ButtonData
from tgbot.parsing import rolls
from tgbot.parsing.names import Unclear
from tgbot.table import roll_lines as drawing
from tgbot.table import story

PIECES = [
    "d",
    "к",
    "%",
    "+",
    "-",
    " ",
    "0",
    "2",
    "10",
    "9" * 5000,
    "²",
    "٣",
    "dex",
    "сила воли",
    "wp",
    "сл",
    "diff",
    "ag",
    *"!()*x#@,",
    "kh",
    ">=",
    "2d6",
    "soak",
    "init",
    "trade",
    "hard",
]
near_rolls = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join)


@pytest.mark.parametrize("examples", [50, pytest.param(400, marks=pytest.mark.long)])
def test_any_roll_is_within_the_limits_or_refused(examples):
    check = given(near_rolls, st.sampled_from(list(RULESETS.values())))(assert_within_the_limits_or_refused)
    settings(max_examples=examples)(check)()


def assert_within_the_limits_or_refused(text, rules):
    who, dice = Combatant(1, "Anna", "party", False, rules.form.blank), LoadedDice()
    roller = Roller(Words("en", rules.id), rules, who, {})
    with suppress(Refusal, Unclear):
        typed = rolls.read(text, grammar(roller.words, rules, who.sheet))
        audience, fight = Audience(roller.words, sees_npcs=True), replace(new_fight(rules, {}), combatants=(who,))
        [played] = play(rules, fight, [roller.step(typed)], dice)
        assert story.log(audience, played.events)
        assert drawing.odds(audience, roller, typed, Formula.odds)
        for fell in (event for event in played.events if isinstance(event, DiceFell)):
            assert all(total in fell.formula.odds() for total in fell.totals)
    assert dice.rolled <= 200


@given(st.text("1:9a_-²٣\n", max_size=20) | st.text(max_size=64))
def test_button_data_is_read_back_exactly_or_not_at_all(data):
    for each in data, f"1:7:3:roll:{data}":
        if tap := ButtonData.read(each):
            assert tap.write() == each


def test_the_odds_of_plain_dice_match_icepool():
    theirs = 4 @ icepool.d8 + 16 - 2 @ icepool.d4
    ours = Formula((DiceGroup(1, 4, 8), DiceGroup(1, 16), DiceGroup(-1, 2, 4))).odds()
    assert ours == pytest.approx({total: float(theirs.probability(total)) for total in theirs.outcomes()})


@pytest.mark.parametrize(
    ("groups", "theirs"),
    [
        ([DiceGroup(1, 4, 6, keep=3)], icepool.d6.highest(4, 3)),
        ([DiceGroup(-1, 2, 20, keep=1, lowest=True), DiceGroup(1, 5)], 5 - icepool.d20.lowest(2)),
        ([DiceGroup(1, 2, 6, explodes=True)], 2 @ icepool.d6.explode(depth=12)),
        ([DiceGroup(1, 7, 10, target=6, failure=1)], 7 @ icepool.Die([-1, 0, 0, 0, 0, 1, 1, 1, 1, 1])),
        ([Bracket(1, Formula((DiceGroup(1, 2, 6), DiceGroup(1, 3))), 2)], (2 @ icepool.d6 + 3) * 2),
    ],
)
def test_the_odds_of_other_bots_notation_match_icepool(groups, theirs):
    ours = Formula(tuple(groups)).odds()
    for total in {*ours, *theirs.outcomes()}:
        assert ours.get(total, 0) == pytest.approx(float(theirs.probability(total)), abs=1e-8)
