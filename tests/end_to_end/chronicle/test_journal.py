import re
from math import ceil

import pytest

from tgbot.features.chronicle.journal import book
from tgbot.services.entries import Reader
from tgbot.storage.models import Entry, Message, Table

pytestmark = pytest.mark.engine


def journal(person, chat, search=""):
    person.says(f"/journal {search}", chat)
    return chat.card


def exported(person, chat):
    journal(person, chat)
    person.taps("Export")
    return chat.last.document.data.decode()


def every_page(person, chat):
    pages = [chat.card]
    while chat.card.button("Earlier"):
        person.taps("Earlier", message=chat.card)
        pages.append(chat.card)
    return pages


@pytest.mark.long
def test_clues_are_typed_quoted_or_asked_for_and_found_in_any_case(coterie):
    anna, boris, group = coterie.anna, coterie.boris, coterie.group
    anna.says("/clue Чёрный <b>фургон</b>, 100%")
    assert group.last.text == "🔎 Чёрный <b>фургон</b>, 100%\n— Ann · source"
    said = boris.says("The porter lied")
    anna.says("/clue ask him again", reply_to=said)
    assert group.last.text == "🔎 The porter lied\n— Bob · source\nask him again\n— Ann"
    assert re.search(rf'href="https://t.me/c/\d+/{said.id}"', group.last.html)
    boris.taps("More")
    boris.taps("Clue")
    question = group.card
    boris.says("just talk")
    boris.says("A brass key", reply_to=question)
    assert group.last.text.startswith("🔎 A brass key\n— Bob")
    for search, found in ("ЧЕРНЫЙ", ["фургон"]), ("%", ["фургон"]), ("lied PORT", ["porter"]), ("talk", []), ("_", []):
        _, page = journal(anna, group, search).text.split("\n", 1)
        assert re.findall("фургон|porter|brass", page) == found
    boris.says("/undo")
    assert "brass" not in journal(anna, group).text
    anna.says("/clue " + "x" * 3501)
    assert "At most 3500" in group.last.text
    page = exported(anna, group)
    assert "&lt;b&gt;фургон" in page
    assert "brass" not in page


def test_a_hidden_note_reaches_the_group_on_the_night_that_it_is_revealed(coterie):
    gm, anna, group = coterie.gm, coterie.anna, coterie.group
    gm.says("/clue a slip", gm.private)
    gm.says("/undo")
    gm.says("/clue")
    gm.says("The Prince did it")
    gm.says("/roll elder: 5 ambush")
    for chat in group, anna.private:
        assert not re.search("Prince|ambush", journal(anna, chat).text + exported(anna, chat))
        assert "Nothing here has" in journal(anna, chat, "prince").text
    assert not re.search("Prince|ambush", journal(gm, group).text + exported(gm, group))
    own_copy = exported(gm, gm.private)
    assert re.search('class="secret">[^\n]*The Prince did it', own_copy)
    assert "a slip" not in own_copy

    Table.update(night=2).execute()
    gm.taps("Reveal", gm.private)
    gm.taps("Everyone")
    assert group.last.text == "🔎 The Prince did it\n— Greg"
    assert "Night 2\n🔎 The Prince" in journal(anna, anna.private).text
    assert journal(gm, gm.private).text.count("🔒 🔎 The Prince") == 1
    gm.says("/undo", group)
    assert "Prince" not in journal(anna, group).text
    assert "Night 1\n🔒 🔎 The Prince" in journal(gm, gm.private).text
    for label in "📖 1", "Reveal", "Everyone":
        gm.taps(label)
    assert "Prince" in journal(anna, group).text

    old = journal(anna, anna.private)
    anna.leaves(group)
    assert "out of date" in anna.taps("Export", message=old).text


def test_a_player_reads_only_their_own_secret_rolls(coterie):
    anna, boris = coterie.anna, coterie.boris
    anna.says("/roll wits eavesdropping")
    Entry.update(seen_by="author_and_gm").execute()
    readers = (anna, anna.private), (coterie.gm, coterie.gm.private), (boris, boris.private), (anna, coterie.group)
    assert ["eavesdropping" in journal(*each, "eaves").text for each in readers] == [True, True, False, False]


def test_pages_fit_a_phone_and_hold_every_entry_once(coterie, monkeypatch, tmp_path):
    anna, group = coterie.anna, coterie.group
    anna.says("/clue " + "long " * 200 + "ending")
    anna.says("/blood -1 a door")
    anna.says("/roll wits wp paid")
    for number in range(7):
        anna.says(f"/roll wits # try{number}")
    assert "🔎 long" in journal(anna, group).text
    pages = every_page(anna, group)
    assert re.findall(r"try(\d)", "".join(each.text for each in reversed(pages))) == list("0123456")
    for page in pages:
        assert sum(ceil(len(line) / 36) or 1 for line in page.text.splitlines()) + 2 * len(page.rows) <= 24
    anna.taps("📖 1")
    assert "ending" in group.card.text
    journal(anna, group)
    every_page(anna, group)
    anna.taps("Later")
    assert group.card.text == pages[-2].text
    anna.taps("Changes")
    assert re.findall("door|paid|try|long", group.card.text) == ["door", "paid"]

    monkeypatch.setattr(book, "MOST_BYTES", 1500)
    page = book.write(Reader(Table.get(chat_id=group.id).id), "en", tmp_path).read_text()
    assert ("did not fit" in page, "try6" in page, "a door" in page) == (True, True, False)


def test_past_fights_are_told_with_the_secrets_that_they_had(fight):
    gm, anna, group = fight.gm, fight.anna, fight.group
    for command in "/damage thug 1 2 lethal", "/end":
        gm.says(command)
    anna.says("/log")
    story = group.last.text
    Table.update(open_npcs=True).execute()
    for command in "/fight vampire", "/end", "/fight vampire":
        gm.says(command)
    anna.says("/log")
    anna.taps("1 · Thug 1, Thug 2")
    assert group.last.text == story
    anna.says("/log 2")
    assert "no fight 2" in group.last.text
    assert not any(each.document for each in (*group.messages, *anna.private.messages))
    gm.says("/start", gm.private)
    gm.says("/log 1", group)
    assert group.last.text == story
    assert gm.private.last.document.name == "fight.json"
    assert re.findall(r"Fight \d", journal(anna, group).text) == ["Fight 1"]
    assert exported(anna, group).count("<details>") == 1


def test_forget_takes_a_persons_rolls_and_name_out_of_the_journal(stage, coterie):
    zed, group = stage.person("Zedekiah"), coterie.group
    zed.says("/roll 2d10 luck", group)
    zed.says("/clue a red glove")
    coterie.anna.says("/clue", reply_to=zed.says("a torn ticket"))
    coterie.anna.says("/clue a brass key")
    zed.says("/forget", zed.private)
    zed.taps("Yes, delete")
    stored = str([*Entry.select().dicts(), *Message.select().dicts()]).lower()
    assert not re.search(rf"zedekiah|luck|author_id': {zed.id}\b", stored)
    assert re.findall("glove|ticket|key|Ann", journal(coterie.anna, group).text) == ["glove", "ticket", "key", "Ann"]


def test_the_notes_on_top_have_a_heading(coterie):
    coterie.gm.says("/clue a black van", coterie.group)
    coterie.gm.says("/journal")
    assert "Latest notes" not in coterie.group.last.text
    for _ in range(9):
        coterie.gm.says("/xp all +1")
    coterie.gm.says("/journal")
    assert coterie.group.last.text.startswith("📖 Journal\nLatest notes:\n🔎 a black van\n\n")
