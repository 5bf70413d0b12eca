import pytest

from tests.scenes import scene
from tgbot.storage.models import Timer

pytestmark = pytest.mark.engine

LATE, OVERDUE, OVER = "the table is waiting for you", "a reminder has had no answer", "This wait is over."
CHOICES = ["Play it for them", "Skip", "Wait"]


def reminders(chat):
    return [each for each in chat.messages if LATE in each.text]


def questions(chat):
    return [each for each in chat.messages if OVERDUE in each.text]


@scene
def waiting(fight):
    """It is Anna's turn, and the table waits a day."""
    fight.gm.says("/start", fight.gm.private)
    fight.gm.says("/remind 24h", fight.group)
    return fight


@pytest.fixture
def overdue(waiting, later):
    later(days=1)
    later(days=1)
    return waiting


@scene
def party(coterie):
    coterie.gm.says("/remind 24h", coterie.group)
    return coterie


def test_a_period_is_typed_in_either_language_and_within_bounds(table):
    answers = {
        "24h": "after 24 h", "2d": "after 2 days", "90m": "after 90 min", "сутки": "after 24 h", "12 часов": "12 h",
        "1d 12h": "36 h", "off": "are off", "ВЫКЛ": "are off", "9m": "10 minutes", "15d": "14 days", "24": "“24”",
        "24h please": "“24h please”", "-1h": "“-1h”", "24h\nsoon": "cannot read",
    }  # fmt: skip
    for typed, answer in answers.items():
        table.gm.says(f"/remind {typed}")
        assert answer in table.group.last.text, typed


def test_reminders_are_off_at_first_and_offered_in_settings_and_under_nudge(fight, later):
    later(days=9)
    assert not Timer.select().exists()
    fight.gm.taps("GM")
    fight.gm.taps("Nudge")
    assert fight.group.last.buttons == ["⏰ Reminders"]
    assert "Greg" in fight.anna.taps("Reminders", fight.group).text
    fight.gm.taps("Reminders")
    fight.gm.taps("12 h")
    later(hours=11)
    assert not reminders(fight.anna.private)
    later(hours=1)
    assert len(reminders(fight.anna.private)) == 1
    fight.gm.says("/settings")
    fight.gm.taps("☑ Reminders")
    fight.gm.taps("No reminders")
    assert not Timer.select().exists()


def test_the_late_player_is_reminded_once_and_the_gm_a_period_later(waiting, later):
    later(hours=24)
    [reminder] = reminders(waiting.anna.private)
    assert "a turn: Anna" in reminder.text
    assert reminder.links("text_mention") or reminder.links("text_link")
    address = f"https://t.me/c/{str(waiting.group.id).removeprefix('-100')}"
    board = next(each for each in waiting.group.messages if each.button("Next turn"))
    assert reminder.button("Open the card").url == f"{address}/{board.id}"
    later(hours=23)
    assert not questions(waiting.gm.private)
    later(hours=1)
    later(days=9)
    [question] = questions(waiting.gm.private)
    assert question.buttons[:3] == CHOICES
    assert len(reminders(waiting.anna.private)) == 1
    assert not reminders(waiting.boris.private) + reminders(waiting.group)


def test_play_it_for_them_is_one_turn_on_auto_and_one_undo(overdue):
    overdue.gm.taps("Play it for them", overdue.gm.private)
    assert "Boris's turn" in overdue.group.card.text
    assert "Thug" in overdue.group.messages[-2].text
    assert "Auto" not in overdue.group.card.text
    overdue.gm.says("/undo", overdue.group)
    assert "Anna's turn" in overdue.group.card.text


def test_skip_ends_the_turn_and_the_next_wait_begins(overdue, dice, later):
    rolled = dice.rolled
    overdue.gm.taps("Skip", overdue.gm.private)
    assert "Boris's turn" in overdue.group.card.text
    assert dice.rolled == rolled
    later(days=1)
    assert len(reminders(overdue.boris.private)) == 1


def test_wait_is_one_more_period(overdue, later):
    overdue.gm.taps("Wait", overdue.gm.private)
    later(hours=23)
    assert not questions(overdue.gm.private)
    later(hours=1)
    assert len(questions(overdue.gm.private)) == len(reminders(overdue.anna.private)) == 1


@pytest.mark.parametrize("label", CHOICES)
def test_the_gms_buttons_do_nothing_once_the_wait_is_over(overdue, label):
    question = overdue.gm.private.last
    overdue.anna.says("/next", overdue.group)
    assert (overdue.gm.private.last.text, overdue.gm.private.last.buttons) == (OVER, [])
    overdue.gm.taps(label, message=question)
    assert "Boris's turn" in overdue.group.card.text


