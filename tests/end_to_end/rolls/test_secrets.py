"""One fight, played twice with different hidden numbers that give the same outcomes, looks the same to players."""

import re
from collections import deque
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from tests.driver import Stage
from tests.harness import Bot
from tests.long_runs import mostly_long
from tgbot.playground.standin import StandIn
from tgbot.storage.models import FightRow

VAMPIRES = (
    "strength 4, melee 2, dexterity 3, wits 2, courage 2, stamina 4, fortitude 0, sword, thick clothing",
    "strength 2, melee 4, dexterity 2, wits 5, courage 3, stamina 1, fortitude 1, sword, medium vest, generation 8,"
    " blood 3, celerity 2, potence 3, willpower 6",
)
HERETICS = (
    "ws 45, bs 20, strength 31, toughness 30, agility 33, wounds 30, sword, flak jacket",
    "ws 62, bs 15, strength 38, toughness 45, agility 39, wounds 44, sword, light flak coat, fate 2, dodge",
)


@contextmanager
def table_with_a_secret(loop, folder, game, hidden):
    """The GM has a template called Secret, with the `hidden` numbers."""
    standin = StandIn()
    loop.run_until_complete(standin.start())
    folder.mkdir()
    bot = Bot(loop, standin, f"sqlite:///{folder / 'bot.sqlite3'}")
    bot.start()
    stage = Stage(loop, standin, bot.settle)
    gm, anna = stage.person("Greg"), stage.person("Ann")
    group = stage.group(gm, anna)
    gm.says(f"/new {game} Secret", gm.private)
    gm.says(hidden)
    assert gm.private.last.text.startswith("✓")
    gm.taps("More…")
    gm.taps("NPC template")
    gm.adds_bot(group)
    try:
        yield SimpleNamespace(dice=bot.dice, gm=gm, anna=anna, group=group)
    finally:
        bot.stop()
        loop.run_until_complete(standin.stop())


def as_seen(messages):
    return [(message.html, message.stored.keyboard, message.document) for message in messages]


def a_short_fight(table, game):
    gm, anna, group, seen = table.gm, table.anna, table.group, []

    def act(person, *inputs):
        for each in inputs:
            person.says(each) if each.startswith("/") else person.taps(each)
            seen.append(as_seen(group.messages))

    hero = "Lucien" if game == "vampire" else "Ione"
    table.dice.order(hero, "Stranger")
    table.dice.always(attack=8 if game == "vampire" else 35, soak=2, reaction=99, damage=4, notice=2)
    act(gm, f"/fight {game}")
    act(anna, hero)
    act(gm, "/npc secret 1 Stranger", "Start")
    act(anna, "More…", "Back", "Stranger", "Weapon", "Back", "Back")
    if game == "vampire":
        act(anna, "/attack stranger rapier -6")
    else:
        act(anna, "Stranger", "Roll")
    act(anna, hero, "More…", "/attack stranger", "/roll 3")
    act(gm, "More…", "Back", hero, "Weapon", "Back", "Roll")
    if game == "dh":
        act(anna, "Take the hit")
    act(gm, "GM", "Stranger", "Damage", "Back", "Back", "Undo", "/damage stranger 1", "/heal stranger 9", "/status")
    act(anna, "/log", "/sheet secret")
    act(gm, "/end", "Log")
    return [*seen, anna.toasts, anna.private.transcript(), anna.searches("secret")]


def assert_alike(loop, folder, game, hidden, *plays):
    received = []
    for at, (numbers, play) in enumerate(zip(hidden, plays, strict=True)):
        with table_with_a_secret(loop, folder / str(at), game, numbers) as table:
            received.append(play(table, game))
    for one, other in zip(*received, strict=True):
        assert one == other


@pytest.mark.parametrize(
    ("game", "hidden"), mostly_long([("vampire", VAMPIRES), ("dh", HERETICS)]), ids=["vampire", "dh"]
)
def test_players_receive_the_same_whatever_the_hidden_numbers(loop, tmp_path, game, hidden):
    assert_alike(loop, tmp_path, game, hidden, a_short_fight, a_short_fight)


