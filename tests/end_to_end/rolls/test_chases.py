import pytest

from core.fight import codec
from core.rulesets import RULESETS
from tgbot.storage.models import FightRow

WORDS = {
    "en": ("vs", "gap", "🎲 Roll", "Got away: {}.", "Caught: {}.", "Fight"),
    "ru": ("против", "отрыв", "🎲 Бросок", "Удалось уйти: {}.", "Не удалось уйти: {}.", "Бой"),
}
NPCS = {"coterie": {"en": "Thug", "ru": "Громила"}, "cell": {"en": "Cultist", "ru": "Культист"}}
# The runner's dice, then each of two pursuers': a round that gains 3 on both, and one that loses 2 and 1.
DICE = {
    "coterie": ("Anna", (7, 8, 9, *[2] * 6), (2, 2, 2, 7, 8, 2, 7, 2, 2)),
    "cell": ("Ione", (10, 99, 99), (99, 20, 30)),
}


def lobby():
    row = FightRow.select().order_by(FightRow.id.desc()).get()
    return {who.name: (who.side, who.at) for who in codec.load_fight(RULESETS[row.ruleset], row.state).combatants}


@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize("party", DICE)
def test_a_rooftop_chase_is_won_once_and_lost_once(party, language, request, dice):
    table = request.getfixturevalue(party)
    gm, anna, group, npc = table.gm, table.anna, table.group, NPCS[party][language]
    (versus, gap, roll, away, caught, fight), (hero, gains, loses) = WORDS[language], DICE[party]
    gm.says(f"/language {language}", group)
    gm.says(f"/chase {hero} {versus} {npc} x2 {gap} 3 # rooftops")
    assert f"▰▰▰▱▱▱ 3 {npc} 2" in group.card.text
    dice.next("check", *gains)
    anna.taps(roll, group)
    assert f"▰▰▰▰▰▰ 6 (+3) 💨 {npc} 1" in group.last.text
    assert away.format(hero) in group.last.text
    assert not [each for each in group.last.buttons if fight in each or roll in each]

    gm.says(f"/chase {hero} {versus} {npc} x2")
    dice.next("check", *loses)
    anna.taps(roll, group)
    assert f"▱▱▱▱▱▱ 0 (−2) ✋ {npc} 1\n▰▱▱▱▱▱ 1 (−1) {npc} 2" in group.last.text
    assert caught.format(hero) in group.last.text
    card = group.last
    button = card.button(fight)
    anna.presses(button.callback_data, card)
    assert not FightRow.select().exists()
    for _ in range(2):
        gm.presses(button.callback_data, card)
    assert lobby() == {hero: ("party", 0), f"{npc} 1": ("enemies", 1), f"{npc} 2": ("enemies", 10)}


def test_a_round_waits_for_everyone_and_survives_undo_a_new_name_and_a_restart(coterie, dice, bot):
    gm, anna, boris, group = coterie.gm, coterie.anna, coterie.boris, coterie.group
    gm.says("/chase all vs thug 1 gap 3", gm.private)
    card, first = group.card, group.card.button("🎲 Roll")
    dice.next("check", 7, 8, 9, 2)
    for _ in range(2):
        anna.presses(first.callback_data, card)
    assert "3 Anna" in group.card.text
    assert "Round 1: Boris" in group.card.text
    anna.says("/sheet", anna.private)
    for label in "More", "Rename":
        anna.taps(label)
    anna.says("Anya")
    bot.stop()
    bot.start()
    dice.next("check", 2, 2, 7, 2)
    boris.taps("🎲 Roll", group)
    assert "6 (+3) 💨 Anya\n▰▰▰▱▱▱ 3 Boris" in group.card.text
    gm.says("/undo", group)
    assert "Round 1: Boris" in group.card.text
    gm.taps("Roll the rest", group)
    assert "4 (+1) Boris" in group.card.text
    assert "Round 2: Boris" in group.card.text
    dice.next("check", 2, 2, 9)
    anna.taps("🎲 Roll", group)
    boris.taps("🎲 Roll", group)
    assert "6 💨 Anya\n▰▰▰▱▱▱ 3 (−1) Boris" in group.card.text
    gm.taps("Close", group)
    assert "closed by the GM" in group.text
    gm.says("/undo", group)
    assert "Round 3: Boris" in group.card.text


def test_fate_takes_a_catch_back_and_the_journal_keeps_an_npcs_dice_from_the_group(cell, dice):
    gm, anna, group = cell.gm, cell.anna, cell.group
    gm.says("/chase Ione vs cultist 47 # rooftops", gm.private)
    dice.next("check", 99, 23, 10)
    anna.taps("🎲 Roll", group)
    assert "Caught: Ione" in group.last.text
    anna.taps("Fate", group)
    assert "▰▰▱▱▱▱ 2 Cultist" in group.card.text
    assert "Round 2: Ione" in group.card.text
    gm.says("/journal", group)
    assert "round 1 · Cultist: 2 → 2" in group.last.text
    assert "Caught" not in group.last.text
    gm.says("/journal caught", group)
    assert "Ione" not in group.last.text
    gm.says("/journal", group)
    gm.taps("Export", group)
    exported = group.last.document.data.decode()
    assert "Cultist: 2 → 2" in exported
    for secret in "47", "23":
        assert secret not in group.text
    assert "🎲 23" not in exported
    gm.says("/journal", gm.private)
    gm.taps("📖 1")
    assert "🎲 23" in gm.private.text


