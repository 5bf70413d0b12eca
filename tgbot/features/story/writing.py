"""/note, /clue and /tell. What is typed in the group is known to all, and in private to its writer and the GMs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

from core.refusal import Refusal, require
from tgbot.delivery import jobs
from tgbot.features.story import preparing, telling
from tgbot.features.story.answers import answered, question
from tgbot.features.story.note_card import NOTE, NOTES, AtNote, NoNote, Row, opened
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import Line, italic
from tgbot.kit import (
    Button,
    Close,
    Empty,
    Event,
    Feature,
    Go,
    InlineButton,
    Outcome,
    Request,
    Screen,
    Topic,
    View,
    cards,
    navigation,
    updates,
)
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import Guard, anyone, gm
from tgbot.kit.screens import button, fitted
from tgbot.parsing import notes as reading
from tgbot.parsing.documents.limits import MAX_PACKED
from tgbot.parsing.notes import NoteKind
from tgbot.services import chronicle, tables
from tgbot.services.chronicle import Entry
from tgbot.services.denials import Denied
from tgbot.services.entries import SeenBy, seen_by_the_table
from tgbot.services.seating import parties
from tgbot.services.story import note_writing, notes
from tgbot.services.story.note_writing import MAX_PICTURE_MB, Source
from tgbot.services.story.notes import Note, NoteLine
from tgbot.table import entries
from tgbot.table.journal_card import JOURNAL, reader_of
from tgbot.table.party_card import Row as PartyRow
from tgbot.table.party_card import offers_command

feature = Feature(topic=Topic.STORY)

_COMMAND = re.compile(r"/(note|clue|tell)(?:@(\w+))?(?![a-z0-9_]):?\s*(.*)", re.DOTALL | re.IGNORECASE | re.ASCII)


class NotKept(Reason):
    NO_TEXT = phrase("That message has neither text nor a photo. Reply to it with /clue and a few words.")
    EMPTY = phrase("There is nothing new to keep in that. For example: /note {example}")
    BIG_PICTURE = phrase("A note's picture can be up to {limit} MB. Nothing is kept.")
    NO_PICTURE = phrase("Telegram would not give me that picture. Nothing is kept.")
    IN_PRIVATE = phrase("The whole table has read that, so nothing is kept. Send /tell to me in private.")
    WHAT = phrase("Say whom to tell, and what. For example: /tell {example}")
    A_CARD = phrase("I do not retell my own messages. To tell a note, open it with /who and tap Reveal.")


@dataclass(frozen=True)
class Written:
    entry: int


class Cancel(Button, verb="cancel"): ...


class Write(Button, verb="write"): ...


class SwitchKind(Button, verb="set_kind"):
    kind: NoteKind


def _remember_the_message(request: Request, typed: str) -> None:
    """Keep the message's details in `request.chosen`: after a question, the command runs again without it."""
    if (message := request.message) is None:
        return
    replied = message.reply_to_message
    # A topic's messages all answer its first, and comments answer their post.
    if replied and (replied.forum_topic_created or (typed and request.is_comment) or question(request, WRITING)):
        replied = None
    request.remember(link=message.link or "")
    if replied:
        quoted = message.quote.text if message.quote else updates.text_of(replied) or replied.caption or ""
        require(quoted or typed or replied.photo, NotKept.NO_TEXT)
        request.remember(quoted=quoted, link=replied.link or "")
    if file := message.document:
        require((file.file_size or 0) <= MAX_PACKED, preparing.NotPrepared.FILE)
        request.remember(file=file.file_id, file_name=PurePath(file.file_name or "").stem)
    if sizes := message.photo or (replied and replied.photo):
        # Telegram offers each photo in several sizes.
        fitting = [each for each in sizes if (each.file_size or 0) <= MAX_PICTURE_MB * 2**20]
        require(fitting, NotKept.BIG_PICTURE, limit=MAX_PICTURE_MB)
        request.remember(photo=max(fitting, key=lambda each: each.width).file_id)


def _picture(request: Request) -> bytes | None:
    if "photo" not in request.chosen:
        return None
    picture = request.wait_for(jobs.download(request.chosen["photo"]))
    require(picture, NotKept.NO_PICTURE)
    return picture


def _has_something(request: Request, text: str) -> bool:
    return bool(text or request.chosen.get("quoted") or request.chosen.get("photo"))


def _require_lines(request: Request, lines: Sequence[NoteLine]) -> None:
    require(lines, NotKept.EMPTY, example=request.words.about(request.game).example("note"))


