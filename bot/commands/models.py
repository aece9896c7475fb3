"""The models that the operator listed. A chat picks among them by name, and can name nothing else."""

import semcore
from bot.settings import Settings
from bot.store.records import ChatSettings
from semcore import Engine, SemcoreError, model_name


class Models:
    def __init__(self, settings: Settings) -> None:
        self._word_limit = settings.word_limit
        self._sources: dict[str, str] = {}
        for source in (settings.model, *settings.extra_models):
            name = model_name(source).lower()
            if self._sources.setdefault(name, source) != source:
                raise SemcoreError(f"Two of the models would both be called {name}. Rename one file.")
        self.names = tuple(self._sources)
        self._engines: dict[str, Engine] = {}

    def name_of(self, typed: str) -> str:
        name = model_name(typed).lower() if "/" not in typed else typed
        if name not in self._sources:
            choices = ", ".join(self.names)
            raise SemcoreError(f"“{typed[:40]}” is not a model of this bot. Choose from: {choices}.")
        return name

    def get(self, typed: str | None = None) -> Engine:
        name = self.name_of(typed) if typed else self.names[0]
        if name not in self._engines:
            # Threads that come together wait for one preparation, and all keep the first engine.
            self._engines.setdefault(name, semcore.load(self._sources[name], limit=self._word_limit))
        return self._engines[name]

    def for_chat(self, chat: ChatSettings) -> Engine:
        if chat.model and chat.model not in self._sources:
            raise SemcoreError(
                f"This chat's model, {chat.model}, is no longer offered. /model picks another."
            )
        return self.get(chat.model)

    def best_reader(self) -> Engine:
        """The trained reader, where it can be had: word vectors take a polite "sorry" for guilt."""
        engine = self.get()
        if engine.space.has_encoder or not engine.has_reader:
            return engine
        if semcore.DEFAULT_MODEL not in self._engines:
            self._engines[semcore.DEFAULT_MODEL] = semcore.load()
        return self._engines[semcore.DEFAULT_MODEL]

    def load_all(self) -> list[Engine]:
        return [self.get(name) for name in self.names]