def _forget(table):
    table.anna.says("/forget", table.anna.private)
    table.anna.taps("Yes, delete")


ENDINGS = {
    "acting": lambda table: table.anna.says("/next", table.group),
    "a plan": lambda table: table.anna.says("/plan thug 1 pistol", table.group),
    "auto": lambda table: table.anna.says("/auto", table.group),
    "away": lambda table: table.anna.says("/away", table.group),
    "undo": lambda table: table.gm.says("/undo", table.group),
    "the end": lambda table: table.gm.says("/end", table.group),
    "leaving": lambda table: table.anna.leaves(table.group),
    "leaving unheard": lambda table: table.group.stored.members.remove(table.anna.user),
    "the bot's removal": lambda table: table.gm.removes_bot(table.group),
    "forget": _forget,
    "off": lambda table: table.gm.says("/remind off", table.group),
}


@pytest.mark.parametrize("days_before", [0, 1])
@pytest.mark.parametrize("ending", ENDINGS)
def test_nothing_comes_for_a_wait_that_is_over(waiting, later, ending, days_before):
    later(days=days_before, hours=20)
    ENDINGS[ending](waiting)
    later(hours=5)
    assert len(reminders(waiting.anna.private)) == days_before
    assert not reminders(waiting.group) + questions(waiting.gm.private)


def test_what_others_do_meanwhile_does_not_restart_the_wait(waiting, later):
    later(hours=20)
    waiting.boris.says("/plan thug 1", waiting.group)
    waiting.gm.says("/damage boris 1", waiting.group)
    waiting.gm.says("/status")
    waiting.gm.says("/remind 25h")
    later(hours=4)
    assert not reminders(waiting.anna.private)
    later(hours=1)
    assert len(reminders(waiting.anna.private)) == 1


def test_after_downtime_one_reminder_comes_and_the_gms_a_whole_period_later(waiting, bot, clock, later):
    bot.stop()
    clock.skip(5 * 24 * 3600)
    bot.start()
    later()
    bot.restart()
    later(hours=23)
    assert len(reminders(waiting.anna.private)) == 1
    assert not questions(waiting.gm.private)
    later(hours=1)
    assert len(questions(waiting.gm.private)) == 1


def test_a_reminder_that_was_queued_before_the_downtime_counts_from_its_sending(
    waiting, bot, clock, later, monkeypatch
):
    with monkeypatch.context() as cut_off:
        cut_off.setattr("tgbot.delivery.courier.Courier.wake", lambda *args: None)
        later(days=1)
        later(hours=30)
        clock.skip(20 * 3600)
    bot.restart()
    later()
    later(hours=23)
    assert len(reminders(waiting.anna.private)) == 1
    assert not questions(waiting.gm.private)
    later(hours=1)
    assert len(questions(waiting.gm.private)) == 1


@pytest.mark.rough
def test_those_who_cannot_be_written_to_are_mentioned_in_the_group(fight, later):
    fight.gm.says("/remind 1h")
    # The bot hears of this only when its message is refused.
    fight.anna.private.stored.bot_status = "kicked"
    later(hours=1)
    [reminder] = reminders(fight.group)
    assert f'id={fight.anna.id}"' in reminder.html
    later(hours=1)
    assert questions(fight.group)[0].buttons == CHOICES
    assert "Greg" in fight.boris.taps("Skip", fight.group).text
    fight.gm.taps("Skip")
    assert "Boris's turn" in fight.group.card.text


def test_a_gm_who_holds_the_fight_up_gets_one_reminder(waiting, later):
    waiting.gm.says("/next")
    waiting.gm.says("/next")
    for _ in range(3):
        later(days=1)
    [reminder] = reminders(waiting.gm.private)
    assert "Thug 1" in reminder.text
    assert not questions(waiting.gm.private)


def test_a_paused_chain_waits_for_the_gm(waiting, later):
    waiting.boris.says("/plan thug 1", waiting.group)
    waiting.anna.says("/next", waiting.group)
    waiting.gm.says("/undo")
    later(days=1)
    waiting.gm.says("/next")
    later(days=1)
    assert "Go on" in reminders(waiting.gm.private)[-1].text
    assert not reminders(waiting.boris.private)


def test_cancelling_the_plan_of_a_paused_chain_begins_a_wait_for_the_turn(waiting, later):
    waiting.boris.says("/plan thug 1", waiting.group)
    waiting.anna.says("/next", waiting.group)
    waiting.gm.says("/undo")
    waiting.gm.says("/next")
    later(days=1)
    later(days=1)
    waiting.boris.says("/cancel", waiting.group)
    later(days=1)
    assert len(reminders(waiting.boris.private)) == 1


