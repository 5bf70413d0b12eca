"""/clue: a clue for the table, or the GM's hidden note."""

from dataclasses import dataclass, replace

from core.chronicle.clues import Clue
from core.refusal import require
from tgbot.features.chronicle.journal.readers import JOURNAL, lines_of, reader_of
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import Line, bold
from tgbot.kit import (
    Button,
    Close,
    Empty,
    Event,
    Feature,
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
from tgbot.kit.cards import Card
from tgbot.kit.guards import anyone, gm
from tgbot.kit.screens import button
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import chronicle, journal, secrets, tables
from tgbot.services.entries import EntryKind, SeenBy
from tgbot.services.party import Happening
from tgbot.table import lookup, play, revealing
from tgbot.table.party_card import Row, offers_command
from tgbot.table.secret_card import Reveal

feature = Feature(topic=Topic.TABLE)

# With its author and a heading, a clue fits one message.
_LONGEST = 3500


class NoClue(Reason):
    IN_THE_GROUP = phrase("Send /clue in the group, so that the whole table has it. Hidden notes are the GM's.")
    NO_TEXT = phrase("That message has no text. Reply to it with /clue and a few words.")
    NOT_HIDDEN = phrase("This note has been revealed or taken back already.")


@dataclass(frozen=True)
class HiddenNote:
    entry: int


class Cancel(Button, verb="cancel"): ...


def _is_hidden(view: View) -> bool:
    return view.private and not view.game_table.private


def _draw_note(view: View, note: HiddenNote) -> Screen:
    _, reader = view.words, reader_of(view)
    entry = journal.entry(reader, note.entry)
    if entry is None:
        return Screen([_.say(NoClue.NOT_HIDDEN.value)])
    lines: list[Line] = [bold(_("🔒 Hidden note")), *lines_of(_, reader, entry)]
    return Screen(lines, [[button(_("👁 Reveal"), Reveal(entry.id))]])


def _draw_question(view: View, draft: Empty) -> Screen:
    _ = view.words
    if _is_hidden(view):
        question = _("🔒 Write the note. It stays hidden until you reveal it.")
    else:
        question = _("🔎 Reply to this message with the clue, or to any other message with /clue.")
    return Screen([question], [[button(_("Cancel"), Cancel())]])


NOTE = feature.state("note", HiddenNote, who=gm, draw=_draw_note, card=JOURNAL, at_rest=True)
WRITING = feature.state("writing_a_clue", Empty, who=anyone, draw=_draw_question, card=JOURNAL)
WRITING.on(Cancel)(lambda request, draft, tapped: Close())
offers_command(phrase("🔎 Clue"), "clue", Row.PLAYERS, order=7)


def _require_the_right(request: Request) -> None:
    require(not _is_hidden(request) or tables.is_gm(request.game_table, request.person), NoClue.IN_THE_GROUP)


def _keep(request: Request, clue: Clue) -> None:
    require(len(clue.text + clue.comment) <= _LONGEST, Unreadable.TOO_LONG, limit=_LONGEST)
    party = lookup.party_of(request)
    if not _is_hidden(request):
        play.record(request, party, Happening([clue]), EntryKind.CLUE)
        return None
    note = play.keep(request, party, Happening([clue]), EntryKind.CLUE, seen_by=SeenBy.GM)
    card = cards.open_card(request.chat_id, request.thread_id, JOURNAL, table=party.table)
    # So that Undo finds the note, and strikes it through.
    card.message.entry = note
    return navigation.show_on(request, card, NOTE(HiddenNote(note.id)))


def _own(request: Request, text: str) -> Clue:
    return Clue(text, request.person.name, request.person.id, request.chosen.get("link", ""))


def _remember_the_message(request: Request, typed: str) -> None:
    """Keep the message's details in `request.chosen`: after a question, the command runs again without it."""
    if (message := request.message) is None:
        return
    request.remember(link=message.link or "")
    replied = message.reply_to_message
    # A topic's messages all answer its first, and comments answer their post.
    if not replied or replied.forum_topic_created or (typed and request.is_comment) or _question(request):
        return
    quoted = message.quote.text if message.quote else updates.text_of(replied) or replied.caption or ""
    require(quoted or typed, NoClue.NO_TEXT)
    request.remember(quoted=quoted, link=replied.link or "")


@feature.command("clue", phrase("keep a clue in the journal"), who=anyone)
def clue(request: Request, text: Everything) -> Outcome:
    _remember_the_message(request, text)
    request.find_table(request.groups)
    _require_the_right(request)
    if quoted := request.chosen.get("quoted"):
        author = request.replied_to
        name, author_id = (author.first_name, author.id) if author else ("", None)
        return _keep(request, Clue(quoted, name, author_id, request.chosen["link"], " ".join(text.split())))
    return _keep(request, _own(request, text)) if text else WRITING()


def _question(request: Request) -> Card | None:
    """The card that this message answers. In private, the next thing typed does."""
    assert request.message
    replied, in_chat = request.message.reply_to_message, cards.in_chat(request.chat_id, request.thread_id)
    if replied and not replied.forum_topic_created:
        meant = [each for each in in_chat if each.message.telegram_id == replied.message_id]
    else:
        meant = [each for each in in_chat[:1] if request.private and not cards.is_buried(each)]
    return next((each for each in meant if each.place == WRITING.name), None)


def _is_an_answer(request: Request) -> object:
    return not request.text.startswith("/") and request.sender and _question(request)


@feature.on(Event.TEXT, when=_is_an_answer)
@feature.on(Event.REPLY, when=_is_an_answer)
def answer(request: Request) -> Outcome:
    question = _question(request)
    assert question
    request.enter(question)
    _require_the_right(request)
    _remember_the_message(request, request.text)
    cards.withdraw(question)
    return _keep(request, _own(request, request.text))


@JOURNAL.on(Reveal, who=gm)
def reveal(request: Request, tapped: Reveal) -> None:
    note = journal.entry(reader_of(request), tapped.entry)
    if note and secrets.is_a_secret_check(note) and request.card:
        revealing.reveal(request, note.id)
        navigation.redraw_elsewhere(request, request.card)
        return
    require(note and journal.is_hidden_note(note), NoClue.NOT_HIDDEN)
    assert note
    [hidden] = chronicle.events_of(note)
    assert isinstance(hidden, Clue)
    journal.give_way(note)
    revealed = Happening([replace(hidden, note=note.id)])
    play.record(request, lookup.party_of(request), revealed, EntryKind.CLUE, closing=True)
