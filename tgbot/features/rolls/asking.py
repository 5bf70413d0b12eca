"""/ask: making a request, and posting the open ones again."""

from core.refusal import require
from tgbot.features.rolls import rollers, secret
from tgbot.features.rolls.roll_card.draft import CardLine
from tgbot.features.rolls.roll_card.request import REQUEST, RequestCard, RequestDraft
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Feature, Outcome, Request, Topic
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import gm
from tgbot.parsing.rolls import TypedRoll
from tgbot.services.party import Member, Party
from tgbot.table import lookup
from tgbot.table.party_card import Row, offers_command

feature = Feature(REQUEST.feature, topic=Topic.ROLLS)

_MOST_ASKED = 12
_POSTED_AGAIN = 3
_AGAIN = ":again"


class NoRequest(Reason):
    NOT_A_PLAYER = phrase("No player at this table plays {name}. Roll for them yourself, with /roll or /secret.")
    TOO_MANY = phrase("One request holds at most {limit} characters.")
    REPEATED = phrase("A request is for one roll each. Leave out the repeat.")


def _post(request: Request, party: Party, members: list[Member], typed: TypedRoll) -> None:
    if rollers.is_secret(typed) and not party.table.private:
        secret.roll_secretly(request, party, members, typed)
        return
    require(typed.times == 1, NoRequest.REPEATED)
    draft = RequestDraft(game=party.rules.id, lines=tuple(CardLine.of(each, typed) for each in members))
    lines = RequestCard(request.words, party, draft).lines
    if lines[0].obstacle and not any(each.ways for each in lines):
        raise lines[0].obstacle
    REQUEST.post(request, party, draft)


def _posts_again(request: Request, party: Party) -> bool:
    """For a bare /ask with requests open: offer to post them again. Returns whether that was chosen."""
    _ = request.words
    waiting = list(REQUEST.still_open(request, party))
    if not waiting:
        return False
    options = rollers.options(request, party, party.players) | {_AGAIN: _("Post the open requests again")}
    if request.ask(rollers.WHO, _("Who rolls?"), options) != _AGAIN:
        return False
    REQUEST.post_again(request, party, waiting[:_POSTED_AGAIN][::-1])
    return True


@feature.command("ask", phrase("ask players for a roll"), who=gm)
def ask(request: Request, text: Everything) -> Outcome:
    party = lookup.party_of(request)
    if not text and _posts_again(request, party):
        return None
    members, roll = rollers.whom(request, party, text, party.players)
    require(len(members) <= _MOST_ASKED, NoRequest.TOO_MANY, limit=_MOST_ASKED)
    for each in members:
        require(each.character and each in party.players, NoRequest.NOT_A_PLAYER, name=each.name)
    if not roll:
        return rollers.offer_rolls(request, party, members)
    return _post(request, party, members, rollers.read_roll(request, party, members, text, roll))


offers_command(phrase("🎲 Ask"), "ask", Row.GM)
