"""/away: the table stops waiting for a character, until their player next acts."""

from core.refusal import require
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Event, Feature, Request, Topic
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import tables
from tgbot.services.by_post import attendance
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party
from tgbot.table import absence, lookup
from tgbot.table.party_card import Row, offers_command

feature = Feature(topic=Topic.TABLE)


class NotAway(Reason):
    NO_GROUP = phrase("You have no seat at a group's table, so nobody waits for you.")
    ALREADY = phrase("Away already: {names}. That lasts until they next act or /join.")


def _meant(request: Request, party: Party, text: str) -> list[Member]:
    """A GM who names nobody is asked whom, since a button of their menu sends the command bare."""
    _, is_gm = request.words, lookup.is_gm(request, party)
    if text:
        known = lookup.Roster(request, party, whole_party=True)
        # A player's words are likelier a reason, such as "until Monday", than a misspelt name.
        members, rest = known.require(text) if is_gm else known.read(text, roughly=True)
        example = " ".join(["/away", *(each.name for each in members)])
        require(not rest, Unreadable.LEFT_OVER, text=rest, example=example)
        return members
    if is_gm:
        players = {each.name: each for each in party.require_players()}
        return [players[request.ask("who", _("Who is away?"), {name: name for name in players})]]
    own = [each for each in party.players if each.belongs_to(request.person)]
    require(own, Denied.NO_CHARACTER)
    return own


@feature.command("away", phrase("tell the table not to wait for you"), who=anyone, acts=True)
def away(request: Request, text: Everything) -> None:
    _, table = request.words, request.find_table(request.groups)
    require(not table.private, NotAway.NO_GROUP)
    party = Party(table, request.dice)
    members = _meant(request, party, text)
    for each in members:
        require(each.character and each in party.players, Denied.NOT_A_PLAYER, name=each.name)
        lookup.require_control(request, party, each)
    leaving = [each.character for each in members if each.character and not party.is_away(each)]
    require(leaving, NotAway.ALREADY, names=", ".join(each.name for each in members))
    absence.mark(request, table, leaving, away=True)
    if request.private:
        request.say(_("Done. The result is in the group."))


offers_command(phrase("💤 Away"), "away", Row.UNDER_GM, order=8)


@feature.on(Event.HANDLED)
def welcome_back(request: Request) -> None:
    user = request.update.effective_user
    for each in attendance.returning(user.id) if user else ():
        absence.mark(request, tables.last_played_in(each.table), [each.character], away=False)
