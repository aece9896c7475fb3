from contextlib import ExitStack

import pytest

from tests.stand_in import messages
from tests.stand_in.client import Client
from tests.stand_in.process import BotProcess
from tests.stand_in.server import Telegram

BOT_ADMIN = 7


@pytest.fixture(scope="session")
def running(tmp_path_factory, minilm):
    """One bot for all tests that only talk to it, each in chats of its own."""
    minilm.prepare()
    folder = tmp_path_factory.mktemp("bot")
    (folder / "tiny.txt").write_text("good 1 0\nbad -1 0\nbeer 0.25 1\n")
    settings = {"admins": f"{BOT_ADMIN},{messages.ANONYMOUS_ADMIN['id']}", "extra_models": "tiny.txt"}
    with Telegram() as telegram, BotProcess(telegram, folder, **settings) as bot:
        yield telegram, bot


@pytest.fixture
def telegram(running):
    telegram, bot = running
    faults = bot.log.count('"ERROR"')
    yield telegram
    violations, telegram.violations = telegram.violations, []
    telegram.intercept, telegram.sees_everything = lambda call: None, False
    telegram.hides_members, telegram.local_folder = False, None
    assert not violations
    assert bot.log.count('"ERROR"') == faults, bot.log


@pytest.fixture
def person(telegram):
    return Client(telegram)


@pytest.fixture
def bot_admin(telegram):
    return Client(telegram, user=messages.new_user(BOT_ADMIN))


@pytest.fixture
def member(telegram):
    return Client(telegram, messages.new_group())


@pytest.fixture
def group_admin(telegram, member):
    admin = Client(telegram, member.chat)
    telegram.admins.add((member.chat["id"], admin.user["id"]))
    return admin


@pytest.fixture
def fresh(tmp_path, minilm):
    """Make a stand-in and a bot, not yet started, for a test that stops or configures it."""
    minilm.prepare()
    with ExitStack() as stack:

        def make(telegram=None, latency=0.0, send_rate=30, **settings):
            telegram = telegram or stack.enter_context(Telegram(latency, send_rate))
            bot = BotProcess(telegram, tmp_path, **settings)
            stack.callback(bot.kill)
            return telegram, bot

        yield make
