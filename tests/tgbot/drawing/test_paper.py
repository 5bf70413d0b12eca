import subprocess
import sys
from io import BytesIO
from itertools import combinations
from types import SimpleNamespace

import pytest
from PIL import Image

from core.vampire.sheet.health import Track as Damage
from tests.paper_sheets import ELDER, SHEETS
from tgbot.drawing import paper, portraits
from tgbot.drawing.canvas import Canvas
from tgbot.drawing.lettering import printable
from tgbot.drawing.page import Boxes, Page, Rating
from tgbot.games.registry import GAMES
from tgbot.i18n.language import Words


def photo(width=600, height=400, kind="JPEG", mode="RGB"):
    file = BytesIO()
    Image.new(mode, (width, height)).save(file, kind)
    return file.getvalue()


def page_of(language, game, name, sheet):
    about, sections = GAMES[game].paper(Words(language, game), sheet)
    return Page(game, name, portraits.make(photo()), about, sections, "lacking")


@pytest.fixture
def drawn(monkeypatch):
    """For each page: its size, its texts, and the rectangles that its texts and marks take up."""
    pages = []

    class Recording(Canvas):
        def __init__(self, width, height):
            self.page = SimpleNamespace(width=width, height=height, texts=[], inked=[])
            pages.append(self.page)

        def text(self, at, text, font, colour=None, anchor="la"):
            if text := printable(text):
                left, top, right, bottom = font.face.getbbox(text, anchor=anchor)
                self.page.texts.append(text)
                self.page.inked.append((at[0] + left, at[1] + top, at[0] + right, at[1] + bottom, text))

        def dot(self, at, size, *style, **filling):
            self.page.inked.append((*at, at[0] + size, at[1] + size, "mark"))

        def box(self, at, width, height, *style, **filling):
            if width == height:
                self.dot(at, width)

        def photo(self, at, data):
            self.page.inked.append((*at, at[0] + portraits.SIZE[0], at[1] + portraits.SIZE[1], "portrait"))

        def line(self, *stroke): ...

        def png(self): ...

    monkeypatch.setattr(paper, "Canvas", Recording)
    return pages


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("sample", SHEETS)
def test_nothing_overlaps_or_is_lost(drawn, language, sample):
    page = page_of(language, *SHEETS[sample])
    paper.draw(page)
    for each in drawn:
        assert each.height <= paper.MAX_HEIGHT
        assert [ink for ink in each.inked if min(ink[:2]) < 20 or ink[2] > each.width - 20] == []
        assert max(ink[3] for ink in each.inked) < each.height - 20
        pairs = combinations(each.inked, 2)
        assert [(a, b) for a, b in pairs if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]] == []
    written = "".join(text for each in drawn for text in each.texts).replace(" ", "")
    cells = [cell for section in page.sections for band in section.bands for column in band for cell in column]
    texts = [text for cell in (*page.about, *cells) for key, text in vars(cell).items() if key != "marks"]
    assert [text for text in (page.name, *texts) if "".join(text.split()) not in written] == []
    assert [text for text in texts if "_" in text] == []


def test_dots_and_boxes_are_the_sheets_numbers():
    page = page_of("en", *SHEETS["elder"])
    cells = [cell for section in page.sections for band in section.bands for column in band for cell in column]
    ratings = {cell.label: cell.marks for cell in cells if isinstance(cell, Rating)}
    assert (ratings["Auspex"], ratings["Stealth"], ratings["Courage"]) == ("●●●●●●●", "○○○○○", "●●●○○")
    assert ELDER.damage == Damage(bashing=1, lethal=2, aggravated=1)
    assert "".join(ratings[level] for level in ("Bruised", "Hurt", "Injured", "Wounded", "Mauled")) == "*XX/□"
    tracks = [cell.marks for cell in cells if isinstance(cell, Boxes)]
    assert tracks == ["●●●●○○○○○○", "●●●●●●●●●○", "■■■■■■■□□□", "■" * 27 + "□" * 13]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Ёж Ґалаґан, Łucja Ærø №5 −1", "Ёж Ґалаґан, Łucja Ærø №5 −1"),
        ("И\u0306ошка", "Йошка"),
        ("🧛‍♀️ Anna\u202e ❤️\x00", "Anna"),
        ("𝕬𝖓𝖓𝖆", "Anna"),
        ("Li 李 小龙 (سيف)", "Li […] ([…])"),
    ],
)
def test_what_the_font_lacks_is_never_drawn(text, written):
    assert printable(text) == written


@pytest.mark.parametrize(("name", "explained"), [("李", True), ("Li 🦇", False)])
def test_a_gap_is_explained(drawn, name, explained):
    paper.draw(page_of("en", "vampire", name, ELDER))
    assert ("[…] lacking" in drawn[-1].texts) is explained


@pytest.mark.parametrize("data", [photo(1, 1), photo(900, 50, "PNG", "P"), photo(mode="CMYK")], ids=len)
def test_any_photo_fits_the_frame(data):
    assert Image.open(BytesIO(portraits.make(data))).size == portraits.SIZE


@pytest.mark.parametrize("data", [b"", b"text", photo()[:900], photo(5000, 5000, "PNG", "1")], ids=len)
def test_a_broken_or_huge_photo_is_no_portrait(data):
    assert portraits.make(data) is None


@pytest.mark.long
def test_the_bots_own_process_does_not_import_pillow():
    program = "import sys, tgbot.app, tgbot.host.cli; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
