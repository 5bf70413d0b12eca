"""Whom a command is about, and at which table."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from core.fight.state import AnyCombatant
from core.refusal import Refusal, require
from tgbot.games.audience import Audience
from tgbot.games.names import combatant_names
from tgbot.i18n.matching import called, in_any_case, resembling, vocabulary
from tgbot.kit import Request, View, find
from tgbot.parsing.names import Unclear
from tgbot.parsing.who import Names, read_who, require_who, says_all
from tgbot.services import characters, tables
from tgbot.services.characters import Character
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party, Table
from tgbot.services.seating import parties
from tgbot.services.story import chronicles, notes
from tgbot.table.sheet_card import character_in_view, seated_character


def party_of(view: View) -> Party:
    return Party(view.game_table, view.dice)


def audience(view: View, party: Party) -> Audience:
    """The readers of this chat. In private, the GM sees NPCs' numbers."""
    read_by_the_gm = view.private and tables.is_gm(party.table, view.person)
    return Audience(view.words.about(party.rules.id), party.table.open_npcs or read_by_the_gm, read_by_the_gm)


def is_gm(request: Request, party: Party) -> bool:
    return tables.is_gm(party.table, request.person)


def require_control(request: Request, party: Party, *members: Member) -> None:
    for each in members:
        if each.belongs_to(request.person) or is_gm(request, party):
            continue
        if each.character and not each.who.npc:
            raise Refusal(Denied.NOT_YOUR_CHARACTER, name=each.name, player=each.character.owner.name)
        tables.require_gm(party.table, request.person)


def combatant(view: View, who: int) -> AnyCombatant:
    """The one that a button names. A lobby's buttons stay valid while people leave it."""
    return find(str(who), view.fight.state.combatants, lambda each: each.id)


@contextmanager
def among_combatants(request: Request) -> Iterator[None]:
    """While a fight's command is read: a name that exists, but is not on offer, must not be called unknown."""
    try:
        yield
    except Unclear as unclear:
        if unclear.fitting or not unclear.word:
            raise
        fight = request.fight
        known = combatant_names(fight.rules, fight.state.combatants)
        is_a_name = all(each in known for each in unclear.options)
        if is_a_name and (meant := called(unclear.word, known)):
            # Once one is chosen, the rules will say what stands in the way.
            raise Unclear(unclear.word, meant, fitting=True, around=unclear.around) from None
        outside = {each.name: [each.name] for each in parties.players(fight.table) if each.fight_id != fight.row.id}
        if meant := called(unclear.word, outside):
            raise Refusal(Denied.NOT_IN_THE_FIGHT, name=meant[0]) from None
        if is_a_name and (meant := resembling(unclear.word, known)):
            raise Unclear(unclear.word, meant, fitting=True, around=unclear.around) from None
        raise


def of_character(request: Request, character: Character, *, asking: bool = True) -> tuple[Party, Member]:
    """A character at the table where their changes are told: their fight's, else their seat's, else the chat's."""
    fought_at = [character.fight.table] if character.fight else []
    among = [each for each in fought_at if each in request.groups]
    among = among or [each for each in tables.of_character(character) if each in request.groups]
    table = request.table
    if request.private:
        table = request.which_table(among, asking=asking)
        table = chronicles.table_of(character, table) or table
    party = Party(request.turn_to(table), request.dice, character.ruleset)
    return party, party.of(character, npc=character.is_template)


def own(request: Request, *, asking: bool = True) -> tuple[Party, Member | None]:
    """The sender's character: the one seated at a group's table, or the sheet that is open in private."""
    if request.private and (character := character_in_view(request)):
        return of_character(request, character, asking=asking)
    party = party_of(request)
    seated = None if request.private else seated_character(request, party.table, party.rules.id)
    return party, party.of(seated) if seated else None


def require_own(request: Request) -> tuple[Party, Member]:
    """Like `own`, for a change. The sheet in a GM's view may be a player's, and that is changed at their table."""
    party, member = own(request)
    if member is None:
        raise Refusal(Denied.NO_CHARACTER)
    require(member.belongs_to(request.person), Denied.NOT_YOUR_SHEET, name=member.name)
    return party, member


def left_out(party: Party, meant: Collection[str]) -> list[str]:
    """The living who are neither meant nor in the table's newest scene."""
    absent = (each for each in party.players if each not in party.in_scene and each.name not in meant)
    return [each.name for each in absent if party.rules.alive(each.sheet)]


