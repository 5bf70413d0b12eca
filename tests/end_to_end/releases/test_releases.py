"""What each release stored still opens, whole."""

import json
import lzma
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from core.fight import codec
from core.fight.record import replay
from core.rulesets import RULESETS
from tests.one_sheet import read_file
from tests.releases.dumps import RELEASES, load
from tests.releases.write import CHRONICLES, cast, later_cast, story_cast
from tests.releases.write_cards import buttons
from tgbot.games.audience import Audience
from tgbot.i18n.language import Words
from tgbot.parsing import sheet_file
from tgbot.storage.models import Card, Entry, FightRow, Table
from tgbot.table import story

REVISIONS = {"0.1": 1, "0.2": 2, "0.3": 3}
with_a_chronicle = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
with_a_story = pytest.mark.parametrize("release", RELEASES[2:], ids=lambda folder: folder.name)
HEROES = {"vampire": "Анна <Тень>", "dark_heresy": "Brann"}

# The stand-in has none of the old messages, and says so.
pytestmark = [pytest.mark.engine, pytest.mark.rough, pytest.mark.parametrize("game", HEROES)]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def database_url(release, tmp_path):
    return load(release / "database.sql", tmp_path)


@pytest.fixture
def old(stage, game):
    gm, anna, groups = cast(stage)
    groups[game].stored.bot_status = "member"
    gm.opens(groups[game])
    return SimpleNamespace(gm=gm, anna=anna, group=groups[game])


