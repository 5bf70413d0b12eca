"""Every handler, wired in one place."""

import warnings

from telegram.ext import ChatMemberHandler, InlineQueryHandler, MessageHandler, filters
from telegram.warnings import PTBUserWarning

from tgbot.handlers import (
    arguments,
    attack,
    crowds,
    desk,
    editor,
    fight_card,
    gm,
    keeping,
    lobby,
    log,
    moves,
    reference,
    rolls,
    rounds,
    table,
    transfer,
    welcome,
)
from tgbot.handlers.cards import Kind, Place
from tgbot.handlers.wiring import Action, Handler, callback, command, conversation, on, typed
from tgbot.kit.screens import Verb

_IN_PRIVATE = filters.UpdateType.MESSAGE & filters.ChatType.PRIVATE

COMMANDS: dict[str, Action] = {
    "start": welcome.start,
    "help": welcome.help_command,
    "language": welcome.language_command,
    "cancel": welcome.cancel,
    "new": desk.in_private(desk.new_command, "new"),
    "sheets": desk.in_private(desk.sheets_command, "sheets"),
    "sheet": desk.sheet_command,
    "import": desk.in_private(transfer.command, "import"),
    "export": desk.in_private(transfer.export, "sheets"),
    "forget": desk.in_private(keeping.ask_to_forget, "hello"),
    "roll": rolls.roll,
    "odds": rolls.odds,
    "rules": reference.rules,
    "fight": lobby.fight_command,
    "join": lobby.join_command,
    "npc": lobby.npc_command,
    "attack": attack.command,
    "begin": rounds.begin,
    "next": rounds.end_turn,
    "undo": rounds.undo,
    "end": rounds.end,
    "status": rounds.status,
    "damage": gm.damage,
    "heal": gm.heal,
    "effect": gm.effect,
    "gm": gm.seat,
    "rest": table.rest,
    "settings": table.settings,
    "log": log.log,
}


def _fight() -> Handler:
    turn = [on(Verb.TARGET, attack.choose_target), on(Verb.MOVE, moves.follow), on(Verb.MORE, moves.more)]
    options = [on(Verb.SET, attack.set_option), on(Verb.OPTION, attack.list_values), on(Verb.ROLL, attack.roll)]
    gm_back = on(Verb.BACK, fight_card.gm_back)
    return conversation(
        Kind.FIGHT,
        {
            Place.LOBBY: [on(Verb.CATCH, lobby.catch), on(Verb.HOUSE_RULE, lobby.house_rule)],
            Place.CATCHING: [
                on(Verb.SIDE, lobby.choose_side),
                on(Verb.TICK, lobby.tick),
                on(Verb.CONFIRM, lobby.spring),
                gm_back,
            ],
            Place.NPCS: [on(Verb.NPC, lobby.add_npc), on(Verb.CALL, lobby.call_in), gm_back],
            Place.BOARD: [
                *turn,
                on(Verb.AGAIN, attack.again),
                on(Verb.ALL_ATTACK, crowds.list_targets),
                on(Verb.ANSWER, rounds.answer),
            ],
            Place.DECLARING: [
                *options,
                on(Verb.TARGET, attack.choose_target),
                on(Verb.MODIFIER, attack.modify),
                on(Verb.WEAPONS, attack.list_weapons),
                on(Verb.MORE, attack.list_rare_options),
                on(Verb.TARGETS, attack.list_further_targets),
                on(Verb.BACK, fight_card.actor_back),
            ],
            Place.ADJUSTING: [
                *options,
                on(Verb.WEAPON, attack.choose_weapon),
                on(Verb.ALSO, attack.tick_target),
                on(Verb.BACK, attack.back_to_declaration),
            ],
            Place.MOVES: [
                *turn,
                on(Verb.TARGETS, attack.list_targets),
                on(Verb.CONFIRM, moves.make),
                on(Verb.BACK, fight_card.actor_back),
            ],
            Place.VOLLEY: [
                on(Verb.TARGET, crowds.choose_target),
                on(Verb.SPREAD, crowds.spread),
                on(Verb.WEAPON, crowds.choose_weapon),
                on(Verb.MODIFIER, crowds.modify),
                on(Verb.ROLL, crowds.roll),
                on(Verb.BACK, fight_card.actor_back),
            ],
            Place.GM_MENU: [on(Verb.PICK, gm.pick), on(Verb.NUDGE, gm.nudge), gm_back],
            Place.RULINGS: [on(Verb.RULING, gm.follow), on(Verb.BACK, gm.menu)],
            Place.RECAP: [on(Verb.LOG, log.log)],
        },
        # One card serves many phones, and some of them still show the screen before this one.
        anywhere=[
            on(Verb.JOIN, lobby.join_button),
            on(Verb.READY_MADE, lobby.ready_made),
            on(Verb.SWITCH, lobby.switch),
            on(Verb.LEAVE, lobby.leave),
            on(Verb.PREPARE, lobby.prepare),
            on(Verb.INTERJECT, rounds.interject),
            on(Verb.NPCS, lobby.list_npcs),
            on(Verb.GROUP, crowds.toggle_group),
            on(Verb.START, rounds.begin),
            on(Verb.END_TURN, rounds.end_turn),
            on(Verb.NEXT_TURN, rounds.next_turn),
            on(Verb.NEXT_ROUND, rounds.next_round),
            on(Verb.UNDO, rounds.undo),
            on(Verb.END, rounds.end),
            on(Verb.GM, gm.menu),
            on(Verb.OPEN, gm.private_screen),
        ],
    )