def test_wounds_slow_and_whoever_has_left_stands_still(coterie, dice):
    gm, anna, boris, group = coterie.gm, coterie.anna, coterie.boris, coterie.group
    gm.says("/damage Anna 3 lethal", group)
    gm.says("/chase Anna vs Boris")
    boris.leaves(group)
    dice.always(check=9)
    anna.taps("🎲 Roll", group)
    assert "2 successes · moderate · slowed by wounds to 1" in group.card.text
    assert "Boris · not at the table now" in group.card.text
    gm.taps("Roll the rest", group)
    assert "3 (+1) Boris" in group.card.text


def test_a_catch_fills_an_open_lobby_and_leaves_a_started_fight_alone(coterie, dice):
    gm, group = coterie.gm, coterie.group
    for command in "/fight", "/npc thug 1", "/npc cop 1":
        gm.says(command, group)
    dice.next("check", 7, 7, 7, 7, 2, 2)
    gm.says("/chase Thug 1 1 vs all gap 2")
    gm.taps("Roll the rest", group)
    card = group.last
    gm.says("/begin", group)
    gm.taps("Fight", message=card)
    assert lobby() == {"Thug 1": ("enemies", None), "Cop 1": ("enemies", None)}
    gm.says("/undo")
    gm.taps("Fight", message=card)
    assert lobby() == {
        "Thug 1": ("enemies", 1),
        "Cop 1": ("enemies", 10),
        "Anna": ("party", 0),
        "Boris": ("party", -29),
    }


def test_the_gms_own_npc_keeps_its_alias_into_the_lobby(coterie, dice):
    gm, anna, group = coterie.gm, coterie.anna, coterie.group
    gm.says("/new vampire Vitel", gm.private)
    gm.says("dexterity 1")
    gm.says("/party", gm.private)
    gm.says("/chase Vitel vs Anna")
    dice.next("check", 7, 7, 7, 2)
    anna.taps("🎲 Roll", group)
    gm.taps("Fight", group)
    assert lobby() == {"Stranger": ("enemies", 1), "Anna": ("party", 0)}
    gm.says("/journal", group)
    assert "Runner: Stranger" in group.last.text
    assert "Vitel" not in group.text


def test_what_is_typed_is_used_or_refused(coterie):
    gm, group = coterie.gm, coterie.group
    answers = {
        "Anna +1 vs thug diff 7": "Dexterity + Athletics +1\nPursuer: Thug · Dexterity + Athletics · difficulty 7",
        "Anna dex vs thug": "Anna · Dexterity\nPursuer: Thug · Dexterity + Athletics",
        "all vs Anna, gap=5": "Runner: Boris",
        "Anna": "Name who runs",
        "Anna vs Anna": "Name who runs",
        "all vs thug x2": "must be a single character",
        "Anna vs thug x9": "from 1 to 8",
        "Anna vs Boris x2": "Boris is not one",
        "Anna vs thug gap 6": "from 1 to 5",
        "Anna gap 1 vs thug gap 2": "Give one gap",
        "Anna 2d6 vs thug": "Plain dice",
    }
    for typed, answer in answers.items():
        gm.says(f"/chase {typed}", group)
        assert answer in group.last.text
    coterie.anna.says("/chase Anna vs thug", group)
    assert "Chase" not in group.last.text
    gm.says("/chase Anya vs thug gap 4 # docks")
    gm.taps("Anna")
    assert "Chase: docks" in group.last.text
    assert "4 Thug" in group.last.text
    gm.says("/chase")
    for label in "New chase", "Thug", "Everyone":
        gm.taps(label)
    assert "2 Anna\n▰▰▱▱▱▱ 2 Boris" in group.last.text


def test_a_template_may_be_named_in_any_russian_case(coterie):
    coterie.gm.says("/chase Anna против громилы x2", coterie.group)
    assert "2 Thug 2" in coterie.group.last.text


def test_a_pursuer_who_has_lost_the_trail_is_not_told_of_a_roll_already_made(coterie, dice):
    coterie.gm.says("/chase thug: 2 vs all: 2 gap 5", coterie.group)
    dice.next("check", 2, 2, 8, 8)
    coterie.anna.taps("🎲 Roll")
    dice.next("check", 8, 8)
    coterie.boris.taps("🎲 Roll")
    assert coterie.anna.taps("🎲 Roll").text == "Anna is out of this chase: the trail is lost."
