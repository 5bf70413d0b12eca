"""What to hand to `jobs.compute`. The imports are local, so that only the worker pays for Pillow."""

from tgbot.drawing.chart import Chart
from tgbot.drawing.page import Page


def draw_sheet(page: Page) -> list[bytes]:
    from tgbot.drawing import paper

    return paper.draw(page)


def draw_chart(chart: Chart) -> bytes:
    from tgbot.drawing import bars

    return bars.draw(chart)


def make_portrait(photo: bytes) -> bytes | None:
    from tgbot.drawing import portraits

    return portraits.make(photo)


def make_illustration(photo: bytes) -> bytes | None:
    from tgbot.drawing import portraits

    return portraits.illustration(photo)
