"""Lists of names in a fight of fifty."""

import re

import pytest

from core.rulesets import RULESETS
from tests.scenes import scene
from tgbot.services import characters
from tgbot.services.seating import parties, people
from tgbot.storage.models import Table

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


@pytest.mark.parametrize(
    "way",
    [("GM",), ("Ambush", "Enemies"), ("Start", "More…", "Other target"), ("Start", "GM", "Anna", "Order", "after")],
    ids=" ".join,
)
def test_the_pages_hold_every_name_once(horde, dice, way):
    dice.order("Anna", "Boris", *THUGS)
    for label in way:
        horde.gm.taps(label)
    seen = numbers_on_every_page(horde.gm, horde.group)
    # A place in the order is chosen among names that stand in that order.
    assert (sorted(seen) if "Order" in way else seen) == list(range(1, 49))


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


def in_view(message):
    """A closed quote shows three lines."""
    return re.sub(r"(?s)<blockquote.*?</blockquote>", "\n\n", message.html).split("\n")


def test_the_recap_of_fifty_is_folded(horde):
    horde.gm.says("/begin")
    horde.gm.says("/end")
    assert all(f"{name} —" in horde.group.card.text for name in THUGS)
    assert len(in_view(horde.group.card)) < 30


@pytest.mark.long
def test_a_party_of_fifty_is_folded_on_its_card_and_in_a_lobby_and_has_pages_in_the_gms_menu(coterie):
    gm, group = coterie.gm, coterie.group
    table = Table.get(Table.chat_id == group.id)
    names = [f"Traveller {n} of the Night {n}" for n in range(1, 49)]
    for n, name in enumerate(names, 1):
        person = people.meet(9000 + n, "Player", "en")
        character = characters.create(person, "vampire", name, RULESETS["vampire"].form.blank)
        parties.remember_character(table, person, character)
    gm.says("/party", group)
    assert all(name in group.card.text for name in names)
    assert len(in_view(group.card)) < 30
    gm.taps("GM")
    assert numbers_on_every_page(gm, group) == list(range(1, 49))
    gm.says("/fight")
    for label in "Start", "Back", "Whole party", "Add NPC":
        gm.taps(label)
        assert label == "Back" or "<blockquote" in group.card.html
