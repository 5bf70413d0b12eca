import re
from itertools import takewhile
from types import SimpleNamespace

import pytest

from tests.scenes import scene

EN = SimpleNamespace(
    language="en", acolytes=("Brann", "Ione", "Marl", "Sefa"), cultist="Cultist", leader="Cult leader", roll="Roll",
    surprise="Surprise", enemies="Enemies", start="Start", standard="Standard", burst="Full auto", weapon="Weapon:",
    grenade="Frag grenade", targets="Targets", parry="Parry", reroll="Fate re-roll", end="End fight",
    next_round="Next round", end_turn="Next turn",
    told=("Surprised", "hits", "Parry:", "Jam!", "spends a Fate", "Critical", "is over"),
)  # fmt: skip
RU = SimpleNamespace(
    language="ru", acolytes=("Бранн", "Иона", "Марл", "Сефа"), cultist="Культист", leader="Глава культа", roll="Бросок",
    surprise="Врасплох", enemies="Противники", start="Начать", standard="Обычная атака", burst="Длинная очередь",
    weapon="Оружие:", grenade="Фраг-граната", targets="Целей", parry="Парирование",
    reroll="Переброс", end="Закончить бой",
    next_round="След. раунд", end_turn="След. ход",
    told=("врасплох", "попадания", "Парирование:", "Осечка!", "тратит Очко Судьбы", "Критический Урон", "Бой окончен"),
)  # fmt: skip


def four_acolytes_surprise_a_cult(stage, dice, words):
    gm, *players = (stage.person(name, words.language) for name in ("GM", "A", "B", "C", "D"))
    brann, ione, marl, sefa = players
    group = stage.group(gm, *players)
    gm.adds_bot(group)
    gm.says("/fight dh")
    for player, acolyte in zip(players, words.acolytes, strict=True):
        player.taps(acolyte)
    gm.says("/npc cultist 5")
    gm.says("/npc leader")
    cultists, leader = [f"{words.cultist} {n}" for n in range(1, 6)], f"{words.leader} 1"
    for name, face in zip((*words.acolytes, leader), (10, 8, 8, 7, 6), strict=True):
        dice.next(f"initiative:{name}", face)
    dice.always(initiative=None, critical=1)
    for name, face in zip(cultists, (5, 4, 3, 2, 1), strict=True):
        dice.next(f"initiative:{name}", face)
    for label in words.surprise, words.enemies, words.start:
        gm.taps(label)

    dice.next("attack", 55, 97, 96, 12)
    dice.next("damage", 8, 9, 9)
    for label in cultists[0], words.standard, words.burst, words.roll:
        brann.taps(label)
    ione.taps(cultists[1])
    ione.taps(words.roll)
    marl.taps(cultists[1])
    marl.taps(words.roll)
    marl.taps(words.reroll)
    sefa.taps(words.end_turn)

    dice.next("attack", 20)
    for label in cultists[2], words.weapon, words.grenade, words.targets, cultists[3], cultists[4], words.roll:
        brann.taps(label)
    for player in ione, marl, sefa:
        player.taps(words.end_turn)
    dice.next("attack", 15)
    dice.next("reaction", 5)
    gm.says(f"/attack {words.acolytes[1]} chainsword")
    ione.taps(words.parry)

    for _ in range(300):
        if group.card.button(words.end):
            break
        attacks = [label for label in group.card.buttons if label.startswith("⚔")]
        asked = not group.card.button(words.next_round)
        if asked:
            answers = takewhile(lambda label: not label.startswith("↩️"), group.card.buttons)
            gm.taps([*answers][-1])
        elif attacks and any(name in group.card.text.splitlines()[0] for name in words.acolytes):
            gm.taps(attacks[0])
            gm.taps(words.roll)
        else:
            gm.taps(words.end_turn)
    gm.taps(words.end)
    return group


@pytest.mark.engine
@pytest.mark.parametrize("words", [pytest.param(EN, marks=pytest.mark.long), RU], ids=["en", "ru"])
def test_a_whole_fight_with_a_burst_a_grenade_a_parry_a_jam_a_reroll_and_a_critical(stage, dice, words):
    group = four_acolytes_surprise_a_cult(stage, dice, words)
    said = "\n".join(message.text for message in group.messages if message.from_bot)
    assert [each for each in words.told if each not in said] == []
    assert f"{words.cultist} 3, {words.cultist} 4, {words.cultist} 5 · {words.grenade.lower()}" in said
    if words is RU:
        assert not re.search("[A-Za-z]{2}", re.sub(r"GM|/\w+", "", said))


@scene
def duel(table, dice):
    """Brann, Ione and a ganger, in that order."""
    table.gm.says("/fight dh")
    table.anna.taps("Brann")
    table.boris.taps("Ione")
    table.gm.says("/npc ganger")
    dice.order("Brann", "Ione", "Ganger 1")
    table.gm.taps("Start")
    return table


def ganger_hits_ione(duel, dice):
    duel.gm.says("/next")
    duel.gm.says("/next")
    dice.next("attack", 25)
    dice.always(damage=9)
    duel.gm.says("/attack ione")


