"""What a secret check leaves is in nothing that the group reads, until the GM taps Reveal."""

import pytest

from tests.histories import assert_party_cards_are_true, assert_records_replay
from tests.scenes import scene
from tgbot.storage.models import Table


def all_that_the_group_reads(table):
    for command in "/party", "/sheet", "/status", "/log", "/journal":
        table.anna.says(command, table.group)
    table.anna.taps("Export", table.group)
    page = table.group.last.document.data.decode().partition("</style>")[2]
    sent = (str(each) for each in table.group.messages if each.from_bot)
    return "\n".join([*sent, page, *(each.text for each in table.anna.searches(""))])


@scene
def frightened(cell, dice):
    """Ione and Kade are secretly unnerved, with 4 Insanity each."""
    dice.always(check=99, shock=8)
    cell.gm.says("/secret all fear 4", cell.gm.private)
    assert "Ione: Insanity 0 → 4" in cell.gm.private.last.text
    return cell


@pytest.mark.parametrize("open_npcs", [False, True])
def test_a_secret_fear_test_leaves_nothing_in_the_group(frightened, open_npcs):
    Table.update(open_npcs=open_npcs).execute()
    read = all_that_the_group_reads(frightened)
    assert [word for word in ("unnerved", "🧠", "Insanity") if word in read] == []
    frightened.gm.says("/party", frightened.gm.private)
    assert "🧠4 ✨3 · unnerved −10" in frightened.gm.private.last.text


def test_reveal_tells_what_was_left_and_undo_hides_it_again(frightened):
    gm, group = frightened.gm, frightened.group
    gm.taps("Reveal", gm.private)
    assert group.last.text.splitlines() == [
        "👁 Ione, revealed: Insanity 0 → 4, unnerved −10 (for the scene)",
        "👁 Kade, revealed: Insanity 0 → 4, unnerved −10 (for the scene)",
    ]
    assert "Ione — ❤️11/11 🧠4 ✨3 · unnerved −10" in group.card.text
    assert not gm.private.last.button("Reveal")
    gm.says("/undo", group)
    assert "🧠" not in group.card.text
    assert gm.private.last.button("Reveal")
    gm.says("/undo", group)
    gm.says("/set Ione insanity +1", group)
    assert "Ione — ❤️11/11 🧠1 ✨3\n" in group.card.text
    assert_party_cards_are_true()


def test_the_gms_journal_reveals_an_older_secret(frightened):
    gm = frightened.gm
    gm.says("/journal", gm.private)
    gm.taps("📖 1")
    gm.taps("Reveal")
    assert "Kade, revealed" in frightened.group.last.text
    assert not gm.private.last.button("Reveal")


def test_two_secrets_are_one_nameless_term(frightened):
    frightened.gm.says("/set Ione insanity +40", frightened.group)
    frightened.gm.says("/secret Ione trauma", frightened.gm.private)
    frightened.anna.says("/roll willpower", frightened.group)
    [term] = frightened.group.last.text.splitlines()[1].split(" − ")[1:]
    assert term.startswith("something unseen")


def test_open_changes_count_from_what_the_table_knows(frightened):
    gm, group = frightened.gm, frightened.group
    gm.says("/set Ione insanity +1", group)
    assert group.last.text.endswith("Insanity 0 → 1")
    gm.says("/roll Ione: fear 4", group)
    assert "Insanity 1 → 5" in group.last.text
    gm.says("/journal", gm.private)
    gm.taps("Export")
    assert "Insanity 5 → 9" in gm.private.last.document.data.decode()
    gm.taps("Reveal", gm.private)
    assert "Ione, revealed: Insanity 5 → 9\n" in group.last.text


def test_a_number_put_back_by_hand_is_no_longer_hidden(frightened):
    gm = frightened.gm
    gm.says("/set Ione insanity 0", gm.private)
    gm.says("/set Ione insanity +3", gm.private)
    assert "Ione — ❤️11/11 🧠3" in frightened.group.card.text


def test_a_hidden_effect_ends_in_silence(frightened):
    frightened.gm.says("/effect Ione unn 0", frightened.group)
    frightened.gm.taps("End scene", frightened.group)
    assert frightened.group.last.text == "🎬 The scene ends"
    assert "nnerved" not in frightened.group.transcript()


def test_fate_on_a_secret_roll_stays_as_secret(cell, dice):
    dice.always(check=99)
    cell.anna.says("/roll fear 4 secret", cell.group)
    cell.anna.follows(cell.anna.taps("See it in private").url)
    dice.roll = lambda purpose, sides: 1
    cell.anna.taps("Fate re-roll", cell.anna.private)
    assert "Ione — ❤️11/11 ✨2\n" in all_that_the_group_reads(cell)
    assert "🧠" not in cell.group.text


def test_lost_humanity_and_a_derangement_stay_off_the_sheet_in_the_group(coterie, dice):
    gm, anna, group = coterie.gm, coterie.anna, coterie.group
    gm.says("/set Anna humanity 7, conscience 3", group)
    anna.says("/sheet", group)
    before = group.last.text
    dice.always(check=1)
    gm.says("/secret Anna degeneration", gm.private)
    anna.says("/sheet", group)
    assert group.last.text == before
    anna.says("/roll humanity", group)
    assert "Humanity 7 − something unseen 1 = 6 dice" in group.last.text
    gm.taps("Reveal", gm.private)
    assert "Humanity 7 → 6" in group.last.text
    anna.says("/sheet", group)
    assert "erangement" in group.last.text


