"""A whole evening's notes in one paste or file."""

import pytest

from tgbot.services.story import note_writing
from tgbot.storage.models import NoteLine

EVENING = """People
- Irina Volskaya: the harpy // lies about her alibi
- Doctor Lemke — a coroner
## Места
### Бар «Котёл»
The cellar hides a coffin.
Clues
1. A black van was seen at the docks
## Plot
Lemke did it."""


def test_a_paste_is_counted_saved_hidden_and_undone(coterie):
    gm, anna = coterie.gm, coterie.anna
    gm.says(f"/note {EVENING.replace('Clues', '## Clues')}", gm.private)
    assert gm.private.last.text == (
        "👤 People: 2\nIrina Volskaya, Doctor Lemke\n🏛 Places: 1\nБар «Котёл»\n🔎 Clues: 1\n"
        "Hidden until you reveal them.\n\nNot read: 2\n## Plot\nLemke did it."
    )
    assert not NoteLine.select().exists()
    gm.taps("Save")
    assert gm.private.last.text.startswith("🗂 Notes · 4")
    anna.says("/who", anna.private)
    assert "No notes yet" in anna.private.last.text
    gm.says("/who котёл", gm.private)
    gm.taps("Reveal")
    gm.taps("Everyone")
    assert coterie.group.last.text == "🏛 Бар «Котёл»"
    gm.says("/undo", gm.private)
    gm.says("/undo")
    gm.says("/who")
    assert "No notes yet" in gm.private.last.text


def test_a_file_sent_again_adds_only_what_is_new(coterie):
    gm = coterie.gm
    gm.sends_file("evening.md", EVENING.encode("cp1251"), gm.private, caption="/note")
    gm.taps("Save")
    before = NoteLine.select().count()
    gm.sends_file("evening.md", EVENING.replace("a coroner", "a ghoul").encode(), caption="/note")
    assert gm.private.last.text.startswith("👤 People: 1\nDoctor Lemke\n")
    gm.taps("Save")
    assert NoteLine.select().count() == before + 1


@pytest.mark.parametrize("before", ["/help", "/import"])
def test_a_split_paste_is_one_and_no_sheet(coterie, before):
    gm = coterie.gm
    gm.says(before, gm.private)
    text = "/note People\n" + "\n".join(f"- Guard {n}: strength 3, dexterity 2 // bribed by {n}" for n in range(200))
    for start in range(0, len(text), 4096):
        gm.says(text[start : start + 4096])
    assert gm.private.last.text.startswith("👤 People: 200\n")
    gm.taps("Save")
    assert {each.text for each in NoteLine.select().where(~NoteLine.gm_part)} == {"strength 3, dexterity 2"}


@pytest.mark.engine
def test_a_list_in_the_group_is_known_to_all(coterie):
    gm, anna, group = coterie.gm, coterie.anna, coterie.group
    gm.says("/note\n- Irina: the harpy\n- a black van", group)
    gm.taps("Save")
    anna.says("/who irina", anna.private)
    assert anna.private.last.text == "👤 Irina\nthe harpy"


def test_a_gms_part_is_not_taken_in_the_group(coterie):
    gm, group = coterie.gm, coterie.group
    gm.sends_file("evening.md", EVENING.encode(), group, caption="/note")
    assert group.last.text.startswith("That has a GM's part")
    gm.says(f"/note {EVENING}")
    assert group.last.text.startswith("That has a GM's part")
    assert not NoteLine.select().exists()


def test_limits(coterie, monkeypatch):
    gm = coterie.gm
    gm.sends_file("a.txt", f"People\n- Irina: {'word ' * 2500}\n- Lemke".encode(), gm.private, caption="/note")
    assert gm.private.last.text.startswith("👤 People: 1\nLemke\n")
    assert "Too long for a note: Irina" in gm.private.last.text
    monkeypatch.setattr(note_writing, "MAX_NOTES", 2)
    gm.says(f"/note {EVENING}")
    assert "at most 2 notes" in gm.private.last.text
    gm.sends_file("a.png", b"\x89PNG....", caption="/note")
    assert gm.private.last.text.startswith("I cannot read notes from that file")


def test_a_paste_goes_on_while_the_table_is_asked_for(coterie, stage):
    gm = coterie.gm
    gm.adds_bot(other := stage.group(gm, coterie.anna))
    gm.says("/party dh", other)
    gm.says("/note People\n" + "\n".join(f"- Guard {n}: stands at the gate" for n in range(100)), gm.private)
    gm.says("- Irina: strength 3, dexterity 2, wits 4")
    assert gm.private.last.text == "At which table?"
    gm.taps("Anna")
    assert "People: 101" in gm.private.last.text
