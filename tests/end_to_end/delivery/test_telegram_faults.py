"""Telegram as it is."""

import asyncio
import re
from types import SimpleNamespace

import pytest

from tests.faults import Wire, answer_lost, held, refusal
from tests.harness import until
from tests.scenes import scene
from tgbot.delivery import courier, retries, transport

pytestmark = pytest.mark.long


def start_a_fight(gm, anna, dice, character="Nadia"):
    gm.says("/fight vampire")
    anna.taps(character)
    gm.says("/npc thug")
    dice.order(character, "Thug 1")
    gm.taps("Start")


@pytest.fixture
def pair(stage):
    return stage.person("Greg"), stage.person("Ann")


@scene
def small_group(stage, pair, dice):
    gm, anna = pair
    group = stage.group(gm, anna, supergroup=False)
    gm.adds_bot(group)
    start_a_fight(gm, anna, dice)
    gm.taps("Next round")
    return SimpleNamespace(gm=gm, anna=anna, group=group)


def assert_the_fight_goes_on(table):
    assert "Round 2 · Nadia's turn" in table.group.card.text
    assert "Only the GM" in table.anna.taps("Undo", table.group).text
    table.anna.taps("Thug 1")
    table.anna.taps("Roll")
    assert table.gm.taps("Next turn", table.group).text == ""
    assert "Round 3" in table.group.card.text


@pytest.mark.engine
@pytest.mark.parametrize("new_chat_first", [False, True])
def test_a_group_becomes_a_supergroup_in_mid_fight(small_group, new_chat_first):
    small_group.group.upgrade(new_chat_first=new_chat_first)
    assert_the_fight_goes_on(small_group)


