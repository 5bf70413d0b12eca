"""Slow work: the workers, the order of a person's jobs, and what is moved off the loop."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests import slow_work
from tests.harness import until
from tgbot.app import FEATURES
from tgbot.delivery import backlog, jobs, workers
from tgbot.features.chronicle import log
from tgbot.i18n.language import phrase
from tgbot.kit import Feature, Request
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.storage.models import Job, Person

pytestmark = pytest.mark.long

POST = (Path(__file__).parents[2] / "samples" / "forum-post.txt").read_text(encoding="utf-8")
HISTORY = "Он родился давно. " * 200
SHORT_FORMS = "str 2\ndex 3\nsta 2\ncha 2\nman 2\napp 2\nperc 2\nintel 2\nwit 4"


@pytest.fixture
def works(bot, monkeypatch):
    """`/work NAME` waits for the work of that name, and says what came of it."""
    feature, works = Feature(), {}

    @feature.command("work", phrase("work"), who=anyone)
    def work(request: Request, name: Everything) -> None:
        request.say(str(request.wait_for(works[name])))

    monkeypatch.setattr("tests.harness.FEATURES", Feature(FEATURES, feature))
    bot.restart()
    return works


@pytest.fixture
def anna(stage):
    return stage.person("Ann")


def does(person, works, work):
    works["it"] = work
    person.says("/work it")
    return person.private.last.text


def hurries(person, *texts):
    """Without waiting for any answer."""
    for text in texts:
        person.stage.people.write(person.user, person.private.stored, text)
    person.stage.loop.run_until_complete(person.stage.standin.confirmed())


def answers(person):
    return [each.text for each in person.private.messages if each.from_bot]


def started(gate):
    note = gate.with_suffix(".started")
    return note.exists() and note.read_text()


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


def test_a_worker_is_another_process_of_lower_priority_that_ends_when_idle(loop, bot, monkeypatch):
    monkeypatch.setattr(workers, "IDLE_SECONDS", 0.01)
    pid, niceness = loop.run_until_complete(workers.Pool(1, 10).run(slow_work.process, (), 30))
    assert niceness == min(slow_work.process()[1] + 10, 19)
    loop.run_until_complete(until(lambda: not is_running(pid)))


@pytest.mark.engine
@pytest.mark.rough
def test_a_job_reads_the_database_and_cannot_write(anna, works):
    anna.says("/start")
    assert does(anna, works, jobs.compute(slow_work.names, seconds=30)) == "['Ann']"
    assert "went wrong" in does(anna, works, jobs.compute(slow_work.rename_everyone, seconds=30))
    assert Person.get().name == "Ann"


def test_a_job_that_runs_over_is_ended(stage, works, tmp_path):
    vera = stage.person("Вера", "ru")
    work = jobs.compute(slow_work.wait_for_file, tmp_path / "never", seconds=0.6)
    assert does(vera, works, work).startswith("Это заняло больше 1 с")
    assert not is_running(started(tmp_path / "never"))


@pytest.mark.rough
def test_a_job_outlives_its_worker_but_not_for_ever(anna, works, tmp_path):
    assert does(anna, works, jobs.compute(slow_work.die_unless, tmp_path / "died", seconds=30)) == "survived"
    assert does(anna, works, jobs.compute(slow_work.die, seconds=30)).startswith("Sorry")
    assert Job.select().count() == 0


@pytest.mark.engine
def test_a_pile_waits_in_order_across_a_restart_and_keeps_nobody_else_waiting(
    stage, bot, anna, works, tmp_path, monkeypatch
):
    monkeypatch.setattr(backlog, "MOST_WAITING", 3)
    boris, gate = stage.person("Bob"), tmp_path / "first"
    works["slow"] = jobs.compute(slow_work.wait_for_file, gate, seconds=60)
    works["quick"] = jobs.compute(str.upper, "quick", seconds=30)
    hurries(anna, "/work slow", "/work slow", "/work quick", "/work quick")
    hurries(boris, "/work quick")
    stage.loop.run_until_complete(until(lambda: answers(boris) and answers(anna)))
    assert answers(boris) == ["QUICK"]
    bot.restart()
    gate.touch()
    stage.wait()
    refused, *done = answers(anna)
    assert refused.startswith("I am still working")
    assert done == ["first", "first", "QUICK"]


def test_a_burst_of_quick_messages_is_answered_in_order(stage, anna, monkeypatch):
    monkeypatch.setattr(backlog, "MOST_WAITING", 3)
    hurries(anna, *(f"/roll 1d6 # {n}" for n in range(9)))
    stage.wait()
    assert [each.splitlines()[0] for each in answers(anna)] == [f"Ann: {n}" for n in range(9)]


def test_short_jobs_go_past_one_that_takes_every_core(stage, anna, works, tmp_path):
    gates = [tmp_path / name for name in "ab"]
    works["long"] = jobs.spread(slow_work.wait_for_file, gates, seconds=60)
    works["quick"] = jobs.compute(str.upper, "quick", seconds=30)
    hurries(anna, "/work long", "/work quick")
    stage.loop.run_until_complete(until(lambda: answers(anna) and all(map(started, gates[: workers.CORES]))))
    for gate in gates:
        gate.touch()
    stage.wait()
    assert answers(anna) == ["QUICK", "['a', 'b']"]


def test_a_busy_worker_dies_with_a_bot_that_is_killed(loop, tmp_path):
    gate = tmp_path / "never"
    script = f"""
