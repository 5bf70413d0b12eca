"""Reading where exactly one character is expected."""

from tgbot.games import importing


def read_text(text):
    (only,) = importing.read_text(text)
    return only


def read_file(data):
    (only,) = importing.read_file(data)
    return only
