"""Meeting people and groups: greetings, links, help, language and /cancel."""

import re

from telegram.constants import ChatMemberStatus

from core.rulesets import RULESETS
from tgbot.handlers import arguments, cards, desk, editor, fight_card, log, publishing, transfer
from tgbot.handlers.cards import Kind, Place
from tgbot.handlers.visit import Visit
from tgbot.i18n.glossary import LANGUAGES, SHARED
from tgbot.i18n.language import Words
from tgbot.i18n.matching import vocabulary
from tgbot.kit.screens import Screen
from tgbot.services import fights, tables
from tgbot.storage import outbox
from tgbot.storage.models import Card
from tgbot.views import welcome

_ID = re.compile("[0-9]{1,12}")
_GONE = (ChatMemberStatus.LEFT, ChatMemberStatus.BANNED)


def _greeting(visit: Visit) -> Screen:
    return welcome.private_greeting(visit.words, visit.bot) if visit.private else welcome.greeting(visit.words)


def membership(visit: Visit) -> None:
    change = visit.update.my_chat_member
    assert change
    was_in, is_in = (member.status not in _GONE for member in (change.old_chat_member, change.new_chat_member))
    if visit.private:
        tables.set_reachable(visit.person, is_in)
    elif is_in and not was_in and change.chat.type != change.chat.CHANNEL:
        if game := fights.running(visit.table, visit.dice):
            publishing.publish(game, anew=True)
        else:
            visit.offer(_greeting(visit), Place.GREETING)


def migration(visit: Visit) -> None:
    assert visit.message
    old, new = visit.message.migrate_from_chat_id, visit.message.migrate_to_chat_id
    outbox.move_chat(old or visit.chat_id, new or visit.chat_id)


def start(visit: Visit) -> None:
    what, _, which = visit.args.partition("_")
    if not visit.private:
        # Following "Add to a group" sends this straight after the greeting.
        if what != "table":
            visit.offer(_greeting(visit), Place.GREETING)
    elif what == "new":
        desk.open_desk(visit, desk.ask_what_is_missing, **({"ruleset": which} if which in RULESETS else {}))
    elif what == "sheets":
        desk.sheets_command(visit)
    elif what == "import":
        transfer.invite(visit)
    elif what == "gm" and _ID.fullmatch(which):
        publishing.open_gm_screen(fights.run_by(visit.person, int(which), visit.dice), visit.person)
    elif what == "log" and _ID.fullmatch(which):
        log.send_record(visit, fights.run_by(visit.person, int(which), visit.dice))
    else:
        visit.offer(_greeting(visit), Place.GREETING)


def new_character(visit: Visit) -> None:
    desk.in_private(lambda visit: desk.open_desk(visit, desk.ask_what_is_missing), "new")(visit)


def _about_the_game(visit: Visit) -> Words:
    return visit.words.about(visit.running.rules.id if visit.running else visit.table.ruleset)


def help_command(visit: Visit) -> None:
    visit.offer(welcome.player_help(_about_the_game(visit)), Place.HELP)


def player_help(visit: Visit) -> Place:
    return visit.show(welcome.player_help(_about_the_game(visit)), Place.HELP)


def gm_help(visit: Visit) -> Place:
    return visit.show(welcome.gm_help(_about_the_game(visit)), Place.HELP)


def _speak(visit: Visit, language: str) -> bool:
    """Returns whether the chat's language changed. A player changes only their own."""
    if not tables.may_arrange(visit.table, visit.person):
        tables.set_own_language(visit.person, language)
        _ = visit.own_words
        visit.respond(_("I will speak English with you in private. The GM chooses the group's language."))
        return False
    tables.set_language(visit.table, visit.person, language)
    if game := fights.running(visit.table, visit.dice):
        publishing.publish(game)
    return True


def language_command(visit: Visit) -> None:
    if not visit.args:
        visit.offer(welcome.languages(visit.words), Place.LANGUAGES)
    elif _speak(visit, arguments.pick(visit.args, vocabulary(SHARED, LANGUAGES), LANGUAGES.__getitem__)):
        _ = visit.words
        visit.say(_("From now on I speak English here."))


def choose_language(visit: Visit) -> None:
    if _speak(visit, visit.key(LANGUAGES)):
        _ = visit.words
        cards.draw(visit.card, Screen([_("From now on I speak English here.")]))
        cards.close(visit.card)


def greet_in(visit: Visit) -> Place:
    _speak(visit, visit.key(LANGUAGES))
    return visit.show(_greeting(visit), Place.GREETING)


def cancel(visit: Visit) -> None:
    """Back out of a half-made attack, a menu or a question. It never takes back a step."""
    _ = visit.words
    at_rest = (Place.SHEETS, Place.SUMMARY)
    open_sheet = Card.get_or_none(Card.owner == visit.person, Card.kind == Kind.SHEET, Card.place.not_in(at_rest))
    if visit.private and open_sheet:
        draft = open_sheet.draft
        return desk.open_desk(visit, editor.summary if "character" in draft else desk.show_list, **draft)
    card = visit.running and publishing.card_in(visit.running, visit.chat_id)
    if not card or card.place in (Place.LOBBY, Place.BOARD):
        return visit.say(_("There is nothing to cancel."))
    if card.place in (Place.DECLARING, Place.ADJUSTING, Place.MOVES, Place.VOLLEY):
        fight_card.own_actor(visit)
    else:
        tables.require_gm(visit.game.table, visit.person)
    return fight_card.publish(visit)


def stray_text(visit: Visit) -> None:
    _ = visit.words
    visit.say(_("I did not understand that. /help says what I can do, and /sheets opens your characters."))
