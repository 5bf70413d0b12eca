import pytest

from tests.manual.tables import BLOCK, DOCS, regenerated

PAGES = sorted(DOCS.glob("*.md"))
MARKED = "<!-- generated: vampire.armour -->\n{}<!-- end -->\n"


def test_generated_tables_are_up_to_date():
    stale = [page.name for page in PAGES if page.read_text(encoding="utf-8") != regenerated(page)]
    assert not stale, "run `make docs`"


def test_a_russian_page_has_the_tables_of_the_english_one():
    def tables(page):
        return [block.group(2, 3) for block in BLOCK.finditer(page.read_text(encoding="utf-8"))]

    for page in DOCS.glob("*.ru.md"):
        assert tables(page) == tables(page.with_name(page.name.replace(".ru.", "."))), page.name


@pytest.mark.parametrize(("name", "vest"), [("gear.md", "Light vest"), ("gear.ru.md", "Лёгкий бронежилет")])
def test_a_stale_table_is_replaced_in_the_pages_language(tmp_path, name, vest):
    page = tmp_path / name
    page.write_text("Before\n" + MARKED.format("| stale |\n") + "After\n", encoding="utf-8")
    text = regenerated(page)
    assert f"| {vest} | `light_vest` | 1 | 2 | 0 |" in text
    assert "stale" not in text
    assert text.startswith("Before\n") and text.endswith("After\n")


def test_prose_between_the_marks_is_refused_rather_than_lost(tmp_path):
    page = tmp_path / "gear.md"
    page.write_text(MARKED.format("A sentence.\n"), encoding="utf-8")
    with pytest.raises(ValueError, match="more than a table"):
        regenerated(page)
