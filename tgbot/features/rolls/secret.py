"""/secret: a roll that only the GM sees, or only a player and the GM."""

from dataclasses import replace

from core.refusal import Refusal, require
from tgbot.features.rolls import rollers
from tgbot.features.rolls.roll_card import result
from tgbot.games.refusals import explain
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import dotted, join
from tgbot.kit import Feature, Outcome, Request, Topic, navigation
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.kit.screens import link
from tgbot.parsing.names import Unclear
from tgbot.parsing.rolls import TypedRoll
from tgbot.services import chronicle, tables
from tgbot.services.chronicle import Entry
from tgbot.services.denials import Denied
from tgbot.services.entries import EntryKind, SeenBy
from tgbot.services.party import Happening, Member, Party
from tgbot.services.seating import seats
from tgbot.table import entries, lookup, play, roll_lines, secret_card
from tgbot.table.party_card import Row, offers_command

feature = Feature(topic=Topic.ROLLS)


class NoSecret(Reason):
    NO_TABLE = phrase("A secret roll belongs to a group's table. Join one first; here /roll is private already.")
    NO_ROLL = phrase(
        "/secret makes a hidden roll: name a character, then the roll. To keep a secret, send me /note in private."
    )
    NOT_YOURS = phrase("That roll is somebody else's secret, or it has been undone.")


def _named_by_the_gm(request: Request, party: Party, text: str) -> tuple[list[Member], str]:
    """Text with neither a character nor a roll in it was likely meant as a note."""
    try:
        return rollers.whom(request, party, text, [*party.players, *party.npcs])
    except Unclear as unclear:
        rest = text.partition(" ")[2]
        require(unclear.fitting or not rest or rollers.as_a_roll(request, party, rest), NoSecret.NO_ROLL)
        raise


def _rollers(request: Request, party: Party, text: str) -> tuple[list[Member], str]:
    members, rest = lookup.Roster(request, party).read(text)
    lookup.require_control(request, party, *members)
    if members:
        return members, rest
    typed = rollers.as_a_roll(request, party, text)
    nobody = [party.stand_in(request.person.name)] if typed and not typed.needs_sheet else []
    if lookup.is_gm(request, party):
        return (nobody, text) if nobody else _named_by_the_gm(request, party, text)
    own = [each for each in party.players if each.belongs_to(request.person)][:1]
    if not (own or nobody or request.private):
        own = list(filter(None, [lookup.own(request)[1]]))
    require(own or nobody, Denied.NO_CHARACTER)
    return own or nobody, text


def _play(
    request: Request, party: Party, members: list[Member], typed: TypedRoll
) -> tuple[Happening, list[tuple[Member, Refusal]]]:
    """Roll for each member, and list those who cannot. Refuses if nobody can."""
    steps, unable = [], []
    for each in members:
        try:
            steps.append((each, roll_lines.roller(request.words, party, each).step(typed)))
        except Refusal as refusal:
            unable.append((each, refusal))
    try:
        if not steps:
            raise unable[0][1]
        return party.play(steps), unable
    except Refusal:
        # Why an NPC cannot roll would tell the group of its sheet.
        for each in members:
            require(request.private or not each.who.npc, Denied.SECRET_NUMBERS, name=each.name)
        raise


def _deliver(request: Request, party: Party, members: list[Member], entry: Entry) -> None:
    """The link serves whomever the bot may not write to yet."""
    _, address = request.words, request.bot.link(f"secret_{entry.id}")
    if request.person.reachable:
        result.post(request, party, members, entry, request.person.id)
    gms = tables.gms(party.table) if entry.seen_by == SeenBy.AUTHOR_AND_GM else []
    if gms:
        secret_card.post_to_the_gms(request, entry)
    unreached = ", ".join(each.name for each in (request.person, *gms) if not each.reachable)
    note = _("I cannot write to: {names}. This link shows them the roll.", names=unreached) if unreached else None
    if not request.private:
        request.offer_link(join(" ", [_("🔒 Rolled in secret."), note]), link(_("See it in private"), address))
    elif note:
        request.say(note, address)


def roll_secretly(request: Request, party: Party, members: list[Member], typed: TypedRoll) -> None:
    if rollers.is_secret(typed):
        typed = replace(typed, comment="")
    seen_by = play.in_secret(request, party)
    happening, unable = _play(request, party, members, typed)
    entry = play.keep(request, party, happening, EntryKind.ROLL, seen_by=seen_by)
    _deliver(request, party, result.rolled(members, happening), entry)
    if unable and request.person.reachable:
        _ = request.own_words.about(party.rules.id)
        entries.post(entry, request.person.id, 0, [dotted(each.name, explain(_, why)) for each, why in unable])


@feature.command("secret", phrase("a secret roll"), who=anyone)
def secret(request: Request, text: Everything) -> Outcome:
    party, named, _ = lookup.named(request, text)
    party = party if named else Party(request.find_table(request.groups), request.dice)
    require(not party.table.private, NoSecret.NO_TABLE)
    if not text and not request.private:
        # Buttons in the group would show everyone what is rolled, and for whom.
        payload = f"secretly_{party.table.id}"
        return request.open_private_chat(payload) if request.tap else navigation.send_to_private_chat(request, payload)
    members, roll = _rollers(request, party, text)
    if not roll:
        return rollers.offer_rolls(request, party, members)
    return roll_secretly(request, party, members, rollers.read_roll(request, party, members, text, roll))


@feature.link("secretly")
def choose_in_private(request: Request, table_id: int) -> None:
    groups = {each.id: each for each in request.groups}
    require(table_id in groups, NoSecret.NO_TABLE)
    request.turn_to(groups[table_id])
    navigation.run_anew(request, feature.commands["secret"])


@feature.link("secret")
def show(request: Request, entry_id: int) -> None:
    for entry in chronicle.standing([entry_id]):
        party = Party(entry.table, request.dice, entry.ruleset)
        is_gm, is_secret = lookup.is_gm(request, party), not SeenBy(entry.seen_by).is_table
        is_author = entry.seen_by == SeenBy.AUTHOR_AND_GM and entry.author_id == request.person.id
        if entry.kind == EntryKind.ROLL and is_secret and entry.seen_by != SeenBy.AUTHOR and (is_gm or is_author):
            seats.require_present(entry.table, request.person)
            return result.post(request, party, party.players, entry, request.chat_id)
    raise Refusal(NoSecret.NOT_YOURS)


# On the card itself: a menu in the group would tell everyone that a secret roll is coming.
offers_command(phrase("🔒 Secret"), "secret", Row.GM, order=1)
