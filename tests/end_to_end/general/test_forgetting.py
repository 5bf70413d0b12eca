"""After /forget, nothing in the database names the person or holds their notes."""

import json
import re

import pytest

from core.fight.record import replay
from core.rulesets import RULESETS
from tests.every_state import NAMES, EveryState
from tests.releases.dumps import rows_of
from tgbot.services import reading
from tgbot.storage.models import FightRow, Job, db
from tgbot.storage.packing import unpack

pytestmark = pytest.mark.engine

PACKED = {("tap", "steps"), ("tap", "events"), ("undo_state", "state")}


def places_of(*words):
    found = set()
    for table, rows in rows_of(db.obj).items():
        for column, value in (cell for row in rows for cell in row.items()):
            text = unpack(value) if (table, column) in PACKED else str(value)
            if table != "seen_update" and any(re.search(rf"(?<!\d){word}(?!\d)", text, re.I) for word in words):
                found.add(f"{table}.{column}")
    return found


def write_notes(person, text, name=""):
    person.says(f"/sheet {name}", person.private)
    person.taps("More")
    person.taps("Notes")
    person.says(text)


def forget(person):
    person.says("/forget", person.private)
    person.taps("Yes, delete")


def assert_fights_replay():
    for row in FightRow.select():
        fight = reading.fight(row.id)
        replayed = replay(RULESETS, json.loads(json.dumps(fight.record()))).fight
        assert [(who.name, who.sheet) for who in replayed.combatants] == [
            (who.name, who.sheet) for who in fight.state.combatants
        ]


class Evening(EveryState):
    """With notes that change along the way, and a fight and cards that are left open."""

    def make_characters(self):
        super().make_characters()
        write_notes(self.gm, "Marker of the GM")
        write_notes(self.boris, "Kept by Boris")

    def gather(self):
        write_notes(self.anna, "Marker of Anna, the first")
        super().gather()

    def take_turns(self):
        write_notes(self.anna, "Marker of Anna, in a fight")
        write_notes(self.anna, "Marker of Anna, later")
        super().take_turns()

    def finish(self):
        super().finish()
        gm, anna, group, roll = self.gm, self.anna, self.group, self.typed["roll"]
        write_notes(anna, "Marker of Anna, the last")
        for person in gm, anna:
            said = person.says("/clue A torn page", group)
            self.boris.says("/clue", reply_to=said)
            person.says("/secret 3d6")
            person.says("/roll 3d6")
        gm.says(f"/ask all {roll}")
        gm.says(f"/contest {self.first} {roll} vs Vitel {roll}")
        gm.says("/journal")
        gm.says("/sheets", gm.private)
        gm.taps(self.first)
        gm.says("/fight", group)
        self.taps(gm, "party")
        gm.says("/npc Vitel")
        self.taps(gm, "start")
        gm.says(f"/set {self.first} willpower 3")
        anna.says("/attack nobody", group, reply_to=said)
        gm.says("/damage nobody 1", reply_to=said)


@pytest.mark.long
@pytest.mark.parametrize("game", RULESETS)
def test_nothing_is_left_of_a_player_or_a_gm(stage, dice, game):
    evening = Evening(stage, dice, game, "en", lambda state, message: None)
    evening.play()
    for person, notes in (evening.anna, "Marker of Anna"), (evening.gm, "Marker of the GM"):
        assert {"tap.steps", "undo_state.state", "fight.state"} <= places_of(notes)
        rung = evening.group.stored.rung.count(person.user)
        forget(person)
        assert places_of(person.id, person.name, notes) == set()
        assert_fights_replay()
        evening.boris.says("/status", evening.group)
        assert evening.group.stored.rung.count(person.user) == rung
    assert {"tap.steps", "fight.state"} <= places_of("Kept by Boris")
    assert places_of(NAMES["en"][2])


def test_nothing_is_left_of_a_player_in_a_fight(fight):
    write_notes(fight.anna, "Marker of Anna")
    assert "fight.state" in places_of("Marker of Anna")
    forget(fight.anna)
    assert places_of(fight.anna.id, "Marker of Anna") == set()
    assert_fights_replay()


def test_a_request_posted_again_mentions_nobody_who_is_forgotten(coterie):
    coterie.gm.says("/ask all wits", coterie.group)
    forget(coterie.anna)
    coterie.group.stored.rung.clear()
    coterie.gm.taps("Post again", coterie.group)
    assert coterie.group.stored.rung == [coterie.boris.user]


def test_waiting_updates_forget_them_too(coterie):
    anna, boris = ({"id": each.id, "first_name": each.name, "is_bot": False} for each in (coterie.anna, coterie.boris))
    Job.create(telegram_update={"update_id": 1, "message": {"from": anna, "text": "Marker"}})
    Job.create(telegram_update={"update_id": 2, "message": {"from": boris, "reply_to_message": {"from": anna}}})
    forget(coterie.anna)
    assert places_of(coterie.anna.id, "Marker") == set()
    assert [each.telegram_update["update_id"] for each in Job.select()] == [2]


def test_the_same_notes_on_anothers_sheet_stay(fight):
    for player in fight.anna, fight.boris:
        write_notes(player, "From one handout")
    forget(fight.anna)
    fight.boris.says("/sheet")
    assert "From one handout" in fight.boris.private.card.text
    assert_fights_replay()
