"""`python -m tests.releases.write VERSION` stores what this code writes, for later releases to open.

It refuses a version that has a folder: delete that first, and only if the version is not released yet.
"""

import json
import lzma
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

from core.fight import codec
from core.fight.engine import new_fight, play
from core.fight.record import Replay, write_played, write_record
from core.rulesets import RULESETS
from tests.conftest import Clock
from tests.full_sheets import full_sheet
from tests.random_play import WildDice, random_step
from tests.releases import write_states
from tests.releases.write_cards import make_move, running_bot
from tgbot import clock
from tgbot.parsing import sheet_file

CHRONICLES = {
    "vampire": {
        "game": "Vampire",
        "sheet": "strength 4, dexterity 4, stamina 5, wits 3, melee 3, fortitude 3, sword",
        "roll": "wits",
        "npc": "Thug",
        "ambush": "Ambush",
    },
    "dark_heresy": {
        "game": "Dark Heresy",
        "sheet": "ws 60, toughness 50, agility 30, perception 40, wounds 30, sword",
        "roll": "perception",
        "npc": "Cultist",
        "ambush": "Surprise",
    },
}


def cast(stage):
    """The stand-in numbers people and chats in order, so these are the ones that the database knows."""
    gm, anna = stage.person("Greg"), stage.person("Аня", "ru")
    return gm, anna, {game: stage.group(gm, anna) for game in ("vampire", "dark_heresy")}


def later_cast(stage, gm):
    """From 0.2 on, each game has a second table, with a player of its own."""
    return {game: (vera := stage.person("Vera"), stage.group(gm, vera)) for game in CHRONICLES}


def story_cast(stage, gm):
    """From 0.3 on, each game has a third table, which plays by post."""
    return {game: (oleg := stage.person("Oleg"), stage.group(gm, oleg)) for game in CHRONICLES}


def vampire(gm, anna, dice):
    anna.says("/new vampire Анна <Тень>", anna.private)
    anna.says("сила 2, ловкость 4, выносливость 3, огнестрел 3, сила воли 5, стремительность 2, пистолет, нож")
    for label, typed in ("Заметки", "Должна князю."), ("Своя черта", "Ресурсы 3"):
        anna.taps("Другое…")
        anna.taps(label)
        anna.says(typed)
    anna.taps("Оружие")
    anna.taps("Своё")
    anna.says("Мачете, холодное, 2, летальные")
    gm.says("/fight vampire")
    anna.taps("Join", gm.chat)
    dice.order("Анна <Тень>", "Thug 1", "Thug 2")
    for command in "/npc thug 2", "/begin", "/attack thug 1 pistol\nFrom the hip.", "/next", "/undo", "/attack анна":
        gm.says(command)
    gm.says("/effect анна blessed 2 +1")
    anna.says("драка 1", anna.private)
    gm.taps("Анна")


def dark_heresy(gm, anna, dice):
    gm.says("/fight dh")
    anna.taps("Brann", gm.chat)
    dice.order("Brann", "Cultist 1", "Cultist 2")
    dice.always(attack=12, damage=7)
    for command in "/npc cultist 2", "/begin", "/attack cultist 2 autogun", "/next", "/attack brann":
        gm.says(command)


def chronicle(gm, vera, group, game):
    """An entry of every kind for every audience, and a fight with plans and Auto."""
    typed = CHRONICLES[game]
    gm.adds_bot(group)
    vera.says(f"/new {game} Vera", vera.private)
    vera.says(typed["sheet"])
    Image.new("RGB", (40, 40), "maroon").save(portrait := BytesIO(), "PNG")
    vera.sends_photo(portrait.getvalue())
    gm.says(f"/party {game}", group)
    vera.says("/join", group)
    gm.says("/party")
    for move in ":gm", ":approvals", ":approve":
        make_move(gm, move, group)
    roll = typed["roll"]
    for command in f"/roll {roll} at the door\nShe listens.", "/clue A brass <key>", f"/secret {roll} eavesdropping":
        vera.says(command, group)
    for command in "/damage vera 1", "/xp vera 3 for the key", "/clue A slip", "/undo", f"/secret vera {roll} a lie":
        gm.says(command, group)
    gm.says("/party", group)
    for move in ":gm", ":open", ">":
        make_move(gm, move, group)
    gm.says("/clue The porter did it", gm.private)
    gm.says("/rest", group)
    make_move(gm, ":confirm", group)

    gm.says(f"/new {game} Vitel", gm.private)
    for label in "More…", "NPC template", "Recurring":
        gm.taps(label)
    gm.says("/encounters")
    gm.taps(f"New: {typed['game']}")
    gm.says(f"{typed['npc']} den")
    for label in "Add NPC", typed["npc"], "2", "Done", typed["ambush"], "Players":
        gm.taps(label, gm.private)

    gm.says("/settings", group)
    gm.taps("NPC")
    for command in "/fight", f"/npc {typed['npc']} 2":
        gm.says(command, group)
    vera.taps("Join", group)
    for command in "/auto vera, all", "/begin", "/end", "/fight", f"/npc {typed['npc']} 2":
        gm.says(command, group)
    vera.taps("Join", group)


