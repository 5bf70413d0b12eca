"""A seat has one character for each game. Those of games that the table is not playing wait in reserve."""

from tgbot.storage.models import Character, Reserve, Seat, Table


def put(seat: Seat, character: Character) -> None:
    """It takes the place of the seat's character for that game only."""
    same_game = Character.select(Character.id).where(Character.ruleset == character.ruleset)
    same_game = same_game.where(Character.owner == character.owner_id)
    Reserve.delete().where(Reserve.seat == seat, Reserve.character.in_(same_game)).execute()
    if seat.character and seat.character.ruleset != character.ruleset:
        Reserve.create(seat=seat, character=seat.character)
    seat.character = character
    seat.save()


def call_up(table: Table) -> None:
    """Seat everybody's character for the table's game."""
    waiting = Reserve.select().join(Seat).switch(Reserve).join(Character)
    for each in list(waiting.where(Seat.table == table.first_id, Character.ruleset == table.ruleset)):
        put(each.seat, each.character)


def note(table: Table) -> list[tuple[int, int]]:
    """Pairs of a seat's id and a character's."""
    return [
        (each.seat_id, each.character_id) for each in Reserve.select().join(Seat).where(Seat.table == table.first_id)
    ]


def restore(table: Table, noted: list[tuple[int, int]]) -> None:
    Reserve.delete().where(Reserve.seat.in_(Seat.select(Seat.id).where(Seat.table == table.first_id))).execute()
    for seat_id, character_id in noted:
        # A seat goes only with its person, and so with their characters.
        if Character.get_or_none(Character.id == character_id):
            Reserve.create(seat=seat_id, character=character_id)
