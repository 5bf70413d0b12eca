"""`kill -9`, at random moments and at chosen ones."""

import asyncio
import json
import os
import re
from functools import partial
from math import ceil
from random import Random
from typing import NamedTuple

import pytest

from core.fight.record import replay
from core.rulesets import RULESETS
from tests.driver import Stage
from tests.harness import until
from tests.kills import MOMENTS, CalmGame, DoomedProcess, KilledGame
from tgbot.playground.standin import StandIn

pytestmark = pytest.mark.engine

# `make kills` asks for the long run.
KILLS = int(os.environ.get("ROUNDKEEPER_TEST_KILLS", 4))
SUBJECTS = "contest", "task", "chain", "chase", "reminder", "note"
DAY = 24 * 3600
# A game's NPC, a trait that can be rolled, a task, and a sheet.
GAMES = {
    "vampire": ("thug", "dexterity", "30 dexterity", "dexterity 4, stamina 5, wits 5, athletics 2, firearms 2, pistol"),
    "dh": ("cultist", "agility", "arduous agility", "ballistic skill 40, agility 55, wounds 30, fate 2, autopistol"),
}


@pytest.mark.long
def test_kills_at_random_moments_lose_no_step_and_repeat_none(loop, standin, process):
    stage, random = Stage(loop, standin, process.settle), Random(7)
    gm, anna = stage.person("Greg"), stage.person("Ann")
    group, party = stage.group(gm), stage.group(anna)
    stage.people.write(anna.user, anna.private.stored, "/new vampire Anna")
    stage.people.add_bot(anna.user, party.stored)
    for command in "/party vampire", "/join", "/blood 5", "/ask Anna 9", "/rest":
        stage.people.write(anna.user, party.stored, command)
    gm.adds_bot(group)
    for command in "/fight vampire", "/npc thug 2", "/npc elder", "/effect elder stunned", "/begin":
        gm.says(command)
    for kill in range(KILLS):
        card = group.card
        stage.people.tap(gm.user, card.stored, card.button("Next turn").callback_data)
        for command in f"/attack elder\nblow {kill}", "/heal elder 7":
            stage.people.write(gm.user, group.stored, command)
        for label in "Roll", "Confirm":
            card = next(each for each in reversed(party.messages) if each.button(label))
            stage.people.tap(anna.user, card.stored, card.button(label).callback_data)
        changes = "/blood +3", "/undo", f"/blood +1 sip {kill}."
        for command in f"/roll 9d10 # try {kill}.", *changes, f"/ask Anna 9 # asked {kill}.", "/rest":
            stage.people.write(anna.user, party.stored, command)
        loop.run_until_complete(asyncio.sleep(random.uniform(0, 0.2)))
        process.kill()
        process.start()
        # A reply proves that the new process is up and has caught up.
        gm.says("/status")
    stage.people.write(anna.user, party.stored, "/party")
    gm.says("/start", gm.private)
    gm.says("/log", group)

    assert f"Night {KILLS + 1} " in party.card.text
    assert "🩸5/10" in party.card.text
    said = {message.text for message in party.messages if message.from_bot}
    for kill in range(KILLS - 1):
        assert len([text for text in said if f"asked {kill}." in text and "→" in text]) == 1
    for kill in range(KILLS):
        assert len([text for text in said if f"try {kill}." in text and "🎲" in text]) == 1
        assert [text for text in said if f"sip {kill}." in text] == [f"Anna · Blood 4 → 5 · sip {kill}."]

    # A long fight's log is written by a job.
    loop.run_until_complete(until(lambda: gm.private.last.document, within=60))
    record = json.loads(gm.private.last.document.data)
    assert [step["do"] for step in record["steps"]] == ["effect", "start", *["next", "attack", "mend"] * KILLS]
    assert replay(RULESETS, record).fight.round == KILLS + 1
    told = [message.text for message in group.messages if message.from_bot]
    for kill, attack in enumerate(step for step in record["steps"] if step["do"] == "attack"):
        shown = [re.search(f"blow {kill}\n.*?🎲([^→]*)", text, re.DOTALL) for text in told]
        faces = {tuple(sorted(map(int, re.findall(r"\d+", each[1].replace("10s", ""))))) for each in shown if each}
        assert faces == {tuple(sorted(attack["dice"]["attack"]))}
    assert "ERROR" not in process.log


