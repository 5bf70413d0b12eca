"""`roundkeeper check`: would the bot start, and does Telegram reach it? It only reads."""

from dataclasses import dataclass

from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from tgbot import clock
from tgbot.delivery.webhook import delivery_fault
from tgbot.host import health
from tgbot.host.service import store_of, telegram_bot
from tgbot.host.settings import TELEGRAM, Settings
from tgbot.storage import database
from tgbot.storage.store import UnusableDatabase

NO_TOKEN = "TELEGRAM_BOT_TOKEN is not set. Get a token from @BotFather and put it in the environment or in .env."


@dataclass(frozen=True)
class Finding:
    text: str
    failed: bool = False


def refused_token(settings: Settings) -> str:
    server = "" if settings.telegram_api_url == TELEGRAM else ", and check TELEGRAM_API_URL"
    return f"Telegram refused the token. Check TELEGRAM_BOT_TOKEN against the one from @BotFather{server}."


async def findings(settings: Settings) -> list[Finding]:
    return [_settings(settings), _database(settings), *await _telegram(settings)]


def _settings(settings: Settings) -> Finding:
    mode = f"webhook on port {settings.port}" if settings.webhook_url else "polling"
    proxy = ", through a proxy" if settings.telegram_proxy else ""
    return Finding(f"Settings: {mode}{proxy}, pacing {settings.roundkeeper_pacing}.")


def _database(settings: Settings) -> Finding:
    try:
        return Finding(database.examine(store_of(settings)))
    except UnusableDatabase as error:
        return Finding(str(error), failed=True)


async def _telegram(settings: Settings) -> list[Finding]:
    if not settings.telegram_bot_token:
        return [Finding(NO_TOKEN, failed=True)]
    try:
        async with telegram_bot(settings) as bot:
            await bot.initialize()
            return [*_profile(bot), *await _webhook(bot, settings.webhook_url)]
    except InvalidToken:
        return [Finding(refused_token(settings), failed=True)]
    except TelegramError as error:
        return [Finding(f"Telegram cannot be reached: {error.message}.", failed=True)]


def _profile(bot: Bot) -> list[Finding]:
    found = [Finding(f"The token is that of @{bot.username}.")]
    if not bot.bot.can_join_groups:
        found.append(Finding("The bot may not join groups. Allow it with /setjoingroups in @BotFather.", failed=True))
    if not bot.bot.supports_inline_queries:
        found.append(Finding("Inline mode is off. To share sheets, turn it on with /setinline in @BotFather."))
    return found


async def _webhook(bot: Bot, url: str) -> list[Finding]:
    info = await bot.get_webhook_info()
    if info.url != url:
        return [Finding(f"The webhook will be {'set' if url else 'removed'} at the next start.")]
    if not url:
        return []
    fault = delivery_fault(info, url, since=clock.now() - health.PATIENCE)
    return [Finding(fault or "The webhook is set.", failed=bool(fault))]
