import json
from dataclasses import replace

import pytest

from core.fight.record import replay
from core.rulesets import RULESETS
from tgbot.services import encounter_lobbies, encounters, fights
from tgbot.services.party import Party
from tgbot.storage import backups
from tgbot.storage.models import Character, Encounter, Seat, Table

pytestmark = pytest.mark.engine


def state(group, dice):
    return fights.latest(Table.get(Table.chat_id == group.id), dice).state


def names(group, dice):
    return [who.name for who in state(group, dice).combatants if who.npc]


def tap_through(person, *labels):
    for label in labels:
        person.taps(label, person.private)


def begin_encounter(gm, name, game="Vampire"):
    gm.says("/encounters", gm.private)
    gm.taps(f"New: {game}")
    gm.says(name)


def open_encounters(table):
    table.gm.follows(table.gm.taps("Encounters", table.group).url)


def make_villain(gm):
    gm.says("/new vampire Prince Vitel", gm.private)
    gm.says("strength 3, stamina 3, blood 9")
    tap_through(gm, "More…", "NPC template", "Recurring")


def test_an_encounter_is_built_brought_in_undone_and_sprung(coterie, dice):
    gm, group = coterie.gm, coterie.group
    make_villain(gm)
    begin_encounter(gm, "Traitor <b>docks")
    tap_through(gm, "Add NPC", "Thug", "4", "Act as a group", "🧱2")
    gm.says("Docker")
    assert "Docker ×4 · Thug · as a group · cover 2" in gm.private.card.text
    tap_through(gm, "Done", "Add NPC", "Prince Vitel")
    gm.says("2")
    assert "only one at a time" in gm.private.last.text
    tap_through(gm, "Done", "Ambush", "Players")
    assert "Traitor <b>docks" in gm.private.card.text
    npcs = ["Docker 1", "Docker 2", "Docker 3", "Docker 4", "Stranger"]

    trial = encounter_lobbies.lobby_against(Encounter.get(), Table.get(Table.chat_id == group.id), dice)
    assert ([who.name for who in trial.combatants], trial.unaware) == (["Anna", "Boris", *npcs], "party")

    gm.says("/fight", group)
    coterie.anna.taps("Join", group)
    open_encounters(coterie)
    gm.taps("Traitor")
    assert names(group, dice) == npcs
    gm.says("/undo", group)
    assert (names(group, dice), state(group, dice).unaware) == ([], None)
    assert Character.get(Character.recurring).fight is None

    open_encounters(coterie)
    gm.taps("Traitor")
    open_encounters(coterie)
    assert "only one at a time" in gm.taps("Traitor").text
    docker = state(group, dice).named("Docker 1")
    assert (docker.group, docker.sheet.cover) == ("Docker", 2)
    record = fights.latest(Table.get(Table.chat_id == group.id), dice).record()
    replayed = replay(RULESETS, json.loads(json.dumps(record))).fight
    assert (replayed.unaware, replayed.named("Docker 1").sheet.cover) == ("party", 2)

    coterie.boris.taps("Join", group)
    dice.always(notice=2)
    gm.taps("Start", group)
    started = state(group, dice)
    assert (started.opened, started.round, started.actor.name) == (True, 0, "Docker 1")
    assert not any(secret in group.transcript() for secret in ("Traitor", "Vitel"))


def test_a_lobby_is_saved_and_comes_back_the_same(lobby, dice):
    gm, group = lobby.gm, lobby.group
    gm.says("/npc hunter Crane")
    gm.taps("Add NPC")
    gm.taps("Random")
    gm.taps("Back")
    before = [(who.name, who.sheet) for who in state(group, dice).combatants if who.npc]
    open_encounters(lobby)
    gm.taps("Save this lobby")
    gm.says("Alley")
    assert [(each.template, each.count) for each in encounters.squads(Encounter.get())] == [
        ("thug", 2), ("hunter", 1), ("", 1)
    ]  # fmt: skip
    gm.says("/end", group)
    gm.says("/fight", group)
    open_encounters(lobby)
    gm.taps("Alley")
    assert [(who.name, who.sheet) for who in state(group, dice).combatants] == before

    gm.says("/end", group)
    gm.says("/fight dh", group)
    open_encounters(lobby)
    assert "another game" in gm.taps("Alley").text
    lobby.anna.follows(gm.taps("Encounters", group).url)
    assert "Only the GM" in lobby.anna.private.last.text
    assert "Alley" not in group.transcript()

    gm.says("/forget", gm.private)
    gm.taps("Yes, delete")
    assert not Encounter.select().exists()


def test_names_limits_and_a_deleted_sheet(lobby, monkeypatch):
    gm = lobby.gm
    monkeypatch.setattr(encounters, "MAX_ENCOUNTERS", 2)
    make_villain(gm)
    begin_encounter(gm, "Court")
    tap_through(gm, "Add NPC", "Prince Vitel", "Done", "Add NPC", "Thug")
    for count, refusal in ("0", "from 1 to 50"), ("50", "50"):
        gm.says(count)
        assert refusal in gm.private.last.text
    assert [each.count for each in encounters.squads(Encounter.get())] == [1, 1]
    begin_encounter(gm, "court")
    assert "already have" in gm.private.last.text
    gm.says("Sewer")
    gm.taps("Rename")
    gm.says("Drain")
    gm.taps("All encounters")
    assert "the most" in gm.taps("New: Vampire").text
    tap_through(gm, "Drain", "Delete", "Yes, delete")
    assert [each.name for each in Encounter.select()] == ["Court"]

    tap_through(gm, "All sheets", "Prince Vitel", "More…", "Delete", "Yes, delete")
    open_encounters(lobby)
    assert "“Prince Vitel” is deleted" in gm.taps("Court").text