def test_an_attack_is_two_taps_and_a_reaction_one_in_four_writes(stage, duel, dice):
    duel.gm.taps("Next turn")
    duel.gm.taps("Next turn")
    inputs, writes = stage.inputs, duel.group.writes
    dice.next("attack", 25)
    dice.next("reaction", 30)
    duel.gm.taps("Ione")
    assert "40" not in duel.group.card.text
    duel.gm.taps("Roll")
    assert duel.group.card.buttons[:2] == ["Dodge 42%", "Take the hit"]
    assert "Only their player" in duel.anna.taps("Dodge").text
    duel.boris.taps("Dodge")
    assert (stage.inputs - inputs, duel.group.writes - writes) == (4, 4)
    assert "Ione, Dodge: 30 against 42 → pass" in duel.group.messages[-2].text
    assert duel.group.card.text.startswith("Round 2 · ⏱ 0:05")


def test_the_declaration_aims_by_default_and_remembers_range_and_mode(duel, dice):
    dice.always(attack=90)
    duel.anna.taps("Ganger 1")
    assert "Ballistic Skill 42 + Aim 10 = 52\n52% to hit" in duel.group.card.text
    assert len(duel.group.card.buttons) <= 9
    for label in "Standard", "Semi-auto", "Normal range", "Short range", "More…", "Into melee", "Roll":
        duel.anna.taps(label)
    duel.gm.taps("Next round")
    duel.anna.taps("Ganger 1")
    assert "Ballistic Skill 42 + semi-auto 10 + short range 10 = 62" in duel.group.card.text


def test_a_failed_reaction_waits_for_fate_or_accept(duel, dice):
    ganger_hits_ione(duel, dice)
    dice.next("reaction", 90, 95)
    duel.boris.taps("Dodge")
    assert duel.group.card.buttons[:2] == ["✨ Fate 42%", "Accept"]
    duel.boris.taps("Fate")
    assert "Ione — ❤️5/11 ✨2" in duel.group.card.text


def test_undo_of_a_reaction_asks_again(duel, dice):
    ganger_hits_ione(duel, dice)
    duel.boris.taps("Take the hit")
    duel.gm.taps("Undo")
    assert duel.group.card.button("Dodge")
    assert "Ione — ❤️11/11" in duel.group.card.text


def test_the_reroll_is_on_the_next_card_until_someone_acts(duel, dice):
    dice.always(attack=80)
    duel.anna.says("/attack ganger")
    assert "only their player" in duel.boris.taps("Fate re-roll: Brann").text
    duel.boris.taps("Next turn")
    assert not duel.group.card.button("Fate re-roll")


def test_fate_for_initiative_is_chosen_in_the_lobby(table):
    table.gm.says("/fight dh")
    table.anna.taps("Brann")
    table.anna.taps("Fate for initiative")
    table.gm.taps("Start")
    assert "13 Brann · 🎲 10 + 3" in table.group.text
    assert "✨1" in table.group.card.text


def test_a_dying_acolyte_is_offered_to_burn_fate(duel):
    duel.gm.says("/damage ione 30")
    duel.boris.taps("Burn Fate")
    assert "Ione — 😵 unconscious · ❤️0/11" in duel.group.card.text


def test_the_gm_ticks_who_a_stray_grenade_catches(duel, dice):
    dice.next("attack", 80)
    duel.anna.says("/attack ganger frag")
    assert "Only the GM" in duel.anna.taps("It goes off").text
    duel.gm.taps("Ione")
    duel.gm.taps("It goes off")
    assert "Brann → Ione: 1 hit" in duel.group.card.text


def test_a_chase_shows_the_metres_and_a_delayed_action_cuts_in(duel):
    for label in "More…", "Tactics", "Delay":
        duel.anna.taps(label)
    for label in "More…", "Move", "Run":
        duel.boris.taps(label)
    for label in "Act now: Brann", "More…", "Move":
        duel.anna.taps(label)
    card = duel.group.card.text
    assert "Ganger 1's turn" in card
    assert re.search("Brann .* 3 m\n.*Ione .* 24 m", card)


def test_the_gms_menu_has_late_arrivals_helplessness_and_fate(duel, dice):
    dice.next("initiative:Mutant 1", 1)
    for label in "GM", "Add NPC", "Mutant", "GM", "Ganger 1", "Condition", "Helpless", "until removed":
        duel.gm.taps(label)
    assert "3 Mutant 1 — unhurt" in duel.group.card.text
    dice.always(damage=5)
    duel.anna.says("/attack ganger knife")
    assert "knife · helpless\n💥 Body" in duel.group.text
    duel.anna.says("/sheet", duel.anna.private)
    duel.anna.says("fate spent 2")
    for label in "GM", "Brann", "Restore Fate":
        duel.gm.taps(label)
    assert "Brann — ❤️14/14 ✨2" in duel.group.card.text


def test_a_sheet_is_typed_or_tapped(stage):
    anna = stage.person("Ann")
    anna.says("/new dh Vex")
    anna.says("weapon skill 40, wounds 12, lasgun, dodge +10, медицина, true grit, frag, frag")
    for label in "Characteristics", "Agility", "45", "Back":
        anna.taps(label)
    for shown in "WS 40", "Ag 45", "❤️12/12", "Dodge +10, Medicae", "True Grit", "lasgun 60/60", "frag grenade ×2":
        assert shown in anna.private.card.text


def test_fate_rerolls_a_test_that_a_critical_forces(duel, dice):
    dice.next("critical", 90, 10)
    duel.gm.says("/damage ione 19 rending")
    assert duel.group.card.button("Burn Fate")
    duel.boris.taps("Fate re-roll")
    assert "Toughness falls by" in duel.group.text
    assert not duel.group.card.button("Burn Fate")
