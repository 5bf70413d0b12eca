import pytest

from tgbot.services.story import scenes
from tgbot.storage.models import Character, Entry, SceneRow, Table


def answer(at, text, person=None):
    """What the group is told, which is one message."""
    before = {each.id for each in at.group.messages}
    (person or at.gm).says(text, at.group)
    [told] = (each for each in at.group.messages if each.from_bot and each.id not in before)
    return told.text


def card(at):
    at.gm.says("/party", at.group)
    return at.group.card.text


def end_scene(at):
    card(at)
    at.gm.taps("End scene", at.group)
    return at.group.last.text


def test_a_heading_says_when_and_who(coterie):
    assert answer(coterie, "/scene Elysium\nRain.") == "🎬 Elysium\n🌙 Night 1\n👥 Anna, Boris\nRain."
    answer(coterie, "/time 23:05")
    assert answer(coterie, "/scene Act 2: <b>docks: boris") == "🎬 Act 2: <b>docks\n🌙 Night 1 · 🕰 23:05\n👥 Boris"
    assert card(coterie).startswith("🌙 Night 1 · 🕰 23:05 · ")


@pytest.mark.parametrize("title", ["Docks at 23:00", "Docks: Anna is late", "Docks: rain and fog", "Docks: thug"])
def test_anything_but_names_is_part_of_the_title(coterie, title):
    assert answer(coterie, f"/scene {title}") == f"🎬 {title}\n🌙 Night 1\n👥 Anna, Boris"


def test_bad_scenes_are_refused(coterie):
    assert "needs a title" in answer(coterie, "/scene : Anna")
    assert "The most is 100" in answer(coterie, f"/scene {'a' * 101}")
    assert "Only the GM" in answer(coterie, "/scene Docks", coterie.anna)
    coterie.gm.says("/scene Docks // an ambush", coterie.gm.private)
    assert "no GM's part" in coterie.gm.private.last.text
    assert "ambush" not in coterie.group.text


def test_entering_a_scene_ends_only_the_effects_of_those_who_enter(coterie):
    answer(coterie, "/scene Elysium")
    answer(coterie, "/effect all shaken -1 scene")
    told = answer(coterie, "/scene Docks: Anna")
    assert "Anna: “shaken” ends." in told
    assert "Boris" not in told
    assert end_scene(coterie) == "🎬 The scene ends · Docks"
    assert end_scene(coterie) == "🎬 The scene ends · Elysium\nBoris: “shaken” ends."
    assert end_scene(coterie) == "🎬 The scene ends"


@pytest.mark.parametrize(
    "command", ["/roll all: wits", "/ask all wits", "/damage all 1", "/effect all shaken", "/blood all -1"]
)
def test_all_means_the_newest_scene(coterie, command):
    answer(coterie, "/scene Docks: Anna")
    first, _, rest = answer(coterie, command).partition("\n")
    assert first == "Not in this scene: Boris."
    assert "Anna" in rest
    assert "Boris" not in rest


def test_so_does_the_button_for_everyone(coterie):
    answer(coterie, "/scene Docks: Anna")
    answer(coterie, "/ask wits")
    coterie.gm.taps("Everyone")
    assert coterie.group.last.text.startswith("Not in this scene: Boris.")
    assert coterie.group.last.text.count("Boris") == 1


@pytest.mark.parametrize("command", ["/xp all +1", "/rest all", "/damage all, Boris 1", "/damage Anna, Boris 1"])
def test_xp_rest_and_names_reach_those_outside_it(coterie, command):
    answer(coterie, "/scene Docks: Anna")
    told = answer(coterie, command)
    assert "Boris" in told
    assert "Not in this scene" not in told


@pytest.mark.engine
def test_undo_puts_everyone_back(coterie):
    answer(coterie, "/scene Elysium: Boris")
    answer(coterie, "/scene Docks")
    end_scene(coterie)
    assert answer(coterie, "/undo") == "↩️ Undone: 🎬 The scene ends · Docks"
    assert answer(coterie, "/undo") == "↩️ Undone: 🎬 Docks"
    assert answer(coterie, "/roll all: wits").startswith("Not in this scene: Anna.")


def test_a_nights_rest_ends_the_scene(coterie):
    answer(coterie, "/scene Docks: Anna")
    answer(coterie, "/rest")
    coterie.gm.taps("Confirm")
    assert "Not in this scene" not in answer(coterie, "/odds all: wits")
    answer(coterie, "/undo")
    assert "Not in this scene: Boris." in answer(coterie, "/odds all: wits")


def test_an_entry_belongs_to_its_characters_scene(coterie):
    def scene_of(text, person=None):
        answer(coterie, text, person)
        scene = SceneRow.get_or_none(SceneRow.id == Entry.select().order_by(Entry.id.desc()).get().scene_id)
        return scene and scene.title

    assert scene_of("/roll 3") is None
    assert scene_of("/scene Elysium") == "Elysium"
    assert scene_of("/scene Docks: Boris") == "Docks"
    assert scene_of("/roll 3", coterie.anna) == "Elysium"
    assert scene_of("/damage Anna 1") == "Elysium"
    assert scene_of("/clue a van") == "Docks"
    assert scene_of("/time +1h") == "Docks"
    table = SceneRow.get().table
    assert scenes.table_of(Character.get(name="Anna"), table) == table
    assert scenes.table_of(Character.get(name="Anna"), Table.get(chat_id=coterie.anna.private.id)) is None


