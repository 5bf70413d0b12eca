"""What Telegram shows of the bot before anyone writes to it: the command menus and the descriptions."""

from functools import partial

from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats

from tgbot.delivery.retries import retry
from tgbot.i18n.glossary import LANGUAGES
from tgbot.i18n.language import READ_RUSSIAN, Words, language_for, phrase
from tgbot.i18n.markup import plain
from tgbot.kit.feature import Feature

_SHORT = phrase("Runs Vampire and Dark Heresy fights in your group chat: turns, sheets and dice.")
_LONG = phrase(
    "I run Vampire and Dark Heresy fights in group chats. I keep the order of turns, do the sums and show all the"
    " dice. An attack takes two taps, and the GM can undo anything. Add me to your group, or start here to make a"
    " character and try a fight."
)


async def publish(bot: Bot, features: Feature) -> None:
    codes = {code: Words(language_for(code)) for code in (None, *LANGUAGES, *READ_RUSSIAN)}
    for code, _ in codes.items():
        for scope, private in (BotCommandScopeAllPrivateChats(), True), (BotCommandScopeAllGroupChats(), False):
            menu = [(each.name, str(_.say(each.about))) for each in features.menu(private=private)]
            await retry(partial(bot.set_my_commands, menu, scope, code))
    for code, _ in codes.items():
        await retry(partial(bot.set_my_description, plain(_.say(_LONG)), code))
        await retry(partial(bot.set_my_short_description, plain(_.say(_SHORT)), code))
