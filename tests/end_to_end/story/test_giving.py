"""/give, and dropping belongings."""

from dataclasses import replace

import pytest

from core.refusal import Refusal
from core.rulesets import RULESETS
from core.sheet import giving
from core.sheet.giving import Thing
from tests.histories import assert_records_replay, sheet_of
from tests.scenes import scene

FORM = RULESETS["dark_heresy"].form


def asks(person, text, chat=None):
    person.says(text, chat)
    return person.chat.last.text


def weapons(name):
    return [each.id for each in sheet_of(name).weapons]


@scene
def laden(cell):
    cell.anna.says(
        "/set laspistol, medikit, 3 frag grenades, belongings: auspex, locker key 12, верёвка", cell.anna.private
    )
    cell.anna.says("/count thrones 120", cell.group)
    return cell


@pytest.mark.parametrize(("typed", "kept"), [("auspex",) * 2, ("locker key 12",) * 2, ("верёвку", "верёвка")])
def test_a_belonging_changes_hands_in_one_message(laden, typed, kept):
    before, writes = sheet_of("Ione"), laden.group.writes
    assert asks(laden.anna, f"/give Kade {typed}") == f"🎁 Ione → Kade · {kept}"
    assert laden.group.writes == writes + 1
    assert sheet_of("Kade").belongings == (kept,)
    assert kept not in sheet_of("Ione").belongings
    laden.anna.says("/undo")
    assert set(sheet_of("Ione").belongings) == set(before.belongings)
    assert not sheet_of("Kade").belongings


def test_gear_and_part_of_a_counter_are_given(laden):
    for thing in "20 thrones", "throne 1", "2 frag grenades", "medikit":
        laden.anna.says(f"/give Kade {thing}")
    ione, kade = sheet_of("Ione"), sheet_of("Kade")
    assert (ione.counters, kade.counters) == ({"thrones": 99}, {"thrones": 21})
    assert (ione.copies("frag_grenade"), kade.copies("frag_grenade")) == (1, 2)
    assert (ione.medikit, kade.medikit) == (0, 1)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("Kade 121 thrones", "only 120"),
        ("Kade 0 thrones", "from 1"),
        ("Kade -5 thrones", "nothing called"),
        ("Kade 4 frag grenades", "not that many"),
        ("Kade 2 auspex", "not that many"),
        ("Kade chainsword", "nothing called"),
        ("Kade laspistol", "has that already"),
        ("Ione auspex", "someone else"),
        ("all auspex", "one receiver"),
        ("Kade: Ione laspistol", "GM"),
    ],
)
def test_a_bad_gift_changes_nothing(laden, typed, answer):
    laden.boris.says("/set laspistol", laden.boris.private)
    before = sheet_of("Ione"), sheet_of("Kade")
    assert answer in asks(laden.anna, f"/give {typed}")
    assert (sheet_of("Ione"), sheet_of("Kade")) == before


def test_buttons_ask_for_all_that_is_left_out(laden):
    laden.anna.says("/count")
    for label in "Give", "Kade", "thrones", "50":
        laden.anna.taps(label)
    assert sheet_of("Kade").counters == {"thrones": 50}


@pytest.mark.parametrize("typed", ["20 thrones to Kade", "20 thrones Kade"])
def test_the_receiver_may_come_last(laden, typed):
    laden.anna.says(f"/give {typed}")
    assert sheet_of("Kade").counters == {"thrones": 20}


@pytest.mark.parametrize("typed", ["-5 thrones", "thrones +5", "20", ""])
def test_a_number_is_no_belonging(cell, typed):
    assert "Name what is given" in asks(cell.gm, f"/give Kade {typed}", cell.group)
    assert not sheet_of("Kade").belongings


def test_the_group_does_not_learn_the_name_of_a_gms_sheet(cell):
    for typed in "/new dh Vitel", "/party", "/count Vitel thrones 500", "/give Vitel: Ione 20 thrones":
        cell.gm.says(typed, cell.gm.private)
    assert cell.group.last.text == "🎁 Stranger → Ione · thrones ×20\n🪙 Ione · thrones 20"


def test_a_misspelt_receiver_is_asked_for(laden):
    laden.gm.says("/give Ione: Kaed auspex", laden.group)
    laden.gm.taps("Kade")
    assert sheet_of("Kade").belongings == ("auspex",)
    assert "auspex" not in sheet_of("Ione").belongings


@pytest.mark.parametrize(("answer", "is_kept"), [("Ione", False), ("From nowhere", True)])
def test_the_gm_is_asked_if_someone_has_one(laden, answer, is_kept):
    laden.gm.says("/give Kade auspex", laden.group)
    laden.gm.taps(answer)
    assert sheet_of("Kade").belongings == ("auspex",)
    assert ("auspex" in sheet_of("Ione").belongings) == is_kept


