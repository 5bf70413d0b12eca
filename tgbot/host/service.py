"""The running bot: the application, the update loop and the courier, put together."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from telegram import Bot
from telegram.ext import Application

from core.dice.source import Dice
from tgbot.delivery.courier import Courier
from tgbot.delivery.loop import UpdateLoop
from tgbot.delivery.membership import Membership
from tgbot.delivery.pacing import Pacer
from tgbot.delivery.retries import retry
from tgbot.delivery.tasks import BackgroundTasks
from tgbot.delivery.throttle import Throttle
from tgbot.delivery.transport import Transport
from tgbot.delivery.webhook import Webhook
from tgbot.delivery.workers import Pool
from tgbot.games import refusals
from tgbot.host import health, profile
from tgbot.host.settings import Settings, data_folder
from tgbot.kit.dispatch import Dispatch
from tgbot.kit.feature import Feature
from tgbot.storage import database
from tgbot.storage.store import Store

# Well inside the ten seconds that Docker allows a container to stop in.
_LAST_DELIVERIES = 3.0


@dataclass(frozen=True)
class Service:
    bot: Bot
    loop: UpdateLoop
    membership: Membership
    tasks: BackgroundTasks
    settings: Settings
    store: Store

    async def poll(self) -> None:
        await retry(self.bot.delete_webhook)
        await _together(self.loop.poll(), self.loop.keep_time())

    async def serve(self) -> None:
        """Take updates the way the settings say, and report on the bot's health, until cancelled."""
        try:
            if url := self.settings.webhook_url:
                webhook = Webhook(self.bot, self.loop.take, self.settings.webhook_secret.get_secret_value())
                async with webhook.receiving(url, self.settings.port):
                    reporting = health.keep_reporting(self.store, partial(health.webhook_fault, self.bot, url))
                    await _together(reporting, self.loop.keep_time())
            else:
                reporting = health.keep_reporting(self.store, partial(health.polling_fault, self.loop))
                await _together(self.poll(), reporting)
        except asyncio.CancelledError:
            # A message cut off on its way would be sent a second time at the next start.
            with suppress(TimeoutError):
                await asyncio.wait_for(self.tasks.done(), _LAST_DELIVERIES)
            raise
        finally:
            health.forget(self.store)


async def _together(*work: Coroutine[Any, Any, None]) -> None:
    try:
        async with asyncio.TaskGroup() as group:
            for each in work:
                group.create_task(each)
    except ExceptionGroup as failures:
        failure = failures.exceptions[0]
        raise failure from failure.__cause__


def store_of(settings: Settings) -> Store:
    return database.locate(settings.database_url, data_folder())


@asynccontextmanager
async def telegram_bot(settings: Settings) -> AsyncIterator[Bot]:
    """It has not spoken to Telegram yet."""
    transport = Transport(settings.telegram_proxy)
    try:
        yield Bot(
            settings.telegram_bot_token.get_secret_value(),
            base_url=f"{settings.telegram_api_url}/bot",
            base_file_url=f"{settings.telegram_api_url}/file/bot",
            request=transport,
            get_updates_request=transport,
        )
    finally:
        await transport.shutdown()


@asynccontextmanager
async def running(settings: Settings, features: Feature, dice: Dice) -> AsyncIterator[Service]:
    store, tasks = store_of(settings), BackgroundTasks()
    Pool.store = partial(database.locate, settings.database_url, data_folder())
    async with telegram_bot(settings) as bot:
        # The library's own updater confirms updates before they are handled, so the loop is ours.
        application = Application.builder().bot(bot).updater(None).job_queue(None).build()
        paced = settings.roundkeeper_pacing == "on"
        membership = Membership(bot)
        courier = Courier(bot, membership, tasks, Pacer() if paced else None, features.acting)
        dispatch = Dispatch(application, features, dice, refusals.explain, courier.delay)
        commands = {name for each in features.commands.values() for name in (each.name, each.short) if name}
        loop = UpdateLoop(bot, dispatch, courier, membership, tasks, Throttle(commands) if paced else None)
        with database.opened(store):
            # A run that was killed has left its last report behind.
            health.forget(store)
            try:
                await retry(application.initialize)
                tasks.start(profile.publish(bot, features))
                loop.resume()
                yield Service(bot, loop, membership, tasks, settings, store)
            finally:
                await tasks.stop()
                await application.shutdown()
