"""Making a request, and posting the open ones again."""

from core.refusal import require
from tgbot.features.rolls import open_cards, rollers
from tgbot.features.rolls.asking.draft import Asked, Seat, is_open, standings
from tgbot.features.rolls.asking.taps import ASKED
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Feature, Outcome, Request, Topic
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import gm
from tgbot.parsing.rolls import TypedRoll
from tgbot.services.party import Member, Party
from tgbot.table import lookup
from tgbot.table.party_card import Row, offers_command

feature = Feature(topic=Topic.ROLLS)

_MOST_ASKED = 12
# Requests that are done with are kept for Undo and Fate, but only the newest.
_FINISHED_KEPT = 20
_POSTED_AGAIN = 3
_AGAIN = ":again"


class NoRequest(Reason):
    NOT_A_PLAYER = phrase("No player at this table plays {name}. Roll for them yourself, with /roll or /secret.")
    TOO_MANY = phrase("One request holds at most {limit} characters.")
    REPEATED = phrase("A request is for one roll each. Leave out the repeat.")


def _seat(party: Party, member: Member) -> Seat:
    require(member.character and member in party.players, NoRequest.NOT_A_PLAYER, name=member.name)
    assert member.character
    return Seat(member.character.id, member.character.owner_id, member.name)


def _sent(request: Request, party: Party) -> None:
    _ = request.words
    if request.chat_id != party.table.chat_id:
        request.say(_("The request is at the table."))


def _open_cards(request: Request, party: Party) -> list[int]:
    return list(open_cards.drafts(request, party, ASKED, lambda view, asked: is_open(asked)))


def _post(request: Request, party: Party, members: list[Member], typed: TypedRoll) -> None:
    require(typed.times == 1, NoRequest.REPEATED)
    asked = Asked(party.rules.id, typed, tuple(_seat(party, each) for each in members))
    _, lines = standings(request, asked)
    if lines[0].obstacle and not any(each.ways for each in lines):
        raise lines[0].obstacle
    open_cards.forget_finished(party, ASKED, _open_cards(request, party), kept=_FINISHED_KEPT)
    open_cards.draw(request, party, open_cards.open_card(request, party, ASKED), ASKED(asked))
    _sent(request, party)


def _posts_again(request: Request, party: Party) -> bool:
    """For a bare /ask with requests open: offer to post them again. Returns whether that was chosen."""
    _ = request.words
    waiting = _open_cards(request, party)
    if not waiting:
        return False
    options = rollers.options(request, party, party.players) | {_AGAIN: _("Post the open requests again")}
    if request.ask(rollers.WHO, _("Who rolls?"), options) != _AGAIN:
        return False
    for card_id in reversed(waiting[:_POSTED_AGAIN]):
        open_cards.move_to_the_bottom(request, card_id)
    _sent(request, party)
    return True


@feature.command("ask", phrase("ask players for a roll"), who=gm)
def ask(request: Request, text: Everything) -> Outcome:
    party = lookup.party_of(request)
    if not text and _posts_again(request, party):
        return None
    members, roll = rollers.whom(request, party, text, party.players)
    require(len(members) <= _MOST_ASKED, NoRequest.TOO_MANY, limit=_MOST_ASKED)
    for each in members:
        _seat(party, each)
    if not roll:
        return rollers.offer_rolls(request, party, members)
    return _post(request, party, members, rollers.read_roll(request, party, members, text, roll))


offers_command(phrase("🎲 Ask"), "ask", Row.GM)
