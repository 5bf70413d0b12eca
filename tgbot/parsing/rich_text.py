"""A rich message (headings, lists, tables) as the plain text that the same sheet would be pasted as."""

from collections.abc import Iterator


def _inline(text: object) -> str:
    match text:
        case str():
            return text
        case [*parts]:
            return "".join(map(_inline, parts))
        case {"text": inner} | {"alternative_text": inner} | {"expression": inner}:
            return _inline(inner)
    return ""


def _lines(block: object) -> Iterator[str]:
    """Blocks are told apart by their fields, so that a new kind of block is read too."""
    match block:
        case [*blocks]:
            for each in blocks:
                yield from _lines(each)
        case dict():
            yield from (_inline(part) for part in (block.get("summary"), block.get("caption"), block))
            for row in block.get("cells", ()):
                yield f"| {' | '.join(' '.join(_inline(cell).split()) for cell in row)} |"
            yield from _lines([block.get("items"), block.get("blocks")])


def read(rich_message: object) -> str:
    return "\n".join(filter(None, _lines(rich_message)))