def test_a_new_gm_is_reminded_of_an_npcs_turn(waiting, later):
    waiting.gm.says("/gm", reply_to=waiting.boris.says("/help", waiting.group))
    waiting.gm.says("/next")
    waiting.gm.says("/next")
    later(days=1)
    later(days=1)
    waiting.gm.leaves(waiting.group)
    later(days=1)
    assert "Thug 1" in reminders(waiting.boris.private)[0].text


def test_the_gm_is_told_what_each_button_would_decide(cell, dice, later):
    for command in "/remind 1h", "/fight dh":
        cell.gm.says(command, cell.group)
    cell.gm.taps("Whole party")
    dice.order("Cultist 1", "Ione", "Kade")
    dice.always(attack=5)
    for command in "/npc cultist", "/begin", "/attack ione knife +60":
        cell.gm.says(command)
    assert "Ione decides" in cell.group.card.text
    later(hours=1)
    assert "a decision: Ione" in reminders(cell.anna.private)[0].text
    later(hours=1)
    assert "Play it for them: Dodge\nSkip: Take the hit" in cell.gm.private.last.text
    cell.gm.taps("Play it for them", cell.gm.private)
    assert "Dodge" in cell.group.tail()
    assert "Ione decides" not in cell.group.card.text


@scene
def skirmish(cell, dice):
    """It is Ione's turn, then Kade's, and the table waits an hour."""
    for command in "/remind 1h", "/fight dh":
        cell.gm.says(command, cell.group)
    cell.gm.taps("Whole party")
    dice.order("Ione", "Kade", "Cultist 1")
    for command in "/npc cultist", "/begin":
        cell.gm.says(command)
    return cell


def test_life_and_death_is_decided_only_on_the_card(skirmish, later):
    skirmish.gm.says("/damage ione 30")
    later(hours=1)
    assert "life and death: Ione" in reminders(skirmish.anna.private)[0].text
    later(hours=1)
    assert questions(skirmish.gm.private)[0].buttons == ["Wait", "Open the card"]
    skirmish.gm.taps("Burn Fate", skirmish.group)
    assert "Ione burns a Fate point" in skirmish.group.text
    assert skirmish.gm.private.last.text == OVER


def test_a_pause_for_a_reroll_waits_for_whoever_missed(skirmish, dice, later):
    dice.always(attack=95)
    skirmish.boris.says("/plan cultist", skirmish.group)
    skirmish.anna.says("/attack cultist", skirmish.group)
    assert skirmish.group.card.button("Fate re-roll")
    later(hours=1)
    assert "Go on" in reminders(skirmish.anna.private)[0].text
    later(hours=1)
    skirmish.gm.taps("Skip", skirmish.gm.private)
    assert "Cultist 1's turn" in skirmish.group.card.text
    assert not reminders(skirmish.boris.private)


def test_a_co_gm_is_asked_about_a_gm_who_is_late(waiting, later):
    waiting.gm.says("/gm", reply_to=waiting.boris.says("/help", waiting.group))
    waiting.gm.says("/next")
    waiting.gm.says("/next")
    later(days=1)
    later(days=1)
    assert len(reminders(waiting.gm.private)) == 1
    assert not questions(waiting.gm.private) + reminders(waiting.boris.private)
    waiting.boris.taps("Skip", waiting.boris.private)
    assert "Thug 2's turn" in waiting.group.card.text


@pytest.mark.long
def test_many_overdue_reminders_are_paced_like_any_message(loop, paced, clock):
    paced.gm.says("/party vampire", paced.group)
    paced.anna.says("/new vampire Anna", paced.anna.private)
    paced.anna.says("/join", paced.group)
    paced.gm.says("/remind 1h")
    for _ in range(8):
        paced.stage.world.clock.skip(10)
        paced.gm.says("/ask all wits")
    clock.skip(3 * 24 * 3600)
    began = paced.stage.world.clock.now()
    loop.run_until_complete(paced.bot.serve_timers())
    assert len(reminders(paced.anna.private)) == 8
    assert paced.stage.world.clock.now() - began >= 3
    assert paced.stage.refused == []


@pytest.mark.parametrize(("game", "npc"), [("vampire", "thug"), ("dh", "cultist")])
def test_the_gm_can_play_for_a_vanished_player_turn_after_turn(table, later, game, npc):
    gm = table.gm
    gm.says("/start", gm.private)
    for command in "/remind 1h", f"/fight {game}", f"/npc {npc} 2 20m", "/auto":
        gm.says(command, table.group)
    table.anna.taps("Viktor" if game == "vampire" else "Brann", table.group)
    gm.says("/begin")
    for _ in range(2):
        before = table.group.card.text
        later(hours=1)
        later(hours=1)
        gm.taps("Play it for them", message=gm.private.last)
        assert table.group.card.text != before
    assert len(reminders(table.group)) == 2


