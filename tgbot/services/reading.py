"""What a job may load by its id, in a worker that has no request and cannot write."""

from core.dice.source import ListedDice
from tgbot.services.fights import StoredFight
from tgbot.services.party import Party
from tgbot.storage import sql
from tgbot.storage.models import FightRow, Table


def fight(fight_id: int) -> StoredFight:
    return StoredFight(sql.by_id(FightRow, fight_id), ListedDice({}))


def party(table_id: int) -> Party:
    return Party(sql.by_id(Table, table_id), ListedDice({}))
