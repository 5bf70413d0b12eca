"""A note's picture, made small enough for the page of an export."""

from PIL import Image

from tgbot.drawing import portraits

# A handout's small print can still be read.
_SIZE = (1280, 1280)


def _shrunk(image: Image.Image) -> Image.Image:
    image.thumbnail(_SIZE)
    return image


def make(photo: bytes) -> bytes | None:
    return portraits.redrawn(photo, max(_SIZE), _shrunk)
