"""The text of a file, whatever it is packed in. Files are told apart by their bytes, not by their names."""

import re

from core.refusal import Refusal, require
from tgbot.parsing.decoding import decode
from tgbot.parsing.documents.limits import MAX_BYTES, MAX_PACKED
from tgbot.parsing.unreadable import Unreadable

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|....ftyp(?:hei|mif|avif)", re.DOTALL)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# Word wraps a DOCX that has a password in its old format.
_WITH_A_PASSWORD = "EncryptedPackage".encode("utf-16-le")


def text_of(data: bytes) -> str:
    """A file's text. This runs in a worker, and imports the libraries there, so that the bot never holds them."""
    require(len(data) <= MAX_PACKED, Unreadable.TOO_BIG)
    if data[:1024].lstrip().startswith(b"%PDF-"):
        from tgbot.parsing.documents import pdf

        return pdf.read(data)
    if data.startswith(b"PK\x03\x04"):
        from tgbot.parsing.documents import word

        return word.read(data)
    if data.startswith((_OLD_OFFICE, b"{\\rtf")):
        raise Refusal(Unreadable.LOCKED if _WITH_A_PASSWORD in data else Unreadable.OTHER_FORMAT)
    require(not _PICTURE.match(data), Unreadable.PICTURE)
    require(len(data) <= MAX_BYTES, Unreadable.TOO_BIG)
    return decode(data)
