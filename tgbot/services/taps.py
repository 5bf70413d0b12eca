"""A fight's stored taps: reading them as `Told`, and finding those that Undo takes back."""

from collections.abc import Sequence
from typing import Any

from core.fight import codec
from core.fight.contract import AnyRuleset
from core.fight.events import Event, Rewound
from core.fight.roster import Edit
from core.value import adapter
from tgbot.services.story_parts import ChainTurn, StoryPart
from tgbot.storage import sql
from tgbot.storage.models import FightRow, Tap, UndoState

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
    return list(
        Tap.select(Tap.story, Tap.steps, Tap.events, Tap.narration, Tap.undone, Tap.rewound, Tap.links)
        .where(Tap.fight == fight, ~Tap.undone)
        .order_by(Tap.id)
    )


def to_undo(fight: FightRow, *, in_lobby: bool) -> list[Tap]:
    """The newest first. The GM does not see sheets being edited in the lobby, so Undo reaches past those taps."""
    standing = Tap.select().where(Tap.fight == fight, ~Tap.undone).order_by(Tap.depth.desc())
    taps = list(standing.limit(UNDO_DEPTH if in_lobby else 1))
    for count, tap in enumerate(taps, 1):
        if tap.story != UNTOLD:
            break
        if tap.steps[0]["do"] != Edit.do:
            return taps[:count]
    return taps[:1]


def events_rewound(happened: Sequence[Event]) -> int:
    """How many events of the previous tap a re-roll among these takes back."""
    return sum(event.events for event in happened if isinstance(event, Rewound))


def keep_undo_state(fight: FightRow, tap: Tap, plans: str | None) -> None:
    """Store the fight as it is before the tap, and drop the state that Undo can no longer reach."""
    UndoState.create(tap=tap, state=fight.state, plans=plans)
    if fight.depth > UNDO_DEPTH:
        too_old = "SELECT id FROM tap WHERE fight_id = ? AND depth = ?"
        sql.run(f"DELETE FROM undo_state WHERE tap_id IN ({too_old})", fight.id, fight.depth - UNDO_DEPTH)


def drop_undo_states(*of_taps: Any) -> None:
    UndoState.delete().where(UndoState.tap.in_(Tap.select(Tap.id).where(*of_taps))).execute()
