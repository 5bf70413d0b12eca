"""Buttons and their keys."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tgbot.app import FEATURES
from tgbot.kit import Button, Feature, Outdated, find
from tgbot.kit.buttons import ButtonData


class Give(Button, verb="give"):
    item: str
    count: int = 1
    on: bool = False


@given(st.lists(st.text(max_size=200), min_size=1, unique=True), st.integers(-99, 99), st.booleans())
def test_a_button_finds_its_item_wherever_it_has_moved_and_fits_telegrams_limit(items, count, on):
    data = ButtonData.on(Give(items[0], count, on), 999_999_999, 999_999).write()
    tapped = ButtonData.read(data).button(Give)
    assert len(data.encode()) <= 64
    assert (find(tapped.item, items[::-1]), tapped.count, tapped.on) == (items[0], count, on)
    with pytest.raises(Outdated):
        find(tapped.item, items[1:])


@pytest.mark.parametrize("args", ["", ":a:b", ":a:1:2", ":a:1:1:1", ":a:" + "9" * 20])
def test_made_up_fields_are_out_of_date(args):
    with pytest.raises(Outdated):
        ButtonData.read(f"1:1:0:give{args}").button(Give)


def test_two_features_cannot_claim_one_name():
    with pytest.raises(AssertionError, match="roll"):
        Feature(FEATURES, FEATURES)
