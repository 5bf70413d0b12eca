"""Refusals that come from the table rather than from a game's rules."""

from tgbot.i18n.language import Reason, phrase


class Denied(Reason):
    FIGHT_IN_ANOTHER_TOPIC = phrase("A fight is on in another topic of this chronicle. End it first.")
    ALREADY_FIGHTING = phrase("There is already a fight here. /status shows it and /end ends it.")
    ALREADY_IN = phrase("{name} is already in.")
    BOT_IS_OUT = phrase("I am no longer in that table's group. Add me again, and the game goes on where it stopped.")
    FIGHT_MOVED_ON = phrase("This cannot be undone: the fight has moved on since.")
    GM_ONLY = phrase("Only the GM ({name}) can do that.")
    GROUP_ONLY = phrase("This works in a group. Here you are the GM already.")
    HAS_LEFT = phrase("{name} has left this fight. The GM can bring them back with Add NPC.")
    IN_ANOTHER_FIGHT = phrase("{name} is in another fight. End it, or leave it from More… on the sheet.")
    LAST_GM = phrase("A table needs a GM. Add another one first.")
    LEFT_THE_CHAT = phrase("That cannot be done: {name} has left this chat. They must come back and send /join first.")
    MOVED_ON = phrase("This cannot be undone: the sheet “{name}” has changed since.")
    NO_CHARACTER = phrase("You have no character for this game. Send /join in the group, or /new to me in private.")
    NOBODY_TO_PLAY = phrase("You have no character for this game. Tap a ready-made one, or make your own with /new.")
    NO_FIGHT = phrase("There is no fight here now. /fight opens one.")
    NO_GM = phrase("This table has no GM. An administrator of the chat can become one with /gm.")
    NO_PARTY = phrase("Nobody plays a character at this table yet. Each player sends /join.")
    NO_SUCH_SHEET = phrase("That sheet is gone. /sheets lists yours.")
    NO_TABLE = phrase("No game has begun here. Whoever sends /party first is the GM.")
    NOT_A_PLAYER = phrase("No player at this table plays {name}.")
    NOT_AT_THE_TABLE = phrase("{name} is no longer at this table.")
    NOT_YOUR_SHEET = phrase("This is a player's sheet, and only they can spend from it: {name}.")
    ONE_COPY = phrase("{name} is a recurring NPC, so there can be only one at a time.")
    ONLY_A_TEMPLATE = phrase(
        "“{name}” is only a template, so nothing about it can be changed. /npc adds one to a fight."
    )
    NOT_IN = phrase("You are not in this fight. To enter it, send /join in the group.")
    NOT_YOUR_BUTTON = phrase("These buttons are for one person: {name}.")
    NOT_YOUR_CHARACTER = phrase("{name} acts now. Only their player ({player}) or the GM can do that.")
    NOTHING_TO_UNDO = phrase("There is nothing to undo.")
    NPC_ACTS = phrase("{name} acts now. Only the GM ({gm}) can do that.")
    OLD_BUTTON = phrase("This button is out of date. Send the command again.")
    OLD_FIGHT_BUTTON = phrase("The fight has moved on since this button. Use the newest card, or send /status.")
    RECURRING_IS_DEAD = phrase("{name} is a recurring NPC, and is dead. Change that on the sheet first.")
    NAME_IN_FULL = phrase("I do not list a GM's sheets in the group. To play one, send /join and its full name.")
    SECRET_NUMBERS = phrase("{name}: that would give this NPC's numbers away. Do it in our private chat.")
    SHEET_IN_FIGHT = phrase("{name} is in a fight now. Try again when it is over.")
    TOO_MANY_SHEETS = phrase("You have {limit} sheets, which is the most. Delete one first.")