def every_button(table, *left_alone):
    """Tap each button that the group's card leads to, and undo what it does. Yields all that the group sees."""
    gm, group, ways, tried = table.gm, table.group, deque([()]), {"↩️ Undo", *left_alone}
    while ways:
        way, depth = ways.popleft(), FightRow.get().depth
        for label in way:
            toast = gm.taps(label, message=group.card)
        yield way, as_seen(group.messages[-3:]), way and toast
        played = FightRow.get().depth > depth
        if played:
            gm.says("/undo", group)
        # Auto is no step, so Undo leaves it on.
        if auto := way and re.search("Auto: (all NPCs|(.+))", way[-1]):
            gm.says(f"/auto {auto[2] or ''}", group)
        # A nudge has a button of its own, and would be taken for the card.
        if nudged := way and "Nudge" in way[-1]:
            gm.says("/status", group)
        if played or auto or nudged:
            continue
        for label in group.card.buttons:
            # Of buttons that differ only in a number, one is enough, and so is one way to it.
            kind = re.sub(r"\d+", "", label)
            if kind not in tried:
                tried.add(kind)
                ways.append((*way, label))
        if way:
            gm.says("/cancel", group)


def every_screen(initiative, in_private, on_its_turn):
    """`in_private` and `on_its_turn` are what the GM does to the NPC, and for it, on the private screen."""

    def play(table, game):
        gm, anna, group = table.gm, table.anna, table.group

        def privately(inputs):
            for each in inputs:
                gm.says(each, gm.private) if each.startswith("/") else gm.taps(each, message=gm.private.card)

        anna.says(f"/new {game} Anna", anna.private)
        anna.says("dexterity 5, courage 5, knife" if game == "vampire" else "agility 90, wounds 30, knife")
        gm.says(f"/fight {game}", group)
        anna.taps("Join", group)
        gm.says("/npc secret 1 Stranger")
        # Every attack hits, and every other test fails.
        faces = {"attack": 9 if game == "vampire" else 1, "initiative:Stranger": initiative}
        table.dice.roll = lambda purpose, sides: faces.get(purpose, 100 if sides == 100 else min(4, sides))
        gm.taps("Start")
        gm.taps("GM")
        gm.follows(gm.taps("Private screen").url)
        privately(in_private)
        # The rulings on Anna have the same labels as those on the NPC, which are the ones that matter. So do her rolls.
        seen = [*every_button(table, "Anna", "🎲 With a roll")]
        gm.says("/next", group)
        # With these dice, the successes of a roll of Courage alone differ between the two sheets.
        seen += every_button(table, "⚙️ GM", "Rötschreck")
        privately(on_its_turn)
        anna.says("/status", group)
        seen.append(as_seen([group.card]))
        gm.says("/end", group)
        anna.says("/log")
        assert len(seen) > 60
        return [*seen, *as_seen(group.messages), anna.private.transcript()]

    return play


@pytest.mark.long
def test_every_vampire_screen_looks_alike(loop, tmp_path):
    """The pools add up to the same."""
    hidden = (
        "strength 4, dexterity 4, wits 2, courage 1, stamina 4, celerity 1, sword, pistol",
        "strength 2, dexterity 2, wits 5, courage 3, stamina 1, celerity 3, sword, pistol, generation 8, blood 5",
    )
    plays = (
        every_screen(
            4,
            ["GM", "Stranger", "Cover", cover, f"/effect stranger blessed {bonus}", "/damage stranger 1"],
            ["More…", "Celerity", *celerity, f"/heal stranger {cover}"],
        )
        for cover, bonus, celerity in [("1", "+1", []), ("3", "+3", ["2"])]
    )
    assert_alike(loop, tmp_path, "vampire", hidden, *plays)


@pytest.mark.long
def test_every_dark_heresy_screen_looks_alike(loop, tmp_path):
    hidden = (
        "ws 45, bs 20, strength 31, toughness 60, agility 33, wounds 30, sword, laspistol",
        "ws 62, bs 15, strength 38, toughness 75, agility 59, wounds 44, sword, laspistol, fate 2, dodge, fatigue 1",
    )
    plays = (
        every_screen(
            initiative,
            ["GM", "Stranger", "Cover", cover, f"/effect stranger blessed {bonus}", "/damage stranger 1"],
            ["More…", "Move", "Run"],
        )
        for initiative, cover, bonus in [(8, "4", "+10"), (6, "16", "+30")]
    )
    assert_alike(loop, tmp_path, "dh", hidden, *plays)


def test_the_size_of_an_npcs_bonus_is_chosen_last_and_so_is_never_on_the_card(fight):
    for label in "GM", "Thug 1", "Condition", "Bonus", "1 turn", "3":
        fight.gm.taps(label, message=fight.group.card)
        assert "3" not in fight.group.card.text
    assert "Thug 1 — unhurt · bonus (1 turn)" in fight.group.card.text
