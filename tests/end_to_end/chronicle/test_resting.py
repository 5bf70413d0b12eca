"""Rest, the states that it can end in, and how long effects last."""

import re

import pytest


def rest(table, command, *labels):
    table.gm.says(command, table.group)
    for label in *labels, "Confirm":
        table.gm.taps(label, table.group)
    return next(each.text for each in reversed(table.group.messages) if "It is now " in each.text)


@pytest.mark.parametrize("span", ["week", "month"])
def test_vampires_hunt_through_a_long_rest(coterie, span):
    coterie.gm.says("/set Boris lethal 3, aggravated 2", coterie.group)
    assert "Boris: Blood 6 → 9, Lethal 3 → 0, Aggravated 2 → 0" in rest(coterie, f"/rest {span}")


@pytest.mark.parametrize("span", ["week", "month"])
def test_one_who_does_not_hunt_starves_and_the_torpor_is_named(coterie, span):
    told = rest(coterie, f"/rest {span}", "Boris hunts")
    assert "Anna: Blood 8 → 9\nBoris: Blood 6 → 0, State active → Torpor" in told


@pytest.mark.parametrize(
    ("command", "state"),
    [
        ("/blood Anna 0", "Torpor"),
        ("/set Anna blood 0", "Torpor"),
        ("/set Anna lethal 7", "Incapacitated"),
        ("/set Anna aggravated 7", "Final Death"),
    ],
)
def test_points_and_edits_name_a_change_of_state(coterie, command, state):
    coterie.gm.says(command, coterie.group)
    assert f"State active → {state}" in coterie.group.last.text


def test_a_private_edit_and_recover_name_a_change_of_state(coterie):
    anna, group = coterie.anna, coterie.group
    anna.says("blood 0", anna.private)
    assert "State active → Torpor" in group.last.text
    anna.taps("Recover", anna.private)
    anna.taps(anna.private.card.buttons[0], anna.private)
    assert "State Torpor → active" in group.last.text


def test_an_acolyte_who_passes_out_and_comes_round_is_named(cell):
    cell.gm.says("/set Ione fatigue 9", cell.group)
    assert "State active → unconscious" in cell.group.last.text
    assert "State unconscious → active" in rest(cell, "/rest")


def test_a_change_of_state_is_named_in_russian(coterie):
    coterie.gm.says("/language ru", coterie.group)
    coterie.gm.says("/blood Anna 0", coterie.group)
    assert "Состояние в строю → Торпор" in coterie.group.last.text


def test_confirm_shows_the_preview_again_if_a_sheet_has_changed(coterie):
    gm, group = coterie.gm, coterie.group
    gm.says("/rest", gm.private)
    coterie.anna.says("/blood 1", group)
    gm.taps("Confirm", gm.private)
    assert "Time passes" not in group.transcript()
    assert "Torpor" in gm.private.card.text
    gm.taps("Confirm", gm.private)
    assert "Blood 1 → 0" in group.last.text


@pytest.mark.parametrize(
    ("rests", "nights"),
    [
        (["Anna", "Boris", "Boris", "Anna", "all"], [2, 2, 3, 3, 4]),
        (["Anna", "Anna", "all"], [2, 3, 4]),
        (["Anna", "Boris week"], [2, 8]),
        (["Anna week", "Boris day"], [8, 8]),
    ],
)
def test_the_same_stretch_of_rest_moves_the_night_once(coterie, rests, nights):
    for who, night in zip(rests, nights, strict=True):
        assert f"It is now night {night}." in rest(coterie, f"/rest {who}")


def test_an_undone_rest_is_no_part_of_a_stretch(coterie):
    rest(coterie, "/rest Anna")
    rest(coterie, "/rest Boris")
    coterie.gm.says("/undo", coterie.group)
    assert "It is now night 2." in rest(coterie, "/rest Boris")


@pytest.mark.parametrize("whole_party", [False, True])
def test_an_effect_counted_in_turns_ends_when_the_next_fight_opens(coterie, dice, whole_party):
    gm, anna, group = coterie.gm, coterie.anna, coterie.group
    gm.says("/set Anna dominate 1, manipulation 5, intimidation 5", group)
    gm.says("/effect Boris rattled -1 scene", group)
    anna.says("/use command Boris", group)
    gm.says("/party", group)
    assert "turn" in group.card.text
    gm.says("/fight", group)
    if whole_party:
        gm.taps("party", group)
    else:
        coterie.boris.taps("Join", group)
        anna.taps("Join", group)
    dice.order("Boris", "Anna")
    gm.taps("Start", group)
    assert "cannot act" not in group.transcript()
    [line] = (each for each in group.card.text.splitlines() if each.startswith("▶"))
    assert "Boris" in line
    assert "rattled" in line


@pytest.mark.parametrize("view", ["/sheet", "/party"])
def test_a_timed_trauma_shows_its_hours(cell, dice, view):
    dice.always(check=70, traumas=2)
    cell.gm.says("/roll Ione: trauma", cell.group)
    cell.anna.says(view, cell.group)
    assert re.search(r"\(\d+ h\)", cell.group.last.text)
    assert "until ended" not in cell.group.last.text


@pytest.mark.parametrize("span", ["1 week", "one week", "1 неделю"])
def test_one_week_is_a_week(coterie, span):
    assert "night 8" in rest(coterie, f"/rest {span}").lower()


def test_the_preview_says_what_healing_costs(coterie):
    gm, group = coterie.gm, coterie.group
    gm.says("/set Boris lethal 1", group)
    gm.says("/rest")
    [(healed, unhealed)] = re.findall(r"Blood: (\d+) after healing, (\d+) without", group.card.text)
    gm.taps("Boris heals")
    assert "healing" not in group.card.text
    assert f"Boris: Blood 6 → {unhealed}" in rest(coterie, "/rest", "Boris heals")
    gm.says("/undo")
    assert f"Boris: Blood 6 → {healed}, Lethal 1 → 0" in rest(coterie, "/rest")
