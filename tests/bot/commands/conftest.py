import pytest

from bot.commands.dispatch import answer
from bot.commands.request import Request, split_command
from bot.fixed_width import plain_text
from tests.stand_in.messages import next_id


class Chat:
    """A private chat of its own, with no front end."""

    def __init__(self, services):
        self.services, self.id = services, next_id()

    def reply_to(self, message, **fields):
        command, _, text = split_command(message)
        return answer(Request(self.services, command, text, self.id, **{"message_id": next_id(), **fields}))

    def say(self, message, **fields):
        return plain_text(self.reply_to(message, **fields).blocks)


@pytest.fixture
def private_chat(services):
    return Chat(services)
