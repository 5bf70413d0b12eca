"""Reveal, for a GM, and Share, for a player: it shows just what will be told, and asks to whom."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.chronicle.notes import WrittenIn
from core.refusal import Refusal, require
from tgbot.features.story import telling
from tgbot.features.story.note_card import NOTE, AtLine, AtNote, NoNote, Row, TurnPage, label_of, opened
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import BLANK, Line, bold, italic
from tgbot.kit import Back, Button, Feature, Go, InlineButton, Request, Screen, View, find, navigation
from tgbot.kit.guards import Guard, gm
from tgbot.kit.screens import back, button, fitted, grid, listed, paginate, switched, toggle
from tgbot.parsing.notes import MAX_TOLD
from tgbot.services import journal, secrets, tables
from tgbot.services.characters import Character
from tgbot.services.denials import Denied
from tgbot.services.entries import SeenBy, seen_by_the_table
from tgbot.services.seating import parties
from tgbot.services.story import note_writing, notes
from tgbot.services.story.note_writing import NoRoom
from tgbot.services.story.notes import Note, NoteLine
from tgbot.table import note_lines, revealing, secret_card
from tgbot.table.journal_card import JOURNAL, reader_of

feature = Feature()

_ON_A_PAGE = 4
_EVERYONE = 0

in_private = Guard(lambda request: require(request.private, Denied.OLD_BUTTON))


class NotRevealed(Reason):
    NOTHING = phrase("Tick at least one line.")
    KNOWN = phrase("They know all of this already.")


@dataclass(frozen=True)
class Revealing(AtLine):
    ticked: tuple[int, ...] = ()
    page: int = 0


class Reveal(Button, verb="to_whom"): ...


class TickLine(Button, verb="tick"):
    line: int
    on: bool


class RevealTo(Button, verb="to"):
    character: int
    # What the card showed, so that a line corrected since is not told unseen.
    shown: str


def _untold(note: Note) -> list[NoteLine]:
    knowers = notes.who_knows(note)
    return [each for each in note.lines if None not in knowers[each.id]]


def _others(view: View) -> list[Character]:
    return [each for each in parties.players(view.game_table) if each.owner_id != view.person.id]


@NOTE.shows(Row.ACTIONS)
def _reveal_button(view: View, at: AtNote) -> Iterator[InlineButton]:
    _ = view.words
    if view.private and _untold(opened(view, at.line)):
        yield button(_("👁 Reveal") if reader_of(view).gm else _("👁 Share"), Reveal(), "primary")


def _begin(request: Request, at: AtLine) -> Go:
    """A GM starts without the GM's part, and without what a player wrote for themselves."""
    gms = [each.id for each in tables.gms(request.game_table)]
    note = opened(request, at.line)
    usual = _untold(note)
    if reader_of(request).gm:
        usual = [each for each in usual if not each.gm_part and each.entry.author_id in (*gms, None)]
    return REVEALING(Revealing(note.first.id, tuple(each.id for each in usual), journal=at.journal))


def _ticked(view: View, at: Revealing) -> list[NoteLine]:
    return [each for each in _untold(opened(view, at.line)) if each.id in at.ticked]


def _shown(lines: list[NoteLine]) -> str:
    return repr([(each.id, each.name, each.text) for each in lines])


def _tick(view: View, line: NoteLine, at: Revealing) -> InlineButton:
    on = line.id in at.ticked
    return button(toggle(label_of(view, line), on), TickLine(line.id, not on))


def _draw(view: View, at: Revealing) -> Screen:
    _, note, ticked = view.words, opened(view, at.line), _ticked(view, at)
    untold = _untold(note)
    choices, turn = paginate(untold if untold[1:] or not ticked else [], _ON_A_PAGE, at.page, TurnPage)
    lines: list[Line] = [bold(_("Who learns this?")), italic(_("A tap tells them at once.")), BLANK]
    whom: list[InlineButton] = []
    if not ticked:
        lines.append(italic(_.say(NotRevealed.NOTHING.value)))
    elif sum(len(each.text) for each in ticked) > MAX_TOLD:
        lines.append(italic(_.say(NoRoom.LINE.value, limit=MAX_TOLD)))
    else:
        lines += note_lines.tell(_, Note(ticked).told())
        whom = [button(_("📣 Everyone"), RevealTo(_EVERYONE, _shown(ticked)), "success")]
        whom += [button(each.name, RevealTo(each.id, _shown(ticked))) for each in _others(view)]
    ticks = [[_tick(view, each, at)] for each in choices]
    return fitted(lines, [*ticks, *grid(listed(whom), most=3), [back(_), *turn]])


REVEALING = feature.state("revealing", Revealing, who=in_private, draw=_draw, card=JOURNAL)
REVEALING.on(Back)(lambda request, at, tapped: NOTE(AtNote(at.line, journal=at.journal)))
REVEALING.on(TurnPage)(lambda request, at, tapped: REVEALING(replace(at, page=tapped.page)))
NOTE.on(Reveal, who=in_private)(lambda request, at, tapped: _begin(request, at))


@JOURNAL.on(secret_card.Reveal, who=in_private)
def reveal_from_the_journal(request: Request, tapped: secret_card.Reveal) -> Go | None:
    gm.check(request)
    entry = journal.entry(reader_of(request), tapped.entry)
    if entry and secrets.is_a_secret_check(entry) and request.card:
        revealing.reveal(request, entry.id)
        return navigation.redraw_elsewhere(request, request.card)
    for note in notes.of_entry(entry) if entry else ():
        return _begin(request, AtLine(note.first.id))
    raise Refusal(NoNote.GONE)


@REVEALING.on(TickLine)
def tick(request: Request, at: Revealing, tapped: TickLine) -> Go:
    line = find(str(tapped.line), opened(request, at.line).lines, lambda each: each.id)
    return REVEALING(replace(at, ticked=switched(at.ticked, line.id, tapped.on)))


@REVEALING.on(RevealTo)
def reveal(request: Request, at: Revealing, tapped: RevealTo) -> Go:
    _, lines = request.words, find(tapped.shown, [_ticked(request, at)], _shown)
    require(lines, NotRevealed.NOTHING)
    require(sum(len(each.text) for each in lines) <= MAX_TOLD, NoRoom.LINE, limit=MAX_TOLD)
    if tapped.character == _EVERYONE:
        entry = telling.new_entry(request, seen_by_the_table(request.game_table), WrittenIn.ANY)
        note_writing.give(entry, lines, None)
        telling.post_at_the_table(entry)
        request.respond(_("Now everyone knows it."))
        return NOTE(AtNote(at.line, journal=at.journal))
    character = find(str(tapped.character), _others(request), lambda each: each.id)
    if reader_of(request).gm:
        # A player is not told what another one knows.
        knowers = notes.who_knows(Note(lines))
        require(any(character not in knowers[each.id] for each in lines), NotRevealed.KNOWN)
    entry, table = telling.new_entry(request, SeenBy.READERS), request.game_table
    if not reader_of(request).gm and (own := parties.seated(table, request.person, table.ruleset)):
        # As one of its readers, the player has the entry in their journal and can undo it.
        note_writing.give(entry, lines, own)
    request.say(*telling.tell_some(request, entry, lines, [character]))
    # The card stays, for the next one who is to learn it.
    return REVEALING(at)
