import csv
from io import BytesIO, StringIO

import pytest

from bot.commands.dispatch import answer
from bot.commands.request import Request, split_command
from bot.files.upload import Attachment
from bot.fixed_width import plain_text


class Answer:
    def __init__(self, reply):
        self.reply = reply
        self.text = plain_text(reply.blocks)

    @property
    def rows(self):
        assert not self.reply.is_error, self.text
        return list(csv.reader(StringIO(self.reply.files[1].stream().read().decode("utf-8-sig"), newline="")))

    def column(self, name):
        header, *rows = self.rows
        return [row[header.index(name)] for row in rows]


@pytest.fixture
def send(services):
    """Send a file, as text or bytes, with a caption."""

    def with_caption(name, content, caption="/tag", progress=lambda _: None, **limits):
        data = content.encode() if isinstance(content, str) else content
        command, _, text = split_command(caption)
        attachment = Attachment(name, lambda: BytesIO(data), **limits)
        return Answer(answer(Request(services, command, text, 1, attachment=attachment, progress=progress)))

    return with_caption
