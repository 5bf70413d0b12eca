"""A GM's notes as people write them."""

from io import BytesIO

import docx
import pytest

from tgbot.parsing.notes import MAX_TOLD, NoteKind, TypedNote
from tgbot.parsing.preparation import is_one, read, read_file

PERSON, PLACE, CLUE = NoteKind
IRINA = TypedNote("Irina Volskaya", ("the harpy",), ("lies",), PERSON)


@pytest.mark.parametrize(
    "heading",
    [
        "People",
        "## NPCs",
        "Key NPCs (3)",
        "Действующие лица",
        "**Cast:**",
        "👤 ЛЮДИ",
        "1. Персонажи",
        "НИПы\n====",
        "##People",
    ],
)
@pytest.mark.parametrize(
    "item",
    [
        "- Irina Volskaya: the harpy // lies",
        "•\tIrina Volskaya — the harpy // lies",
        "12) **Irina Volskaya:** the harpy %% lies %%",
        "* [[People/Irina|Irina Volskaya]] - the harpy\n%%\nlies\n%%",
        "- [ ] Irina Volskaya, the harpy\r\n  // lies",
        "Irina Volskaya: the harpy // lies",
        "\u200b- Irina Volskaya. the harpy // lies",
        "- **Irina Volskaya** the harpy // lies",
        "2. __Irina Volskaya__ the harpy // lies",
        "-Irina Volskaya\n  the harpy <!-- lies -->",
        "| Name | Role | Secret |\n|---|---|---|\n| Irina Volskaya | the harpy | lies |",
    ],
)
def test_any_markup(heading, item):
    found = read(f"{heading}\n{item}")
    assert (found.notes, found.unread) == ((IRINA,), ())


def test_a_lower_headings_prose_is_the_gms_part_and_the_rest_is_listed():
    found = read(
        "# Вечер 1\n## Места\n### Бар «Котёл»\nПодвал.\n\n#### Вход\n- со двора\n### Док\n"
        "## Сюжет\n- Ирина: убийца\n## Улики\n1. Убийца — левша\n2. В 23:00: фургон"
    )
    assert found.notes == (
        TypedNote("Бар «Котёл»", (), ("Подвал.", "Вход\n- со двора"), PLACE),
        TypedNote("Док", kind=PLACE),
        TypedNote("", ("Убийца — левша",), kind=CLUE),
        TypedNote("", ("В 23:00: фургон",), kind=CLUE),
    )
    assert found.unread == ("# Вечер 1", "## Сюжет", "- Ирина: убийца")


def test_what_continues_a_gms_part_stays_in_it():
    [note] = read("People\n- Irina: the harpy // lies\nabout her alibi\n  - and the knife").notes
    assert (note.lines, note.gm_lines) == (("the harpy",), ("lies\nabout her alibi\n- and the knife",))


def test_bold_words_are_a_name_only_where_one_is_expected():
    found = read("Люди\n- **Глеб** бармен: знает всех\n  **Не** пьёт\nУлики\n- **Нож** в спине")
    assert [(each.name, *each.lines) for each in found.notes] == [
        ("Глеб", "бармен: знает всех\nНе пьёт"),
        ("", "Нож в спине"),
    ]


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("- **Father** Tom: a priest\n- **Father** Orsk: mad", [("Father Tom", "a priest"), ("Father Orsk", "mad")]),
        ("**Irina** Volskaya\n- hired the thugs", [("Irina Volskaya",)]),
        ("### **Irina** Volskaya", [("Irina Volskaya",)]),
    ],
)
def test_part_of_a_name_may_be_bold(text, notes):
    assert [(each.name, *each.lines) for each in read(f"People\n{text}").notes] == notes


def test_names_on_lines_of_their_own():
    found = read("Places\nThe Cauldron\nA bar by the docks, run by a ghoul.\n\nPier 9\nEmpty at night.")
    assert [(each.name, each.lines, each.gm_lines) for each in found.notes] == [
        ("The Cauldron", (), ("A bar by the docks, run by a ghoul.",)),
        ("Pier 9", (), ("Empty at night.",)),
    ]


@pytest.mark.parametrize(
    "text", ["# Irina\nShe lies.\n## Past\n- Paris", "---\ntags: npc\n---\nShe lies.\n## Past\n- Paris"]
)
def test_a_file_about_one_thing_is_one_note(text):
    assert read(text, "Irina").notes == (TypedNote("Irina", (), ("She lies.\nPast\n- Paris",)),)


def test_long_prose_is_cut_into_lines_that_can_be_revealed():
    [note] = read("# Irina\n" + "word " * 1000).notes
    assert max(map(len, note.gm_lines)) <= MAX_TOLD
    assert " ".join(note.gm_lines).split() == ["word"] * 1000


@pytest.mark.parametrize(
    "text", ["Irina: the harpy\n- lies\n- owes", "Clues: none so far", "- a van", "In the van\n- a key"]
)
def test_a_single_note_is_no_list(text):
    assert not is_one(text)


def test_a_docx():
    document = docx.Document()
    document.add_heading("People", 1)
    document.add_paragraph("Irina: the harpy", "List Bullet")
    document.add_paragraph("Clan: Toreador", "List Bullet 2")
    document.save(file := BytesIO())
    assert read_file(file.getvalue(), "evening").notes == (
        TypedNote("Irina", ("the harpy\n- Clan: Toreador",), kind=PERSON),
    )
