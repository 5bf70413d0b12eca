"""Rewrites the generated tables in docs/ from the rules' data and the glossaries. `make docs` runs it.

A page asks for a table with two lines:

    <!-- generated: vampire.weapons -->
    <!-- end -->

Between them goes what `weapons(_)` in tests/manual/vampire.py yields: the heading row, then the other rows. `_` is that
game's `Words`, in Russian for a page named *.ru.md and otherwise in English.
"""

import re
from importlib import import_module
from pathlib import Path

from tgbot.i18n.language import SOURCE_LANGUAGE, Words

DOCS = Path(__file__).parents[2] / "docs"
OPENING = "<!-- generated"
BLOCK = re.compile(r"(<!-- generated: (\w+)\.(\w+) -->\n)(?:\|.*\n|\n)*(<!-- end -->)")


def either(_, english, russian):
    """For words that only the manual needs. The bot's own come from `_`."""
    return {"en": english, "ru": russian}[_.language]


def heading(_, english, russian):
    """`heading(_, "Weapon | Rating", "Оружие | Рейтинг")`"""
    return either(_, english, russian).split(" | ")


def markdown(rows):
    head, *body = ([str(cell).replace("|", "\\|").replace("\n", " ") for cell in row] for row in rows)
    if uneven := [row for row in body if len(row) != len(head)]:
        raise ValueError(f"{uneven[0]} does not fit under {head}")
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *body))


def regenerated(page):
    language = Path(page.stem).suffix.removeprefix(".") or SOURCE_LANGUAGE

    def fill(block):
        opening, game, name, closing = block.groups()
        table = getattr(import_module(f"tests.manual.{game}"), name)
        return f"{opening}\n{markdown(table(Words(language, game)))}\n{closing}"

    text, filled = BLOCK.subn(fill, page.read_text(encoding="utf-8"))
    if filled != text.count(OPENING):
        raise ValueError(f"{page.name} has a generated block that is not closed, or holds more than a table")
    return text


if __name__ == "__main__":
    for page in DOCS.glob("*.md"):
        page.write_text(regenerated(page), encoding="utf-8")