@pytest.mark.engine
@pytest.mark.rough
def test_only_the_400_tells_of_the_upgrade(stage, small_group, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("tgbot.kit.dispatch.outbox", SimpleNamespace(move_chat=lambda old, new: None))
        small_group.group.upgrade()
    small_group.gm.says("/status")
    assert "no fight" in small_group.group.last.text
    small_group.anna.says("/sheet", small_group.anna.private)
    small_group.anna.says("wits 4")
    assert [each.status for each in stage.refused] == [400]
    assert_the_fight_goes_on(small_group)


@pytest.mark.engine
@pytest.mark.rough
def test_a_command_from_the_old_chat_that_comes_late_does_not_replace_the_table(stage, bot, small_group):
    old = small_group.group.stored
    bot.stop()
    stage.people.write(small_group.anna.user, old, "/status")
    small_group.group.stored = stage.people.upgrade(old, new_chat_first=True)
    bot.start()
    stage.wait()
    assert_the_fight_goes_on(small_group)


@pytest.fixture
def forum(stage, pair):
    forum = stage.group(*pair, forum=True)
    pair[0].adds_bot(forum)
    return forum


def test_two_topics_hold_two_fights_with_the_same_player(forum, pair, dice):
    gm, anna = pair
    alley = forum.topic("Alley")
    start_a_fight(gm, anna, dice)
    docks = forum.topic("Docks")
    start_a_fight(gm, anna, dice, "Yara")
    anna.taps("Thug 1", alley)
    anna.taps("Thug 1", docks)
    anna.taps("+1", alley)
    anna.taps("Roll", docks)
    anna.taps("Roll", alley)
    assert "Nadia → Thug 1" in alley.text
    assert "modifier 1" in alley.text
    assert "Yara → Thug 1" in docks.text
    assert "modifier" not in docks.text


def test_a_replys_thread_id_is_not_sent_back(stage, forum, pair, dice):
    gm, anna = pair
    for group in forum, stage.group(gm, anna):
        if group is not forum:
            gm.adds_bot(group)
        gm.says("/fight", reply_to=group.last)
        assert group.last.button("Join")


@pytest.mark.rough
@pytest.mark.parametrize("fate", ["closed", "deleted"])
def test_a_closed_or_deleted_topic_blocks_nothing_and_frees_its_characters(forum, pair, dice, fate):
    gm, anna = pair
    alley = forum.topic("Alley")
    start_a_fight(gm, anna, dice)
    alley.close() if fate == "closed" else forum.stored.topics.pop(alley.topic_id)
    anna.says("/sheet", anna.private)
    anna.taps("More…")
    anna.taps("Leave the fight")
    docks = forum.topic("Docks")
    gm.says("/fight")
    anna.taps("Join")
    assert "Players: Nadia" in docks.card.text


def test_an_anonymous_administrator_is_the_gm(table):
    table.gm.says("/fight", anonymously=True)
    table.gm.taps("I am the GM")
    assert "GM: Greg" in table.group.card.text
    table.gm.says("/npc thug 2", anonymously=True)
    assert "Only the GM (Greg)" in table.anna.taps("I am the GM").text
    table.gm.taps("I am the GM")
    assert "Thug 1, Thug 2" in table.group.card.text


def test_talk_replies_and_commands_for_other_bots_are_left_alone(fight):
    writes = fight.group.writes
    fight.anna.says("strength 5")
    fight.anna.says("Nice shot!", reply_to=fight.group.card)
    fight.gm.says("/end@other_bot")
    fight.gm.says("/unknown")
    assert fight.group.writes == writes
    fight.gm.says("/next@roundkeeper_bot")
    assert "Boris's turn" in fight.group.card.text


@pytest.mark.parametrize("blocked", [False, True])
def test_a_gm_who_cannot_be_written_to_is_offered_the_start_link(fight, blocked):
    if blocked:
        fight.gm.says("/start", fight.gm.private)
        fight.gm.blocks_bot()
    fight.gm.says("/log", fight.group)
    fight.gm.follows(fight.gm.taps("Open the private chat").url)
    assert fight.gm.private.last.document.name == "fight.json"


@pytest.mark.engine
@pytest.mark.rough
def test_the_bot_is_removed_and_added_back(fight):
    fight.gm.removes_bot(fight.group)
    fight.anna.says("blood 3", fight.anna.private)
    fight.gm.adds_bot(fight.group)
    assert "🩸3/10" in fight.group.last.text
    assert fight.gm.taps("Next turn").text == ""


@pytest.mark.rough
def test_a_very_old_card_in_a_topic_still_plays(stage, forum, pair, dice):
    gm, anna = pair
    alley = forum.topic("Alley")
    start_a_fight(gm, anna, dice)
    stage.world.clock.skip(400 * 24 * 3600)
    anna.taps("Thug 1")
    anna.taps("Roll")
    assert "Nadia → Thug 1" in alley.text
    assert len(forum.messages) == 1


@pytest.mark.rough
def test_a_toast_that_is_too_late_does_not_undo_the_step(stage, standin, fight):
    Wire(standin).plan(
        "answerCallbackQuery", refusal(400, "Bad Request: query is too old and response timeout expired")
    )
    card = fight.group.card
    stage.people.tap(fight.gm.user, card.stored, card.button("Next turn").callback_data)
    stage.wait()
    assert "Boris's turn" in fight.group.card.text


def test_not_modified_is_taken_for_done(standin, fight):
    async def twice(call):
        await call()
        return await call()

    Wire(standin).plan("editMessageText", twice)
    fight.anna.taps("Thug 1")
    fight.anna.taps("Roll")
    assert "not modified" in standin.refused[0].description
    assert fight.group.text.count("Anna → Thug 1") == 1


@pytest.mark.engine
@pytest.mark.parametrize("name", ["<Тень> & Co", "a_b*[c", "🧛‍♀️🦇", "Ж" * 64, "</b>{n}%s&amp;"], ids=range(5))
def test_any_name_stays_as_it_was_typed(table, dice, name):
    table.anna.says(f"/new vampire {name}", table.anna.private)
    assert table.anna.private.card.text.startswith(name)
    table.gm.says("/fight")
    table.anna.taps("Join", table.group)
    table.gm.says("/npc thug")
    dice.order("Thug 1", name)
    table.gm.taps("Start")
    table.gm.says(f"/attack {name}")
    assert f"Thug 1 → {name} ·" in table.group.text
    table.gm.taps("Undo")
    table.gm.says("/log")
    assert name in table.group.text


@pytest.mark.parametrize("game", ["vampire", "dh"])
def test_fifty_combatants_with_long_names_fit_every_screen(table, dice, game):
    gm, group = table.gm, table.group
    for command in f"/fight {game}", "/language ru":
        gm.says(command)
    table.anna.taps(group.card.rows[1][0])
    gm.says(f"/npc {'elder' if game == 'vampire' else 'leader'} 49 {'Ж😈' * 32}")
    gm.says("/settings")
    for label in "Открытые НИП", "Готово", "Начать", "Другое…", "Другая цель", "Назад", "Мастер":
        gm.taps(label)
    gm.taps(group.card.buttons[0])
    for label in "Очередь", "после", "Назад", "Назад", "След. раунд":
        gm.taps(label)
    gm.says("/end")
    assert "Бой окончен" in group.card.text
    assert len(group.card.text.splitlines()) > 40


def test_thirty_npcs_on_full_auto_are_all_told(table, dice):
    gm, group = table.gm, table.group
    table.anna.says("/new dh Wall", table.anna.private)
    table.anna.says("wounds 200, toughness 90, power armour, automatic")
    gm.says("/new dh Gunner", gm.private)
    gm.says("bs 90, heavy stubber")
    for label in "More…", "NPC template":
        gm.taps(label)
    gm.says("/fight dh", group)
    table.anna.taps("Join", group)
    gm.says("/npc gunner 30")
    dice.order("Gunner 1", "Wall")
    dice.always(attack=1, damage=5, reaction=99)
    for label in "Group", "Start", "All attack", "Roll":
        gm.taps(label)
    assert re.findall(r"⚔️ Gunner (\S+) →", group.text) == ["1–30", *map(str, range(1, 31))]
    assert group.text.count("💥") == 30 * 8
    gm.taps("Undo")
    assert all("<s>" in message.html for message in group.messages if "💥" in message.text)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_PAUSE", 0.01)
    monkeypatch.setattr(transport, "_TIMEOUT", 0.3)


@pytest.mark.engine
@pytest.mark.rough
@pytest.mark.parametrize(
    "fault",
    [refusal(429, "Too Many Requests: retry after 1", retry_after=1), refusal(502, "Bad Gateway"), answer_lost],
    ids=["429", "502", "time-out"],
)
def test_a_failed_write_loses_nothing_and_rolls_nothing_again(standin, fight, dice, impatient, fault):
    fight.anna.taps("Thug 1")
    wire, rolled = Wire(standin), dice.rolled
    wire.plan("editMessageText", fault)
    wire.plan("getUpdates", refusal(500, "Internal Server Error"))
    dice.always(attack=3)
    fight.anna.taps("Roll")
    assert dice.rolled - rolled == 7
    assert "🎲 3 3 3 3 3 3 3" in fight.group.messages[-2].text
    assert "Boris's turn" in fight.group.last.text


@pytest.mark.engine
def test_a_stuck_chat_delays_no_other_and_its_redraws_merge(stage, standin, bot, fight):
    release, card, writes = asyncio.Event(), fight.group.card, fight.group.writes
    Wire(standin).plan("editMessageText", held(release))
    for label in "Thug 1", "Thug 2", "Thug 1", "Thug 2":
        stage.people.tap(fight.anna.user, card.stored, card.button(label).callback_data)
    stage.people.write(fight.boris.user, fight.boris.private.stored, "/roll d6")
    stage.loop.run_until_complete(until(lambda: "🎲" in fight.boris.private.last.text, within=10))
    assert fight.group.writes == writes
    release.set()
    stage.wait()
    assert "Anna → Thug 2" in fight.group.card.text
    assert fight.group.writes - writes <= 2


@pytest.mark.rough
def test_a_send_that_keeps_timing_out_is_repeated_only_twice(standin, fight, impatient):
    Wire(standin).plan("sendMessage", *[answer_lost] * 3)
    fight.anna.says("/roll 1d6 ale")
    fight.anna.says("/roll 1d6 mead")
    answers = [message.text for message in fight.group.messages if message.from_bot]
    assert [sum(word in each for each in answers) for word in ("ale", "mead")] == [3, 1]


@pytest.mark.rough
def test_a_card_whose_sending_timed_out_still_plays(standin, fight, impatient):
    Wire(standin).plan("sendMessage", *[answer_lost] * 3)
    fight.gm.taps("Next turn")
    fight.boris.taps("Thug 1")
    assert fight.group.last.button("Roll")


def test_a_slow_upload_holds_up_nothing_behind_it(stage, standin, fight, monkeypatch):
    monkeypatch.setattr(courier, "_UPLOAD_HEAD_START", 0.01)
    release, chat = asyncio.Event(), fight.anna.private
    Wire(standin).plan("sendDocument", held(release))
    for command in "/export", "/roll d6":
        stage.people.write(fight.anna.user, chat.stored, command)
    stage.loop.run_until_complete(until(lambda: "🎲" in chat.last.text, within=10))
    release.set()
    stage.wait()
    assert [bool(message.document) for message in chat.messages[-2:]] == [False, True]


@pytest.mark.rough
def test_an_upload_that_never_ends_is_given_up_in_words(standin, fight, impatient):
    Wire(standin).plan("sendDocument", *[held(asyncio.Event())] * 3)
    fight.anna.says("/export", fight.anna.private)
    assert "took too long" in fight.anna.private.last.text


@pytest.mark.rough
def test_a_card_that_telegram_calls_invalid_is_sent_again(standin, fight):
    Wire(standin).plan("editMessageText", refusal(400, "Bad Request: MESSAGE_ID_INVALID"))
    fight.anna.taps("Thug 1")
    assert fight.group.last.button("Roll")
