import os
import re
from html import unescape

import pytest

from tests.end_to_end.chronicle.test_journal import exported, journal
from tests.end_to_end.story.test_notes import photo
from tgbot.delivery import spool
from tgbot.storage.models import Entry, Message, SceneRow

pytestmark = pytest.mark.engine


def read(html):
    return unescape(re.sub("<[^>]*>", "", html.partition("</style>")[2] or html))


def in_a_scene(title, *words):
    """Put the entries that have these words in a scene, which the first of them opens."""
    first, *rest = (Entry.get(Entry.words.contains(each)) for each in words)
    scene = SceneRow.create(table=first.table, entry=first, title=title, words="", night=first.night)
    Entry.update(scene_id=scene.id).where(Entry.id.in_([each.id for each in rest])).execute()


def test_the_cast_comes_first_with_pictures_and_links_to_where_they_appear(coterie):
    gm, anna, group = coterie.gm, coterie.anna, coterie.group
    gm.sends_photo(photo(), group, caption="/note Ирина <i>Вольская: гарпия")
    gm.says("/note Gleb: a sheriff")
    gm.sends_photo(photo(), gm.private, caption="/note Gleb: // the killer")
    gm.says("/rest night", group)
    gm.taps("Confirm")
    anna.says("/roll wits # следит за Вольской", group)
    page = exported(anna, group)
    assert re.findall(r'<h2 id="([\w-]+)"', page) == ["person", "night-1", "night-2"]
    gleb, irina = re.findall("<article.*?</article>", page, re.S)
    assert (page.count("<img"), irina.count("data:image/jpeg;base64,")) == (1, 1)
    assert "<h3>Ирина &lt;i&gt;Вольская</h3>" in irina
    assert [re.findall(r"Night (\d)", each) for each in (gleb, irina)] == [["1"], ["1", "2"]]
    assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall('id="(.*?)"', page))
    assert "killer" not in page
    own_copy = exported(gm, gm.private)
    assert (own_copy.count("<img"), "// <i>the killer" in own_copy) == (2, True)


def test_the_outcome_leads_and_the_dice_are_folded(coterie):
    anna, group = coterie.anna, coterie.group
    anna.says("/roll wits # the door", group)
    faces, verdict = group.last.text.splitlines()[-1].split(" → ")
    anna.says("/roll 2d10+30 # rocks")
    total = group.last.text.rpartition(" = ")[2]
    page = journal(anna, group).text
    assert f"Anna: the door — {verdict} 📖 1\n\nAnna: rocks — {total} 📖 2" in page
    anna.taps("📖 1")
    assert faces in group.card.text
    anna.taps("Back")
    assert group.card.text == page
    summary, folded = re.search("<summary>(.*?)</summary>(.*?)</details>", exported(anna, group)).groups()
    assert (read(summary), faces in read(folded)) == (f"Anna: the door — {verdict}", True)


def test_scenes_that_were_played_side_by_side_are_told_one_after_another(coterie):
    anna, group = coterie.anna, coterie.group
    for word in "docks", "chapel", "crate", "altar", "rope", "dawn":
        anna.says(f"/roll 1d10 # {word}", group)
    in_a_scene("The harbour", "docks", "crate", "rope")
    in_a_scene("The hill", "chapel", "altar")
    told = read(exported(anna, group).partition('id="night-1"')[2])
    assert re.findall("Anna: ([a-z]+)", told) == ["docks", "crate", "rope", "chapel", "altar", "dawn"]
    marks = re.findall("The hill|The harbour|Between scenes|altar|rope|dawn", journal(anna, group).text)
    assert marks[-6:] == ["The hill", "altar", "The harbour", "rope", "Between scenes", "dawn"]


def test_the_file_is_deleted_once_sent(stage, coterie):
    spool.folder().mkdir(parents=True)
    forgotten = spool.folder() / "left by a crash"
    forgotten.touch()
    os.utime(forgotten, (0, 0))
    assert "The party" in exported(coterie.anna, coterie.group)
    stage.wait()
    assert list(spool.folder().iterdir()) == []


def test_a_message_whose_file_is_gone_gives_way_to_a_notice(coterie):
    Message.create(chat_id=coterie.group.id, text="Here", file_name="chronicle.html", spooled="gone")
    coterie.anna.says("/roll 1d10", coterie.group)
    assert any("could not send chronicle.html" in each.text for each in coterie.group.messages)
