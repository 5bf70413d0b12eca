"""`python -m tests.releases.write VERSION` stores what this code writes, for later releases to open."""

import asyncio
import json
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

from core.fight import codec
from core.fight.engine import new_fight, play
from core.rulesets import RULESETS
from tests.driver import Stage
from tests.harness import Bot
from tests.random_play import WildDice, random_step
from tgbot.playground.standin import StandIn


def cast(stage):
    """The stand-in numbers people and chats in order, so these are the ones that the database knows."""
    gm, anna = stage.person("Greg"), stage.person("Аня", "ru")
    return gm, anna, {game: stage.group(gm, anna) for game in ("vampire", "dark_heresy")}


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


def one_event_of_each_kind(rules):
    kinds, used = {}, Counter()
    for seed in range(200):
        random, fight = Random(seed), new_fight(rules, {})
        for _ in range(80):
            for played in play(rules, fight, [random_step(rules, fight, random, used)], WildDice(random)):
                fight = played.fight
                for stored in map(codec.dump_event, played.events):
                    kinds.setdefault(f"{stored['event']} {stored.get('what')}", stored)
    return "".join(json.dumps(kinds[kind], ensure_ascii=False) + "\n" for kind in sorted(kinds))


def write(loop, folder, database):
    standin = StandIn()
    loop.run_until_complete(standin.start())
    bot = Bot(loop, standin, f"sqlite:///{database}")
    bot.start()
    gm, anna, groups = cast(Stage(loop, standin, bot.settle))
    gm.says("/start", gm.private)
    for (game, group), fight, name in zip(groups.items(), (vampire, dark_heresy), ("анна", "brann"), strict=True):
        gm.adds_bot(group)
        fight(gm, anna, bot.dice)
        gm.says("/log", group)
        (folder / f"{game}.fight.json").write_bytes(gm.private.last.document.data)
        anna.says(f"/export {name}", anna.private)
        (folder / f"{game}.sheet.json").write_bytes(anna.private.last.document.data)
        (folder / f"{game}.events.jsonl").write_text(one_event_of_each_kind(RULESETS[game]), encoding="utf-8")
    bot.stop()
    loop.run_until_complete(standin.stop())
    with closing(sqlite3.connect(database)) as connection:
        (folder / "database.sql").write_text("\n".join(connection.iterdump()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    release = Path(__file__).with_name(sys.argv[1])
    release.mkdir()
    with asyncio.Runner() as runner, tempfile.TemporaryDirectory() as scratch:
        write(runner.get_loop(), release, Path(scratch) / "bot.sqlite3")
