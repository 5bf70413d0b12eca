"""What Telegram accepts as a photo."""

from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from tgbot.playground.standin.refusals import bad_request

MAX_BYTES = 10 * 2**20
MAX_WIDTH_AND_HEIGHT = 10_000
MAX_RATIO = 20


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    content_type: str


def examine(data: bytes) -> Picture:
    if len(data) > MAX_BYTES:
        raise bad_request("file is too big")
    try:
        image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
    except (OSError, Image.DecompressionBombError):
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    if sum(image.size) > MAX_WIDTH_AND_HEIGHT or max(image.size) > MAX_RATIO * min(image.size):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return Picture(*image.size, Image.MIME[image.format or ""])