def leave_orders(gm, vera, group, dice, npc):
    """One plan has been played, one waits, and an NPC is on Auto."""
    dice.order(f"{npc} 1", "Vera", f"{npc} 2")
    dice.always(attack=2 if npc == "Thug" else 80, damage=1)
    gm.says("/begin", group)
    gm.says(f"/auto {npc} 2")
    vera.says(f"/plan {npc} 1\nShe lunges.", group)
    gm.says("/next")
    vera.says(f"/plan {npc} 2\nShe turns.", group)
    dice.fixed.clear()
    vera.says("/new dh", vera.private)
    vera.taps("Step by step")


def story(gm, oleg, group, dice, game):
    """Notes, scenes and counters, some of them hidden, and a fight at a distance in which a reminder waits."""
    typed = CHRONICLES[game]
    gm.adds_bot(group)
    oleg.says(f"/new {game} Oleg", oleg.private)
    oleg.says(typed["sheet"])
    gm.says(f"/party {game}", group)
    oleg.says("/join", group)
    for command in "/scene Elysium", "/time 23:00", "/note Ирина: хранит ключи от замка", "/count panic 2/6":
        gm.says(command, group)
    oleg.says("/count cash 120", group)
    gm.says("/scene The docks", group)
    gm.says("/party", group)
    for move in ":gm", ":open", ">":
        make_move(gm, move, group)
    for command in "/note Gleb: the barman // sold the list", "/tell Oleg: the mirror shows fire", "/count doom 1/4":
        gm.says(command, gm.private)

    for command in "/remind 24h", "/fight", f"/npc {typed['npc']} 2":
        gm.says(command, group)
    oleg.taps("Join", group)
    dice.order("Oleg", f"{typed['npc']} 1", f"{typed['npc']} 2")
    for command in "/distance 30m", f"/distance {typed['npc']} 2 80m", "/begin":
        gm.says(command, group)


def random_fights(rules):
    """One event of each kind, and the records of the fights that first took a kind of step."""
    events, records, taken, used = {}, [], set(), Counter()
    for seed in range(60):
        random, fight, steps = Random(seed), new_fight(rules, {}), []
        for _ in range(80):
            for played in play(rules, fight, [random_step(rules, fight, random, used)], WildDice(random)):
                fight = played.fight
                steps.append(write_played(played))
                for stored in map(codec.dump_event, played.events):
                    events.setdefault(f"{stored['event']} {stored.get('what')}", stored)
            if fight.ended:
                break
        if not taken >= (kinds := {step["do"] for step in steps}):
            taken |= kinds
            records.append(write_record(rules, {}, steps) | {"expect": Replay(rules, [], fight).outcome()})
    return [events[kind] for kind in sorted(events)], records


def as_lines(documents):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in documents).encode()


def write_files(folder, rules):
    events, records = random_fights(rules)
    (folder / f"{rules.id}.events.jsonl").write_bytes(as_lines(events))
    (folder / f"{rules.id}.records.jsonl.xz").write_bytes(lzma.compress(as_lines(records)))
    (folder / f"{rules.id}.full.sheet.json").write_bytes(sheet_file.write(rules, "Анна", full_sheet(rules)))


def write_database(folder, database):
    with running_bot(database) as (stage, dice):
        gm, anna, groups = cast(stage)
        later = later_cast(stage, gm)
        latest = story_cast(stage, gm)
        gm.says("/start", gm.private)
        for (game, group), fight, name in zip(groups.items(), (vampire, dark_heresy), ("анна", "brann"), strict=True):
            gm.adds_bot(group)
            fight(gm, anna, dice)
            gm.says("/log", group)
            (folder / f"{game}.fight.json").write_bytes(gm.private.last.document.data)
            anna.says(f"/export {name}", anna.private)
            (folder / f"{game}.sheet.json").write_bytes(anna.private.last.document.data)
        for game, typed in CHRONICLES.items():
            dice.__init__()
            chronicle(gm, *later[game], game)
            leave_orders(gm, *later[game], dice, typed["npc"])
        for game in CHRONICLES:
            dice.__init__()
            story(gm, *latest[game], dice, game)
    with closing(sqlite3.connect(database)) as connection:
        (folder / "database.sql").write_text("\n".join(connection.iterdump()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    release = Path(__file__).with_name(sys.argv[1])
    release.mkdir()
    # The tests' own moment, so that a reminder is still waiting when they open the database.
    clock.now = lambda: Clock().moment
    with tempfile.TemporaryDirectory() as scratch:
        write_database(release, Path(scratch) / "bot.sqlite3")
        write_states.write(release, Path(scratch))
    for each in RULESETS.values():
        write_files(release, each)