def _write(request: Request, seen_by: SeenBy, name: str, text: str) -> tuple[Entry, list[NoteLine]]:
    """Store what was typed, after the words of the message that it answers."""
    reader, picture, link = reader_of(request), _picture(request), request.chosen.get("link", "")
    read = partial(reading.read, name=name, with_gm_part=telling.is_secret(request) and reader.gm)
    typed = read(text)
    entry = telling.new_entry(request, seen_by)
    if not (quoted := request.chosen.get("quoted")):
        return entry, note_writing.write(entry, reader, [typed], telling.own_source(request, link), picture)
    author = request.replied_to
    source = Source(author.first_name, author.id, link) if author else Source(link=link)
    lines = note_writing.write(entry, reader, [read(quoted)], source, picture)
    _require_lines(request, lines)
    return entry, [*lines, *note_writing.append(entry, lines[0], typed, telling.own_source(request))]


def _keep_openly(request: Request, name: str, text: str, remarks: Sequence[Line]) -> None:
    is_new = name and not notes.by_key(reader_of(request), notes.key_of(name))
    entry, lines = _write(request, seen_by_the_table(request.game_table), name, text)
    _require_lines(request, lines)
    note_writing.give(entry, lines, None)
    if is_new:
        card = cards.open_card(request.chat_id, request.thread_id, JOURNAL, request.reply_to, table=entry.table)
        card.message.entry = entry
        return navigation.show_on(request, card, WRITTEN(Written(entry.id)))
    told = entries.told(entries.reader(entry, request.words.language), entry)
    return entries.post(entry, request.chat_id, request.thread_id, [*told, *remarks], request.reply_to)


def _keep(request: Request, name: str, text: str, remarks: Sequence[Line] = ()) -> Go | None:
    _, table = request.words, request.game_table
    if not telling.is_secret(request):
        return _keep_openly(request, name, text, remarks)
    if reader_of(request).gm:
        lines = _write(request, SeenBy.GM, name, text)[1]
    else:
        character = parties.seated(table, request.person, table.ruleset)
        if character is None:
            raise Refusal(Denied.NO_CHARACTER)
        entry, lines = _write(request, SeenBy.READERS, name, text)
        note_writing.give(entry, lines, character)
        request.say(_("🔒 Known to {name} and the GM. Share tells the others.", name=character.name))
    _require_lines(request, lines)
    if remarks:
        request.say(*remarks)
    return NOTE(AtNote(lines[0].id, just_named=bool(name))).at_the_bottom()


def _keep_a_note(request: Request, typed: str) -> Go | None:
    _, (name, text) = request.words, reading.split_name(typed)
    if name or not reading.has_a_dash_for_a_colon(text):
        return _keep(request, name, text)
    remark = _("Kept as a clue. For a person or a place, /undo and put a colon after the name.")
    return _keep(request, name, text, [italic(remark)])


def _standing(written: Written) -> tuple[Entry, Note]:
    """The entry and its note, unless either is gone."""
    for entry in chronicle.standing([written.entry]):
        for note in notes.of_entry(entry):
            return entry, note
    raise Refusal(NoNote.GONE)


def _draw_written(view: View, written: Written) -> Screen:
    _, (entry, note) = view.words, _standing(written)
    return fitted(entries.told(entries.reader(entry, _.language), entry), [[_other_kind(_, note.kind)]])


def _other_kind(_: Words, kind: NoteKind) -> InlineButton:
    if kind is NoteKind.PLACE:
        return button(_("👤 It is a person"), SwitchKind(NoteKind.PERSON))
    return button(_("🏛 It is a place"), SwitchKind(NoteKind.PLACE))


def _draw_question(view: View, draft: Empty) -> Screen:
    _ = view.words
    if telling.is_secret(view):
        asked = _("🔒 Write the clue or note. It stays hidden until you reveal it.")
    else:
        asked = _("🔎 Reply to this message with the clue or note, or to any other message with /clue.")
    example = _.about(view.game).example("note")
    hint = _("Plain text is a clue. A person or a place begins with a name: {example}", example=example)
    return Screen([asked, italic(hint)], [[button(_("Cancel"), Cancel())]])


WRITTEN = feature.state("note_written", Written, who=anyone, draw=_draw_written, card=JOURNAL, at_rest=True)
WRITING = feature.state("writing_a_clue", Empty, who=anyone, draw=_draw_question, card=JOURNAL)
WRITING.on(Cancel)(lambda request, draft, tapped: Close())
NOTES.offers(phrase("➕ New note"), Write(), Row.ACTIONS)
NOTES.on(Write)(lambda request, at, tapped: WRITING())
offers_command(phrase("🔎 Clue"), "clue", PartyRow.UNDER_MORE, order=7)


