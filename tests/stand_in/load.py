"""Many people at once, and the account of what became of their messages."""

import time
from collections import Counter, defaultdict

from tests.stand_in.client import Client


class Crowd:
    def __init__(self, telegram, people):
        self._telegram = telegram
        self._people = [Client(telegram) for _ in range(people)]
        self.sent_at = {}

    def send(self, texts):
        for text in texts:
            person = self._people[len(self.sent_at) % len(self._people)]
            self.sent_at[person.send(text)["message_id"]] = time.monotonic()

    @property
    def answers(self):
        calls = self._telegram.calls
        return [call for call in calls if call.method == "sendMessage" and call.replies_to in self.sent_at]

    @property
    def lost(self):
        return len(self.sent_at) - len({call.replies_to for call in self.answers})

    @property
    def repeated(self):
        return sum(times - 1 for times in Counter(call.replies_to for call in self.answers).values())

    @property
    def is_in_order(self):
        by_chat = defaultdict(list)
        for call in self.answers:
            by_chat[call.chat_id].append(call.replies_to)
        return all(answered == sorted(answered) for answered in by_chat.values())

    def waits(self):
        return sorted(call.at - self.sent_at[call.replies_to] for call in self.answers)
