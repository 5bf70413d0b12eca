"""Two weeks of a table that plays by post, against the bot as a process."""

import pytest

from tests.driver import Stage
from tests.kills import DoomedProcess
from tgbot.i18n.folding import spare

DAY = 24 * 3600
LATE, UNANSWERED = "the table is waiting for you", "a reminder has had no answer"
CHARACTERS = {"Ann": "Anna", "Bob": "Boris", "Cat": "Katya", "Dan": "Danil"}


def count(words, *people):
    return [person.private.text.count(words) for person in people]


@pytest.fixture
def clocked(standin, tmp_path, clock):
    """Its dice are seeded."""
    process = DoomedProcess(standin, tmp_path, clock)
    process.start()
    yield process
    process.kill()


@pytest.mark.long
def test_two_weeks_by_post_with_a_late_player_one_away_and_three_days_down(loop, standin, clocked, clock):
    stage, beginning = Stage(loop, standin, clocked.settle), clock.moment
    gm, *players = (stage.person(name) for name in ("Greg", *CHARACTERS))
    anna, boris, katya, danil = players
    group = stage.group(gm, *players)

    def day(number):
        clocked.skip(beginning + number * DAY - clock.moment)
        stage.wait()

    gm.adds_bot(group)
    gm.says("/start", gm.private)
    gm.says("/party vampire", group)
    for player in players:
        player.says(f"/new vampire {CHARACTERS[player.name]}", player.private)
        player.says("perception 3, wits 2, dexterity 3, stamina 3, firearms 2, blood 8, pistol")
        player.says("/join", group)
    gm.says("/remind 24h", group)
    gm.says("/scene The docks", group)
    gm.says("/ask all perception # the crates", group)
    for player in anna, katya, danil:
        player.taps("Roll", group)

    # Boris is reminded once. Then the GM is asked, waits a day more, and rolls for him.
    day(0.9)
    assert count(LATE, *players) == [0, 0, 0, 0]
    day(1)
    assert count(LATE, *players) == [0, 1, 0, 0]
    assert "the crates" in boris.private.last.text
    assert boris.private.last.button("Open the card").url
    day(2)
    assert UNANSWERED in gm.private.last.text
    gm.taps("Wait", gm.private)
    day(3)
    gm.taps("Play it for them", gm.private)
    assert "Played for them: Boris" in gm.private.last.text
    assert count(LATE, *players) == [0, 1, 0, 0]

    # Danil leaves, and nothing waits for him.
    day(4)
    danil.says("/away", group)
    gm.says("/scene The harbour office", group)
    gm.says("/note Irina: the harbour master // takes bribes", gm.private)
    gm.taps("Reveal")
    gm.taps("Everyone")
    gm.says("/tell Anna: the seal is forged", gm.private)
    day(5)
    gm.says("/contest Katya wits vs thug 4 # the bluff", group)
    gm.says("/ask all wits # the ledger", group)
    katya.taps("Roll", group)

    # Three waits fall due while the bot is down, and the GM's turn to be asked would have come too.
    day(5.5)
    clocked.kill()
    clocked.skip(3 * DAY)
    clocked.start()
    day(8.5)
    assert count(LATE, *players) == [1, 2, 1, 0]
    assert "the ledger" in anna.private.last.text
    assert "the bluff" in katya.private.last.text
    day(9.4)
    assert count(UNANSWERED, gm) == [0]
    for player in anna, boris:
        player.taps("Roll", group)
    day(9.5)
    assert count(UNANSWERED, gm) == [1]
    assert "the bluff" in gm.private.last.text
    katya.taps("Roll", message=next(each for each in group.messages if "⚖️" in each.text))
    assert (gm.private.last.text, gm.private.last.buttons) == ("This wait is over.", [])

    # A round of a fight takes one day.
    day(10)
    gm.says("/scene Warehouse 9", group)
    gm.says("/fight vampire", group)
    for player in anna, boris, katya:
        player.says("/join", group)
    for command in "/npc thug 3", "/auto", "/begin":
        gm.says(command, group)
    day(10.5)
    for number, player in enumerate((anna, boris, katya), 1):
        player.says(f"/plan thug {number}", group)
    assert group.card.text.startswith("Round 2")
    day(11)
    gm.says("/end", group)
    gm.says("/clue a key to the crypt", group)
    gm.says("/xp all +2", group)

    day(13)
    danil.says("/recap", danil.private)
    recap = danil.private.last
    for news in "The harbour office", "Irina", "Warehouse 9", "Fight 1", "key to the crypt — Greg", "XP 0 → 2":
        assert news in recap.text
    assert spare(recap.text.splitlines(), recap.rows) >= 0
    assert recap.text.endswith("more under Earlier.")
    pages = recap.text
    danil.taps("Earlier")
    pages += danil.private.last.text
    assert "the bluff" in pages
    assert not any(unsaid in pages for unsaid in ("Danil: the crates", "bribes", "forged", "🎲"))
    danil.says("/join", group)
    assert "Danil is back" in group.text
    gm.says("/ask all wits # the crypt", group)
    for player in anna, boris, katya:
        player.taps("Roll", group)

    day(14)
    assert count(LATE, *players) == [1, 2, 1, 1]
    assert LATE not in group.text
    assert "ERROR" not in clocked.log
