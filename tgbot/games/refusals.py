"""Why not, and what to do instead."""

from enum import Enum

from markupsafe import Markup

from core.auto.planning import NoPlan
from core.fight.distance import NoWay
from core.fight.grappling import NoHold
from core.refusal import Refusal, Why
from tgbot.games.registry import GAMES
from tgbot.i18n.language import Phrase, Reason, Words, phrase
from tgbot.i18n.markup import clip

# The rules hold no sentences, so theirs are here.
REASONS: dict[Enum, Phrase] = {
    Why.ALREADY_STARTED: phrase("The fight has already started."),
    Why.ANSWER_FIRST: phrase("{name} has to decide first. The GM can answer for anyone."),
    Why.BAD_FIELD: phrase("This field is missing, unknown or wrong: {field}"),
    Why.BAD_NAME: phrase("A name takes 1 to {limit} characters."),
    Why.BAD_OPTION: phrase("“{key}” does not fit here."),
    Why.CANNOT_ACT: phrase("{name} is in no state to do that."),
    Why.COUNTER_BOUND: phrase("{name}: there is {n}. That would be out of range, so nothing has changed."),
    Why.DICE_COUNT: phrase("A roll takes from 1 to {limit} dice."),
    Why.DICE_SIDES: phrase("A die has from 2 to {limit} sides."),
    Why.ODDS_TOO_LARGE: phrase("That is too many dice for exact odds. Try fewer, or smaller ones."),
    Why.ENDED: phrase("This fight is over. /fight opens a new one."),
    Why.HAS_ONE: phrase("{key}: the receiver has that already, and a sheet holds only one."),
    Why.IMPOSSIBLE_DIE: phrase("A d{sides} for “{purpose}” cannot show {face}."),
    Why.NAME_TAKEN: phrase("The name {name} is already taken in this fight."),
    Why.NEWER_FORMAT: phrase("This file comes from a newer Roundkeeper."),
    Why.NO_RETRY: phrase("There is no failed roll to try again."),
    Why.NOBODY_CAN_ACT: phrase("Nobody can act. The GM may heal someone or end the fight."),
    Why.NOBODY_IN: phrase("Nobody is in yet. Tap Join or Add NPC first."),
    Why.NONE_TO_GIVE: phrase("{key}: there are not that many to give."),
    Why.NOT_CARRIED: phrase("{name} does not carry this weapon: {key}."),
    Why.NOT_JSON: phrase("This is not a JSON object."),
    Why.NOT_STARTED: phrase("Initiative has not been rolled yet."),
    Why.NOTHING_TO_CHANGE: phrase("That would change nothing."),
    Why.OUT_OF_RANGE: phrase("{key}: it must be from {low} to {high}."),
    Why.OUT_OF_TURN: phrase("It is {name}'s turn."),
    Why.PAST_A_BOUND: phrase("{name} · {key}: {left} of {most}. That would be out of range, so nothing has changed."),
    Why.SELF_TARGET: phrase("Choose someone else as the target."),
    Why.TARGET_GONE: phrase("{name} is out of the fight."),
    Why.TOO_FEW_DICE: phrase("Too few dice are listed for “{purpose}”."),
    Why.TOO_LITTLE_XP: phrase("{name}: that takes {needed} XP, and the sheet has {left}."),
    Why.TOO_MANY_COMBATANTS: phrase("A fight holds at most {limit} combatants."),
    Why.TOO_MANY_DICE: phrase("Too many dice are listed for “{purpose}”."),
    Why.TOO_MANY_ITEMS: phrase("There is room for no more than {limit}. Remove something first."),
    Why.UNKNOWN_COMBATANT: phrase("There is no “{name}” in this fight."),
    Why.UNSEEN: phrase("{name}: something unseen rules this out. The GM knows what."),
    NoHold.GRAPPLING: phrase("{name} is in a grapple, and has to get out of it first."),
    NoHold.NOT_GRAPPLING: phrase("{name} is not in a grapple with them."),
    NoHold.NOT_HELD: phrase("{name} is not being held."),
    NoHold.NOT_HOLDING: phrase("{name} is not holding anyone."),
    NoWay.BEYOND_RANGE: phrase("{name} is {metres} m away, beyond the range of this: {key}. /move comes nearer."),
    NoWay.ELSEWHERE: phrase("{name} is {metres} m away. Leave the metres out, or let the GM correct them: /distance."),
    NoWay.END_OF_THE_LINE: phrase("There is no room to go any further that way. The GM can mark someone as fled."),
    NoWay.FRIENDS_IN_THE_BLAST: phrase("The blast would catch a friend, so it has to be thrown by hand."),
    NoWay.NO_DIRECTION: phrase("A move goes either towards someone or away from someone."),
    NoWay.NO_DISTANCES: phrase("This fight has no distances. The GM begins them with /distance 30m."),
    NoWay.NO_METRES_LEFT: phrase("{name} can go no further this turn."),
    NoWay.NOBODY_TO_PLACE: phrase("Only the party is here. Add NPCs first, or name whom to place."),
    NoWay.NOT_SO_FAR: phrase(
        "{name} cannot cover {wanted} m now; {other} is {metres} m away. Leave the metres out to go as far as possible."
    ),
    NoWay.OFF_THE_LINE: phrase("That would be {at} m from where the party began, and the most is {limit} either way."),
    NoWay.OUT_OF_REACH: phrase("{name} is {metres} m away: too far for that this turn. /move comes nearer."),
    NoWay.WITHIN_REACH: phrase("{name} is within reach already."),
    NoWay.WORKED_OUT: phrase("“{key}” follows from the distances, so leave it out."),
    NoPlan.LAST_POINT: phrase("A plan never spends the last blood point."),
    NoPlan.SIDES_CHANGED: phrase("{name} has changed sides."),
    NoPlan.TARGET_DIED: phrase("{name} is dead."),
    NoPlan.TARGET_FELL: phrase("{name} can no longer fight."),
    NoPlan.TARGET_LEFT: phrase("{name} has left the fight."),
    NoPlan.WOUNDED: phrase("A wound ends Keep on."),
    **{why: said for game in GAMES.values() for why, said in game.refusals.items()},
}


def explain(_: Words, refusal: Refusal) -> Markup:
    details = {name: clip(value, 80) if isinstance(value, str) else value for name, value in refusal.details.items()}
    if "kind" in details:
        details["kind"] = _.name(str(details["kind"]))
    if "key" in details:
        # A refusal does not say which game it is from. The games differ only in how they name a few traits.
        key = str(details["key"])
        knowing = (words for words in (_, *map(_.about, GAMES)) if words.name(key) != key)
        details["key"] = next(knowing, _).title(key)
    return _.say(refusal.why.value if isinstance(refusal.why, Reason) else REASONS[refusal.why], **details)
