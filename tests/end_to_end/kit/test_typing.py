"""Names, commands and their options, as people type them."""

import pytest

from core.dark_heresy.combat.options import OUTNUMBERING, Mode, Range
from core.dark_heresy.sheet.gear import Location
from core.vampire.combat.attack import Options as VampireOptions
from tests.scenes import scene
from tgbot.features.fights import typed_attacks


def test_a_similar_name_asks_before_anything_changes(coterie):
    gm, group = coterie.gm, coterie.group
    for command in "/xp Anya +5", "/damage Anya 3 agg", "/blood Anya -1", "/effect Boris, Anya shaken", "/heal Anya 1":
        gm.says(command, group)
        assert group.last.text == "Is this what you mean by “Anya”?", command
    gm.says("/xp Borys +5")
    gm.taps("Boris")
    coterie.boris.says("/xp", group)
    assert group.last.text == "Boris · ⭐ XP 5 · spent 0"
    coterie.anna.says("/xp", group)
    assert group.last.text == "Anna · ⭐ XP 0 · spent 0"


def test_a_similar_name_in_a_list_keeps_the_others(coterie):
    coterie.gm.says("/damage Anya, Boris 1", coterie.group)
    coterie.gm.taps("Anna")
    assert "Anna" in coterie.group.last.text
    assert "Boris" in coterie.group.last.text


@pytest.mark.parametrize("command", ["/attack Borys", "/plan Borys", "/plan Anya: thug 1", "/auto Anya"])
def test_a_similar_name_asks_in_a_fight(fight, command):
    fight.anna.says(command)
    assert fight.group.last.text.startswith("Is this what you mean by")


@scene
def nadezhda(coterie):
    coterie.anna.says("dominate 1, manipulation 3, intimidation 2", coterie.anna.private)
    coterie.boris.says("/new vampire Nadezhda the Red", coterie.boris.private)
    coterie.boris.says("/join Nadezhda", coterie.group)
    assert "Nadezhda the Red" in coterie.group.text
    return coterie


def test_a_small_word_of_a_name_names_nobody(nadezhda):
    nadezhda.anna.says("/use command the doorman diff 6", nadezhda.group)
    assert "the doorman" in nadezhda.group.last.text
    assert "🎲" in nadezhda.group.last.text


def test_a_power_can_be_used_on_a_stranger_with_a_similar_name(nadezhda):
    nadezhda.anna.says("/use command Anya diff 6", nadezhda.group)
    nadezhda.anna.taps("“Anya”")
    assert "Target: Anya\n" in nadezhda.group.last.text


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("/r+2 dex+brawl", "5 dice"),
        ("/blood-1", "8 → 7"),
        ("/clue:butler did it", "butler did it"),
        ("/roll:7 diff 8", "7 dice"),
        ("/help!", "For players"),
    ],
)
def test_a_command_ends_where_telegram_says(coterie, command, told):
    coterie.anna.says(command, coterie.group)
    assert told in coterie.group.last.text
    assert ":butler" not in coterie.group.last.text


@scene
def firefight(table, dice):
    """Brann, who has an autogun and a knife, is first."""
    table.gm.says("/fight dh")
    table.anna.taps("Brann")
    table.boris.taps("Ione")
    table.gm.says("/npc cultist 2")
    dice.order("Brann", "Ione", "Cultist 1", "Cultist 2")
    table.gm.taps("Start")
    return table


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("cultist 1 full auto", "42 + full auto 20 = 62"),
        ("культиста 1 длинная очередь +10", "= 72"),
        ("cultist 1 and cultist 2 semi-auto", "Cultist 1, Cultist 2 · autogun · semi-auto"),
        ("charge cultist 1", "knife · charge"),
        ("cultist 1 knife all-out two to one", "= 63"),
        ("cultist 1 called head no aim", "42 − called shot 20 = 22"),
        ("культист 1 в голову в темноте", "42 + Aim 10 − called shot 20 − darkness 30 = 2"),
        ("cultist 1 +1 degree point blank into melee", "Fate: one more degree"),
    ],
)
def test_an_acolytes_attack_takes_its_options(firefight, dice, typed, told):
    dice.always(attack=90)
    firefight.anna.says(f"/attack {typed}")
    assert told in firefight.group.text


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("charge full auto", "Full auto"),
        ("knife full auto", "Full auto"),
        ("aim full auto", "Aim"),
        ("40m point blank", "Metres"),
        ("and cultist 2", "Further targets"),
    ],
)
def test_an_option_that_does_not_fit_is_refused_by_name(firefight, typed, quoted):
    firefight.anna.says(f"/attack cultist 1 {typed}")
    assert firefight.group.last.text == f"“{quoted}” does not fit here."


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("thug 1 all-out", "all-out"),
        ("громилу 1 в упор", "point-blank"),
        ("thug 1 knife throw", "thrown"),
        ("thug 1 с волей", "Willpower"),
    ],
)
def test_a_vampires_attack_takes_its_options(fight, typed, told):
    fight.gm.says("/set Anna willpower 3")
    fight.anna.says(f"/attack {typed}")
    assert any(told in each.text for each in fight.group.messages if "Anna → Thug 1" in each.text)


