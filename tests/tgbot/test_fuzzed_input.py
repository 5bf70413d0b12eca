"""Whatever is typed or tapped is either understood or refused."""

from contextlib import suppress

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.dice.formula import Formula, Group
from core.fight.state import Combatant
from core.refusal import Refusal
from core.rulesets import RULESETS
from tests.harness import LoadedDice
from tgbot.i18n.language import Words
from tgbot.i18n.matching import vocabulary
from tgbot.kit.buttons import Tap
from tgbot.parsing import rolls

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
]
near_rolls = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join)


@settings(max_examples=400)
@given(near_rolls, st.sampled_from(list(RULESETS.values())))
def test_any_roll_is_within_the_limits_or_refused(text, rules):
    who, dice = Combatant(1, "Anna", "party", False, rules.form.blank), LoadedDice()
    with suppress(Refusal):
        roll = rolls.read(Words("en", rules.id), text, vocabulary(rules.id, rules.checks.traits(who.sheet))).roll
        if isinstance(roll, Formula):
            assert roll.total(roll.roll(dice)) in roll.odds()
        else:
            rules.checks.odds(who, roll)
            rules.checks.roll(who, roll, dice)
    assert dice.rolled <= 200


@given(st.text("1:9a_-²٣\n", max_size=20) | st.text(max_size=64))
def test_button_data_is_read_back_exactly_or_not_at_all(data):
    for each in data, f"1:7:3:roll:{data}":
        if tap := Tap.read(each):
            assert tap.write() == each


def test_the_odds_of_plain_dice_match_icepool():
    theirs = 4 @ icepool.d8 + 16 - 2 @ icepool.d4
    ours = Formula((Group(1, 4, 8), Group(1, 16), Group(-1, 2, 4))).odds()
    assert ours == pytest.approx({total: float(theirs.probability(total)) for total in theirs.outcomes()})