def _sheet() -> Handler:
    edits, to_summary = typed(transfer.unless_pasted(editor.type_edits)), on(Verb.BACK, editor.summary)
    return conversation(
        Kind.SHEET,
        {
            Place.SHEETS: [on(Verb.OPEN, desk.open_sheet), on(Verb.NEW, desk.ask_what_is_missing)],
            Place.CREATING: [
                on(Verb.GAME, desk.choose_game),
                on(Verb.READY_MADE, desk.ready_made),
                on(Verb.BLANK, desk.blank),
            ],
            Place.NAMING: [typed(transfer.unless_pasted(desk.named)), on(Verb.BACK, desk.ask_what_is_missing)],
            Place.IMPORTING: [typed(transfer.paste), on(Verb.CONFIRM, transfer.save)],
            Place.SUMMARY: [
                on(Verb.SECTION, editor.open_section),
                on(Verb.RACK, editor.open_rack),
                on(Verb.MORE, keeping.more),
                on(Verb.CARE, keeping.recover),
                on(Verb.JOIN, lobby.join_from_sheet),
                edits,
            ],
            Place.SECTION: [on(Verb.FIELD, editor.open_field), to_summary, edits],
            Place.VALUE: [
                on(Verb.SET, editor.set_value),
                on(Verb.BACK, editor.back_to_section),
                typed(editor.type_value),
            ],
            Place.RACK: [
                on(Verb.GIVE, editor.give),
                on(Verb.DROP, editor.drop),
                on(Verb.OWN, editor.ask_own_item),
                to_summary,
                edits,
            ],
            Place.OWN_ITEM: [typed(editor.write_own_item), to_summary],
            Place.MORE: [
                on(Verb.RENAME, keeping.ask_name),
                on(Verb.NOTES, keeping.ask_notes),
                on(Verb.OWN, keeping.ask_own_trait),
                on(Verb.LEAVE, keeping.leave_fight),
                on(Verb.COPY, keeping.copy),
                on(Verb.TICK, keeping.keep_as_template),
                on(Verb.DELETE, keeping.ask_to_delete),
                to_summary,
                edits,
            ],
            Place.CARE: [on(Verb.CARE, keeping.choose_care), on(Verb.CONFIRM, keeping.take_care), to_summary],
            Place.RENAMING: [typed(keeping.rename), to_summary],
            Place.NOTES: [typed(keeping.write_notes), to_summary],
            Place.OWN_TRAIT: [typed(keeping.write_own_trait), to_summary],
            Place.DELETING: [on(Verb.CONFIRM, keeping.delete), to_summary],
            Place.FORGETTING: [on(Verb.CONFIRM, keeping.forget)],
        },
        anywhere=[on(Verb.LIST, desk.show_list)],
    )


def _menu() -> Handler:
    return conversation(
        Kind.MENU,
        {
            Place.GREETING: [
                on(Verb.FIGHT, lobby.fight_button),
                on(Verb.NEW, welcome.new_character),
                on(Verb.LANGUAGE, welcome.greet_in),
            ],
            Place.LANGUAGES: [on(Verb.LANGUAGE, welcome.choose_language)],
            Place.HELP: [on(Verb.GM, welcome.gm_help), on(Verb.BACK, welcome.player_help)],
            Place.SETTINGS: [
                on(Verb.GAME, table.set_game),
                on(Verb.LANGUAGE, table.set_language),
                on(Verb.MORE, table.house_rules),
                on(Verb.HOUSE_RULE, table.set_house_rule),
                on(Verb.BACK, table.back_to_settings),
                on(Verb.TICK, table.open_npcs),
                on(Verb.CONFIRM, table.put_away),
            ],
            Place.RESTING: [
                on(Verb.SET, table.choose_span),
                on(Verb.CONFIRM, table.confirm_rest),
                on(Verb.BACK, table.put_away),
            ],
            Place.CHOICE: [on(Verb.CHOOSE, arguments.chosen(COMMANDS))],
        },
    )


def handlers() -> list[Handler]:
    """The first that fits an update takes it."""
    with warnings.catch_warnings():
        # The library warns that its conversations are not tracked per message. Ours are, by their cards.
        warnings.filterwarnings("ignore", "If 'per_message=False'", PTBUserWarning)
        conversations = [_fight(), _sheet(), _menu()]
    return [
        *conversations,
        *(command(name, action) for name, action in COMMANDS.items()),
        ChatMemberHandler(callback(welcome.membership)),
        MessageHandler(filters.StatusUpdate.MIGRATE, callback(welcome.migration)),
        InlineQueryHandler(callback(transfer.share)),
        MessageHandler(_IN_PRIVATE & filters.Document.ALL, callback(transfer.file)),
        MessageHandler(_IN_PRIVATE & filters.TEXT, callback(transfer.unless_pasted(welcome.stray_text))),
    ]