def test_the_gms_gift_comes_from_nowhere(cell):
    for thing in "a sealed <b>letter", "chainsword", "30 thrones":
        cell.gm.says(f"/give Kade {thing}", cell.gm.private)
    cell.gm.taps("Make it")
    kade = sheet_of("Kade")
    assert (kade.belongings, weapons("Kade"), kade.counters) == (
        ("a sealed <b>letter",),
        ["chainsword"],
        {"thrones": 30},
    )
    assert "Kade receives: a sealed <b>letter" in cell.group.transcript()


def test_a_gun_goes_with_its_rounds_and_its_jam():
    gun = Thing("weapons", "autogun")
    giver = replace(giving.holding(FORM, gun, 1), ammo={"autogun": 7}, jammed=("autogun",))
    assert giving.hand_over(FORM, giver, FORM.blank, gun) == (FORM.blank, giver)


def test_a_grenade_that_was_thrown_cannot_be_given():
    grenade = Thing("weapons", "frag_grenade")
    giver = replace(giving.holding(FORM, grenade, 3), ammo={"frag_grenade": 1})
    giver, taker = giving.hand_over(FORM, giver, FORM.blank, grenade)
    assert [each.rounds(each.weapons[0]) for each in (giver, taker)] == [0, 1]
    with pytest.raises(Refusal):
        giving.hand_over(FORM, giver, taker, grenade)


def test_things_change_hands_in_a_fight_and_the_record_replays(fight, dice):
    fight.anna.says("/give Boris knife", fight.group)
    assert "knife" in weapons("Boris")
    assert "knife" not in weapons("Anna")
    assert_records_replay(dice)
    fight.gm.says("/undo", fight.group)
    assert "knife" in weapons("Anna")
    assert "knife" not in weapons("Boris")
    assert_records_replay(dice)


def test_an_npcs_things_and_numbers_stay_secret(fight, dice):
    gm = fight.gm
    gm.says("/count Thug 1 cash 777", gm.private)
    for typed in "/give Thug 1: Anna", "/give Thug 1: Anna cash", "/give Thug 1: Anna 800 cash", "/count Thug 1":
        gm.says(typed, fight.group)
        assert not fight.group.last.buttons
    gm.says("/give Thug 1: Anna 10 cash")
    assert sheet_of("Anna").counters == {"cash": 10}
    gm.says("/journal")
    gm.says("/log")
    assert "777" not in fight.group.transcript()
    assert "767" not in fight.group.transcript()
    assert_records_replay(dice)


def test_belongings_are_dropped_by_typing(laden):
    laden.anna.says("/set -auspex, -locker key 12, убрать верёвку", laden.anna.private)
    assert not sheet_of("Ione").belongings


def test_a_belonging_that_is_named_like_a_trait_is_asked_about(coterie):
    anna = coterie.anna
    anna.says("/set auspex 2, belongings: auspex, knife", anna.private)
    anna.says("/set -knife")
    anna.says("/set -auspex")
    anna.taps("Remove: auspex (Belongings)")
    assert (sheet_of("Anna").belongings, sheet_of("Anna").traits["auspex"]) == ((), 2)


@pytest.mark.parametrize("typed", ["a grenade", "my grenade", "свою гранату"])
def test_a_small_word_does_not_hide_a_thing(laden, typed):
    laden.anna.says(f"/give Kade {typed}")
    laden.anna.taps("grenade")
    assert sheet_of("Kade").copies("frag_grenade") == 1


@pytest.mark.parametrize("typed", ["auspex to Alice", "верёвку Alice", "20 thrones Alice"])
def test_a_wrong_receiver_is_not_blamed_on_the_thing(laden, typed):
    assert "nothing like “Alice”" in asks(laden.anna, f"/give {typed}")
    laden.anna.taps("Kade")
    assert laden.group.last.text.startswith("🎁 Ione → Kade")


def test_someone_with_no_sheet_gets_nothing_and_the_hint_works(laden):
    laden.gm.says("/note Irina: a clerk", laden.group)
    for typed in "Irina auspex", "auspex to Irina":
        assert "/set -knife" in asks(laden.anna, f"/give {typed}", laden.group)
    laden.anna.says("/set -laspistol")
    assert "laspistol" not in weapons("Ione")


def test_the_tables_counter_is_named_as_such_unless_it_is_hidden(laden):
    laden.gm.says("/count funds 500", laden.group)
    laden.gm.says("/count bribes 500", laden.gm.private)
    assert "the table's counter" in asks(laden.anna, "/give Kade 100 funds")
    assert "nothing called" in asks(laden.anna, "/give Kade 100 bribes")


def test_money_kept_as_a_belonging_is_told_how_to_become_a_counter(cell):
    cell.anna.says("/set belongings: 50 тронов", cell.anna.private)
    refusal = asks(cell.anna, "/give Kade 20 тронов", cell.group)
    for command in refusal.partition("first ")[2].split(", then "):
        cell.anna.says(command)
    cell.anna.says("/give Kade 20 тронов")
    assert (sheet_of("Ione").belongings, sheet_of("Ione").counters) == ((), {"тронов": 30})
