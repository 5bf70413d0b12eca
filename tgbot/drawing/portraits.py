"""A photo, cut down to the frame on a sheet, or made small enough for the page of an export."""

from collections.abc import Callable
from io import BytesIO

from PIL import Image, ImageOps

SIZE = (288, 360)
# A handout's small print can still be read.
_ILLUSTRATION = (1280, 1280)
_MAX_PIXELS = 4096 * 4096
# Faces are nearer the top.
_CENTRE = (0.5, 0.25)


def _redrawn(photo: bytes, longest: int, cut: Callable[[Image.Image], Image.Image]) -> bytes | None:
    """A JPEG without the photo's metadata, or None if the photo cannot be read."""
    try:
        with Image.open(BytesIO(photo), formats=("JPEG", "PNG", "WEBP")) as image:
            # A camera's JPEG is read at a fraction of its size.
            image.draft(None, (longest, longest))
            if image.width * image.height > _MAX_PIXELS:
                return None
            ImageOps.exif_transpose(image, in_place=True)
            small = cut(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    flat, file = Image.new("RGB", small.size, "white"), BytesIO()
    flat.paste(small, mask=small)
    flat.save(file, "JPEG", quality=88)
    return file.getvalue()


def make(photo: bytes) -> bytes | None:
    return _redrawn(photo, max(SIZE) * 2, lambda image: ImageOps.fit(image.convert("RGBA"), SIZE, centering=_CENTRE))


def _shrunk(image: Image.Image) -> Image.Image:
    image.thumbnail(_ILLUSTRATION)
    return image


def illustration(photo: bytes) -> bytes | None:
    return _redrawn(photo, max(_ILLUSTRATION), _shrunk)
