"""Fate outside the order of turns."""


def fate_of(cell, name):
    cell.gm.says(f"/fate {name}", cell.gm.private)
    return cell.gm.private.last.text


def test_a_point_buys_one_final_re_roll_and_undo_gives_it_back(cell, dice):
    dice.next("check", 77, 52)
    before = cell.group.writes
    cell.anna.says("/roll 40", cell.group)
    assert cell.group.writes == before + 1
    assert "only their player" in cell.boris.taps("Fate re-roll").text
    offered = cell.group.last
    cell.anna.taps("Fate re-roll")
    assert cell.group.last.text.endswith("🎲 52 → fail, 1 degree")
    assert cell.group.last.buttons == []
    assert "once" in cell.anna.taps("Fate re-roll", message=offered).text
    assert "2/3" in fate_of(cell, "Ione")
    cell.gm.says("/undo", cell.group)
    assert "52" not in cell.group.messages[-3].text
    assert "3/3" in fate_of(cell, "Ione")


def test_only_the_latest_test_gains_a_degree(cell, dice):
    dice.next("check", 90, 11, 90)
    cell.anna.says("/roll inquiry", cell.group)
    first = cell.group.last
    cell.anna.says("/roll inquiry hard")
    second = cell.group.last
    cell.boris.says("/roll search", cell.group)
    assert "latest test" in cell.anna.taps("Fate re-roll", message=first).text
    cell.anna.taps("+1 degree", message=second)
    assert "🎲 11 → pass, 3 degrees" in cell.group.text


def test_fate_heals_at_any_time_and_returns_with_the_evening(cell, dice):
    cell.anna.says("/recover", cell.group)
    assert "has no wound to heal" in cell.group.last.text
    cell.gm.says("/damage Ione 6", cell.group)
    dice.next("fate", 7)
    cell.anna.says("/recover")
    assert "9/11" in cell.group.last.text
    cell.gm.says("/evening", cell.gm.private)
    assert cell.group.last.text == "Ione · Fate 2 → 3"
    cell.gm.says("/evening")
    assert "already" in cell.gm.private.last.text
