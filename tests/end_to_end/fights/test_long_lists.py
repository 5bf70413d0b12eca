"""Lists of names in a fight of fifty."""

import re

import pytest

from tests.scenes import scene

THUGS = [f"Thug {n}" for n in range(1, 49)]


@scene
def horde(lobby):
    lobby.gm.says("/npc thug 46")
    return lobby


def turn_page(person, chat):
    [label] = [each for each in chat.card.buttons if re.fullmatch(r"\d+/\d+ ›", each)]
    return person.taps(label, chat)


def numbers_on_every_page(person, chat):
    first, seen = chat.card.buttons, []
    for _ in THUGS:
        assert len(chat.card.rows) <= 12
        seen += [int(found[1]) for each in chat.card.buttons if (found := re.search(r"T.* (\d+)$", each))]
        turn_page(person, chat)
        if chat.card.buttons == first:
            break
    return seen


@pytest.mark.parametrize("way", [("GM",), ("Ambush", "Enemies"), ("Start", "More…", "Other target")], ids=" ".join)
def test_the_pages_hold_every_name_once(horde, dice, way):
    dice.order("Anna", "Boris", *THUGS)
    for label in way:
        horde.gm.taps(label)
    assert numbers_on_every_page(horde.gm, horde.group) == list(range(1, 49))


def test_a_tick_keeps_the_page_and_another_list_opens_at_its_first(horde):
    gm, group = horde.gm, horde.group
    for label in "Ambush", "Enemies":
        gm.taps(label)
    assert "Only the GM" in turn_page(horde.anna, group).text
    turn_page(gm, group)
    gm.taps("Thug 12")
    assert "☐ Thug 12" in group.card.buttons
    for label in "Back", "GM":
        gm.taps(label)
    assert "Anna" in group.card.buttons
