import pytest

from tests.long_runs import mostly_long

PHONE_LINES, PHONE_WIDTH = 24, 40


def taps(person, *labels):
    for label in labels:
        toast = person.taps(label, message=person.private.card)
    return toast


@pytest.mark.long
def test_a_vampire_by_taps_outlasts_a_restart_and_joins_the_party(table, bot):
    anna, private = table.anna, table.anna.private
    anna.says("/join", table.group)
    anna.says("/start new_vampire", private)
    taps(anna, "Step by step", "Vampire", "Ventrue", "Architect", "Random", "Next")
    taps(anna, "Appearance 1", "Appearance 2", "Strength 1")
    assert "Left: Physical 4 · Social 5 · Mental 3" in private.card.text
    taps(anna, "Take back", "Appearance 3", "Take back")
    assert "Appearance 2" in private.card.buttons

    bot.restart()
    anna.says("/new vampire Other", private)
    anna.says("/sheets", private)
    assert [each for each in private.card.buttons if "Other" in each or "Continue" in each] == [
        "🪜 Continue: Vampire",
        "Other",
    ]
    taps(anna, "Continue")
    assert "Appearance 2" in private.card.buttons
    assert "That also changed: Attributes" in taps(anna, "Steps", "Clan", "Nosferatu").text
    taps(anna, "Steps", "Summary")
    assert private.card.button("Save") is None

    taps(anna, "The rest at random", "Back")
    anna.says("<Rat>", private)
    taps(anna, "Save")
    assert "<Rat>" in private.card.text
    assert "over a legal start" not in private.card.text
    assert "You have joined the party" in anna.taps("Join the party").text
    anna.says("/party", table.group)
    assert "<Rat>" in table.group.card.text

    anna.says("resources 5, herd 5, allies 5, fame 5, mentor 5, status 5", private)
    assert "points over a legal start" in private.card.text
    anna.says("/sheets", private)
    assert private.card.button("Continue") is None


@pytest.mark.parametrize("game", ["vampire", "dh"])
@pytest.mark.parametrize(
    ("language", "begin", "random", "on", "save", "join"),
    mostly_long(
        [
            ("en", "Step by step", "Random", "Next", "Save", "Join the fight"),
            ("ru", "По шагам", "Случайно", "Далее", "Сохранить", "✋"),
        ]
    ),
)
def test_every_step_at_random_fits_a_phone(stage, game, language, begin, random, on, save, join):
    gm, anna = stage.person("Greg", language), stage.person("Ann", language)
    group = stage.group(gm, anna)
    gm.adds_bot(group)
    gm.says(f"/fight {game}", group)
    anna.taps("✋", group)
    anna.says(f"/new {game}", anna.private)
    taps(anna, begin)
    while anna.private.card.button(on):
        if anna.private.card.button(random):
            taps(anna, random)
        card = anna.private.card
        lines = sum(len(line) // PHONE_WIDTH + 1 for line in card.text.splitlines())
        assert lines + len(card.rows) <= PHONE_LINES, card
        assert "_" not in repr(card)
        taps(anna, on)
    name = anna.private.card.text.split(" · ")[0]
    taps(anna, save, join)
    assert name in group.card.text


def test_a_draft_is_discarded_and_a_gm_has_random_npcs(table):
    gm = table.gm
    gm.says("/new dh", gm.private)
    taps(gm, "Step by step", "Steps", "Discard", "Discard")
    assert gm.private.card.button("Continue") is None
    gm.says("/new dh", gm.private)
    taps(gm, "Random")
    assert "XP" in gm.private.card.text

    gm.says("/fight", table.group)
    gm.taps("Add NPC", table.group)
    gm.taps("Random", table.group)
    assert "Enemies: " in table.group.card.text
    assert table.group.card.button("Start")


def test_random_on_a_finished_step_has_a_way_back(table):
    anna = table.anna
    anna.says("/new", anna.private)
    taps(anna, "Vampire", "Step by step", "Vampire", "Ventrue", "Back")
    chosen = anna.private.card.buttons
    taps(anna, "Random", "Random", "Random", "As it was")
    assert anna.private.card.buttons == chosen
    taps(anna, "Steps", "Name")
    anna.says("Ottilie")
    taps(anna, "Back", "Random", "As it was")
    assert "Ottilie" in anna.private.card.text
