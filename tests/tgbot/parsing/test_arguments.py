"""Every word of a command is used, or refused by name."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.refusal import Refusal
from tgbot.parsing.arguments import Name, Number, Signed, Text, read
from tgbot.parsing.names import Unclear
from tgbot.parsing.unreadable import Unreadable

WHO = Name({name: [name] for name in ("Anna", "Anna Bell", "Ione", "Thug 1", "Thug 2", "Cult leader 1")})
WEAPON = Name({name: [name] for name in ("knife", "pistol")})
ATTACK = [WHO, WEAPON, Signed(100)], [0]
HEAL = [WHO, Number(1, 99)], [0, 1]
EFFECT = [WHO, Text(numbers=False), Number(0, 99, "turns"), Signed(100)], [0, 1]


def reading(text, command):
    values = read(text, *command, example="")
    return [values.get(at) for at in range(len(command[0]))]


@pytest.mark.parametrize(
    ("command", "text", "values"),
    [
        (ATTACK, "thug 2 pist", ["Thug 2", "pistol", None]),
        (ATTACK, "thug 2, knife, +1", ["Thug 2", "knife", 1]),
        (ATTACK, "+1 thug 2 + 2 knife −4", ["Thug 2", "knife", -1]),
        (ATTACK, "ione knife+1", ["Ione", "knife", 1]),
        (ATTACK, "thug-1", ["Thug 1", None, None]),
        (HEAL, "thug 1 2", ["Thug 1", 2]),
        (HEAL, "anna bell 2", ["Anna Bell", 2]),
        (HEAL, "leader 2", ["Cult leader 1", 2]),
        (EFFECT, "Ione blessed +10 2", ["Ione", "blessed", 2, 10]),
        (EFFECT, "Ione blessed+10", ["Ione", "blessed", None, 10]),
        (EFFECT, "Ione -10 holy water for 2 turns", ["Ione", "holy water", 2, -10]),
        (EFFECT, "ione благословение на 2 хода +10", ["Ione", "благословение", 2, 10]),
        (EFFECT, "cult leader on fire", ["Cult leader 1", "on fire", None, None]),
    ],
)
def test_what_is_meant(command, text, values):
    assert reading(text, command) == values


@pytest.mark.parametrize(
    ("command", "text", "why", "quoted"),
    [
        (HEAL, "Anna 1 willpower", Unreadable.LEFT_OVER, "willpower"),
        (HEAL, "Anna 1 2", Unreadable.LEFT_OVER, "2"),
        (HEAL, "Thug 2", Unreadable.INCOMPLETE, None),
        (HEAL, "Anna 100", Unreadable.AMOUNT, None),
        (ATTACK, "thug 1 knife all out", Unreadable.LEFT_OVER, "all out"),
        (ATTACK, "thug 1 +60 +60", Unreadable.AMOUNT, None),
        (EFFECT, "Ione blessed 2 3", Unreadable.LEFT_OVER, "3"),
        (EFFECT, "Ione blessed 2 minutes", Unreadable.LEFT_OVER, "minutes"),
        (EFFECT, "Ione 2", Unreadable.INCOMPLETE, None),
    ],
)
def test_what_is_refused(command, text, why, quoted):
    with pytest.raises(Refusal) as refused:
        reading(text, command)
    assert (refused.value.why, refused.value.details.get("text")) == (why, quoted)


@pytest.mark.parametrize(
    ("text", "word", "around"),
    [("thug +1", "thug", ("", "+1")), ("thug 3 knife", "thug 3", ("", "knife")), ("ione spoon", "spoon", ("ione", ""))],
)
def test_an_unclear_name_is_asked_about_with_the_rest_kept(text, word, around):
    with pytest.raises(Unclear) as unclear:
        reading(text, ATTACK)
    assert (unclear.value.word, unclear.value.around) == (word, around)


@given(st.lists(st.sampled_from(["ione", "blessed", "water", "3", "+10", "-20", "x4", "²", "+", "9" * 30]), max_size=7))
def test_no_number_is_dropped_or_becomes_part_of_an_effects_name(words):
    try:
        _, name, turns, modifier = reading(" ".join(words), EFFECT)
    except (Refusal, Unclear):
        return
    text = " ".join(words).replace("+ 3", "+3").split()
    assert not any(each.isascii() and each.isdigit() for each in name)
    assert (modifier or 0) == sum(int(each) for each in text if each[0] in "+-" and each[1:].isdecimal())
    assert [turns] * (turns is not None) == [int(each[-1]) for each in text if each in ("3", "x4")]
