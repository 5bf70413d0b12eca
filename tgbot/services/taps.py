"""A fight's stored taps: reading them as parts of its story, and finding those that Undo takes back."""

from collections.abc import Sequence
from typing import Any

from core.fight import codec
from core.fight.contract import AnyRuleset
from core.fight.events import Event, Rewound
from core.fight.roster import Edit
from core.refusal import Refusal
from core.value import adapter
from tgbot.services.denials import Denied
from tgbot.services.story_parts import ChainTurn, StoryPart
from tgbot.storage import sql
from tgbot.storage.models import Entry, FightRow, Tap, UndoState

UNDO_DEPTH = 100
# The story of taps that the chat is not told of.
UNTOLD = 0
# The story of taps that are told as entries of the table, and not on the card.
ASIDE = -1
_LINKS = adapter(list[ChainTurn])


def dump_links(links: Sequence[ChainTurn]) -> str | None:
    return _LINKS.dump_json(links, exclude_defaults=True).decode() if links else None


def told(rules: AnyRuleset, tap: Tap) -> StoryPart:
    events = [codec.load_event(rules, event) for event in tap.events]
    return StoryPart(events, tap.narration, tap.undone, tap.rewound, _LINKS.validate_json(tap.links or "[]"))


def of_story(fight: FightRow, number: int) -> list[Tap]:
    query = "SELECT events, narration, undone, rewound, links FROM tap WHERE fight_id = ? AND story = ? ORDER BY id"
    return sql.every(Tap, query, fight.id, number)


def not_undone(fight: FightRow) -> list[Tap]:
    return list(Tap.select().where(Tap.fight == fight, ~Tap.undone).order_by(Tap.id))


def last_step(fight: FightRow) -> Tap | None:
    """The newest tap that is the fight's own. It is neither an entry's nor a bare edit, which Undo always keeps."""
    own = Tap.select().where(Tap.fight == fight, ~Tap.undone, Tap.entry.is_null()).order_by(Tap.depth.desc())
    return next((tap for tap in own.limit(UNDO_DEPTH) if not _is_an_edit(tap)), None)


def of_entry(entry: Entry) -> Tap | None:
    """The entry's step in a fight of its own table."""
    own = Tap.select().join(FightRow).where(Tap.entry == entry, ~Tap.undone, FightRow.table == entry.table_id)
    return own.get_or_none()


def _is_an_edit(tap: Tap) -> bool:
    return all(step["do"] == Edit.do for step in tap.steps)


def after(tap: Tap) -> list[Tap]:
    later = Tap.select().where(Tap.fight == tap.fight_id, ~Tap.undone, Tap.depth > tap.depth)
    return list(later.order_by(Tap.depth))


def state_before(tap: Tap) -> UndoState:
    before = UndoState.get_or_none(UndoState.tap == tap)
    if before is None:
        raise Refusal(Denied.NOTHING_TO_UNDO)
    return before


def events_rewound(happened: Sequence[Event]) -> int:
    """How many events of the previous tap a re-roll among these takes back."""
    return sum(event.events for event in happened if isinstance(event, Rewound))


def keep_undo_state(fight: FightRow, tap: Tap, plans: str | None) -> None:
    """Store the fight as it is before the tap, and drop the state that Undo can no longer reach."""
    UndoState.create(tap=tap, state=fight.state, plans=plans)
    if fight.depth > UNDO_DEPTH:
        too_old = "SELECT id FROM tap WHERE fight_id = ? AND depth = ?"
        sql.run(f"DELETE FROM undo_state WHERE tap_id IN ({too_old})", fight.id, fight.depth - UNDO_DEPTH)


def rewrite(tap: Tap, depth: int, steps: list[codec.Json], state_before: str) -> None:
    tap.depth, tap.steps = depth, steps
    tap.save()
    UndoState.update(state=state_before).where(UndoState.tap == tap).execute()


def drop_undo_states(*of_taps: Any) -> None:
    UndoState.delete().where(UndoState.tap.in_(Tap.select(Tap.id).where(*of_taps))).execute()
