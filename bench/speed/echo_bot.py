"""The peer of the bot: python-telegram-bot as it comes, saying back what it is told."""

import os

from telegram import Update
from telegram.ext import Application, MessageHandler, filters


async def echo(update: Update, _: object) -> None:
    assert update.message
    await update.message.reply_text(update.message.text or "")


builder = Application.builder().token(os.environ["EMPATHYBOT_TOKEN"])
builder.base_url(f"{os.environ['EMPATHYBOT_API_URL']}/bot")
application = builder.concurrent_updates(int(os.environ["EMPATHYBOT_AT_A_TIME"])).build()
application.add_handler(MessageHandler(filters.TEXT, echo))
print('"Serving"', flush=True)
application.run_polling()
