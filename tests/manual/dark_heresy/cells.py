"""Wording that several of the tables share."""

from itertools import groupby

from tests.manual.tables import heading
from tgbot.games.dark_heresy.reference import describe
from tgbot.games.reference import title
from tgbot.i18n.language import signed

NONE = "–"


def modifier(number):
    return signed(number) if number else "0"


def dice(_, count, sides, plus=0):
    return f"{count}{_.name(f'd{sides}')}{signed(plus) if plus else ''}" if count else str(plus)


def span(low, high):
    return f"{low}–{high}" if low < high else str(low)


def d100_spans(look_up):
    """Each result of `look_up`, with the rolls that give it."""
    runs = ((result, list(rolls)) for result, rolls in groupby(range(1, 101), look_up))
    return [(result, span(rolls[0], rolls[-1])) for result, rolls in runs]


def open_spans(rows):
    """Each row, with the numbers from where it `begins` to where the next does."""
    for row, following in zip(rows, (*rows[1:], None), strict=True):
        yield row, span(row.begins, following.begins - 1) if following else f"{row.begins}+"


def names(_, keys):
    return ", ".join(map(_.name, keys)) or NONE


def changes(_, bonuses):
    return ", ".join(f"{_.name(key)} {signed(number)}" for key, number in bonuses.items()) or NONE


def short(_, characteristic):
    return _.menu(f"{characteristic}_short")


def sentence(text):
    return text[:1].upper() + text[1:]


def rule(_, key):
    """What `/rules` says."""
    return "<br>".join(map(str, describe(_, key)))


def rules(_, english, russian, keys, *, ids=False):
    yield (
        heading(_, f"{english} | Id | Rule", f"{russian} | Id | Правило")
        if ids
        else heading(_, f"{english} | Rule", f"{russian} | Правило")
    )
    for key in keys:
        yield title(_, key), *[f"`{key}`"] * ids, rule(_, key)
