"""/ask and /secret."""

import pytest


def lines(message):
    return [line for line in message.text.splitlines() if line]


def test_four_players_cost_one_command_four_taps_and_five_writes(coterie, stage, dice):
    players = [coterie.anna, coterie.boris, stage.person("Cy"), stage.person("Di")]
    for each in players[2:]:
        each.says(f"/new vampire {each.name}", each.private)
        each.says("perception 1")
        each.says("/join", coterie.group)
    coterie.gm.says("/party", coterie.group)
    before, inputs = coterie.group.writes, stage.inputs
    coterie.gm.says("/ask all perception+investigation diff 7 the <study>")
    assert lines(coterie.group.last)[:3] == [
        "🎲 Perception + Investigation · difficulty 7",
        "the <study>",
        "⏳ Anna · 5 dice · 76%",
    ]
    assert all(f"tg://user?id={each.id}" in coterie.group.last.html for each in players)
    dice.next("check", 9, 8, 2, 3, 4, 7, 2, 3, 1)
    for each in players:
        each.taps("Roll", coterie.group)
    assert (coterie.group.writes - before, stage.inputs - inputs) == (5, 5)
    assert lines(coterie.group.last)[2:] == [
        "Anna · 🎲 9 8 4 3 2 → 2 successes · moderate",
        "Boris · 🎲 7 2 → 1 success · marginal",
        "Cy · 🎲 3 → no successes",
        "Di · 🎲 1 → botch!",
    ]
    coterie.gm.taps("Together")
    assert lines(coterie.group.last)[-1] == "🤝 Together: botch!"


def test_a_request_outlasts_a_restart_a_repost_and_an_undo(coterie, bot, dice):
    group, gm, anna = coterie.group, coterie.gm, coterie.anna
    gm.says("/ask all wits", gm.private)
    first = group.last
    dice.next("check", 7, 8, 6, 2)
    anna.taps("+ Willpower", group)
    assert "already" in anna.taps("Roll", message=first).text
    assert "Only the GM" in anna.taps("Roll the rest").text
    bot.restart()
    gm.says("/ask", group)
    gm.taps("Post the open requests again")
    assert first.id not in [each.id for each in group.messages]
    assert "3 successes" in group.last.text
    gm.taps("Together")
    gm.taps("Roll the rest")
    assert lines(group.last)[-1] == "🤝 Together: 4 successes"
    gm.says("/undo")
    gm.says("/undo")
    assert lines(group.card)[1:3] == ["⏳ Anna · 2 dice · 65%", "⏳ Boris · 2 dice · 65%"]
    anna.says("/wp")
    assert "5/5" in group.last.text
    gm.taps("Close")
    assert "Boris · did not roll" in group.text


@pytest.mark.engine
def test_the_untrained_the_departed_and_fate(cell, dice):
    group, gm = cell.group, cell.gm
    gm.says("/ask all medicae", group)
    assert "Ione · untrained: no roll" in group.last.text
    assert "Roll the rest" not in group.last.buttons
    dice.next("check", 60, 5)
    cell.anna.taps("Try at half anyway", group)
    assert "only their player" in cell.boris.taps("Ione ↻", group).text
    cell.anna.taps("Ione ↻")
    assert "Ione · against 19 · ✨ 🎲 5 → pass, 1 degree" in group.last.text
    assert not any("✨" in label for label in group.last.buttons)
    gm.says("/ask all search")
    cell.boris.leaves(group)
    gm.taps("Roll the rest")
    assert "Kade · not at the table now" in group.card.text


def test_a_bad_request_posts_no_card(coterie):
    for text, answer in {
        "all wits diff 15": "10",
        "all 3x wits": "repeat",
        "thug wits": "No player",
    }.items():
        coterie.gm.says(f"/ask {text}", coterie.group)
        assert answer in coterie.group.last.text
        assert not coterie.group.last.buttons


def test_the_group_learns_nothing_of_a_secret_roll(coterie, dice):
    group, gm, anna = coterie.group, coterie.gm, coterie.anna
    before = group.writes
    dice.next("check", 9, 9, 9, 8, 8, 7, 7)
    gm.says("/secret Anna perception a lie", gm.private)
    assert group.writes == before
    anna.says("/secret wits wp", anna.private)
    assert group.writes == before + 1
    assert "Willpower 4/5" in group.card.text
    assert "9 9 9" in gm.private.text and "9 9 9" not in anna.private.text
    assert "8 8" in gm.private.last.text and "8 8" in anna.private.last.text
    gm.says("/secret Boris wits wp", group)
    assert group.writes == before + 3
    assert group.last.text == "🔒 Rolled in secret."
    assert "7 7" in gm.private.last.text
    coterie.boris.follows(coterie.boris.taps("See it in private", group).url)
    assert "somebody else's secret" in coterie.boris.private.last.text


def test_a_link_delivers_a_secret_to_whomever_the_bot_cannot_write_to(cell, dice):
    cell.gm.blocks_bot()
    dice.next("check", 88, 12)
    cell.anna.says("/secret search", cell.group)
    assert "cannot write to: Greg" in cell.group.last.text
    before = cell.group.writes
    cell.anna.taps("Fate re-roll", cell.anna.private)
    assert cell.group.writes == before + 1, "The party's card shows the point that is gone, and no more."
    assert "🎲" not in cell.group.text
    cell.gm.follows(cell.gm.taps("See it in private", cell.group).url)
    assert "🎲 88" in cell.gm.private.last.text and "🎲 12" in cell.gm.private.last.text


def test_asking_and_a_secret_by_buttons_alone(cell):
    group, gm = cell.group, cell.gm
    for label in "Ask", "Everyone", "Perception", "Hard −20":
        gm.taps(label, group)
    assert "⏳ Ione · against 15 · 15%" in group.last.text
    before = group.writes
    gm.follows(gm.taps("Secret", group).url)
    for label in "Kade", "Perception", "Easy":
        gm.taps(label)
    assert "= 60" in gm.private.last.text
    cell.anna.follows(cell.anna.taps("Secret", group).url)
    for label in "Perception", "Easy":
        cell.anna.taps(label)
    assert "= 65" in gm.private.last.text
    assert group.writes == before


def test_the_odds_of_several_end_with_their_chance_together(coterie):
    coterie.gm.says("/odds all: 1", coterie.group)
    assert lines(coterie.group.last)[-1] == "🤝 The chance together: 65% · botch: 19%"
