"""Every example that a user is shown is run."""

import re

import pytest

from bot.commands.dispatch import answer
from bot.commands.request import Request, split_command
from bot.commands.table import TABLE
from bot.content import Code
from bot.fixed_width import plain_text
from bot.settings import Settings
from tests.stand_in.messages import next_id
from tests.stand_in.process import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def send(services):
    chat_id = next_id()

    def reply_to(message):
        command, _, text = split_command(message)
        reply = answer(Request(services, command, text, chat_id, is_admin=True))
        assert not reply.is_error, (message, plain_text(reply.blocks))
        assert not reply.asks_for_input
        return plain_text(reply.blocks)

    return reply_to


def test_the_examples_of_help_work_in_their_order(send):
    # /profile's example needs the report, so the admin's commands come first.
    for command in sorted(TABLE.values(), key=lambda command: not command.admin_only):
        assert f"/{command.name}" in send("/help research") or command.name == "start"
        for example in command.examples:
            assert example in send(f"/help {command.name}")
            send(example)


def test_what_a_newcomer_is_offered_works_with_no_warning(services, send):
    for command in ("start", "help"):
        blocks = answer(Request(services, command, "", next_id())).blocks
        for example in (span.text for block in blocks for span in block.spans if isinstance(span, Code)):
            assert not re.search("clear feeling|can't tell|Outside the word list|\\(\\?\\)", send(example))
    assert "rough yardstick" not in send(TABLE["null"].examples[0])
    assert "Significant" in send(TABLE["null"].examples[0])
    assert ", and significant" in send(TABLE["weat"].examples[0])


def test_the_examples_of_the_command_page_work_in_their_order(send):
    blocks = re.findall(
        r"```\n(.*?)```", (ROOT / "docs" / "commands.md").read_text(encoding="utf-8"), re.DOTALL
    )
    assert len([send(line) for block in blocks for line in block.splitlines()]) > 10


def test_the_readmes_exchange_is_what_the_bot_says(send):
    def wording(text):
        # The last digit of a score, and so a bar's length, can differ between processors.
        return re.sub(r"[\d█░· ]+", " ", text).split()

    exchange = re.search(r"```\n> (.*?)```", README, re.DOTALL)[1]
    for turn in exchange.split("\n> "):
        message, _, shown = turn.partition("\n")
        assert wording(send(message)) == wording(shown)


def test_the_readmes_other_examples_work(send, minilm):
    assert len([send(message.replace("\\|", "|")) for message in re.findall(r"`(/\w+ [^`]+)`", README)]) > 3
    names = {}
    exec(re.search(r"```python\n(.*?)```", README, re.DOTALL)[1], names)
    assert names["engine"].model == minilm.model


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_every_setting_is_in_the_manual():
    page = (ROOT / "docs" / "operations.md").read_text(encoding="utf-8")
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in page] == []