@pytest.mark.parametrize("leaving", ["ending", "removal"])
def test_a_recurring_npc_keeps_wounds(lobby, dice, leaving):
    gm, group = lobby.gm, lobby.group
    make_villain(gm)
    whole = Character.get(Character.recurring).sheet
    gm.says("/npc Prince Vitel 1 Guest", group)
    gm.says("/begin", group)
    gm.says("/damage Guest 2 aggravated", group)
    gm.says("/sheet Prince Vitel", gm.private)
    tap_through(gm, "More…", "Rename")
    gm.says("Ventrue Elder")
    hurt = state(group, dice).named("Guest").sheet

    def leave():
        if leaving == "ending":
            return gm.says("/end", group)
        gm.says("/sheet Ventrue Elder", gm.private)
        return tap_through(gm, "More…", "Leave the fight")

    leave()
    kept = Character.get(Character.recurring)
    assert (kept.fight, kept.name) == (None, "Ventrue Elder")
    assert kept.sheet != whole
    gm.says("/undo", group)
    assert Character.get(Character.recurring).fight
    assert state(group, dice).named("Guest").sheet == hurt
    assert not Seat.select().where(Seat.character == kept).exists()

    leave()
    gm.says("/sheet Ventrue Elder", gm.private)
    assert gm.private.card.button("Recover")
    gm.says("blood 3")
    gm.says("/undo", group)
    assert state(group, dice).named("Guest").sheet == replace(hurt, blood=3)
    assert "Ventrue" not in group.transcript()


def test_surprise_waits_for_start_in_dark_heresy(cell, dice):
    gm, group = cell.gm, cell.group
    begin_encounter(gm, "Hab", "Dark Heresy")
    tap_through(gm, "Add NPC", "Cultist", "2", "🧱8", "Done", "Surprise", "Enemies")
    gm.says("/fight", group)
    cell.anna.taps("Join", group)
    open_encounters(cell)
    gm.taps("Hab")
    assert "unawares" not in group.transcript()
    gm.taps("Start", group)
    gm.taps("Start without them")
    assert "Surprised: Cultist 1, Cultist 2" in group.transcript()


def test_a_recurring_npc_is_healed_in_a_lobby_and_stays_under_an_alias(lobby, dice):
    gm, group = lobby.gm, lobby.group
    make_villain(gm)
    gm.says("/npc Prince Vitel 1 Guest", group)
    gm.says("/sheet Prince Vitel", gm.private)
    gm.says("blood 4")
    gm.says("/npc thug", group)
    gm.says("/undo", group)
    assert names(group, dice) == ["Thug 1", "Thug 2", "Guest"]
    assert state(group, dice).named("Guest").sheet.blood == 4

    party = Party(Table.get(Table.chat_id == group.id), dice)
    assert party.of(Character.get(Character.recurring)) == party.npcs[-1]
    assert party.npcs[-1].character is None

    gm.says("/end", group)
    gm.says("/fight", group)
    gm.says("/npc Prince Vitel 1 Guest", group)
    assert state(group, dice).named("Guest").sheet.blood == 4
    gm.says("/fight vampire", gm.private)
    gm.says("/npc Prince Vitel")
    assert "in another fight" in gm.private.last.text


@pytest.mark.long
def test_an_encounter_and_its_recurring_npc_come_back_from_a_backup(host, bot, lobby, dice):
    gm = lobby.gm
    make_villain(gm)
    begin_encounter(gm, "Court")
    tap_through(gm, "Add NPC", "Prince Vitel", "Done")
    backups.back_up(host.store, host.folder / "saved.db")
    tap_through(gm, "Delete", "Yes, delete")
    bot.stop()
    host.succeeds("restore", "saved.db")
    bot.start()
    gm.says("/status", lobby.group)
    open_encounters(lobby)
    gm.taps("Court")
    assert names(lobby.group, dice)[-1] == "Stranger"
    assert Character.get(Character.recurring).fight


def places(fight):
    return {who.name: who.at for who in fight.combatants}


def test_an_encounter_keeps_a_distance_for_each_kind(coterie, dice):
    gm, group = coterie.gm, coterie.group
    begin_encounter(gm, "Warehouse")
    tap_through(gm, "Add NPC", "Thug", "20 m", "Done", "Add NPC", "Ghoul", "60 m", "60 m", "Done", "Add NPC", "Hunter")
    gm.says("1500m")
    assert "the most is 1000" in gm.private.last.text
    gm.says("15 м позади")
    assert "Hunter · 15 m behind the party" in gm.private.card.text
    wanted = {"Anna": 0, "Boris": 0, "Thug 1": 20, "Ghoul 1": 20, "Hunter 1": -15}
    assert (
        places(encounter_lobbies.lobby_against(Encounter.get(), Table.get(Table.chat_id == group.id), dice)) == wanted
    )

    gm.says("/fight", group)
    open_encounters(coterie)
    gm.taps("Warehouse")
    gm.taps("Whole party", group)
    assert places(state(group, dice)) == wanted


def test_a_saved_lobby_keeps_how_far_each_was_from_the_party(lobby, dice):
    gm, group = lobby.gm, lobby.group
    for typed in "30m", "Anna 5m", "Thug 2 50m":
        gm.says(f"/distance {typed}")
    open_encounters(lobby)
    gm.taps("Save this lobby")
    gm.says("Alley")
    gm.says("/end", group)
    gm.says("/fight", group)
    open_encounters(lobby)
    gm.taps("Alley")
    assert places(state(group, dice)) == {"Thug 1": 25, "Thug 2": 50}
