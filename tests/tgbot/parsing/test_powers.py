import pytest

from tgbot.parsing.names import Unclear
from tgbot.parsing.powers import read_options, read_power

KNOWN = {"fire": ["Fire Bolt"], "force": ["Force Bolt"], "awe": ["Awe"], "command": ["Command", "Приказ"]}
OFFERED = {"blood": (1, 2), "difficulty": (6, 7), "power_dice": (1, 2, 3), "willpower": (False, True), "modifier": (0,)}


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("fire bolt thug 2", ("fire", "thug 2")),
        ("comand Bo", ("command", "Bo")),
        ("command Bo", ("command", "Bo")),
        ("приказ на Борис", ("command", "на Борис")),
        ("bolt thug", ("fire", "thug")),
        ("force bolt", ("force", "")),
    ],
)
def test_a_power_is_read_roughly_and_a_held_one_is_preferred(text, read):
    assert read_power(text, KNOWN, ["fire", "command"], str) == read


def test_an_unknown_power_gets_the_held_ones_for_buttons():
    with pytest.raises(Unclear) as unclear:
        read_power("zap thug", KNOWN, ["awe"], str)
    assert (unclear.value.options, unclear.value.around) == (["awe"], ("", "thug"))


@pytest.mark.parametrize(
    ("text", "options", "rest"),
    [
        ("thug 2 diff 7", {"difficulty": 7}, "thug 2"),
        ("thug 2 3 dice", {"power_dice": 3}, "thug 2"),
        ("2 blood 3 dice Anna", {"blood": 2, "power_dice": 3}, "Anna"),
        ("швейцар, сл 7 с волей -1", {"difficulty": 7, "willpower": True, "modifier": -1}, "швейцар"),
        ("2 крови", {"blood": 2}, ""),
        ("diff 6 diff 7", {"difficulty": 6}, "diff 7"),
        ("thug 1, thug 2 wp", {"willpower": True}, "thug 1, thug 2"),
    ],
)
def test_options_stand_anywhere_and_take_no_number_from_a_name(text, options, rest):
    assert read_options("vampire", text, OFFERED) == (options, rest)
