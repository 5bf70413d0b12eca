import re

import pytest

from tgbot.i18n.folding import spare

pytestmark = pytest.mark.engine


def recap(person):
    person.says("/recap", person.private)
    return person.private.last.text


def pages(person):
    found = [recap(person)]
    while person.private.last.button("Earlier"):
        person.taps("Earlier")
        found.append(person.private.last.text)
    return found


def test_it_begins_where_they_last_acted_or_asked(coterie):
    gm, anna, group = coterie.gm, coterie.anna, coterie.group
    gm.says("/clue a torn ticket", group)
    anna.says("/roll wits", group)
    gm.says("/clue a black van", group)
    anna.says("/roll wits", anna.private)
    new, before = pages(anna)
    assert "black van" in new
    assert "ticket" not in new
    assert "Before that" in before
    assert "ticket" in before
    anna.taps("Later")
    assert anna.private.last.text == new
    assert "Nothing new" in recap(anna)


def test_a_step_in_a_fight_is_an_act_and_the_fight_is_told_while_it_runs(fight):
    gm, anna, group = fight.gm, fight.anna, fight.group
    gm.says("/clue a torn ticket", group)
    anna.says("/attack thug 1", group)
    gm.says("/damage Anna 2", group)
    text = recap(anna)
    assert "ticket" not in text
    assert "Fight 1 · going on, round 1" in text
    assert "Your sheet\n• Anna — " in text
    assert "waiting for a turn: Boris" in recap(fight.boris)


def test_a_crowded_fight_says_who_fell_before_it_is_cut_short(fight):
    for command in "/npc ghoul 3", "/npc elder 3", "/damage thug 1 20 lethal", "/damage Anna 9 lethal":
        fight.gm.says(command, fight.group)
    assert re.search("Fight 1 · going on, round 1 · Anna — .*Torpor", recap(fight.boris))
    fight.gm.says("/end", fight.group)
    assert re.search("Fight 1 · no winner · Anna — .*Torpor", recap(fight.boris))


def test_what_waits_comes_first_and_each_part_has_its_place(coterie, dice):
    gm, anna, boris, group = coterie.gm, coterie.anna, coterie.boris, coterie.group
    gm.says("/scene The docks", group)
    gm.says("/tell Anna: a vision", gm.private)
    gm.says("/tell Boris: a whisper", gm.private)
    gm.says("/xp all +2", group)
    boris.says("/roll wits # the lock", group)
    boris.says("/roll perception", group)
    gm.says("/ask Anna wits", group)
    text = recap(anna)
    assert re.search(r"story so far.*\n.*Anna(?s:.*)The docks(?s:.*)a vision(?s:.*)the lock(?s:.*)XP 0 → 2", text)
    assert not re.search("whisper|Perception|🎲.*→|Boris: XP", text)


def test_a_card_is_told_once_as_it_stands(coterie, dice):
    gm, boris, group = coterie.gm, coterie.boris, coterie.group
    dice.always(check=8)
    gm.says("/task 9 wits # the archive", group)
    for _ in range(2):
        boris.taps("🎲 Roll", group)
    gm.says("/contest Boris strength vs thug strength # arm wrestling", group)
    boris.taps("🎲 Roll", group)
    gm.says("/chase Boris vs thug # roofs", group)
    gm.taps("Close", group)
    task, contest, chase = re.findall("• (.*)", recap(coterie.anna))
    assert task == "⏳ Task: the archive · 4 of 9"
    assert contest.startswith("⚖️ Contest: arm wrestling · 🏆 Boris wins")
    assert chase == "🏃 Chase: roofs · closed by the GM"


def test_fate_replaces_a_result_and_a_secret_check_leaves_no_trace(cell, dice):
    gm, boris, group = cell.gm, cell.boris, cell.group
    dice.next("check", 99, 1)
    boris.says("/roll search # the desk", group)
    boris.taps("✨", group)
    dice.next("check", 99)
    gm.says("/secret Ione fear 2", gm.private)
    gm.says("/set Ione insanity +3", group)
    outcome, sheet = re.findall("• (.*)", recap(cell.anna))
    assert re.fullmatch("Kade.*the desk.*pass.*", outcome)
    assert sheet == "Ione: Insanity 0 → 3"


def test_a_long_absence_fits_a_screen_and_earlier_tells_everything_once(coterie):
    gm, group = coterie.gm, coterie.group
    gm.says("/scene The docks", group)
    for number in range(12):
        gm.says(f"/clue clue{number}x " + "and so on " * number, group)
        coterie.boris.says(f"/roll wits # roll{number}x", group)
    told = pages(coterie.anna)
    assert "The docks" in told[0]
    assert ["more under Earlier" in each for each in told] == [True] * (len(told) - 1) + [False]
    assert all(spare(each.splitlines(), [[1]]) >= 0 for each in told)
    expected = [f"{kind}{number}x" for kind in ("clue", "roll") for number in range(12)]
    assert sorted(re.findall(r"(?:clue|roll)\d+x", " ".join(told))) == sorted(expected)


@pytest.mark.parametrize("has_started_the_bot", [True, False])
def test_from_the_group_it_comes_in_private(coterie, stage, has_started_the_bot):
    newcomer, stranger, group = stage.person("Nina"), stage.person("Sam"), coterie.group
    coterie.gm.says("/clue a black van", group)
    if has_started_the_bot:
        newcomer.says("/start")
    newcomer.says("/recap", group)
    assert "/join" in group.last.text
    newcomer.says("/join", group)
    newcomer.taps(group.card.buttons[0])
    newcomer.says("/recap", group)
    assert "van" not in group.last.text
    if not has_started_the_bot:
        address = newcomer.taps("Open the private chat").url
        stranger.follows(address)
        assert "van" not in stranger.private.text
        newcomer.follows(address)
    assert "The story so far" in newcomer.private.last.text
    assert "black van" in newcomer.private.last.text
    newcomer.taps("Journal", newcomer.private)
    assert newcomer.private.last.text.startswith("📖 Journal")


def test_after_an_act_it_says_where_it_begins_and_where_the_rest_is(coterie):
    gm, anna, group = coterie.gm, coterie.anna, coterie.group
    assert recap(anna).endswith("Nothing to tell yet.")
    gm.says("/clue a cracked bell", group)
    anna.says("/roll wits", group)
    for each in anna, gm:
        new, before = pages(each)
        assert new.endswith("Nothing new since you last acted or asked.\nOlder events are under Earlier.")
        assert "cracked bell" in before
