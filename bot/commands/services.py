"""What commands share for the life of the process."""

from functools import cached_property
from typing import TYPE_CHECKING

from bot.commands.care import RecentCare
from bot.commands.models import Models
from bot.settings import Settings
from bot.stats import Stats
from bot.store.records import DATABASE_FILE, ChatSettings

if TYPE_CHECKING:
    from bot.store.chats import Chats
    from bot.store.database import Database
    from bot.store.diaries import Diaries


class Services:
    """The database is opened on first use, so a one-off question neither waits for it nor creates it."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.models = Models(settings)
        self.stats = Stats()
        self.recent_care = RecentCare()

    @cached_property
    def database(self) -> "Database":
        from bot.store.database import Database

        return Database(self.settings)

    @cached_property
    def chats(self) -> "Chats":
        from bot.store.chats import Chats

        return Chats(self.database)

    @cached_property
    def diaries(self) -> "Diaries":
        from bot.store.diaries import Diaries

        return Diaries(self.database)

    def chat_settings(self, chat_id: int | None) -> ChatSettings:
        stored = self.settings.database_url or (self.settings.data_dir / DATABASE_FILE).exists()
        return self.chats.settings(chat_id) if chat_id is not None and stored else ChatSettings()
