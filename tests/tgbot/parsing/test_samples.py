"""Each sample sheet imports to its expected values, however it was saved."""

import json
import unicodedata
from pathlib import Path

import pytest

from core.fight.codec import write_sheet
from core.refusal import Refusal
from tests.one_sheet import read_file, read_text
from tgbot.games.importing import MAX_BYTES, looks_like_a_sheet
from tgbot.parsing.unreadable import Unreadable

FOLDER = Path(__file__).parents[2] / "samples"
SAMPLES = sorted(path for path in FOLDER.iterdir() if path.is_file() and path.suffix != ".json")
each_sample = pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)


@each_sample
def test_a_sample_has_its_expected_values(path):
    imported = read_file(path.read_bytes())
    read = {"name": imported.name, **write_sheet(imported.sheet)}
    for key, value in json.loads(path.with_suffix(".expected.json").read_bytes()).items():
        assert value.items() <= read[key].items() if isinstance(value, dict) else value == read[key], key
    assert imported.doubts == ()
    assert looks_like_a_sheet(path.read_text(encoding="utf-8"))


@each_sample
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(path, encoding, line_end):
    text = path.read_text(encoding="utf-8")
    assert read_file(text.replace("\n", line_end).encode(encoding)) == read_text(text)


@each_sample
@pytest.mark.parametrize(
    "change",
    [
        str.upper,
        str.lower,
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: "```\n" + "".join(f"> {line}\n" for line in text.splitlines()) + "```",
        lambda text: "".join(f"\x1b[32m{line}\x1b[0m\n" for line in text.splitlines()),
    ],
)
def test_retyping_changes_no_number(path, change):
    text = path.read_text(encoding="utf-8")
    changed, original = (write_sheet(read_text(each).sheet) | {"notes": ""} for each in (change(text), text))
    assert str(changed).casefold() == str(original).casefold()


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866"])
def test_russian_code_pages(encoding):
    saved = (FOLDER / "forum-post.txt").read_text(encoding="utf-8").encode(encoding, "replace")
    assert read_file(saved) == read_text(saved.decode(encoding))
    assert read_file("Имя: Анна\nСила 3\nЛовкость 4".encode(encoding)).name == "Анна"


def test_the_western_code_page():
    western = read_file("Name: Renée\nStrength •••".encode("cp1252"))
    assert (western.name, western.sheet["strength"]) == ("Renée", 3)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"Strength 3\n".ljust(MAX_BYTES + 1), Unreadable.TOO_BIG),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), Unreadable.PICTURE),
        ("Имя: Анна\nСила 3\nконец".encode()[:-1], Unreadable.NOT_TEXT),
    ],
    ids=["too big", "picture", "cut inside a letter"],
)
def test_what_is_no_sheet_is_refused(data, why):
    with pytest.raises(Refusal) as refused:
        read_file(data)
    assert refused.value.why is why


@pytest.mark.parametrize("filler", ["word\n" * 5000, "long " * 1000])
def test_what_is_too_long_to_read_is_reported(filler):
    imported = read_text(f"Strength 3\n{filler}Dexterity 4")
    assert (imported.sheet["strength"], imported.sheet["dexterity"]) == (3, 1)
    assert imported.unread[-1].endswith("…")


@pytest.mark.parametrize(
    "text",
    [
        "strength 3, dexterity 4, pistol",
        "сила 3\nловкость 4\nвыносливость 2\nпистолет",
        "pistol\nstrength 3\ndexterity 4\nstamina 2",
        "weapon skill 40, wounds 12, lasgun",
        "Hi all!\nMy vampire has Strength 3 and I think Dexterity 4 is enough.\nSee you at 7.",
        '{"a": 1}',
        "",
    ],
)
def test_chatter_and_typed_edits_do_not_look_like_sheets(text):
    assert not looks_like_a_sheet(text)
