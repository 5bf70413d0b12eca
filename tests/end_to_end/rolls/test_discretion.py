"""Rolls, names and numbers that are meant for the GM stay out of the group."""

import pytest


def from_the_bot(chat):
    return "\n".join(str(each) for each in chat.messages if each.from_bot)


@pytest.mark.parametrize("word", ["secret", "Hidden", "blind", "тайно", "скрытно", "# secret"])
@pytest.mark.parametrize(("sender", "command"), [("anna", "/roll"), ("gm", "/roll Anna:"), ("gm", "/ask Anna")])
def test_a_roll_that_ends_in_secret_is_secret(coterie, sender, command, word):
    getattr(coterie, sender).says(f"{command} wits {word}", coterie.group)
    assert coterie.group.last.text == "🔒 Rolled in secret."
    assert "Wits 2 = 2 dice" in coterie.gm.private.last.text


def test_the_word_in_a_longer_comment_hides_nothing(coterie):
    coterie.anna.says("/roll wits the secret door", coterie.group)
    assert "Wits 2 = 2 dice" in coterie.group.last.text


@pytest.mark.parametrize("names", [["Villain"], ["Villain", "Vizier"]])
def test_the_group_is_not_shown_the_gms_sheets(coterie, names):
    gm, group = coterie.gm, coterie.group
    for name in names:
        gm.says(f"/new vampire {name}", gm.private)
    gm.taps("🎲 Roll", group)
    assert group.last.buttons[:3] == ["Everyone", "Anna", "Boris"]
    for command in "/roll dex", "/sheet", "/sheet vi", "/sheet x", "/join vi", "/join x", "/blood", "/use", "/save":
        gm.says(command, group)
    assert "Vi" not in from_the_bot(group)
    gm.says("/join villain", group)
    gm.says("/roll dex", group)
    assert group.last.text.startswith("Villain\n")


def test_a_gm_with_several_sheets_joins_by_name(lobby):
    gm, group = lobby.gm, lobby.group
    for name in "Villain", "Vizier":
        gm.says(f"/new vampire {name}", gm.private)
    for label in "Join", "Switch":
        assert "/join and its full name" in gm.taps(label, group).text
    assert "Vil" not in from_the_bot(group)


@pytest.mark.parametrize(
    "command",
    ["/contest Anna wits vs Villain wits+dex", "/task 3 wits vs Villain wits+dex", "/use Villain: awe Anna"],
)
def test_the_gms_sheet_is_a_stranger_to_the_table(coterie, dice, command):
    gm, group = coterie.gm, coterie.group
    gm.says("/new vampire Villain", gm.private)
    gm.says("presence 1")
    dice.roll = lambda purpose, sides: 8
    gm.says(command)
    if not command.startswith("/use"):
        coterie.anna.taps("🎲 Roll", group)
    assert "Stranger" in group.last.text
    gm.says("/journal", group)
    assert "Villain" not in from_the_bot(group)


@pytest.mark.parametrize("roll", ["courage", "rotschreck", "soak", "wits+2"])
def test_a_secret_npcs_single_trait_shows_no_dice(fight, dice, roll):
    fight.gm.says("/npc neonate 1 Stranger")
    dice.always(check=2)
    fight.gm.says(f"/roll Stranger: {roll}", fight.group)
    [result] = [each.text for each in fight.group.messages if "difficulty 6" in each.text]
    assert "\ndifficulty 6\n🎲 no successes" in result


def test_an_npcs_modifier_is_part_of_its_one_number(fight):
    gm = fight.gm
    for _ in range(2):
        gm.says("/next", fight.group)
    gm.taps("GM")
    gm.follows(gm.taps("Private screen").url)
    for label in "Anna", "+1", "Roll":
        gm.taps(label, message=gm.private.card)
    assert "modifier 1" in gm.private.text
    assert "Thug 1 → Anna" in fight.group.text
    assert "modifier" not in fight.group.text


def test_opening_the_npcs_leaves_a_finished_fight_as_it_was_seen(fight):
    gm, anna, group = fight.gm, fight.anna, fight.group
    anna.says("/attack thug 1", group)
    gm.says("/end", group)
    anna.says("/log", group)
    before = group.last.text
    gm.says("/settings", group)
    gm.taps("Open NPCs")
    anna.says("/log", group)
    assert group.last.text == before
    anna.taps("📜 Log", group)
    assert group.last.text == before


def test_the_name_of_a_sheet_that_is_no_template_never_becomes_an_alias(fight):
    fight.gm.says("/new vampire Villain", fight.gm.private)
    fight.gm.says("/npc Villain 1 Lurker")
    assert fight.gm.private.last.text.startswith("Villain: this sheet is not an NPC template yet.")
