"""What each entry says in the journal: all of it, or what happened apart from the dice."""

from itertools import groupby
from math import ceil
from typing import NamedTuple

from markupsafe import escape

from core.chronicle.checks import CheckResult
from core.chronicle.rolls import DiceFell, RollNamed
from core.fight.events import Event
from core.fight.turns import sides_left
from tgbot.games.audience import Audience
from tgbot.i18n import word_forms
from tgbot.i18n.language import Words, minus
from tgbot.i18n.markup import Line, bold, dotted, join, plain, spaced
from tgbot.services import chronicle, entry_kinds, reading
from tgbot.services.chronicle import Entry
from tgbot.services.entries import EntryKind, Reader, SeenBy
from tgbot.services.journal import SceneRow
from tgbot.table import entries, roll_lines, story
from tgbot.table.fight_card import board

# The letters in a row of a small phone.
_WIDTH = 36


class Passage(NamedTuple):
    happened: list[Line]
    dice: list[Line]


def height(lines: list[Line]) -> int:
    return sum(ceil(len(plain(line)) / _WIDTH) or 1 for line in lines)


def shortened(lines: list[Line], rows: int) -> list[Line]:
    if height(lines) <= rows:
        return lines
    kept: list[Line] = []
    while height([*kept, lines[len(kept)]]) < rows:
        kept.append(lines[len(kept)])
    room = (rows - height(kept)) * _WIDTH - len("… 📖 1")
    return [*kept, plain(lines[len(kept)])[:room].rstrip() + "…"]


def marked(entry: Entry, lines: list[Line]) -> list[Line]:
    """A hidden counter bears the lock already."""
    if not lines or SeenBy(entry.seen_by).is_table or entry.kind == EntryKind.COUNTER:
        return lines
    return [spaced("🔒", lines[0]), *lines[1:]]


def scene_title(scene: SceneRow) -> Line:
    return spaced("🎬", bold(scene.title))


def fight_summary(_: Words, reader: Reader, entry: Entry, number: int) -> list[Line]:
    """Who won, who fell and who fought: a summary that is cut short keeps what matters most."""
    assert entry.fight_id
    audience, fight = entries.reader(entry, _.language, gm=reader.gm), reading.fight(entry.fight_id).state
    left = [_.title(side) for side in sides_left(audience.rules, fight)]
    is_won = len(left) == 1 and len({who.side for who in fight.combatants}) > 1
    outcome = _("🏆 Winner: {side}", side=left[0]) if is_won else _("no winner")
    title = dotted(bold(_("⚔️ Fight {n}", n=number)), outcome)
    return [title, *board.fallen(audience, fight), *board.by_side(audience, fight)]


def _standing(entry: Entry) -> list[Event]:
    events = entry_kinds.events(entry)
    return events[:-1] if chronicle.is_overruled(entry) else events


def lines_of(_: Words, reader: Reader, entry: Entry) -> list[Line]:
    audience = entries.reader(entry, _.language, gm=reader.gm)
    return [line for line in entries.told(audience, entry, _standing(entry)) if line]


def _verdicts(audience: Audience, whole: Event) -> list[Line]:
    match event := audience.share_of(whole):
        case DiceFell():
            totals = [event.formula.total(list(faces)) for faces in event.faces] if event.formula else event.totals
            return [bold(minus(total)) for total in totals]
        case CheckResult():
            # Every game ends a check with a line of its dice, an arrow and the verdict.
            return [escape(line).rpartition(" → ")[2] for line in story.tell(audience, whole)[-1:]]
    return []


def _traits(audience: Audience, named: Event) -> str:
    """What was rolled, where only the folded sum would say it."""
    _, event = audience.words, audience.share_of(named)
    if not isinstance(event, RollNamed) or not event.check or event.comment or roll_lines.title(_, event.check):
        return ""
    return " + ".join(map(_.title, event.check.traits)) if audience.sees_npcs or not event.who.npc else ""


def passage(_: Words, reader: Reader, entry: Entry) -> Passage:
    """A roll's verdict stands beside the line that names it."""
    audience = entries.reader(entry, _.language, gm=reader.gm)
    happened, dice, last = story.tap(audience, (), entry.narration), list[Line](), None
    for are_dice, run in groupby(_standing(entry), lambda event: isinstance(event, CheckResult | DiceFell)):
        events = list(run)
        lines = [line for line in story.tap(audience, events) if line]
        if not are_dice:
            happened += lines
            last = events[-1] if any(story.tell(audience, events[-1])) else None
        elif lines:
            heading = dotted(happened.pop(), _traits(audience, last)) if isinstance(last, RollNamed) else None
            verdicts = join("; ", (each for event in events for each in _verdicts(audience, event)))
            happened.append(join(" — ", [heading, verdicts]))
            dice += lines
    return Passage(happened, dice)


def still_says(_: Words, reader: Reader, entry: Entry, search: str) -> bool:
    """The stored words of an overruled entry include a verdict that it no longer tells."""
    if not (search and chronicle.is_overruled(entry)):
        return True
    told = word_forms.bare(" ".join(map(plain, lines_of(_, reader, entry))))
    return all(word_forms.is_found(word, told) for word in word_forms.words(search))
