"""Notes of people, places and clues, and who knows each line."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image

from tests.long_runs import mostly_long
from tests.scenes import scene
from tgbot.services.story import note_writing
from tgbot.storage.models import NoteLine, Seat

pytestmark = pytest.mark.engine

IRINA = "/note Irina Volskaya: the harpy of the court // lies about her alibi"


def photo():
    Image.new("RGB", (40, 30), "maroon").save(file := BytesIO(), "JPEG")
    return file.getvalue()


def asks(person, text, chat=None):
    person.says(text, chat or person.private)
    return person.chat.last.text


@scene
def irina(coterie):
    coterie.gm.says(IRINA, coterie.gm.private)
    return coterie


def test_a_gms_note_is_known_to_nobody_until_revealed_without_the_gms_part(irina, stage):
    gm, anna, group = irina.gm, irina.anna, irina.group
    assert "knows no note called" in asks(anna, "/who Irina")
    inputs, writes = stage.inputs, group.writes
    gm.says("/who irina")
    gm.taps("Reveal")
    assert gm.private.last.text.endswith("👤 Irina Volskaya: the harpy of the court")
    gm.taps("Everyone")
    assert (stage.inputs - inputs, group.writes - writes) == (3, 1)
    assert group.last.text == "👤 Irina Volskaya: the harpy of the court"
    assert asks(anna, "/who Volskaya") == "👤 Irina Volskaya\nthe harpy of the court"
    gm.says("/undo", group)
    assert "knows no note called" in asks(anna, "/who Irina")
    assert "alibi" not in group.transcript() + anna.private.transcript()


def test_a_name_used_twice_adds_a_line_and_reveals_no_other(irina):
    irina.boris.says("/note irina volskaya: owes Gleb a boon // really", irina.group)
    assert asks(irina.anna, "/who Irina") == "👤 irina volskaya\nowes Gleb a boon // really"
    shown = asks(irina.gm, "/who Irina")
    assert all(each in shown for each in ("harpy", "alibi", "owes Gleb"))


def test_the_gm_can_tick_the_gms_part_and_untick_the_rest(irina):
    for label in "Reveal", "lies about", "the harpy", "Everyone":
        irina.gm.taps(label)
    assert irina.group.last.text == "👤 Irina Volskaya: lies about her alibi"


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("/note At 23:00 a van left", "🔎 At 23:00 a van left\n— Ann"),
        ("/note Docks: see https://example.org/map", "👤 Docks: see https://example.org/map"),
        ("/clue Gleb: <b>lied</b>", "🔎 Gleb: <b>lied</b>\n— Ann"),
    ],
)
def test_what_is_typed_in_the_group_is_known_to_all(coterie, typed, told):
    assert asks(coterie.anna, typed, coterie.group).startswith(told)


def test_one_tap_makes_it_a_place(coterie):
    coterie.anna.says("/note The Cauldron: a bar", coterie.group)
    assert "Only the GM" in coterie.boris.taps("It is a place").text
    coterie.anna.taps("It is a place")
    assert asks(coterie.boris, "/who cauldron").startswith("🏛 The Cauldron")


def test_a_vision_reaches_one_player_who_can_share_it(coterie):
    gm, anna, boris, group = coterie.gm, coterie.anna, coterie.boris, coterie.group
    writes = group.writes
    assert "Told in private: Anna" in asks(gm, "/tell Anna: the mirror shows fire // it is hers")
    assert "the mirror shows fire" in anna.private.last.text
    assert group.writes == writes
    assert "mirror" not in asks(boris, "/who") + asks(boris, "/journal")
    anna.taps("Share", anna.private)
    anna.taps("Boris")
    assert "the mirror shows fire" in boris.private.last.text
    assert "hers" not in anna.private.transcript() + boris.private.transcript()


def test_tell_asks_who_and_waits_for_a_player_whom_the_bot_cannot_write_to(coterie):
    gm, boris = coterie.gm, coterie.boris
    boris.blocks_bot()
    gm.says("/tell a cold hand", gm.private)
    gm.taps("Boris")
    assert "It arrives when they start me" in gm.private.last.text
    boris.says("/start", boris.private)
    assert "a cold hand" in boris.private.text


def test_a_players_private_note_is_known_to_them_and_the_gm(coterie):
    coterie.anna.says("/note Gleb: I do not trust him", coterie.anna.private)
    assert "Known to Anna and the GM" in coterie.anna.private.text
    assert "Known to Anna" in asks(coterie.gm, "/who Gleb")
    assert "knows no note called" in asks(coterie.boris, "/who Gleb")


def test_a_handout_is_one_message_with_its_picture(coterie):
    gm, group = coterie.gm, coterie.group
    gm.sends_photo(photo(), gm.private, caption="/clue A torn ticket // planted")
    writes = group.writes
    gm.taps("Reveal")
    gm.taps("Everyone")
    assert (group.writes - writes, bool(group.last.photo)) == (1, True)
    assert group.last.text.startswith("🔎 A torn ticket")
    assert "planted" not in group.transcript()


def test_a_note_is_corrected_joined_marked_and_deleted_and_each_can_be_undone(irina):
    gm = irina.gm
    gm.says("/note The stranger: wears grey")
    for label in "Correct", "wears grey":
        gm.taps(label)
    assert "wears black" in asks(gm, "wears black")
    for label in "Correct", "Rename":
        gm.taps(label)
    assert "harpy" in asks(gm, "Irina Volskaya")
    for label in "Correct", "Dead":
        gm.taps(label)
    assert gm.private.last.text.startswith("👤 Irina Volskaya · ✝ Dead")
    for label in "Correct", "Delete the note":
        gm.taps(label)
    assert "knows no note called" in asks(gm, "/who Irina")
    for _ in range(4):
        gm.says("/undo")
    assert "wears grey" in asks(gm, "/who stranger")
    assert "Dead" not in asks(gm, "/who Irina")


def test_a_player_corrects_only_their_own_lines(irina):
    for label in "Reveal", "Everyone":
        irina.gm.taps(label)
    irina.anna.says("/note Irina Volskaya: owes me", irina.group)
    irina.anna.says("/who Irina", irina.anna.private)
    irina.anna.taps("Correct")
    assert irina.anna.private.last.buttons == ["owes me", "‹ Back"]


def taps(person, *labels):
    for label in labels:
        person.taps(label)


def corrects(person, name, old, new):
    person.says(f"/who {name}", person.private)
    taps(person, "Correct", old)
    return asks(person, new)


def test_a_gms_part_typed_in_a_correction_or_a_name_stays_the_gms(irina):
    gm, anna = irina.gm, irina.anna
    taps(gm, "Reveal", "Everyone")
    assert "// a spy" in corrects(gm, "Irina", "the harpy", "the old harpy // a spy")
    assert "// two spies" in corrects(gm, "Irina", "a spy", "// two spies")
    taps(gm, "Correct", "Rename")
    assert "a name has no GM's part" in asks(gm, "Irina // the killer")
    assert asks(anna, "/who Irina") == "👤 Irina Volskaya\nthe old harpy"
    for _ in range(2):
        gm.says("/undo")
    assert asks(gm, "/who Irina").endswith("the harpy of the court\n🔒 Nobody knows:\n// lies about her alibi")


def test_the_gms_part_of_a_message_that_is_answered_is_not_told(irina):
    irina.gm.says("/tell Anna:", reply_to=irina.gm.private.last)
    assert "I do not retell my own messages" in irina.gm.private.last.text
    irina.gm.says("/tell Anna:", reply_to=next(each for each in irina.gm.private.messages if each.text == IRINA))
    assert "the harpy" in irina.anna.private.last.text
    assert "alibi" not in irina.anna.private.transcript()


def test_undo_of_a_correction_does_not_overwrite_a_later_one(coterie):
    gm, anna = coterie.gm, coterie.anna
    anna.says("/note Gleb: tall", coterie.group)
    corrects(anna, "Gleb", "tall", "short")
    corrects(gm, "Gleb", "short", "bald")
    assert "someone else has corrected" in asks(anna, "/undo")
    assert asks(anna, "/who Gleb") == "👤 Gleb\nbald"
    gm.says("/undo")
    anna.says("/undo")
    assert asks(anna, "/who Gleb") == "👤 Gleb\ntall"


def test_undo_of_a_correction_does_not_bring_back_a_note_that_was_undone(coterie):
    coterie.anna.says("/note Gleb: tall", coterie.group)
    corrects(coterie.gm, "Gleb", "tall", "bald")
    coterie.anna.says("/undo", coterie.group)
    coterie.gm.says("/undo")
    assert "knows no note called" in asks(coterie.gm, "/who Gleb")


def test_undo_takes_back_a_change_of_kind_and_keeps_the_note(irina):
    taps(irina.gm, "Correct", "Place")
    irina.gm.says("/undo")
    assert asks(irina.gm, "/who Irina").startswith("👤 Irina")


def test_undo_takes_back_a_share_and_keeps_the_note(coterie):
    anna, boris = coterie.anna, coterie.boris
    anna.says("/note Gleb: tall", anna.private)
    taps(anna, "Share", "Boris")
    anna.says("/undo")
    assert "knows no note called" in asks(boris, "/who Gleb")
    assert asks(anna, "/who Gleb") == "👤 Gleb\ntall"


def test_a_player_cannot_change_the_kind_of_others_lines(coterie):
    coterie.anna.says("/note Gleb: tall", coterie.anna.private)
    card = coterie.anna.private.card
    coterie.boris.says("/note Gleb: bald", coterie.group)
    assert "Only the GM" in coterie.anna.taps("It is a place", message=card).text


def test_a_name_without_letters_finds_only_its_own_note(irina):
    irina.gm.says("/note 🎃🎃: a mask")
    assert asks(irina.gm, "/who 🎃").startswith("👤 🎃🎃")
    assert "knows no note called" in asks(irina.gm, "/who 👻")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("/note //", "nothing new to keep"),
        ("/note Irina Volskaya:", "nothing new to keep"),
        (f"/clue {'😀' * 2000}", "At most 3500"),
    ],
    ids=["slashes", "name", "emoji"],
)
def test_odd_input_is_refused_and_nothing_is_kept(irina, typed, answer):
    assert answer in asks(irina.gm, typed)
    assert NoteLine.select().count() == 2


def test_editing_the_message_is_answered(coterie):
    coterie.anna.edits(coterie.anna.says("/clue a key", coterie.group), "/clue a brass key")
    assert "leaves its note as it was" in coterie.group.last.text


def test_notes_link_by_any_case_form_or_by_one_word_of_a_name(coterie):
    gm = coterie.gm
    for note in "Ирина Вольская: гарпия", "Бар «Котёл»: здесь видели Вольскую", "В «Котле» нашли письмо к Ирине":
        gm.says(f"/note {note}", gm.private)
    gm.says("/who Ириной")
    assert gm.private.last.buttons[:2] == ["👤 Бар «Котёл»", "🔎 В «Котле» нашли письмо к…"]
    gm.taps("Бар «Котёл»")
    assert "Named in:\n🔎 В «Котле» нашли" in gm.private.last.text
    assert gm.private.last.button("Ирина Вольская")


def test_a_limit_is_refused_and_nothing_is_kept(irina, monkeypatch):
    gm = irina.gm
    for _ in range(2):
        gm.says(f"/note Irina Volskaya: {'x' * 3400}")
    assert "at most 10000" in asks(gm, f"/note Irina Volskaya: {'x' * 3400}")
    monkeypatch.setattr(note_writing, "MAX_NOTES", 1)
    assert "at most 1 notes" in asks(gm, "/clue one more")
    assert NoteLine.select().count() == 4


def test_forget_deletes_what_nobody_else_reads_and_unsigns_the_rest(irina):
    gm = irina.gm
    gm.says("/clue", reply_to=gm.private.last)
    gm.says("/clue a brass key", irina.group)
    gm.says("/forget", gm.private)
    gm.taps("Yes, delete")
    assert [(each.text, each.author, each.author_id) for each in NoteLine.select()] == [("a brass key", "", None)]


@pytest.mark.parametrize("seed", mostly_long(range(3)))
def test_a_note_that_a_reader_does_not_know_changes_nothing_that_they_see(coterie, seed):
    gm, anna, boris, group, random = coterie.gm, coterie.anna, coterie.boris, coterie.group, Random(seed)
    names = ["Irina Volskaya", "Irina", "Gleb", "Gleb Orlov", "The Docks"]

    def written():
        named = random.choice(["", *(f"{name}: " for name in names)])
        return f"/note {named}saw {random.choice(names)} at {random.choice(names)}"

    def seen():
        shown = []
        for chat in group, boris.private:
            for command in "/who", *(f"/who {name}" for name in names), "/journal", "/journal saw", "/journal Gleb":
                boris.says(command, chat)
                shown.append(repr(chat.last))
            boris.taps("Export")
            shown.append(chat.last.document.data)
        return shown

    for _ in range(10):
        anna.says(written(), group)
    before = seen()
    for _ in range(6):
        gm.says(f"{written()} // secretly", gm.private)
        anna.says(written(), anna.private)
    gm.says("/tell Anna: saw Gleb")
    assert seen() == before


def test_a_gm_of_two_tables_tells_a_picture_after_saying_at_which(coterie, stage):
    gm, other = coterie.gm, stage.group(coterie.gm)
    gm.adds_bot(other)
    gm.says("/party vampire", other)
    gm.sends_photo(photo(), gm.private, caption="/tell Anna: a ticket")
    assert gm.private.last.text == "At which table?"
    gm.taps("Anna")
    assert any(each.photo for each in coterie.anna.private.messages)


def test_a_former_gm_gets_nothing_from_the_cards_that_they_were_left_with(coterie):
    gm, anna, group = coterie.gm, coterie.anna, coterie.group
    gm.says("/gm", reply_to=anna.says("/party", group))
    anna.says(IRINA, anna.private)
    taps(anna, "Reveal")
    card, writes = anna.private.card, group.writes
    Seat.update(gm=False).where(Seat.person == anna.id).execute()
    assert "This note is gone" in anna.taps("Everyone", message=card).text
    assert group.writes == writes
    assert "Volskaya" not in asks(anna, "/undo") + asks(anna, "/who") + asks(anna, "/journal")


@pytest.mark.parametrize("clue", ["the priest is lying", "за тобой следят"])
def test_a_name_with_no_colon_is_not_told_as_part_of_the_clue(coterie, clue):
    assert asks(coterie.gm, f"/tell Anna {clue}") == f"Anna will read: “{clue}”"
    coterie.gm.taps("Tell them")
    assert f"\n{clue}\n" in coterie.anna.private.last.text
    assert clue not in coterie.boris.private.text


def test_a_clue_may_begin_with_a_name(coterie):
    asks(coterie.gm, "/tell Anna is a spy")
    for label in "part of the clue", "Boris":
        coterie.gm.taps(label)
    assert "Anna is a spy" in coterie.boris.private.last.text
    assert "spy" not in coterie.anna.private.text


def test_a_dash_for_a_colon_is_pointed_out_and_the_clue_can_become_a_person(coterie):
    gm, group = coterie.gm, coterie.group
    assert "colon" not in asks(gm, "/clue A van - black", group)
    assert "put a colon" in asks(gm, "/note Князь Владимир — правит городом", group)
    asks(gm, "/note Father Tom - an old priest")
    assert "put a colon" in gm.private.text
    gm.taps("Correct")
    assert "a person or a place" in gm.private.last.text
    gm.taps("Name it")
    gm.says("Father Tom")
    for label in "Correct", "Person":
        gm.taps(label)
    assert asks(gm, "/who Tom").startswith("👤 Father Tom")


def test_reveal_says_that_a_tap_tells(irina):
    irina.gm.taps("Reveal")
    assert "A tap tells them at once." in irina.gm.private.last.text
    assert "📣 Everyone" in irina.gm.private.last.buttons


def test_a_bare_clue_asks_for_a_clue(coterie):
    assert "Plain text is a clue" in asks(coterie.gm, "/clue")
    assert asks(coterie.gm, "a black van").startswith("🔎 Clue")
