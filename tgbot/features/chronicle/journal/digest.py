"""What an entry says in a recap: one short paragraph, with no dice. It may have nothing to say."""

from collections.abc import Iterator
from functools import cache

from core.chronicle.chases import ChaseBegun, ChaseClosed, ChaseMoved
from core.chronicle.contests import ContestRepeated
from core.chronicle.rest import SceneOpened
from core.chronicle.rolls import RollNamed
from core.chronicle.tasks import TaskAdvanced, TaskBegun, TaskClosed
from core.fight import codec
from core.rulesets import RULESETS
from core.sheet import unrevealed
from tgbot.features.chronicle.journal.readers import fight_summary, lines_of, marked, passage, shortened
from tgbot.games.audience import Audience
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, bold, clip, dotted, italic, join, spaced
from tgbot.services import chronicle, journal, reading
from tgbot.services.chronicle import Entry
from tgbot.services.entries import EntryKind, Reader
from tgbot.services.fights import StoredFight
from tgbot.services.journal import Part
from tgbot.table import chase_lines, entries, score_lines, story
from tgbot.table.fight_card import board, combatants
from tgbot.table.fight_card.combatants import NAME_SHOWN
from tgbot.table.time_lines import night

_ROWS = 3
# A card that has one of these is told once, as it stands after the last of them.
_Score = score_lines.Verdict | ContestRepeated | TaskBegun | TaskAdvanced | TaskClosed
_Gaps = ChaseBegun | ChaseMoved | ChaseClosed


def _paragraph(lines: list[Line]) -> Line:
    text: Line = ""
    for line in lines:
        # A signature brings its own dash.
        text = spaced(text, line) if line.startswith("— ") else dotted(text, line)
    return text and shortened([text], _ROWS)[0]


class Digest:
    def __init__(self, _: Words, reader: Reader) -> None:
        self._words, self._reader = _, reader
        self._told_on = cache(chronicle.told_on)
        self._last_score = cache(self._find_last_score)
        self._fight_numbers = cache(lambda: journal.fight_numbers(reader.table))

    def of(self, part: Part, entry: Entry) -> Line:
        if part is Part.SHEET:
            lines = list(self._own_changes(entry))
        elif part is Part.SCENES:
            lines = self._scene(entry)
        elif entry.fight_id:
            lines = fight_summary(self._words, self._reader, entry, self._fight_numbers()[entry.fight_id])
        elif entry.kind == EntryKind.ROLL:
            lines = self._outcome(entry)
        else:
            lines = lines_of(self._words, self._reader, entry)
        return _paragraph(marked(entry, lines))

    def of_running(self, part: Part, fight: StoredFight) -> Line:
        """As the fight's card in the group has it."""
        _, state = self._words, fight.state
        audience = Audience(_.about(fight.rules.id), fight.table.open_npcs)
        if part is Part.SHEET:
            return _paragraph(list(self._own_state(audience, fight)))
        title = bold(_("⚔️ Fight {n}", n=self._fight_numbers()[fight.row.id]))
        going_on = _("going on, round {n}", n=max(state.round, 1))
        return _paragraph([title, going_on, *board.fallen(audience, state), *board.by_side(audience, state)])

    def _audience(self, entry: Entry) -> Audience:
        return entries.reader(entry, self._words.language, gm=self._reader.gm)

    def _scene(self, entry: Entry) -> list[Line]:
        _ = self._audience(entry).words
        opened = next(each for each in chronicle.events_of(entry) if isinstance(each, SceneOpened))
        described = " ".join(opened.description.split())
        return [bold(opened.title), night(_, opened.night), ", ".join(opened.who), described and italic(described)]

    def _find_last_score(self, card_id: int) -> Entry | None:
        newest_first = reversed(self._told_on(card_id))
        return next((each for each in newest_first if isinstance(chronicle.events_of(each)[-1], _Score | _Gaps)), None)

    def _outcome(self, entry: Entry) -> list[Line]:
        if entry.card_id and (last := self._last_score(entry.card_id)):
            return self._score(entry, self._told_on(entry.card_id)[0]) if entry == last else []
        if chronicle.amending(entry):
            return []
        told = passage(self._words, self._reader, entry).happened
        if amended := entry.amends_id and journal.entry(self._reader, entry.amends_id):
            named = (each for each in chronicle.events_of(amended) if isinstance(each, RollNamed))
            told = [*story.tap(self._audience(amended), named), *told]
        # Only the dice of a check are apart from what happened, and not those of its consequences.
        return [line for line in told if line and "🎲" not in line]

    def _score(self, entry: Entry, first: Entry) -> list[Line]:
        """Where a contest, a task or a chase stands. Only its `first` entry says what it is about."""
        audience, began = self._audience(entry), chronicle.events_of(first)
        _, last = audience.words, chronicle.events_of(entry)[-1]
        match began[-1], last:
            case TaskBegun(comment=comment), TaskAdvanced(after=progress):
                now = score_lines.standing(_, progress) if progress.left else _("✅ Done")
                return [score_lines.title(_, progress.complexity, comment), now]
            case ChaseBegun(comment=comment), ChaseMoved(trails=trails):
                return [chase_lines.title(_, comment), chase_lines.outcome(_, trails) or story.tell(audience, last)[0]]
        if not isinstance(last, score_lines.Verdict | ContestRepeated):
            return story.tell(audience, last)
        shared = (
            audience.share_of(event) for each in self._told_on(first.card_id) for event in chronicle.events_of(each)
        )
        rolls = [each for each in shared if isinstance(each, RollNamed)]
        subject = next((each.comment for each in rolls if each.comment), "")
        subject = subject or ", ".join(dict.fromkeys(each.who.name for each in rolls))
        return [join(": ", [bold(_("⚖️ Contest")), italic(subject)]), *story.tell(audience, last)]

    def _own_changes(self, entry: Entry) -> Iterator[Line]:
        """The sheets are compared as the table knows them, since a secret check may have left something there."""
        audience, rules = self._audience(entry), RULESETS[entry.ruleset]
        _ = audience.words
        if entry.fight_id:
            yield _("⚔️ Fight {n}", n=self._fight_numbers()[entry.fight_id])
            yield from self._own_state(audience, reading.fight(entry.fight_id))
        for stored in chronicle.sheets_of(entry):
            if stored.character.owner_id != self._reader.person:
                continue
            sheets = (codec.load_sheet(rules, each) for each in (stored.before, stored.after))
            old, new = (unrevealed.as_known(rules.form, each.without_secret_effects()) for each in sheets)
            had, has = ({each.name: each for each in sheet.effects} for sheet in (old, new))
            gained = (spaced("+", story.effect(_, has[name])) for name in has if name not in had)
            lost = (spaced("−", _.name(name)) for name in had if name not in has)
            if changed := join(", ", [story.changes(_, rules.form.changes(old, new)), *gained, *lost]):
                yield join(": ", [clip(stored.character.name, NAME_SHOWN), changed])

    def _own_state(self, audience: Audience, fight: StoredFight) -> Iterator[Line]:
        """A fight keeps no list of changes, so this is what it has made of their characters."""
        describe = combatants.lasting_state if fight.state.ended else combatants.state
        for combatant, character in fight.characters().items():
            if character.owner_id == self._reader.person and (who := fight.state.get(combatant)):
                resources = audience.game.resources(audience.words, audience.view_of(who).sheet)
                yield join(" — ", [clip(who.name, NAME_SHOWN), dotted(describe(audience, who), resources)])
