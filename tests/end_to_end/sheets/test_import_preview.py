"""The preview of an import hides nothing, and Save always works."""

import pytest

from tests.documents import pdf, saved, word
from tgbot.storage.models import Character

DOUBTFUL = "Name: Pike\nStrength 2, Dexterity 3, Stamina 2\nStrength 4\nDexterity 5\nTalents: Celebrity 3"
CAST = "\n\n".join(
    f"Name: {name}\nStrength {dots}, Dexterity 2, Stamina 3\nBrawl 1"
    for dots, name in enumerate(("Ash", "Birch", "Cedar"), 2)
)


@pytest.fixture
def anna(stage):
    return stage.person("Ann")


def stored():
    return [
        (each.name, each.sheet["traits"].get("strength"), each.is_template)
        for each in Character.select().order_by(Character.id)
    ]


def test_every_unread_line_is_on_some_page_and_traits_come_first(anna):
    lines = [f"In {1900 + year} he moved house yet again" for year in range(40)]
    anna.says("\n".join(["Name: Pike", "Strength 2, Dexterity 3, Stamina 2", *lines, "He once had Wits of 4 or so"]))
    assert "Left at 1 by default: Charisma" in anna.private.card.text
    anna.taps("Not read: 41")
    assert anna.private.card.text.splitlines()[1] == "He once had Wits of 4 or so"
    seen = []
    for page in 1, 2, 3:
        card = anna.private.card
        assert len(card.text.splitlines()) + len(card.rows) <= 24
        seen += card.text.splitlines()
        anna.taps(f"{page}/3")
    assert [line for line in seen if line in lines] == lines


def test_doubts_are_settled_by_a_button_or_an_edit_or_left_out(anna):
    anna.says(DOUBTFUL)
    assert "Save leaves out doubtful entries: 3." in anna.private.card.text
    anna.says("dexterity 4, charisma 1, juggling 2")
    anna.taps("Own trait: juggling 2")
    assert "Left at 1 by default: Strength, Manipulation" in anna.private.card.text
    anna.taps("Check: 2")
    if "Celebrity" in anna.private.card.text:
        anna.taps("1/2")
    anna.taps("Strength: set to 4")
    assert "Save leaves out doubtful entries: 1." in anna.private.card.text
    anna.says("strength 99")
    anna.taps("Save")
    sheet = Character.get().sheet
    assert (sheet["traits"]["strength"], sheet["traits"]["dexterity"], sheet["extras"]) == (4, 4, {"juggling": 2})
    assert not sheet["traits"].get("celerity")


def test_several_characters_are_saved_one_at_a_time_or_all_as_templates(anna):
    anna.sends_file("cast.docx", saved(word(*CAST.splitlines())))
    assert anna.private.card.text.startswith("Character 1 of 3\nAsh")
    anna.taps("Next character")
    card = anna.private.card
    save = card.button("Save").callback_data
    anna.presses(save, card)
    anna.presses(save, card)
    assert stored() == [("Birch", 3, False)]
    anna.says("strength 5")
    anna.taps("Save all 2 as NPC templates")
    assert stored() == [("Birch", 3, False), ("Ash", 2, True), ("Cedar", 5, True)]
    assert "NPC templates saved: 2" in anna.private.transcript()


def test_a_scan_is_told_what_to_do(anna):
    anna.sends_file("scan.pdf", pdf())
    assert "it may be a scan" in anna.private.last.text


def test_a_short_list_is_a_sheet_unless_it_can_be_an_edit(anna):
    anna.says("Strength 2\nDexterity 3\nStamina 2")
    assert "Left at 1 by default: Charisma" in anna.private.card.text
    anna.says("Name: Pike")
    anna.taps("Save")
    anna.says("Strength 4\nDexterity 3\nStamina 3")
    assert stored() == [("Pike", 4, False)]


def test_a_refusal_quotes_what_was_seen(anna):
    anna.sends_file("towns.csv", b"Town & <county>,People\nBrno,400000", anna.private)
    assert anna.private.last.text.startswith("That table begins “Town & <county> | People”")
