"""/forecast and its buttons."""

import re
from collections import Counter

import pytest

from core.auto.forecast import RUNS, Tally
from tests.harness import until
from tgbot.delivery import workers
from tgbot.features.fights import forecast
from tgbot.services import forecasts
from tgbot.storage import outbox
from tgbot.storage.models import FightRow, Job, Tap

BEGUN = "I have begun the forecast"


def charts(person):
    return [each for each in person.private.messages if each.photo]


def hurries(person, chat, text):
    person.stage.people.write(person.user, chat.stored, text)
    person.stage.loop.run_until_complete(person.stage.standin.confirmed())


@pytest.mark.long
def test_only_the_gm_gets_it_and_nothing_changes(lobby, dice):
    gm, group = lobby.gm, lobby.group
    lobby.anna.says("/forecast", group)
    assert "GM" in group.last.text
    gm.says("/forecast")
    address = group.last.button("Open the private chat").url
    lobby.anna.follows(address)
    assert BEGUN not in lobby.anna.private.transcript()

    before = FightRow.get().state, Tap.select().count(), group.writes
    gm.follows(address)
    begun, chart = gm.private.messages[-2:]
    assert BEGUN in begun.text
    assert chart.photo
    assert chart.text.startswith("Forecast · 4 runs\n\nChance to win\nPlayers: ")
    assert re.findall(r"(?m)^(.+): \S+% · \S+%$", chart.text) == ["Anna", "Boris", "Thug 1", "Thug 2"]
    gm.says("/forecast", group)
    gm.taps("Forecast", message=next(each for each in group.messages if each.button("Forecast")))
    assert [each.text for each in charts(gm)] == [chart.text] * 3
    assert (FightRow.get().state, Tap.select().count(), group.writes) == before
    assert not charts(lobby.anna)


def test_it_is_of_the_fight_as_it_stood_and_outlasts_that_fight_and_a_restart(stage, bot, fight, monkeypatch):
    gm, group, run, asked = fight.gm, fight.group, workers.LONG.run, []
    gm.says("/start", gm.private)

    async def held(*job):
        asked.append(job)
        await until(lambda: FightRow.get().ended and len(asked) > workers.CORES)
        return await run(*job)

    monkeypatch.setattr(workers.LONG, "run", held)
    gm.taps("GM", group)
    card = group.card
    stage.people.tap(gm.user, card.stored, card.button("Forecast").callback_data)
    stage.loop.run_until_complete(until(lambda: BEGUN in gm.private.last.text and group.card.button("Next turn")))
    hurries(gm, group, "/forecast")
    stage.loop.run_until_complete(until(lambda: "still working on your last forecast" in group.last.text))
    hurries(gm, group, "/end")
    stage.loop.run_until_complete(until(lambda: not outbox.waiting()))
    bot.restart()
    stage.wait()
    (chart,) = charts(gm)
    assert chart.text.startswith("Forecast · 4 runs · from round 1\n")
    assert len(asked) == 2 * workers.CORES
    assert not Job.select().count()


def test_it_needs_two_sides_and_a_slow_fight_gets_fewer_runs(stage, monkeypatch):
    monkeypatch.setattr(forecast, "SECONDS", 0)
    monkeypatch.setattr(forecast, "CORES", 2)
    vera = stage.person("Вера", "ru")
    for command in "/fight ересь", "/npc культист 2", "/forecast":
        vera.says(command, vera.private)
    assert vera.private.last.text.startswith("Для прогноза нужны две стороны")
    for label in "Мастер", "Культист 1", "Сторона", "Игроки", "Прогноз":
        vera.taps(label)
    (chart,) = charts(vera)
    assert chart.text.startswith("Прогноз · 2 прогона\nЭтот бой считается долго")


@pytest.mark.long
def test_an_encounter_meets_the_party_that_its_gm_chooses(stage, cell):
    gm = cell.gm

    def foresee(game, *labels):
        gm.says("/encounters", gm.private)
        gm.taps(f"New: {game}")
        gm.says(f"Docks of {game}")
        for label in labels:
            gm.taps(label)
        return gm.taps("Forecast")

    assert "needs a party" in foresee("Vampire", "Add NPC", "Thug", "Done").text
    written = cell.group.writes
    foresee("Dark Heresy", "Add NPC", "Cultist", "Done", "Surprise", "Players")
    assert re.findall(r"(?m)^(.+): \S+% · ", charts(gm)[-1].text) == ["Ione", "Kade", "Cultist 1"]
    assert cell.group.writes == written
    assert not FightRow.select().count()

    other = stage.group(gm, cell.boris)
    gm.adds_bot(other)
    gm.says("/party dh", other)
    cell.boris.taps("Join", other)
    gm.taps("Forecast", gm.private)
    assert gm.private.card.buttons == ["Ione, Kade", "Kade", "‹ Back"]
    gm.taps("Kade")
    assert re.findall(r"(?m)^(.+): \S+% · ", charts(gm)[-1].text) == ["Kade", "Cultist 1"]


@pytest.mark.parametrize(
    ("lost_every", "seconds_a_batch", "heading"),
    [
        (100, 1, "Forecast · 200 runs\n\n"),
        (10, 1, "Forecast · 320 runs\n\n"),
        (2, 1, "Forecast · 620 runs\n\n"),
        (2, 12, "Forecast · 260 runs\nThis fight is slow"),
    ],
)
def test_it_stops_once_the_margins_are_narrow_or_time_is_up(lobby, monkeypatch, lost_every, seconds_a_batch, heading):
    played = []

    async def play(function, args, seconds):
        (share,) = args
        played.extend(share.runs)
        wins = Counter("party" if run % lost_every else "enemies" for run in share.runs)
        return forecasts.Done(Tally(wins, Counter({3: len(share.runs)})), seconds_a_batch)

    monkeypatch.setattr(forecast, "RUNS", RUNS)
    monkeypatch.setattr(workers.LONG, "run", play)
    lobby.gm.says("/start", lobby.gm.private)
    lobby.gm.says("/forecast", lobby.group)
    (chart,) = charts(lobby.gm)
    assert chart.text.startswith(heading)
    assert sorted(played) == list(range(len(played)))
