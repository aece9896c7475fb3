"""A person at a Telegram client."""

import time

from tests.stand_in import messages
from tests.stand_in.process import wait_for


class Client:
    def __init__(self, telegram, chat=None, user=None):
        self.telegram = telegram
        self.user = user or messages.new_user()
        self.chat = chat or messages.private_chat(self.user)

    @property
    def received(self):
        """What the bot has sent or edited in this chat."""
        calls = (call for call in self.telegram.calls if call.chat_id == self.chat["id"])
        return [call for call in calls if call.method.startswith(("send", "edit"))]

    def write(self, text=None, **fields):
        return messages.message(self.chat, text, self.user, **fields)

    def send(self, text=None, **fields):
        return self.telegram.push({"message": self.write(text, **fields)})["message"]

    def answers(self, sent, count=1):
        def so_far():
            found = [call for call in self.telegram.calls if call.replies_to == sent["message_id"]]
            return len(found) >= count and found

        return wait_for(so_far)

    def ask(self, text=None, **fields):
        return self.answers(self.send(text, **fields))[0]

    def edit(self, sent, text):
        edited = self.write(text, message_id=sent["message_id"], edit_date=int(time.time()))
        self.telegram.push({"edited_message": edited})

    def react(self, sent):
        """The first reaction to a message can reach a bot as an edit that changes nothing."""
        self.telegram.push({"edited_message": sent | {"edit_date": int(time.time())}})

    def ask_about(self, source, text="/tag", **fields):
        """Send a command in reply to `source`. The answer may reply to either."""
        before = len(self.received)
        self.send(text, reply_to_message=source, **fields)
        return self.next_after(before)

    def next_after(self, count):
        return wait_for(lambda: self.received[count:])[0]

    def is_ignored(self, text=None, **fields):
        """A chat's answers keep their order, so once a later message has its answer, none will come."""
        sent = self.send(text, **fields)
        self.ask("/privacy")
        return all(call.replies_to != sent["message_id"] for call in self.received)

    def press(self, answer, data, **fields):
        """Return the acknowledgement."""
        query = {
            "chat_instance": "1",
            "data": data,
            **({"message": answer.result} if answer else {}),
            **fields,
        }
        return self._query("callback_query", query, "callback_query_id")

    def inline(self, text):
        return self._query("inline_query", {"query": text, "offset": ""}, "inline_query_id")

    def summon(self, text, **fields):
        query_id = str(messages.next_id())
        self.telegram.push({"guest_message": self.write(text, guest_query_id=query_id, **fields)})
        return self._answer_to("guest_query_id", query_id)

    def _query(self, kind, fields, id_name):
        query_id = str(messages.next_id())
        self.telegram.push({kind: {"id": query_id, "from": self.user, **fields}})
        return self._answer_to(id_name, query_id)

    def _answer_to(self, id_name, query_id):
        calls = self.telegram.calls
        return wait_for(lambda: [call for call in calls if call.parameters.get(id_name) == query_id])[0]