@pytest.mark.parametrize("scene", ["coterie", "fight"])
def test_a_secret_frenzy_is_on_no_card(request, scene, dice):
    table = request.getfixturevalue(scene)
    table.gm.says("/start", table.gm.private)
    table.gm.says("/set Anna self-control 2", table.group)
    dice.always(check=2)
    table.gm.says("/secret Anna frenzy", table.gm.private)
    table.gm.says("/damage Anna 2 lethal", table.group)
    table.gm.says("/roll Anna: rotschreck", table.group)
    assert "frenz" not in all_that_the_group_reads(table).lower()
    table.gm.taps("Reveal", table.gm.private)
    assert "👁 Anna, revealed: frenzy" in table.group.text
    assert_records_replay(dice)


@scene
def skirmish(cell, dice):
    """Round 1, in the order Kade, Ione, Cultist."""
    cell.gm.says("/fight", cell.group)
    cell.gm.taps("Whole party")
    cell.gm.says("/npc cultist")
    dice.order("Kade", "Ione", "Cultist 1")
    cell.gm.taps("Start")
    return cell


def log_of_the_gm(table):
    table.gm.says("/log", table.gm.private)
    return "\n".join(each.document.data.decode() if each.document else each.text for each in table.gm.private.messages)


@pytest.mark.parametrize(("roll", "left"), [(99, "frozen"), (1, "in shock")])
def test_snapping_out_of_a_secret_shock_is_as_secret(skirmish, dice, roll, left):
    gm, group = skirmish.gm, skirmish.group
    dice.always(check=95, shock=10, snap_out=roll)
    gm.says("/secret Ione fear 1", gm.private)
    secret = gm.private.last
    gm.says("/next", group)
    read = all_that_the_group_reads(skirmish).lower()
    assert [word for word in ("snap", "frozen", "shock", "re-roll") if word in read] == []
    assert "snap" in log_of_the_gm(skirmish).lower()
    gm.taps("Reveal", message=secret)
    assert left in group.text.partition("Ione, revealed")[2]
    assert_records_replay(dice)


def test_a_secret_panic_is_not_named_by_a_refusal(skirmish, dice):
    dice.always(check=95, shock=10)
    skirmish.gm.says("/secret Kade fear 3", skirmish.gm.private)
    skirmish.boris.says("/attack cultist charge", skirmish.group)
    assert skirmish.group.last.text == "Kade: something unseen rules this out. The GM knows what."


def test_a_secret_fall_is_a_nameless_term_of_an_attack(skirmish, dice):
    dice.always(check=95, shock=10)
    skirmish.gm.says("/set Ione willpower 15", skirmish.group)
    skirmish.gm.says("/secret Ione fear 4 -30", skirmish.gm.private)
    assert "Ione: prone" in skirmish.gm.private.last.text
    skirmish.boris.says("/attack Ione", skirmish.group)
    assert "+ something unseen 10" in skirmish.group.text
    assert "prone" not in skirmish.group.text


def test_a_secret_rotschreck_is_not_named_by_a_refusal(fight, dice):
    fight.gm.says("/start", fight.gm.private)
    dice.always(check=2)
    fight.gm.says("/secret Anna rotschreck")
    fight.anna.says("/attack thug 1", fight.group)
    assert fight.group.last.text == "Anna: something unseen rules this out. The GM knows what."


def test_a_secret_struggle_with_the_beast_goes_on_in_secret(fight, dice):
    gm, group = fight.gm, fight.group
    gm.says("/start", gm.private)
    gm.says("/set Boris self-control 1", group)
    dice.always(check=8)
    gm.says("/secret Boris frenzy", gm.private)
    secret = gm.private.last
    dice.always(check=2)
    for _ in range(5):
        gm.says("/next", group)
    assert "frenz" not in all_that_the_group_reads(fight).lower()
    gm.taps("Reveal", message=secret)
    assert "👁 Boris, revealed: frenzy" in group.text
    assert_records_replay(dice)


@pytest.mark.parametrize("command", ["/roll Ione: fear 4", "/secret Ione fear 4"])
def test_the_result_of_a_failed_fear_test_offers_fate_at_once(cell, dice, command):
    gm = cell.gm
    dice.always(check=99)
    gm.says(command, gm.private if "secret" in command else cell.group)
    dice.always(check=1)
    gm.taps("Fate re-roll")
    gm.says("/party", gm.private)
    assert "Ione — ❤️11/11 ✨2\n" in gm.private.last.text


def test_a_power_used_secretly_leaves_only_its_cost(coterie):
    anna, gm, group = coterie.anna, coterie.gm, coterie.group
    anna.says("protean 2", anna.private)
    anna.says("/sheet", anna.private)
    for label in "Powers", "Feral Claws", "Secretly":
        anna.taps(label)
    assert "🩸7" in group.card.text
    assert "claws" not in group.transcript().lower()
    gm.taps("Reveal", gm.private)
    assert "claws" in group.card.text.lower()


def test_an_npc_brings_its_secrets_into_a_fight(fight, dice):
    gm = fight.gm
    gm.says("/new vampire Villain", gm.private)
    gm.taps("More…")
    gm.taps("NPC template")
    dice.always(check=2)
    gm.says("/secret Villain rotschreck")
    gm.says("/npc villain 1 Lurker", fight.group)
    assert "Lurker — unhurt\n" in f"{fight.group.card.text}\n"
    gm.says("/journal", gm.private)
    gm.taps("📖 1")
    gm.taps("Reveal")
    assert "👁 Lurker, revealed: Rötschreck" in fight.group.text


def test_the_owners_file_holds_the_whole_sheet(frightened):
    frightened.anna.says("/export", frightened.anna.private)
    data = frightened.anna.private.last.document.data.decode()
    assert '"insanity": 4' in data
    assert "unrevealed" not in data
