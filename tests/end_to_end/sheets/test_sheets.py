import pytest

from core.rulesets import RULESETS
from tests.long_runs import mostly_long
from tests.scenes import scene
from tgbot.app import FEATURES
from tgbot.i18n.language import Words
from tgbot.kit.feature import Chats


@scene
def anna(stage):
    anna = stage.person("Ann")
    anna.says("/new vampire Anna")
    return anna


def test_a_trait_takes_two_taps_in_its_section_and_the_sheet_stays_one_message(anna):
    for label in "Combat traits", "Dexterity 1", "4", "Wits 1", "3", "Back", "Weapons", "Armour", "Medium vest", "Back":
        anna.taps(label)
    assert "Defense 2 · initiative d10+5" in anna.private.card.text
    assert len([message for message in anna.private.messages if message.from_bot]) == 1


def test_typing_sets_several_things_and_says_what_changed(anna):
    anna.says("сила 3, ловкость 4, пистолет")
    assert anna.private.last.text == "✓ Strength 1 → 3, Dexterity 1 → 4, + pistol"
    assert "pistol\N{NO-BREAK SPACE}6" in anna.private.card.text


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("dexterity 3, strength 99", "Strength: it must be from 0 to 5."),
        ("dexterity 3, xyzzy 2", "I did not understand “xyzzy”"),
        ("dexterity 3, vest", "may mean several things"),
    ],
)
def test_bad_typing_changes_nothing(anna, typed, answer):
    before = anna.private.card.text
    anna.says(typed)
    assert answer in anna.private.last.text
    anna.says("/sheet")
    assert anna.private.card.text == before


def test_a_value_can_be_typed_after_a_restart(anna, bot):
    anna.taps("Clan")
    anna.taps("Generation")
    bot.restart()
    anna.says("8")
    anna.taps("Back")
    anna.taps("Blood, wounds")
    assert anna.private.card.button("Blood 15")


def test_sheets_are_listed_renamed_and_deleted_after_a_question(anna):
    anna.says("/new vampire")
    anna.taps("Lucien")
    anna.taps("More…")
    anna.taps("Rename")
    anna.says("x" * 65)
    assert "1 to 64 characters" in anna.private.last.text
    anna.says("<Тень> & Co")
    assert anna.private.card.text.startswith("<Тень> & Co · Toreador")
    anna.says("/sheets")
    for label in "Anna", "More…", "Delete", "Yes, delete":
        anna.taps(label)
    assert anna.private.card.buttons == ["<Тень> & Co", "📜 New character", "📚 Encounters"]


def test_a_button_drawn_for_one_sheet_does_not_change_another(anna):
    anna.taps("Weapons")
    old = anna.private.card
    anna.taps("Back")
    for label in "All sheets", "New character", "Vampire", "Yara":
        anna.taps(label)
    anna.taps("Weapons")
    assert "out of date" in anna.taps(old.buttons[0], message=old).text


def test_cancel_leaves_a_question(anna):
    anna.taps("More…")
    anna.taps("Rename")
    anna.says("/cancel")
    anna.says("brawl 2")
    assert anna.private.card.text.startswith("Anna")
    assert "Brawl 0 → 2" in anna.private.last.text


@pytest.mark.parametrize("language", mostly_long(["en", "ru"]))
@pytest.mark.parametrize("game", mostly_long(RULESETS))
def test_every_screen_of_the_editor_opens(stage, game, language):
    person = stage.person("Ann", language)
    person.says(f"/new {game} Anna")
    form = RULESETS[game].form
    _, back = Words(language, game), {"en": "‹ Back", "ru": "‹ Назад"}[language]
    for key, group in form.groups.items():
        for at, part in enumerate(group):
            person.taps(_.menu(key))
            if at:
                person.taps(f"{_.menu(part)} ›")
            assert person.private.card.text.splitlines()[0].endswith(_.menu(part))
            person.taps(person.private.card.buttons[0])
            for _step in range(2):
                if person.private.card.button(back):
                    person.taps(back)
    assert {part for group in form.groups.values() for part in group} >= {*form.sections, *form.racks, *form.lists}
    assert [toast.text for toast in person.toasts if toast.text] == []


@pytest.mark.profile
def test_the_command_menu_is_set_for_each_scope_and_language(stage):
    stage.wait()
    menus = stage.world.commands
    assert menus["all_private_chats", "uk"]["new"] == "создать персонажа"
    assert menus["all_group_chats", ""]["fight"] == "open a fight"
    for (scope, _), menu in menus.items():
        assert len(menu) <= 12
        assert "help" in menu
        elsewhere = Chats.PRIVATE if scope == "all_group_chats" else Chats.GROUPS
        assert elsewhere not in {FEATURES.commands[name].chats for name in menu}


def test_the_sheet_says_what_the_marks_on_its_track_mean(coterie):
    coterie.gm.says("/damage Anna 2 lethal", coterie.group)
    coterie.gm.says("/damage Anna 1 bashing", coterie.group)
    coterie.anna.says("/sheet", coterie.anna.private)
    assert "\nX lethal · / bashing\n" in coterie.anna.private.last.text
