"""`WHO ROLL`, as the GM types it."""

from collections.abc import Sequence
from contextlib import suppress

from core.refusal import Refusal
from tgbot.games.rolling import grammar
from tgbot.i18n.markup import Line
from tgbot.i18n.matching import tokens
from tgbot.kit import Request
from tgbot.parsing import rolls
from tgbot.parsing.names import Unclear
from tgbot.parsing.rolls import TypedRoll
from tgbot.parsing.rolls.grammar import Grammar, keywords
from tgbot.services.party import Member, Party
from tgbot.table import roll_builder
from tgbot.table.lookup import Roster, left_out

WHO = "who"
# No name has a colon at its start.
_EVERYONE = ":all"


def is_secret(typed: TypedRoll) -> bool:
    """Whether the whole comment is a word such as "secret"."""
    return tokens(typed.comment) in keywords("secret")


def read(roll: str, grammar: Grammar) -> TypedRoll:
    """A last word that asks for secrecy is the comment, however like a trait it looks: "скрытно" is not Stealth."""
    rest, _, last = roll.strip().rpartition(" ")
    if rest and tokens(last) in keywords("secret"):
        with suppress(Refusal, Unclear):
            if is_secret(typed := rolls.read(f"{rest} # {last}", grammar)):
                return typed
    return rolls.read(roll, grammar)


def read_roll(request: Request, party: Party, members: Sequence[Member], text: str, roll: str) -> TypedRoll:
    """Read `roll`, which is the end of `text`. It may name a trait that only one of the sheets has."""
    grammars = [grammar(request.words, party.rules, each.sheet, party.players) for each in members]
    for each in grammars[:-1]:
        with suppress(Refusal, Unclear):
            return read(roll, each)
    try:
        return read(roll, grammars[-1])
    except Unclear as unclear:
        raise unclear.after(text.removesuffix(roll)) from None


def offer_rolls(request: Request, party: Party, members: Sequence[Member]) -> None:
    """Buttons for the roll, which run the command again for the same characters."""
    names = ", ".join(each.name for each in members)
    roll_builder.offer(request, party, f"{names}:", roller=None if members[1:] else members[0])


def as_a_roll(request: Request, party: Party, text: str) -> TypedRoll | None:
    with suppress(Refusal, Unclear):
        return read(text, grammar(request.words, party.rules, party.rules.form.blank, party.players))
    return None


def options(request: Request, party: Party, offered: Sequence[Member]) -> dict[str, Line]:
    _ = request.words
    party.require_anyone(offered)
    everyone: dict[str, Line] = {_EVERYONE: _("Everyone")} if party.players[1:] else {}
    return everyone | {each.name: each.name for each in offered}


def whom(request: Request, party: Party, text: str, offered: Sequence[Member]) -> tuple[list[Member], str]:
    """The characters whose names begin the text, and the rest of it. If it names nobody, the `offered` get buttons."""
    _, cast = request.words, Roster(request, party)
    members, rest = cast.read(text)
    if members:
        return members, rest
    party.require_anyone(offered)
    if text and not as_a_roll(request, party, text):
        return cast.require(text)
    chosen = request.ask(WHO, _("Who rolls?"), options(request, party, offered))
    if chosen != _EVERYONE:
        return [cast[chosen]], text
    party.require_anyone(party.in_scene)
    request.leave_out(left_out(party, ()))
    return party.in_scene, text