def test_every_option_of_the_buttons_can_be_typed():
    from_buttons = {
        "vampire": {*vars(VampireOptions())} - {"modifier"},
        "dark_heresy": {*Mode, *Range, *Location, *filter(None, OUTNUMBERING), "aim", "fate", "into_melee", "fog"},
    }
    for game, keys in from_buttons.items():
        assert keys <= {key for _, key in typed_attacks.settings_of(game)}


def test_a_plan_takes_options_and_switches(firefight, dice):
    dice.always(attack=90)
    firefight.boris.says("/start", firefight.boris.private)
    firefight.boris.says("/plan cultist 2 charge keep on", firefight.group)
    assert "Every turn, until" in firefight.boris.private.last.text
    firefight.anna.taps("Next turn")
    assert "+ charge 10" in firefight.group.text


@pytest.mark.parametrize("typed", ["1d10+4 energy a fall", "1к10 + 4 энергетический a fall", "d10+4 E # a fall"])
def test_damage_takes_dice_and_a_reason(cell, dice, typed):
    dice.next("roll", 3)
    cell.gm.says(f"/damage Kade {typed}", cell.group)
    for told in "1d10 + 4 → [3] + 4 = 7\na fall", "7 (Energy)", "6/13":
        assert told in cell.group.last.text


def test_a_reason_with_no_type_before_it_asks_for_the_type(coterie):
    coterie.gm.says("/damage Anna 2 a fall", coterie.group)
    assert coterie.group.last.text == "Which type of damage?"
    coterie.gm.taps("Aggravated")
    assert "a fall" in coterie.group.last.text
    assert "aggravated" in coterie.group.last.text


def test_dice_that_could_kill_are_rolled_after_the_warning(cell, dice):
    dice.next("roll", 1, 2, 3)
    cell.gm.says("/damage Kade 3d10", cell.group)
    assert "can be fatal" in cell.group.last.text
    cell.gm.taps("Go ahead")
    assert "] = 6" in cell.group.last.text


@pytest.mark.parametrize(
    ("typed", "told"),
    [("1d10 impact pen 2", "“impact pen 2”"), ("20d10", "from 1 to 99"), ("1d5-4", "Nothing has changed")],
)
def test_damage_that_is_not_dealt(cell, dice, typed, told):
    dice.always(roll=1)
    cell.gm.says(f"/damage Kade {typed}", cell.group)
    assert told in cell.group.last.text


@pytest.mark.parametrize(("game", "name"), [("coterie", "Anna"), ("cell", "Ione")])
def test_a_player_reads_and_spends_xp_but_gives_none(request, game, name):
    table = request.getfixturevalue(game)
    table.gm.says("/xp all +100", table.group)
    for typed in "/xp +5", f"/xp {name} +5", "/xp all":
        table.anna.says(typed, table.group)
        assert "GM" in table.group.last.text
    for chat in table.group, table.anna.private:
        table.anna.says("/xp", chat)
        assert chat.last.text == f"{name} · ⭐ XP 100 · spent 0"
    table.anna.says("/improve", table.anna.private)
    assert f"{name} · XP to spend: 100" in table.anna.private.last.text
    table.anna.says("/improve", table.group)
    assert table.group.last.text == "That is done in private."
