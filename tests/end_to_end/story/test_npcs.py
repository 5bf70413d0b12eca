"""A person whose name is that of a GM's sheet is that NPC."""

import pytest

from tests.scenes import scene


@scene
def irina(coterie):
    gm = coterie.gm
    gm.says("/new vampire Irina Volskaya", gm.private)
    gm.taps("More…")
    gm.taps("NPC template")
    gm.says("/note Irina Volskaya: the harpy")
    return coterie


def reveal(gm, to):
    gm.says("/who irina", gm.private)
    gm.taps("Reveal")
    gm.taps(to)


def test_only_the_gms_view_has_the_sheet(irina):
    gm, anna = irina.gm, irina.anna
    reveal(gm, "Everyone")
    gm.taps("Sheet")
    assert gm.private.last.text.startswith("Irina Volskaya ·")
    for person, chat in (anna, anna.private), (gm, irina.group):
        person.says("/who irina", chat)
        assert [each for each in chat.last.buttons if "Sheet" in each] == []


@pytest.mark.parametrize(("to", "name"), [("Anna", "Stranger"), ("Everyone", "Irina Volskaya")])
def test_the_group_sees_her_name_once_everyone_knows_her(irina, to, name):
    reveal(irina.gm, to)
    irina.gm.says("/contest Anna wits vs Volskaya wits", irina.gm.private)
    assert name in irina.group.last.text


def test_a_word_of_a_known_name_will_do_in_the_group(irina, dice):
    gm, group = irina.gm, irina.group
    dice.roll = lambda purpose, sides: 8
    gm.says("/roll Volskaya: wits", group)
    assert "Irina" not in group.transcript()
    reveal(gm, "Everyone")
    gm.says("/roll Volskaya: wits", group)
    assert "Irina Volskaya" in group.last.text
    gm.says("/fight")
    gm.says("/npc volskaya")
    assert "Irina Volskaya" in group.card.text
    assert "Volskaya 1" not in group.card.text
