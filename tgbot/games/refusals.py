"""Why not, and what to do instead."""

from enum import Enum

from markupsafe import Markup

from core.refusal import Refusal, Why
from tgbot.games.audience import VIEWS
from tgbot.i18n.language import Phrase, Words, phrase
from tgbot.i18n.markup import clip
from tgbot.parsing.unreadable import Unreadable
from tgbot.services.denials import Denied

REASONS: dict[Enum, Phrase] = {
    Why.ALREADY_STARTED: phrase("The fight has already started."),
    Why.ANSWER_FIRST: phrase("{name} has to decide first. The GM can answer for anyone."),
    Why.BAD_FIELD: phrase("This field is missing, unknown or wrong: {field}"),
    Why.BAD_NAME: phrase("A name takes 1 to {limit} characters."),
    Why.BAD_OPTION: phrase("“{key}” does not fit here."),
    Why.CANNOT_ACT: phrase("{name} is in no state to do that."),
    Why.DICE_COUNT: phrase("A roll takes from 1 to {limit} dice."),
    Why.DICE_SIDES: phrase("A die has from 2 to {limit} sides."),
    Why.ODDS_TOO_LARGE: phrase("That is too many dice for exact odds. Try fewer, or smaller ones."),
    Why.ENDED: phrase("This fight is over. /fight opens a new one."),
    Why.IMPOSSIBLE_DIE: phrase("A d{sides} for “{purpose}” cannot show {face}."),
    Why.NAME_TAKEN: phrase("The name {name} is already taken in this fight."),
    Why.NEWER_FORMAT: phrase("This file comes from a newer Roundkeeper."),
    Why.NO_RETRY: phrase("There is no failed roll to try again."),
    Why.NOBODY_CAN_ACT: phrase("Nobody can act. The GM may heal someone or end the fight."),
    Why.NOBODY_IN: phrase("Nobody is in yet. Tap Join or Add NPC first."),
    Why.NOT_CARRIED: phrase("{name} does not carry this weapon: {key}."),
    Why.NOT_JSON: phrase("This is not a JSON object."),
    Why.NOT_STARTED: phrase("Initiative has not been rolled yet."),
    Why.NOTHING_TO_CHANGE: phrase("That would change nothing."),
    Why.OUT_OF_RANGE: phrase("{key}: it must be from {low} to {high}."),
    Why.OUT_OF_TURN: phrase("It is {name}'s turn."),
    Why.SELF_TARGET: phrase("Choose someone else as the target."),
    Why.TARGET_GONE: phrase("{name} is out of the fight."),
    Why.TOO_FEW_DICE: phrase("Too few dice are listed for “{purpose}”."),
    Why.TOO_MANY_COMBATANTS: phrase("A fight holds at most {limit} combatants."),
    Why.TOO_MANY_DICE: phrase("Too many dice are listed for “{purpose}”."),
    Why.TOO_MANY_ITEMS: phrase("There is room for no more than {limit}. Remove something first."),
    Why.UNKNOWN_COMBATANT: phrase("There is no “{name}” in this fight."),
    Denied.ALREADY_FIGHTING: phrase("There is already a fight here. /status shows it and /end ends it."),
    Denied.ALREADY_IN: phrase("{name} is already in."),
    Denied.GM_ONLY: phrase("Only the GM ({name}) can do that."),
    Denied.GROUP_ONLY: phrase("This works in a group. Here you are the GM already."),
    Denied.HAS_LEFT: phrase("{name} has left this fight. The GM can bring them back with Add NPC."),
    Denied.IN_ANOTHER_FIGHT: phrase("{name} is in another fight. End it, or leave it from More… on the sheet."),
    Denied.LAST_GM: phrase("A table needs a GM. Add another one first."),
    Denied.MOVED_ON: phrase("This cannot be undone: the sheet “{name}” has changed since."),
    Denied.NO_CHARACTER: phrase(
        "You have no character for this game. Take a ready-made one, or send me /new in private."
    ),
    Denied.NO_FIGHT: phrase("There is no fight here now. /fight opens one."),
    Denied.NO_GM: phrase("This table has no GM. An administrator of the chat can take the seat with /gm."),
    Denied.NO_PARTY: phrase("Nobody plays a character at this table yet. Each player sends /join."),
    Denied.NO_SUCH_SHEET: phrase("That sheet is gone. /sheets lists yours."),
    Denied.NOT_AN_ADMINISTRATOR: phrase(
        "Only a chat administrator can take the seat. A GM can also seat you, by replying with /gm."
    ),
    Denied.NOT_IN: phrase("You are not in this fight."),
    Denied.NOT_YOUR_BUTTON: phrase("These buttons are for one person: {name}."),
    Denied.NOT_YOUR_CHARACTER: phrase("{name} acts now. Only their player ({player}) or the GM can do that."),
    Denied.NOTHING_TO_UNDO: phrase("There is nothing to undo."),
    Denied.NPC_ACTS: phrase("{name} acts now. Only the GM ({gm}) can do that."),
    Denied.OLD_BUTTON: phrase("This button is out of date. Send the command again."),
    Denied.OLD_FIGHT_BUTTON: phrase("The fight has moved on since this button. Use the newest card, or send /status."),
    Denied.SET_IN_THE_GROUP: phrase("A group's settings are changed in the group. Send /settings there."),
    Denied.SHEET_IN_FIGHT: phrase("{name} is in a fight now. Try again when it is over."),
    Denied.TOO_MANY_SHEETS: phrase("You have {limit} sheets, which is the most. Delete one first."),
    Unreadable.AMOUNT: phrase("The number must be from {low} to {high}."),
    Unreadable.EFFECT: phrase(
        "Say who, what, and if need be for how many turns and with what modifier: /effect Anna blessed 2 +1"
    ),
    Unreadable.EDIT: phrase("I did not understand “{text}”, so nothing has changed."),
    Unreadable.EDIT_UNCLEAR: phrase("“{text}” may mean several things: {options}. Nothing has changed."),
    Unreadable.CUSTOM_ITEM: phrase("I could not make out that item. Follow the example above."),
    Unreadable.NO_SHEET: phrase("I found no character sheet in that."),
    Unreadable.NOT_TEXT: phrase("I cannot read that file. Send plain text or JSON."),
    Unreadable.OTHER_KIND: phrase(
        "That is not a kind of character that I play: {kind}. I know vampires, ghouls and mortals."
    ),
    Unreadable.ROLL: phrase("I cannot read that roll. Try 2d10+3, or 7 diff 8, or dex+firearms, or ag -10."),
    Unreadable.TOO_BIG: phrase("That is too big for a sheet. The most is 1 MB."),
    Unreadable.TOO_LONG: phrase("That is too long. The most is {limit} characters."),
    Unreadable.WHO_AND_AMOUNT: phrase("Say who and how much, like this: /{command} Anna 2"),
    **{why: said for view in VIEWS.values() for why, said in view.refusals.items()},
}


def explain(_: Words, refusal: Refusal) -> Markup:
    details = {name: clip(value, 80) if isinstance(value, str) else value for name, value in refusal.details.items()}
    if "kind" in details:
        details["kind"] = _.name(str(details["kind"]))
    if "key" in details:
        # A refusal does not say which game it is from. The games differ only in how they name a few traits.
        key = str(details["key"])
        known = (_.about(game) for game in VIEWS if _.about(game).name(key) != key)
        details["key"] = (_ if _.name(key) != key else next(known, _)).title(key)
    return _.say(REASONS[refusal.why], **details)
