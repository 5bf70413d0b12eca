"""A chase: everyone rolls once a round, until a runner is caught or every trail is lost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from core.chronicle.chases import LOST_AT, ChaseBegun, ChaseClosed, ChaseMoved, Paced, is_over
from core.chronicle.checks import CheckResult
from core.chronicle.rolls import events_about
from core.chronicle.secrets import SecretlyTold
from core.fight import codec
from core.fight.contract import Choice
from core.fight.events import Event
from core.refusal import Refusal
from tgbot.features.rolls.roll_card.card import COMMENT_SHOWN, NoLine
from tgbot.features.rolls.roll_card.draft import CardLine, SidesDraft
from tgbot.features.rolls.roll_card.kind import RollCardKind
from tgbot.features.rolls.roll_card.sided import SidedCard
from tgbot.features.rolls.roll_card.standing import Standing
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import BLANK, Line, clip, dotted, italic, join, mention, spaced, struck
from tgbot.kit import Button, Outdated, Request, Screen
from tgbot.kit.guards import gm
from tgbot.kit.screens import button
from tgbot.kit.states import CardKind
from tgbot.services import chase_lobbies, fights
from tgbot.services.chronicle import Entry, events_of
from tgbot.services.party import Happening
from tgbot.table import chase_lines
from tgbot.table.fight_card import publishing
from tgbot.table.fight_card.combatants import NAME_SHOWN


@dataclass(frozen=True, kw_only=True)
class ChaseDraft(SidesDraft):
    """The first side runs."""

    # The entry of the catch that has been made into a fight.
    fought: int = 0


class Fight(Button, verb="fight"): ...


class ChaseCard(SidedCard[ChaseDraft]):
    waiting = phrase("🏃 A chase is waiting for a roll: {name}.")

    def load(self) -> list[Entry]:
        found = super().load()
        self._events = {each.id: events_of(each) for each in found}
        return found

    def _events_of(self, entry: Entry) -> list[Event]:
        """Each line reads them many times over, so they are loaded once."""
        if entry.id not in self._events:
            self._events[entry.id] = events_of(entry)
        return self._events[entry.id]

    @property
    def last(self) -> Event | None:
        return self._events_of(self.entries[-1])[-1] if self.entries else None

    @property
    def _moves(self) -> list[tuple[Entry, ChaseMoved]]:
        """The entries that end a round. The beginning counts as round 0, and Fate may end a round over again."""
        moves = []
        for entry in self.entries:
            match self._events_of(entry)[-1]:
                case ChaseBegun(trails=trails):
                    moves.append((entry, ChaseMoved(0, trails)))
                case ChaseMoved() as moved:
                    moves.append((entry, moved))
        return moves

    @property
    def moved(self) -> ChaseMoved:
        return self._moves[-1][1]

    @property
    def round(self) -> int:
        return self.moved.round + 1 if self._moves else 1

    @property
    def is_between_rounds(self) -> bool:
        return isinstance(self.last, ChaseBegun | ChaseMoved)

    @property
    def is_under_way(self) -> bool:
        return not self.is_between_rounds

    @property
    def is_open(self) -> bool:
        return bool(self._moves) and not isinstance(self.last, ChaseClosed) and not is_over(self.moved.trails)

    @property
    def has_an_outcome(self) -> bool:
        return isinstance(self.last, ChaseMoved)

    @property
    def can_be_fought(self) -> bool:
        is_caught = isinstance(self.last, ChaseMoved) and any(each.is_caught for each in self.last.trails)
        return is_caught and self.draft.fought != self.seen

    @property
    def label(self) -> str:
        return f"🏃 {self.subject}"

    def _rolls_shown(self) -> list[Entry]:
        """This round's entries, or the last round's until somebody rolls again."""
        ends = [
            entry.id for entry, moved in self._moves if not self.is_between_rounds or moved.round < self.moved.round
        ]
        return [each for each in self.entries if each.id > max(ends, default=0)]

    def _is_out(self, line: CardLine) -> bool:
        """Whether their trail is lost. The single character has no trail of their own."""
        others = (each for at, each in enumerate(self.draft.lines) if at != self.draft.alone)
        return any(
            each.who == line.who and trail.is_lost for each, trail in zip(others, self.moved.trails, strict=True)
        )

    def standing(self, line: CardLine) -> Standing:
        standing = Standing(self.party, line, self._rolls_shown())
        if self.is_open and not self._is_out(line) and (self.is_between_rounds or not standing.entries):
            standing.invite(self.words, line.roll)
        return standing

    def why_not(self, line: Standing) -> Refusal:
        return Refusal(NoLine.LOST, name=line.name) if self._is_out(line.line) else super().why_not(line)

    def _paced(self, line: Standing) -> Paced | None:
        """Of their roll on the card, after any Fate."""
        if not line.entries:
            return None
        entry = line.entries[-1]
        paced = (each for each in self._events_of(entry) if isinstance(each, Paced))
        return next(each for each in paced if each.who.name == line.line.names[entry.id])

    def _rolls_unseen(self, line: Standing) -> bool:
        return line.line.npc and self.party.table.hides_npcs

    def _tell_paces(self, happening: Happening, rolled: Sequence[Standing]) -> dict[Standing, Paced]:
        """Add its worth after each roll. Beside the gap, a secret NPC's dice would give their numbers away."""
        paces = {}
        told = {line: events_about(line.name, happening.events) for line in rolled}
        happening.events = []
        for line, events in told.items():
            assert line.member
            result = next(each for each in reversed(events) if isinstance(each, CheckResult))
            pace = self.party.rules.efforts.pace(line.member.who, result)
            paces[line] = Paced(line.who, pace, slowed=pace < result.outcome.score)
            is_secret = self._rolls_unseen(line)
            happening.events += (SecretlyTold(codec.dump_event(each)) if is_secret else each for each in events)
            happening.events.append(paces[line])
        return paces

    def conclude(self, happening: Happening, rolled: Sequence[Standing], amends: Entry | None) -> None:
        """Whoever has not rolled when the round ends has stood still."""
        begins_a_round = self.is_between_rounds and not amends
        paced = {each: None if begins_a_round else self._paced(each) for each in self.lines}
        paced |= self._tell_paces(happening, rolled)
        number, trails = self.moved.round + 1, self.moved.trails
        if self.is_between_rounds and amends:
            number, trails = self.moved.round, tuple(replace(each, gap=each.before) for each in trails)
        elif not self.is_called and not all(paced[each] or self._is_out(each.line) for each in self.lines):
            return
        paces = {line: each.pace if each else 0 for line, each in paced.items()}
        moved = (
            replace(trail, runner=runner.who, pursuer=pursuer.who).after(paces[runner], paces[pursuer])
            for trail, (runner, pursuer) in zip(trails, product(*self.sides), strict=True)
        )
        happening.events.append(ChaseMoved(number, tuple(moved)))

    def fate_for(self, line: Standing) -> Choice | None:
        is_done_with = isinstance(self.last, ChaseClosed) or self.draft.fought == self.seen
        return None if is_done_with else super().fate_for(line)

    def close(self, request: Request) -> None:
        """An entry, so that the journal has it and Undo opens the chase again."""
        self.keep(request, Happening([ChaseClosed(self.draft.comment)]))

    def _heading(self, side: list[Standing]) -> Line:
        """Several are named beside their bars."""
        role = chase_lines.role(self.words, running=side[0] is self.lines[0], several=len(side) > 1)
        name = None if side[1:] else clip(side[0].name, NAME_SHOWN)
        return dotted(join(": ", [role, name]), self.asked(side[0]))

    def _bars(self) -> Iterator[Line]:
        for line, trail in zip(self.others, self.moved.trails, strict=True):
            yield spaced(chase_lines.bar(trail), clip(line.name, NAME_SHOWN))

    def _state(self) -> list[Line]:
        """The outcome, or whom the round waits for."""
        _ = self.words
        if not self.is_open:
            return [chase_lines.outcome(_, self.moved.trails) or italic(_("closed by the GM"))]
        awaited = (
            mention(clip(each.name, NAME_SHOWN), each.player) for each in self.lines if each.awaited and each.player
        )
        away = (spaced("💤", clip(each.name, NAME_SHOWN)) for each in self.lines if each.away and each.ways)
        waiting = join(": ", [spaced("⏳", _("Round {n}", n=self.moved.round + 1)), join(", ", [*awaited, *away])])
        return [waiting, *(self.unable(each) for each in self.lines if each.obstacle)]

    def _rolls(self) -> Iterator[Line]:
        _ = self.words
        for line in self.lines:
            if (rolled := self.briefly(line)) and (paced := self._paced(line)):
                yield dotted(rolled, *self.told(line.entries[-1], [paced]))
        if not self.is_crowded and any(each.entries and self._rolls_unseen(each) for each in self.lines):
            yield italic(_("🔒 NPCs roll in secret."))

    def screen(self) -> Screen:
        _ = self.words
        text = [chase_lines.title(_, clip(self.draft.comment, COMMENT_SHOWN))]
        if not self._moves:
            return Screen([struck(text[0])])
        text += [*map(self._heading, self.sides), *self._bars()]
        if self.is_open and (isinstance(self.last, ChaseBegun) or not self.is_crowded):
            text.append(italic(_("The gap: caught at 0, away at {n}.", n=LOST_AT)))
        if rolls := list(self._rolls()):
            text += [BLANK, *rolls]
        fate = self.fate_buttons()
        below = [BLANK, *self._state(), *([self.fate_legend()] if fate and self.is_crowded else [])]
        rows = [*self.rows(fate), [button(_("⚔️ Fight"), Fight(), "primary")] if self.can_be_fought else []]
        return self.fitted(text, below, rows)


CHASE = RollCardKind("chase", CardKind("chase", of_a_table=True), ChaseDraft, ChaseCard)


@CHASE.on(Fight, who=gm)
def come_to_blows(request: Request, card: ChaseCard, tapped: Fight) -> None:
    if not card.can_be_fought:
        raise Outdated
    party, trails = card.party, card.moved.trails
    others = [(line.member, trail.metres) for line, trail in zip(card.others, trails, strict=True) if not trail.is_lost]
    last = fights.latest(party.table, request.dice)
    fight = chase_lobbies.open_lobby(party, request.person, card.alone.member, others)
    if last and last.state.ended:
        publishing.retire(last)
    publishing.show_at_home(request, fight)
    card.draft = replace(card.draft, fought=card.seen)
