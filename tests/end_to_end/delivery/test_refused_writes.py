"""What Telegram refuses is kept or explained, and never just lost."""

import asyncio

import pytest

from core.refusal import Refusal
from tests.faults import Wire, gateway_page, refusal
from tests.harness import until
from tests.scenes import scene
from tgbot.delivery import workers
from tgbot.storage.models import Message

pytestmark = [pytest.mark.engine, pytest.mark.rough]


@scene
def alley(stage, table, dice):
    """A forum's topic in which it is Nadia's turn. Anna plays her, and has started the bot; Boris has not."""
    gm, anna = table.gm, table.anna
    anna.says("/start", anna.private)
    table.group = stage.group(gm, anna, table.boris, forum=True)
    gm.adds_bot(table.group)
    topic = table.group.topic("Alley")
    gm.says("/fight vampire")
    anna.taps("Nadia")
    gm.says("/npc thug")
    dice.order("Nadia", "Thug 1")
    gm.taps("Start")
    return topic


def held():
    return Message.select().where(Message.refused_at.is_null(False)).count()


def exports(person, chat):
    person.says("/journal", chat)
    return person.taps("Export")


@pytest.mark.parametrize("restart", [False, True])
def test_an_attack_in_a_closed_topic_arrives_when_it_reopens(bot, stage, table, alley, restart):
    card = alley.card
    alley.close()
    table.anna.says("/attack thug", alley)
    assert alley.card.id == card.id
    assert "The topic is closed" in table.anna.private.last.text
    if restart:
        bot.restart()
        stage.wait()
    alley.reopen()
    assert alley.text.count("Nadia → Thug 1") == 1
    assert [each.id for each in alley.messages if each.buttons] == [alley.last.id]
    assert table.anna.private.text.count("The topic is closed") == 1
    assert held() == 0


def test_a_card_stays_until_the_plain_message_that_replaces_it_arrives(table, alley):
    table.anna.says("/roll", alley)
    builder = alley.card
    for label in "Strength", "Brawl":
        table.anna.taps(label)
    alley.close()
    table.anna.taps("6")
    assert builder.id in [each.id for each in alley.messages]
    alley.reopen()
    assert "🎲" in alley.last.text
    assert builder.id not in [each.id for each in alley.messages]


def test_a_card_stays_if_its_successor_is_refused_for_good(standin, fight):
    card = fight.group.card
    Wire(standin).plan("sendMessage", refusal(400, "Bad Request: message is too long"))
    fight.anna.says("/status", fight.group)
    assert fight.group.card.id == card.id
    assert "Telegram refused" in fight.anna.private.last.text


def test_someone_who_has_not_started_the_bot_is_told_in_the_general_topic(stage, table, alley):
    alley.close()
    table.boris.says("/roll d6", alley)
    assert table.group.last.text.startswith("Bob\n⚠️ The topic is closed")


@pytest.mark.parametrize(("language", "told"), [("en", "not allowed to write"), ("ru", "запрещено писать")])
def test_a_muted_bot_says_so_once_and_catches_up_in_order(coterie, language, told):
    anna, group = coterie.anna, coterie.group
    anna.says(f"/language {language}", anna.private)
    group.stored.forbidden.add("text messages")
    for word in "one", "two", "three", "four", "five":
        anna.says(f"/roll d6 #{word}", group)
    assert anna.private.text.count(told) == 1
    group.stored.forbidden.clear()
    anna.says("/roll d6 #six", group)
    rolls = [each.text for each in group.messages if each.from_bot][-6:]
    assert all(word in roll for word, roll in zip(["one", "two", "three", "four", "five", "six"], rolls, strict=True))


def test_a_closed_topic_costs_the_others_a_few_tries_and_no_delay(stage, table, alley, clock):
    alley.close()
    table.anna.says("/roll d6", alley)
    for _ in range(10):
        table.gm.says("/roll d6", table.group)
    assert table.group.text.count("🎲") == 10
    assert len(stage.refused) == 4
    alley.stored.topics[alley.topic_id].closed = False
    clock.moment += 300
    table.gm.says("/roll d6", table.group)
    assert "🎲" in alley.last.text


def test_held_writes_are_bounded_in_number_and_in_age(table, alley, clock, monkeypatch):
    monkeypatch.setattr("tgbot.storage.outbox._MESSAGES_HELD_IN_A_TOPIC", 4)
    alley.close()
    for _ in range(7):
        table.anna.says("/roll d6", alley)
    assert held() == 4
    clock.moment += 2 * 24 * 3600
    table.anna.says("/help", table.anna.private)
    assert held() == 0


def test_an_export_waits_for_the_right_to_send_files_and_holds_up_no_text(coterie):
    gm, group = coterie.gm, coterie.group
    group.stored.forbidden.add("documents")
    assert "I am writing the file" in exports(gm, group).text
    assert "not allowed to send chronicle.html" in group.last.text
    gm.says("/roll d6")
    assert "🎲" in group.last.text
    group.stored.forbidden.clear()
    gm.says("/roll d6")
    assert [each.document.name for each in group.messages if each.document] == ["chronicle.html"]
    assert group.text.count("not allowed") == 1


def test_only_the_last_few_files_are_held(coterie):
    coterie.group.stored.forbidden.add("documents")
    for _ in range(5):
        exports(coterie.gm, coterie.group)
    assert held() == 3


@pytest.mark.parametrize("fault", [gateway_page(413), refusal(413, "Request Entity Too Large")])
def test_a_file_that_is_too_large_is_tried_once_and_explained(standin, coterie, fault):
    Wire(standin).plan("sendDocument", fault)
    exports(coterie.gm, coterie.group)
    assert "too large" in coterie.group.last.text
    assert not any(each.document for each in coterie.group.messages)


@pytest.mark.parametrize(
    ("error", "told"), [(workers.JobFailed("died"), "went wrong"), (Refusal(next(iter(workers.Overrun))), "too long")]
)
def test_a_failed_export_gives_its_reason_where_it_was_asked_for(table, alley, monkeypatch, error, told):
    async def fail(*job):
        raise error

    monkeypatch.setattr(workers.LONG, "run", fail)
    exports(table.gm, alley)
    assert told in alley.last.text


def test_a_slow_export_is_answered_at_once_and_not_sent_to_a_gm_who_has_left(stage, coterie, monkeypatch):
    gm, written = coterie.gm, asyncio.Event()

    async def slowly(*job):
        await written.wait()
        return b"secrets"

    monkeypatch.setattr(workers.LONG, "run", slowly)
    gm.says("/journal", gm.private)
    card = gm.private.card
    for told in "I am writing", "still writing":
        tap = stage.people.tap(gm.user, card.stored, card.button("Export").callback_data)
        stage.loop.run_until_complete(until(lambda tap=tap: tap.answer))
        assert told in tap.answer.text
    stage.people.leave(gm.user, coterie.group.stored)
    stage.loop.run_until_complete(stage.standin.confirmed())
    written.set()
    stage.wait()
    assert not any(each.document for each in gm.private.messages)
    assert "no longer at that table" in gm.private.last.text
