import re
from importlib import import_module

import pytest

from tests.end_to_end.chronicle.test_journal import journal
from tgbot.i18n import word_forms

pytestmark = pytest.mark.engine

PAIRS = (
    ("замок", "следы в замке"),
    ("льва", "Лев молчит"),
    ("человек", "у ворот люди"),
    ("knife", "two knives"),
    ("cafe", "the Café"),
    ("o'brien", "O’Brien's coat"),
    ("часов", "у часовни"),
)


def found(person, chat, search):
    return journal(person, chat, search).text.partition("\n")[2]


def test_notes_come_first_and_then_entries_in_any_form_of_a_word(coterie):
    anna, group = coterie.anna, coterie.group
    for _, text in PAIRS:
        anna.says(f"/roll 2d10 # {text}", group)
        anna.says(f"/clue {text}")
    for search, text in PAIRS:
        assert re.findall(f"(🔎|Anna:) {text}", found(anna, group, search)) == ["🔎", "Anna:"]
        assert len(group.card.rows[0]) == 1
    for search in "замазка", "nives", "замок knife":
        assert "Nothing here has" in found(anna, group, search)


def test_a_found_note_shows_the_line_that_has_the_word_and_opens_its_card(coterie):
    gm, group = coterie.gm, coterie.group
    gm.says("/note Irina: the harpy", group)
    gm.says("/note Irina: keeps the keys")
    gm.says("/note Irina: // hides a dagger", gm.private)
    assert found(gm, gm.private, "daggers") == "👤 Irina: // hides a dagger 📖 1"
    assert "Nothing here has" in found(gm, group, "dagger")
    assert found(gm, group, "key") == "👤 Irina: keeps the keys 📖 1"
    gm.taps("📖 1")
    assert "the harpy\nkeeps the keys" in group.card.text


def test_back_from_a_notes_card_leads_to_the_same_search(coterie):
    gm = coterie.gm
    gm.says("/note Irina: keeps the keys", gm.private)
    gm.says("/note Gleb: hates Irina")
    page = journal(gm, gm.private, "keys").text
    for label in "📖 1", "Gleb", "Correct", "hates", "Back", "Back", "Reveal", "Everyone", "Back":
        gm.taps(label, message=gm.private.card)
    assert gm.private.card.text == page
    gm.says("/who Irina")
    assert gm.private.card.buttons[-1] == "‹ Notes"


def test_every_found_note_is_reached_and_the_one_so_called_is_first(coterie):
    gm, group = coterie.gm, coterie.group
    gm.says("/note The Docks: fog", group)
    for number in range(6):
        gm.says(f"/clue crate{number} at the dock")
    assert re.findall(r"fog|crate\d", found(gm, group, "dock")) == ["fog", "crate5", "crate4"]
    gm.taps("All notes found: 7")
    first = group.card.text
    gm.taps("1/2")
    assert re.findall(r"crate(\d)", first + group.card.text) == list("543210")


def test_a_fight_is_found_by_who_fought_and_says_who_won(fight):
    gm, group = fight.gm, fight.group
    for command in "/damage thug 1 20 aggravated", "/damage thug 2 20 aggravated", "/end":
        gm.says(command)
    assert "⚔️ Fight 1 · 🏆 Winner: Players" in found(gm, group, "thugs")


@pytest.mark.parametrize("text", [text for _, text in PAIRS])
def test_old_entries_get_the_words_that_new_ones_have(text):
    migration = import_module("tgbot.storage.migrations.0021_search_and_export")
    assert migration._words(text) == word_forms.bare(text)