class Kill(NamedTuple):
    subject: str
    moment: str
    # Which of the input's writes to the database, or to Telegram.
    nth: int


def kill_in(evening, subject, sends=1):
    """Five evenings kill each subject at each moment. `sends` is the least that its input writes to Telegram."""
    moment, random = MOMENTS[(evening + SUBJECTS.index(subject)) % len(MOMENTS)], Random(f"{evening} {subject}")
    return Kill(subject, moment, random.randint(1, sends if "send" in moment else 8))


def play_an_evening(game, evening):
    group, gm, anna, boris = game.sit_down("Greg", "Ann", "Bob")
    says, taps, kill = game.says, game.taps, partial(kill_in, evening)
    ruleset = [*GAMES][evening % len(GAMES)]
    npc, trait, task, sheet = GAMES[ruleset]
    says(gm, "/start", gm.private)
    says(gm, f"/party {ruleset}", group)
    for player, name in (anna, "Anna"), (boris, "Boris"):
        says(player, f"/new {ruleset} {name}", player.private)
        says(player, sheet, player.private)
        says(player, "/join", group)
    says(gm, "/remind 24h", group)
    says(gm, "/scene The docks", group)
    says(gm, "/note Irina: the harbour master // takes bribes", gm.private)
    taps(gm, "Reveal", gm.private)
    taps(gm, "Everyone", gm.private, kill("note", sends=2))
    says(anna, "/clue a black van", group)

    says(gm, f"/contest Anna {trait} vs Boris {trait} # for Irina's key", group)
    taps(anna, "🎲 Roll", group)
    # Boris is reminded, and then the GM is asked. The kill falls in one of the two.
    for ring in range(2):
        game.passes(DAY, kill("reminder") if ring == evening // 2 % 2 else None)
    assert "waiting for you" in boris.private.last.text
    assert gm.private.last.button("Play it for them")
    taps(boris, "🎲 Roll", group, kill("contest", sends=2))

    says(gm, f"/task {task} # the lock", group)
    taps(anna, "🎲 Roll", group, kill("task"))
    taps(boris, "🎲 Roll", group)

    says(gm, f"/chase all vs {npc} x2 gap 3", group)
    taps(anna, "🎲 Roll", group)
    taps(boris, "🎲 Roll", group, kill("chase"))

    says(gm, f"/fight {ruleset}", group)
    for player in anna, boris:
        says(player, "/join", group)
    for command in f"/npc {npc} 3", "/begin":
        says(gm, command, group)
    for _ in range(3):
        if npc.title() in group.card.text.splitlines()[0]:
            says(gm, "/next", group)
    first, second = (anna, boris) if "Anna's turn" in group.card.text else (boris, anna)
    says(gm, "/auto", group)
    says(second, f"/plan {npc} 1\nFor Irina!", group)
    says(first, f"/plan {npc} 2\nFor the van!", group, kill("chain", sends=2))
    told = "\n".join(each.text for each in group.messages if each.from_bot)
    assert "For the van!" in told
    assert re.search(rf"{npc.title()} \d → ", told)

    for person, command in (gm, "/log"), (gm, "/journal"), (anna, "/who Irina"), (anna, "/sheet"), (boris, "/sheet"):
        says(person, command, person.private)
    says(gm, "/remind off", group)


@pytest.fixture
def doomed(loop, tmp_path, clock):
    """It has a Telegram and a database of its own."""
    standin, folder = StandIn(), tmp_path / "doomed"
    folder.mkdir()
    loop.run_until_complete(standin.start())
    process = DoomedProcess(standin, folder, clock)
    process.start()
    yield process
    process.kill()
    loop.run_until_complete(standin.stop())


@pytest.mark.long
def test_kills_inside_play_change_nothing_that_people_see(loop, doomed, bot, clock):
    evenings, beginning = range(ceil(KILLS / len(SUBJECTS))), clock.moment
    killed = KilledGame(loop, doomed)
    for evening in evenings:
        play_an_evening(killed, evening)
    assert killed.kills.total() == len(evenings) * len(SUBJECTS)
    assert "ERROR" not in doomed.log

    clock.moment = beginning
    calm = CalmGame(bot, clock, killed.history)
    for evening in evenings:
        play_an_evening(calm, evening)
    for subject in SUBJECTS:
        print(f"{subject}:", ", ".join(f"{killed.kills[subject, moment]} {moment}" for moment in MOMENTS))
    print(f"Sent twice: {len(killed.copies)}")
