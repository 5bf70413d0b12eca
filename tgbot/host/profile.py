"""What Telegram shows of the bot before anyone writes to it: the command menus and the descriptions."""

from functools import partial

from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats

from tgbot.delivery.retries import retry
from tgbot.i18n.glossary import LANGUAGES
from tgbot.i18n.language import READ_RUSSIAN, Words, language_for, phrase
from tgbot.i18n.markup import plain
from tgbot.kit.feature import Feature

_SHORT = phrase("Runs Vampire and Dark Heresy in your group chat: sheets, dice, clues and fights.")
_LONG = phrase(
    "I run Vampire and Dark Heresy chronicles in group chats. I keep the sheets, clues and experience, ask for rolls,"
    " run the fights and show all the dice. Play together in one evening, or by post. Add me to your group, or start"
    " here to make a character and try a fight."
)
# A dozen each: the other commands work when typed, and /help lists them.
_MENUS = {
    BotCommandScopeAllPrivateChats(): "new import sheets roll who journal recap note party fight language help",
    BotCommandScopeAllGroupChats(): "join roll attack sheet who journal recap party ask fight undo help",
}


async def publish(bot: Bot, features: Feature) -> None:
    codes = {code: Words(language_for(code)) for code in (None, *LANGUAGES, *READ_RUSSIAN)}
    for code, _ in codes.items():
        for scope, names in _MENUS.items():
            menu = [(name, str(_.say(features.commands[name].about))) for name in names.split()]
            await retry(partial(bot.set_my_commands, menu, scope, code))
    for code, _ in codes.items():
        await retry(partial(bot.set_my_description, plain(_.say(_LONG)), code))
        await retry(partial(bot.set_my_short_description, plain(_.say(_SHORT)), code))