def test_a_scene_and_the_clock_by_buttons(coterie):
    gm, group = coterie.gm, coterie.group
    for labels in ("GM", "Time", "Set the clock", "22"), ("GM", "Time", "+15 min"), ("GM", "🎬 Scene", "Anna"):
        card(coterie)
        for label in labels:
            gm.taps(label)
    gm.says("Docks", group, reply_to=group.last)
    assert group.last.text == "🎬 Docks\n🌙 Night 1 · 🕰 22:15\n👥 Boris"


def test_a_note_lists_the_scenes_that_name_it(coterie):
    answer(coterie, "/note Ирина Вольская: гарпия")
    answer(coterie, "/scene В гостях у Ирины")
    answer(coterie, "/scene Доки")
    coterie.gm.says("/note Ирина Белая: двойник", coterie.gm.private)
    assert answer(coterie, "/who Вольская").endswith("Scenes:\n🎬 В гостях у Ирины · 🌙 Night 1")


def test_time_adds_up_and_effects_run_out_by_it(cell, dice):
    dice.always(check=99)
    dice.next("traumas:Ione", 60, 1)
    cell.gm.says("/roll Ione: trauma", cell.group)
    assert "haunted (24 h)" in card(cell)
    assert answer(cell, "/time +45m") == "⏳ Time passes: 45 min"
    assert answer(cell, "/time 3:00") == "🕰 03:00"
    answer(cell, "/time +23 ч 14 мин")
    assert "(1 h)" in card(cell)
    assert "“haunted” ends." in answer(cell, "/time +1m")
    answer(cell, "/undo")
    assert "(1 h)" in card(cell)
    assert card(cell).startswith("☀️ Day 1 · 🕰 02:14")


@pytest.mark.parametrize("typed", ["25:00", "23:60", "+15", "-1h", "+2 days", "15m", "+0m", "+25h", "soon"])
def test_a_bad_time_leaves_the_clock_alone(coterie, typed):
    answer(coterie, "/time 23:00")
    assert "🕰" not in answer(coterie, f"/time {typed}")
    assert "🕰 23:00" in card(coterie)


def test_undo_unsets_the_clock(coterie):
    answer(coterie, "/time 23:50")
    assert answer(coterie, "/time +20m") == "⏳ Time passes: 20 min · 🕰 00:10"
    answer(coterie, "/undo")
    assert "🕰 23:50" in card(coterie)
    answer(coterie, "/undo")
    assert "🕰" not in card(coterie)


def test_a_rest_moves_the_clock_once(cell):
    answer(cell, "/time 23:00")
    for name in "Ione", "Kade":
        answer(cell, f"/rest {name}")
        cell.gm.taps("Confirm")
        assert "It is now day 2." in cell.group.last.text
        assert card(cell).startswith("☀️ Day 2 · 🕰 07:00")


def test_vampires_rise_at_dusk(coterie):
    answer(coterie, "/time 4:00")
    assert "It will be night 2. 🕰 20:00" in answer(coterie, "/rest")
    coterie.gm.taps("Confirm")
    assert card(coterie).startswith("🌙 Night 2 · 🕰 20:00")
    answer(coterie, "/undo")
    assert card(coterie).startswith("🌙 Night 1 · 🕰 04:00")


def test_rounds_move_the_clock(fight):
    answer(fight, "/time 23:00")
    assert "rounds move the clock" in answer(fight, "/time +5m")
    assert "already a fight" in answer(fight, "/scene Docks")
    for _ in range(4):
        fight.gm.says("/next")
    assert Table.get(chat_id=fight.group.id).clock == 23 * 3600 + 3
    fight.gm.says("/undo")
    assert Table.get(chat_id=fight.group.id).clock == 23 * 3600


@pytest.mark.parametrize(("who", "wrong"), [("Anna, Irina", "Irina"), ("Алиса и Boris", "Алиса"), ("Borsi", "Borsi")])
def test_a_wrong_name_is_asked_about(coterie, who, wrong):
    assert f"is called “{wrong}”" in answer(coterie, f"/scene Docks: {who}")
    coterie.gm.taps("Cancel")
    assert not SceneRow.select().exists()
    answer(coterie, f"/scene Docks: {who}\nRain.")
    coterie.gm.taps("Yes")
    assert coterie.group.last.text == f"🎬 Docks: {who}\n🌙 Night 1\n👥 Anna, Boris\nRain."


def test_a_scene_opened_in_private_says_that_it_is_posted(coterie):
    coterie.gm.says("/scene The lair", coterie.gm.private)
    assert coterie.gm.private.last.text == "Posted to the group."
    assert "The lair" in coterie.group.text