def holds(now, then):
    """Later releases may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_the_database_gives_the_same_record_and_the_same_sheet(release, old, game):
    old.gm.says("/start", old.gm.private)
    old.gm.says("/log", old.group)
    old.anna.says(f"/export {HEROES[game]}", old.anna.private)
    for person, name in (old.gm, "fight"), (old.anna, "sheet"):
        assert holds(
            json.loads(person.private.last.document.data), json.loads((release / f"{game}.{name}.json").read_bytes())
        )


def test_the_unfinished_fight_goes_on_from_its_old_buttons(old, release, game):
    card = Card.select().join(FightRow).join(Table).where(Table.chat_id == old.group.id).get()
    label = {"vampire": "Roll", "dark_heresy": "Dodge"}[game]
    (data,) = (button["callback_data"] for row in card.message.keyboard for button in row if label in button["text"])
    old.gm.says("/help")
    if release.name == "0.1" and game == "dark_heresy":
        # That Dodge carried a position, so it only redraws the card.
        before = FightRow.get_by_id(card.fight_id).state
        assert "Choose again" in old.gm.presses(data, old.group.card).text
        assert FightRow.get_by_id(card.fight_id).state == before
        (data,) = (each.callback_data for each in buttons(old.group.card) if label in each.text)
    assert old.gm.presses(data, old.group.card).text == ""
    assert "🎲" in old.group.text


def test_the_unfinished_fight_can_be_undone_to_its_lobby(old):
    for _ in range(10):
        old.gm.says("/undo")
        if old.group.card.button("Start"):
            return
    pytest.fail(old.group.tail())


def test_the_sheet_imports_unchanged(release, game):
    for data in map(Path.read_bytes, [release / f"{game}.sheet.json", *release.glob(f"{game}.*.sheet.json")]):
        imported = read_file(data)
        assert holds(json.loads(sheet_file.write(RULESETS[game], imported.name, imported.sheet)), json.loads(data))


def test_the_record_replays_to_the_stored_fight(release, bot, game):
    replayed = replay(RULESETS, json.loads((release / f"{game}.fight.json").read_bytes())).fight
    stored = codec.load_fight(
        RULESETS[game], FightRow.select().where(FightRow.ruleset == game).order_by(FightRow.id).get().state
    )
    assert replayed.combatants == stored.combatants
    assert replayed.revision == stored.revision == REVISIONS[release.name]


def test_every_kind_of_stored_event_is_still_told(release, game):
    for line in (release / f"{game}.events.jsonl").read_text(encoding="utf-8").splitlines():
        event = codec.load_event(RULESETS[game], json.loads(line))
        assert any(story.log(Audience(Words("en", game), sees_npcs=True), [event])), line


@with_a_chronicle
def test_random_records_replay_to_their_outcomes(release, game):
    for record in map(json.loads, lzma.decompress((release / f"{game}.records.jsonl.xz").read_bytes()).splitlines()):
        assert holds(json.loads(json.dumps(replay(RULESETS, record).outcome())), record["expect"])


@pytest.fixture
def evening(stage, old, game):
    """The table that has a journal."""
    vera, group = later_cast(stage, old.gm)[game]
    group.stored.bot_status = "member"
    for person in old.gm, vera:
        person.says("/start", person.private)
    return SimpleNamespace(gm=old.gm, vera=vera, group=group)


@with_a_chronicle
def test_the_journal_tells_every_kind_of_entry_to_those_who_saw_it(evening):
    entries = Entry.select().join(Table).where(Table.chat_id == evening.group.id)
    assert ({each.kind for each in entries}, {each.seen_by for each in entries}) == (
        {"roll", "change", "note", "fight"},
        {"table", "table_in_full", "gm", "author_and_gm"},
    )
    evening.gm.says("/status", evening.group)
    evening.gm.taps("GM")
    evening.gm.follows(evening.gm.taps("Private screen").url)
    shared = ["at the door", "She listens.", "A brass &lt;key&gt;", "for the key", "<details>", "🎲"]
    secret = ["eavesdropping", "a lie", "The porter did it"]
    for person, chat, told in (
        (evening.gm, evening.group, shared),
        (evening.vera, evening.vera.private, shared + secret[:1]),
        (evening.gm, evening.gm.private, shared + secret),
    ):
        person.says("/journal", chat)
        person.taps("Export")
        page = chat.last.document.data.decode()
        assert [each for each in (*shared, *secret, "A slip") if each in page] == told


@with_a_chronicle
def test_plans_auto_encounters_portraits_and_half_made_characters_are_kept(evening, game):
    gm, vera, group, npc = evening.gm, evening.vera, evening.group, CHRONICLES[game]["npc"]
    gm.says("/status", group)
    assert "Plan ready: Vera" in group.card.text
    assert f"Auto: {npc} 2" in group.card.text
    gm.says("/next")
    assert "She turns." in group.text

    gm.says("/encounters", gm.private)
    gm.taps(f"{npc} den")
    assert f"{npc} ×2" in gm.private.card.text

    vera.says("/sheet", vera.private)
    vera.taps("Picture")
    assert Image.open(BytesIO(vera.private.last.photo)).getpixel((1100, 60)) == pytest.approx((128, 0, 0), abs=5)
    vera.says("/new dh")
    assert "continue" in " ".join(vera.private.card.buttons).lower()


@pytest.fixture
def by_post(stage, evening, game):
    """The table that has a story, and a fight that waits for its player."""
    oleg, group = story_cast(stage, evening.gm)[game]
    group.stored.bot_status = "member"
    oleg.says("/start", oleg.private)
    return SimpleNamespace(gm=evening.gm, oleg=oleg, group=group)


@with_a_story
def test_notes_scenes_and_counters_are_kept_for_those_who_knew_them(by_post):
    gm, oleg, group = by_post.gm, by_post.oleg, by_post.group
    gm.says("/status", group)
    gm.taps("GM")
    gm.follows(gm.taps("Private screen").url)
    shared = ["Elysium", "The docks", "23:00", "хранит ключи", "panic", "cash"]
    secret = ["the mirror shows fire", "the barman", "sold the list", "doom"]
    for person, chat, told in (
        (gm, group, shared),
        (oleg, oleg.private, shared + secret[:1]),
        (gm, gm.private, shared + secret),
    ):
        person.says("/journal", chat)
        person.taps("Export")
        page = chat.last.document.data.decode()
        assert [each for each in (*shared, *secret) if each in page] == told
    oleg.says("/journal замок", group)
    assert "Ирина" in group.last.text
    gm.says("/count panic +1", group)
    assert "3/6" in group.last.text


@with_a_story
def test_the_distances_are_kept_and_the_waiting_reminder_rings(by_post, game, later):
    npc, private = CHRONICLES[game]["npc"], by_post.oleg.private
    by_post.gm.says("/status", by_post.group)
    assert f"Oleg ·30 m· {npc} 1 ·50 m· {npc} 2" in by_post.group.card.text.replace("\xa0", " ")
    later(hours=23)
    assert "waiting" not in private.text
    later(hours=2)
    assert "waiting" in private.last.text
