"""The running bot: the application, the update loop and the courier, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats
from telegram.ext import Application

from core.dice.source import Dice
from tgbot.app import handlers
from tgbot.delivery.courier import Courier
from tgbot.delivery.loop import UpdateLoop
from tgbot.delivery.pacing import Pacer
from tgbot.delivery.patience import Chores, persist
from tgbot.delivery.transport import Transport
from tgbot.handlers.dispatch import Dispatch
from tgbot.settings import Settings
from tgbot.storage import database
from tgbot.views.welcome import command_menu
from tgbot.words.glossary import LANGUAGES
from tgbot.words.language import READ_RUSSIAN, Words, language_for


@dataclass(frozen=True)
class Service:
    bot: Bot
    loop: UpdateLoop
    chores: Chores

    async def poll(self) -> None:
        await persist(self.bot.delete_webhook)
        await self.loop.poll()


async def _set_command_menus(bot: Bot) -> None:
    for code in (None, *dict.fromkeys((*LANGUAGES, *READ_RUSSIAN))):
        for scope, private in (BotCommandScopeAllPrivateChats(), True), (BotCommandScopeAllGroupChats(), False):
            menu = command_menu(Words(language_for(code)), private=private)
            await persist(partial(bot.set_my_commands, menu, scope, code))


@asynccontextmanager
async def running(settings: Settings, dice: Dice) -> AsyncIterator[Service]:
    address, transport, chores = settings.telegram_api_url.rstrip("/"), Transport(), Chores()
    bot = Bot(
        settings.telegram_bot_token.get_secret_value(),
        base_url=f"{address}/bot",
        base_file_url=f"{address}/file/bot",
        request=transport,
        get_updates_request=transport,
    )
    # The library's own updater confirms updates before they are handled, so the loop is ours.
    application = Application.builder().bot(bot).updater(None).job_queue(None).build()
    application.add_handlers(handlers())
    courier = Courier(bot, chores, Pacer() if settings.roundkeeper_pacing == "on" else None)
    loop = UpdateLoop(bot, Dispatch(application, dice), courier, chores)
    with database.opened(settings.database_url):
        try:
            await persist(application.initialize)
            chores.start(_set_command_menus(bot))
            loop.resume()
            yield Service(bot, loop, chores)
        finally:
            await chores.stop()
            await application.shutdown()
            await transport.shutdown()
