"""One fight, played twice with different hidden numbers that give the same outcomes, looks the same to players."""

import pytest

from tests.driver import Stage
from tests.harness import Bot
from tgbot.playground.standin import StandIn

VAMPIRES = (
    "strength 4, melee 2, dexterity 3, wits 2, courage 2, stamina 4, fortitude 0, sword, thick clothing",
    "strength 2, melee 4, dexterity 2, wits 5, courage 3, stamina 1, fortitude 1, sword, medium vest, generation 8,"
    " blood 3, celerity 2, potence 3, willpower 6",
)
HERETICS = (
    "ws 45, bs 20, strength 31, toughness 30, agility 33, wounds 30, sword, flak jacket",
    "ws 62, bs 15, strength 38, toughness 45, agility 39, wounds 44, sword, light flak coat, fate 2, dodge",
)


def what_players_get(loop, folder, game, hidden):
    standin = StandIn()
    loop.run_until_complete(standin.start())
    folder.mkdir()
    bot = Bot(loop, standin, f"sqlite:///{folder / 'bot.sqlite3'}")
    bot.start()
    stage = Stage(loop, standin, bot.settle)
    gm, anna = stage.person("Greg"), stage.person("Ann")
    group, seen = stage.group(gm, anna), []

    def act(person, *inputs):
        for each in inputs:
            person.says(each) if each.startswith("/") else person.taps(each)
            seen.append([(message.html, message.stored.keyboard, message.document) for message in group.messages])

    gm.says(f"/new {game} Secret", gm.private)
    gm.says(hidden)
    assert gm.private.last.text.startswith("✓")
    gm.taps("More…")
    gm.taps("NPC template")
    gm.adds_bot(group)
    hero = "Lucien" if game == "vampire" else "Ione"
    bot.dice.order(hero, "Stranger")
    bot.dice.always(attack=8 if game == "vampire" else 35, soak=2, reaction=99, damage=4, notice=2)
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
    received = seen, anna.toasts, anna.private.transcript(), anna.searches("secret")
    bot.stop()
    loop.run_until_complete(standin.stop())
    return received


@pytest.mark.parametrize(("game", "hidden"), [("vampire", VAMPIRES), ("dh", HERETICS)], ids=["vampire", "dh"])
def test_players_receive_the_same_whatever_the_hidden_numbers(loop, tmp_path, game, hidden):
    first, second = (what_players_get(loop, tmp_path / str(at), game, each) for at, each in enumerate(hidden))
    for one, other in zip(first[0], second[0], strict=True):
        assert one == other
    assert first[1:] == second[1:]
