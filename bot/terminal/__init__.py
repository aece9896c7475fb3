"""The bot in a terminal: the same replies as on Telegram, with files written to a folder."""