@NOTE.shows(Row.NPC, order=1)
def _kind_button(view: View, at: AtNote) -> Iterator[InlineButton]:
    """Only while the note is as it was first written."""
    note = opened(view, at.line)
    if at.just_named and note.kind is not NoteKind.CLUE and len({each.entry_id for each in note.lines}) == 1:
        yield _other_kind(view.words, note.kind)


def _set_kind(request: Request, lines: Sequence[NoteLine], kind: NoteKind) -> None:
    if any(each.entry.author_id != request.person.id for each in lines):
        tables.require_gm(request.game_table, request.person)
    note_writing.set_kind(lines, kind)


@NOTE.on(SwitchKind)
def switch_kind(request: Request, at: AtNote, tapped: SwitchKind) -> Go:
    _set_kind(request, opened(request, at.line).lines, tapped.kind)
    return NOTE(at)


@WRITTEN.on(SwitchKind)
def switch_kind_at_the_table(request: Request, written: Written, tapped: SwitchKind) -> Go:
    _set_kind(request, _standing(written)[1].lines, tapped.kind)
    return WRITTEN(written)


@feature.command("note", phrase("keep a person, a place or a clue"), who=anyone, needs_a_table=False)
def note(request: Request, text: Everything) -> Outcome:
    _remember_the_message(request, text)
    request.find_table(request.groups)
    if "file" in request.chosen:
        return preparing.from_file(request, request.chosen["file"], text or request.chosen["file_name"])
    if not _has_something(request, "") and preparing.takes(request, text):
        return preparing.from_text(request, text)
    return _keep_a_note(request, text) if _has_something(request, text) else WRITING()


@feature.command("clue", phrase("keep a clue in the journal"), who=anyone, needs_a_table=False)
def clue(request: Request, text: Everything) -> Outcome:
    _remember_the_message(request, text)
    request.find_table(request.groups)
    return _keep(request, "", text) if _has_something(request, text) else WRITING()


@answered(feature, WRITING)
def answer(request: Request, draft: Empty) -> Outcome:
    assert request.message
    if preparing.takes(request, request.text):
        return preparing.from_text(request, request.text)
    request.remember(link=request.message.link or "")
    return _keep_a_note(request, request.text)


def _require_a_teller(request: Request) -> None:
    """The GM's guard may ask for the table, and by then the message must be remembered."""
    if request.private:
        _remember_the_message(request, request.args or request.below)
    if request.chosen.get("quoted") and request.message and request.replied_to is None:
        # A card of the bot's holds lines that nobody knows, and only Reveal shows what will be told.
        raise Refusal(NotKept.A_CARD)
    gm.check(request)


@feature.command("tell", phrase("a clue that only some learn"), who=Guard(_require_a_teller, for_gm=True))
def tell(request: Request, text: Everything) -> None:
    require(request.private, NotKept.IN_PRIVATE)
    example = request.words.about(request.game).example("tell")
    require(_has_something(request, text), NotKept.WHAT, example=example)
    members, text = telling.addressed(request, text)
    require(_has_something(request, text), NotKept.WHAT, example=example)
    for each in members:
        require(each.character and not each.who.npc, Denied.NOT_A_PLAYER, name=each.name)
    entry, lines = _write(request, SeenBy.READERS, "", text)
    told = [each for each in lines if not each.gm_part]
    require(told, NotKept.WHAT, example=example)
    answer = telling.tell_some(request, entry, told, [each.character for each in members if each.character])
    entries.post(entry, request.chat_id, request.thread_id, answer)


def _command_in(request: Request, text: str | None) -> re.Match[str] | None:
    found = _COMMAND.fullmatch(text or "")
    return found if found and (found[2] or request.bot.username).lower() == request.bot.username.lower() else None


def _caption(request: Request) -> re.Match[str] | None:
    message = request.message
    found = _command_in(request, message.caption) if message else None
    return found if message and found and (message.photo or (message.document and found[1].lower() == "note")) else None


@feature.on(Event.CAPTION, when=_caption)
def keep_what_is_sent(request: Request) -> None:
    found = _caption(request)
    assert found
    first, _, below = found[3].partition("\n")
    navigation.run_anew(request, feature.commands[found[1].lower()], first, below)


def _is_a_note(request: Request) -> object:
    edited = request.update.edited_message
    return edited and _command_in(request, edited.text or edited.caption)


@feature.on(Event.EDITED, when=_is_a_note)
def edited(request: Request) -> None:
    _ = request.words
    request.say(_("Editing the message leaves its note as it was. Open it with /who in private, and tap Correct."))