def test_a_request_reminds_only_those_who_have_not_rolled(party, later):
    party.gm.says("/ask all perception # the cellar")
    later(hours=20)
    party.boris.taps("Roll", party.group)
    later(hours=4)
    assert "A request is waiting for a roll: Anna. “the cellar”" in reminders(party.anna.private)[0].text
    later(days=1)
    party.gm.taps("Play it for them", party.gm.private)
    assert "⏳" not in party.group.text.rpartition("Perception")[2]
    assert not reminders(party.boris.private)
    assert not Timer.select().exists()
    party.gm.says("/undo", party.group)
    later(days=1)
    assert len(reminders(party.anna.private)) == 2


def test_someone_who_is_away_is_reminded_only_a_period_after_their_return(party, later):
    party.gm.says("/ask all perception")
    party.anna.says("/away", party.group)
    later(days=3)
    party.anna.says("/join")
    later(hours=23)
    assert not reminders(party.anna.private)
    later(hours=1)
    assert len(reminders(party.anna.private)) == 1


def test_a_closed_request_reminds_nobody(party, later):
    party.gm.says("/ask all perception")
    party.gm.taps("Close")
    assert not Timer.select().exists()


@pytest.mark.parametrize(
    ("command", "outcome"),
    [("/ask all wits", "Anna · did not roll"), ("/contest anna wits vs boris wits", "Anna · did not roll"),
     ("/chase boris vs anna", "Round 2")],
)  # fmt: skip
@pytest.mark.parametrize("skipped_first", [True, False])
def test_a_card_goes_on_without_whoever_is_skipped(party, later, command, outcome, skipped_first):
    party.gm.says(command)
    card = party.group.card
    if not skipped_first:
        party.boris.taps("Roll", message=card)
    later(days=1)
    later(days=1)
    party.gm.taps("Skip", message=next(each for each in questions(party.gm.private) if "roll: Anna" in each.text))
    if skipped_first:
        party.boris.taps("Roll", party.group)
    assert outcome in party.group.text, party.group.tail()
    assert not questions(party.gm.private)
    assert not Timer.select().where(Timer.rung > 0).exists()


def test_a_roll_for_a_player_keeps_the_npcs_dice_secret(party, later):
    party.gm.says("/chase anna vs thug")
    later(days=1)
    later(days=1)
    party.gm.taps("Play it for them", party.gm.private)
    told = party.group.last.text.splitlines()
    assert [line for line in told if line.startswith("Anna ·")]
    assert not [line for line in told if line.startswith("Thug ·") and "🎲" in line]


def _duel(stage, **kind):
    gm, anna = stage.person("Greg"), stage.person("Аня", "ru")
    group = stage.group(gm, anna, **kind)
    gm.adds_bot(group)
    anna.says("/new vampire Анна", anna.private)
    gm.says("/party vampire", group)
    anna.says("/join", group)
    gm.says("/remind 1h")
    return gm, anna, group


def test_the_period_holds_in_every_topic_and_the_link_leads_to_the_cards(stage, later):
    gm, anna, group = _duel(stage, forum=True)
    alley = group.topic("Alley")
    gm.says("/ask all wits", alley)
    later(hours=1)
    assert "за столом ждут вас" in anna.private.last.text
    assert anna.private.last.button("Открыть карточку").url.endswith(f"/{alley.topic_id}/{alley.card.id}")
    later(hours=1)
    assert questions(alley)


def test_a_basic_group_is_named_and_its_timers_follow_it_into_a_supergroup(stage, later):
    gm, anna, group = _duel(stage, supergroup=False)
    gm.says("/ask all wits", group)
    later(hours=1)
    assert "📍 Анна" in anna.private.last.text
    assert not anna.private.last.buttons
    group.upgrade()
    later(hours=1)
    gm.taps("Play it for them", group)
    assert "⏳" not in group.text


def test_a_table_with_reminders_off_never_looks_for_waits(fight, monkeypatch):
    looked = []
    fight.gm.says("/status")
    monkeypatch.setattr("tgbot.table.waits.of_table", lambda *args: looked.append(args))
    monkeypatch.setattr("tgbot.storage.timers.earliest", lambda: looked.append("timers"))
    fight.anna.says("/roll 2d10", fight.group)
    fight.anna.taps("Thug 1")
    fight.anna.taps("Roll")
    assert looked == []
