"""Reveal: telling the table what a secret check has left. Its dice and its comment stay secret."""

from core.chronicle.secrets import Reveal
from core.refusal import require
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Go, Request
from tgbot.services import chronicle, secrets
from tgbot.services.entries import EntryKind, seen_by_the_table
from tgbot.services.party import Party
from tgbot.table import entries, play, secret_card
from tgbot.table.secret_card import SECRET, Secret

feature = secret_card.feature


class NoReveal(Reason):
    NOTHING_HIDDEN = phrase("Nothing of this is hidden on the sheets now.")


def reveal(request: Request, entry_id: int) -> None:
    """The entry is kept on the tapped card, so that Undo brings the button back."""
    found = [each for each in chronicle.standing([entry_id]) if each.table.first_id == request.game_table.first_id]
    require(found, NoReveal.NOTHING_HIDDEN)
    party = Party(found[0].table, request.dice, found[0].ruleset)
    members = secrets.hidden_on(found[0], request.dice)
    require(members, NoReveal.NOTHING_HIDDEN)
    happening = party.play((each, Reveal(each.name, entry_id)) for each in members)
    seen_by = seen_by_the_table(party.table)
    entries.post_at_the_table(play.keep(request, party, happening, EntryKind.CHANGE, seen_by=seen_by, on=request.card))


@SECRET.on(secret_card.Reveal)
def reveal_the_result(request: Request, secret: Secret, tapped: secret_card.Reveal) -> Go:
    reveal(request, secret.entry)
    return SECRET(secret)