class Roster:
    """Everyone whom the sender may name. A GM can also name a sheet of their own, or one of the game's templates."""

    def __init__(self, request: Request, party: Party, *, whole_party: bool = False) -> None:
        """`all` means those in the table's newest scene, unless it is to mean the `whole_party`."""
        self.party = party
        self._request = request
        self._words = request.words.about(party.rules.id)
        self._present = {each.name: each for each in (*party.players, *party.npcs)}
        gm = is_gm(request, party)
        kept = (each for each in reversed(characters.owned_by(request.person)) if each.ruleset == party.rules.id)
        self._sheets = {each.name: each for each in kept if gm and each.name not in self._present}
        self._templates = {self._words.title(key): key for key in party.rules.form.templates if gm}
        own_names = {name: [name] for name in self._sheets}
        known = dict(combatant_names(party.rules, (each.who for each in self._present.values())))
        stock = vocabulary(party.rules.id, self._templates.values())
        # With thugs in the fight, "thug" is one of them.
        taken = {name.rstrip(" 0123456789") for name in self._present}
        kinds = {name: in_any_case(stock[key]) for name, key in self._templates.items() if name not in taken}
        secret = own_names | kinds
        meant = party.players if whole_party else party.in_scene
        everyone = tuple(each.name for each in meant if party.rules.alive(each.sheet))
        sayable = own_names if request.private else notes.known_to_all(party.table, own_names)
        self.names = Names(known | {name: [name] for name in own_names if name in sayable}, secret, everyone)

    def __getitem__(self, name: str) -> Member:
        if name in self._present:
            return self._present[name]
        if name in self._sheets:
            return self.party.of(self._sheets[name], npc=self._sheets[name].is_template or not self.party.table.private)
        if name in self._templates:
            return self.party.from_template(self._templates[name], name)
        raise Refusal(Denied.NOT_AT_THE_TABLE, name=name)

    def note_left_out(self, typed: str, found: Collection[str]) -> None:
        """If the names were typed as `all`, the answer will say who is not among them."""
        if says_all(typed):
            self._request.leave_out(left_out(self.party, found))

    def read(self, text: str, *, roughly: bool = False) -> tuple[list[Member], str]:
        """The characters whose names begin the text, if any, and the rest of the text."""
        found, rest = read_who(text, self.names, roughly=roughly)
        self.note_left_out(text.rstrip().removesuffix(rest), found)
        return [self[name] for name in found], rest

    def require(self, text: str) -> tuple[list[Member], str]:
        """Like `read`, but a missing or unclear name is asked for with buttons."""
        self.party.require_anyone(self.names.known or self.read(text)[0])
        found, rest = require_who(text, self.names)
        self.note_left_out(text.rstrip().removesuffix(rest), found)
        return [self[name] for name in found], rest


def _names_somebody(request: Request, table: Table, text: str, *, roughly: bool) -> bool:
    with suppress(Unclear):
        party = Party(table, request.dice)
        members, _ = Roster(request, party).read(text, roughly=roughly)
        return any(each in (*party.players, *party.npcs) for each in members)
    return True


def named(request: Request, text: str, *, roughly: bool = False) -> tuple[Party, list[Member], str]:
    """The party, the characters named if any, and the rest of the text.

    In private, only the tables where the text names somebody can be meant. With none, it may name one's own sheet.
    """
    party = party_of(request)
    if among := [each for each in request.groups if _names_somebody(request, each, text, roughly=roughly)]:
        party = Party(request.find_table(among), request.dice)
    elif request.private and not is_gm(request, party):
        party = Party(request.table, request.dice)
    members, rest = Roster(request, party).read(text, roughly=roughly)
    if members:
        request.turn_to(party.table)
    return party, members, rest


def named_or_own(request: Request, text: str, *, roughly: bool = False) -> tuple[Party, list[Member], str]:
    """Like `named`, but the sender must control those named, and their own character is the default.

    A GM with no character is asked whom.
    """
    party, members, rest = named(request, text, roughly=roughly)
    runs_a_group = not party.table.private and is_gm(request, party)
    has_a_sheet_open = request.private and not request.on_screen and character_in_view(request)
    plays = any(each.belongs_to(request.person) for each in party.players)
    if not members and runs_a_group and not plays and not has_a_sheet_open:
        members, rest = Roster(request, party).require(text)
    if not members:
        party, member = require_own(request)
        members = [member]
    require_control(request, party, *members)
    return party, members, rest
