"""Giving lines to their readers: one message in the group, or one in each reader's private chat."""

from collections.abc import Sequence
from dataclasses import replace

from core.chronicle.notes import FormerLine, NotesChanged, WrittenIn
from tgbot.features.story.note_card import NOTE, AtNote, gist
from tgbot.i18n.markup import Line, join, length
from tgbot.kit import Event, Feature, Request, View, cards
from tgbot.parsing.who import read_who
from tgbot.services.characters import Character
from tgbot.services.chronicle import Entry
from tgbot.services.entries import EntryKind, SeenBy
from tgbot.services.party import Happening, Member
from tgbot.services.story import note_writing, notes
from tgbot.services.story.note_writing import Source
from tgbot.services.story.notes import NoteLine
from tgbot.table import entries, lookup, note_lines, party_card, play
from tgbot.table.journal_card import JOURNAL

feature = Feature()

_LONGEST_CAPTION = 1024
_LONGEST_QUOTED = 200


def is_secret(view: View) -> bool:
    """Whether this is a private chat about a group's table."""
    return view.private and not view.game_table.private


def new_entry(
    request: Request, seen_by: SeenBy, chat: WrittenIn | None = None, before: Sequence[FormerLine] = ()
) -> Entry:
    """Its lines are attached afterwards."""
    changed = NotesChanged(chat or (WrittenIn.PRIVATE if is_secret(request) else WrittenIn.TABLE), tuple(before))
    return play.keep(request, lookup.party_of(request), Happening([changed]), EntryKind.NOTE, seen_by=seen_by)


def own_source(request: Request, link: str = "") -> Source:
    return Source(request.person.name, request.person.id, link)


def _pictures(entry: Entry) -> list[NoteLine]:
    return [line for note in notes.of_entry(entry) for line in note.lines if line.has_picture]


def post_at_the_table(entry: Entry) -> None:
    """With one picture, the words are its caption if they fit."""
    table, pictures = entry.table, _pictures(entry)
    _ = entries.reader(entry, table.language).words
    [note] = notes.of_entry(entry)
    words = [each for each in note.lines if not each.has_picture] or note.lines
    caption = join("\n", note_lines.tell(_, notes.Note(words).told()))
    if not pictures or length(caption) > _LONGEST_CAPTION:
        entries.post_at_the_table(entry)
        caption = note_lines.title(note.kind, note.name)
    for line in pictures:
        party_card.show_picture(table, notes.picture(line), caption)
        caption = note_lines.title(note.kind, note.name)


def _deliver(request: Request, entry: Entry, person_id: int) -> None:
    """The note's card, which has Share, as that person now knows it."""
    view = request.of_table(person_id, 0, entry.table)
    for note in notes.of_entry(entry):
        for line in (each for each in note.lines if each.has_picture):
            request.send_photo(person_id, notes.picture(line), note_lines.title(note.kind, note.name))
        card = cards.open_card(person_id, 0, JOURNAL, table=entry.table)
        card.message.entry = entry
        go = NOTE(AtNote(note.first.id, just_told=True))
        cards.draw(card, go, go.screen(view), person_id)


def _is_an_address(request: Request, names: list[str], rest: str) -> bool:
    """With no colon, "Anna the priest lies" begins with its reader, but "Anna is a spy" is all the clue."""
    _, shown = request.words, gist(", ".join(names), _LONGEST_QUOTED)
    question = _("{names} will read: “{text}”", names=shown, text=gist(rest, _LONGEST_QUOTED))
    return request.ask("address", question, {"yes": _("Tell them"), "no": _("The name is part of the clue")}) == "yes"


def addressed(request: Request, text: str) -> tuple[list[Member], str]:
    """Who is told, and what. A colon counts only after names."""
    _, party = request.words, lookup.party_of(request)
    roster = lookup.Roster(request, party, whole_party=True)
    head, colon, rest = text.partition(":")
    members, left_over = roster.read(head, roughly=True) if colon else ([], "")
    if members and not left_over:
        return members, rest.strip()
    players = {each.name: each for each in party.require_players()}
    only_players = replace(roster.names, known={name: roster.names.known[name] for name in players}, secret={})
    names, rest = read_who(text, only_players, roughly=False)
    if names and (not rest or _is_an_address(request, names, rest)):
        return [players[name] for name in names], rest
    return [players[request.ask("who", _("Who learns this?"), {name: name for name in players})]], text


def tell_some(request: Request, entry: Entry, lines: Sequence[NoteLine], readers: Sequence[Character]) -> list[Line]:
    """Returns the answer for whoever told them."""
    _ = request.words
    for character in readers:
        note_writing.give(entry, lines, character, waiting=not character.owner.reachable)
    for owner in {each.owner for each in readers if each.owner.reachable and each.owner != request.person}:
        _deliver(request, entry, owner.id)
    answer: list[Line] = [_("🔒 Told in private: {names}.", names=", ".join(each.name for each in readers))]
    if waiting := ", ".join(each.name for each in readers if not each.owner.reachable):
        answer.append(
            _("⚠️ {names}: I may not write to their player yet. It arrives when they start me.", names=waiting)
        )
    return answer


@feature.on(Event.REACHED)
def deliver_what_waits(request: Request) -> None:
    for entry in note_writing.take_waiting(request.person):
        if entry.table in request.groups:
            _deliver(request, entry, request.person.id)
