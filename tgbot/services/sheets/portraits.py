"""Characters' portraits. The database deletes one with its character."""

from tgbot.storage.models import Character, Portrait


def exists(character_id: int) -> bool:
    return Portrait.select().where(Portrait.character == character_id).exists()


def of(character: Character) -> bytes | None:
    portrait = Portrait.get_or_none(Portrait.character == character)
    return bytes(portrait.image) if portrait else None


def remove(character: Character) -> None:
    Portrait.delete().where(Portrait.character == character).execute()


def keep(character: Character, image: bytes) -> None:
    remove(character)
    Portrait.create(character=character, image=image)
