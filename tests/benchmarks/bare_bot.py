"""The yardstick: python-telegram-bot as it comes, storing nothing and only replying."""

import os

from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.ext import Application, CallbackQueryHandler, CommandHandler

KEYBOARD = InlineKeyboardMarkup([[InlineKeyboardButton("Roll", callback_data="roll")]])


async def roll(update, context):
    await update.message.reply_text("2d10 + 3 = 14")


async def card(update, context):
    await update.message.reply_text("A card", reply_markup=KEYBOARD)


async def tap(update, context):
    await update.callback_query.answer()
    await update.callback_query.edit_message_text(f"Rolled {update.update_id}", reply_markup=KEYBOARD)


if __name__ == "__main__":
    builder = Application.builder().token(os.environ["TELEGRAM_BOT_TOKEN"]).concurrent_updates(True)
    application = builder.base_url(f"{os.environ['TELEGRAM_API_URL']}/bot").build()
    application.add_handlers([CommandHandler("roll", roll), CommandHandler("card", card), CallbackQueryHandler(tap)])
    application.run_polling()