import asyncio, functools, pathlib
from tests import slow_work
from tgbot.delivery.workers import SHORT, Pool
from tgbot.storage.sqlite import SqliteStore
gate = pathlib.Path({str(gate)!r})
Pool.store = functools.partial(SqliteStore, gate)
asyncio.run(SHORT.run(slow_work.wait_for_file, (gate,), 600))
"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=Path(slow_work.__file__).parents[1]) as bot:
        try:
            loop.run_until_complete(until(lambda: started(gate)))
        finally:
            bot.kill()
    assert int(started(gate)) not in (bot.pid, os.getpid())
    loop.run_until_complete(until(lambda: not is_running(started(gate))))


def test_an_answer_is_not_used_once_the_question_has_changed():
    asked, now = (jobs.compute(str.upper, word, seconds=1) for word in ("then", "now"))
    assert jobs.result(asked, (jobs.Answer(asked, "THEN"),)) == "THEN"
    with pytest.raises(jobs.Pending):
        jobs.result(now, (jobs.Answer(asked, "THEN"),))


@pytest.mark.parametrize("command", ["", "/import ", "/import\n"])
def test_no_piece_of_a_paste_is_lost_or_overtakes_even_across_a_restart(stage, bot, anna, command):
    head, _, tail = POST.partition("Драка")
    hurries(anna, f"{command}{head}Биография\n{HISTORY}"[:4000], HISTORY, f"Способности\nДрака{tail}")
    bot.restart()
    stage.wait()
    assert anna.private.card.text.startswith("Тихон Грач")
    assert "bat\N{NO-BREAK SPACE}9" in anna.private.card.text


@pytest.mark.parametrize(("answer", "sheets"), [(["Change this sheet"], 1), (["Make a new one", "Save"], 2)])
def test_nine_short_forms_ask_which_sheet_they_are_for(anna, answer, sheets):
    anna.says("/new vampire Anna")
    anna.says(SHORT_FORMS)
    for label in answer:
        anna.taps(label)
    assert "Dex ●●● " in anna.private.card.text
    anna.says("/sheets")
    assert anna.private.card.buttons.index("📜 New character") == sheets


def test_eight_short_forms_apply_at_once(anna):
    anna.says("/new vampire Anna")
    anna.says(SHORT_FORMS.rpartition("\n")[0])
    assert anna.private.last.text.startswith("✓ Strength 1 → 2")


def test_a_slow_edit_asks_and_applies_like_a_quick_one(anna):
    anna.says("/new vampire Anna")
    anna.says("str 2 dex 3 " * 4 + ", Heraldry 2")
    anna.taps("Own trait: Heraldry 2")
    assert all(each in anna.private.card.text for each in ("Dex ●●● ", "Heraldry"))


@pytest.mark.engine
def test_a_worker_writes_the_same_log_and_record(fight, monkeypatch):
    fight.anna.taps("Thug 1")
    fight.anna.taps("Roll")
    written = []
    for short in 1000, 0:
        monkeypatch.setattr(log, "_SHORT_FIGHT", short)
        fight.gm.says("/start", fight.gm.private)
        fight.gm.says("/log", fight.group)
        written.append((fight.group.last.html, fight.gm.private.last.document.data))
    assert written[0] == written[1]
    assert "Anna → Thug 1" in fight.group.last.text
