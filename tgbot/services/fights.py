"""Finding a table's fight, and opening a new one."""

from core.dice.source import Dice
from core.fight import codec
from core.fight.engine import new_fight
from core.refusal import Refusal, Why, require
from core.rulesets import RULESETS
from tgbot.services import tables, taps
from tgbot.services.denials import Denied
from tgbot.services.seating import parties, seats
from tgbot.services.stored_fight import StoredFight as StoredFight
from tgbot.storage import sql
from tgbot.storage.models import FightRow, Person, Table, Tap


def _latest(table: Table) -> FightRow | None:
    return sql.first(FightRow, "SELECT * FROM fight WHERE table_id = ? ORDER BY id DESC LIMIT 1", table.id)


def latest(table: Table, dice: Dice) -> StoredFight | None:
    row = _latest(table)
    return StoredFight(row, dice) if row else None


def running(table: Table, dice: Dice) -> StoredFight | None:
    row = _latest(table)
    return StoredFight(row, dice) if row and not row.ended else None


def require_none_running(table: Table, dice: Dice) -> None:
    """The game is the whole chronicle's, so a fight at any of its tables keeps it from changing."""
    require(running(table, dice) is None, Denied.ALREADY_FIGHTING)
    require(not any(running(each, dice) for each in tables.of_chronicle(table)), Denied.FIGHT_IN_ANOTHER_TOPIC)


def run_by(gm: Person, fight_id: int, dice: Dice) -> StoredFight:
    """The id can be made up, so a stranger to the table learns neither that there is a fight nor who runs it."""
    row = FightRow.get_or_none(FightRow.id == fight_id)
    if row is None:
        raise Refusal(Denied.NO_FIGHT)
    if not tables.is_gm(row.table, gm):
        seats.require_present(row.table, gm)
        require(row.table in tables.of_person(gm), Denied.NO_FIGHT)
        tables.require_gm(row.table, gm)
    return StoredFight(row, dice)


def open_to(person: Person, fight_id: int, dice: Dice) -> StoredFight:
    """A running fight that the person plays in or runs."""
    row = FightRow.get_or_none(FightRow.id == fight_id, ~FightRow.ended)
    fight = StoredFight(row, dice) if row else None
    if fight is None or not fight.involves(person):
        raise Refusal(Denied.NOT_IN if fight else Why.ENDED)
    seats.require_present(fight.table, person)
    return fight


def open_fight(table: Table, person: Person, ruleset: str, dice: Dice) -> StoredFight:
    """Whoever opens a table's first fight is its GM."""
    require(running(table, dice) is None, Denied.ALREADY_FIGHTING)
    if ruleset != table.ruleset:
        require_none_running(table, dice)
    seats.make_gm(table, person)
    party = parties.note_party(table)
    tables.configure(table, ruleset=ruleset)
    # Undo reaches only a table's latest fight.
    taps.drop_undo_states(Tap.fight == _latest(table))
    rules = RULESETS[ruleset]
    fight = new_fight(rules, table.house_rules.get(ruleset, {}))
    state = codec.dump_fight(rules, fight)
    last_entry = sql.scalar("SELECT COALESCE(max(id), 0) FROM entry WHERE table_id = ?", table.id)
    row = FightRow.create(
        table=table,
        ruleset=ruleset,
        house_rules=fight.house_rules,
        state=state,
        party_before=party,
        last_entry=last_entry,
    )
    return StoredFight(row, dice)
