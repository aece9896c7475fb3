import resource
import sys
from itertools import islice

import pytest
from wordfreq import iter_wordlist

from bot.files.upload import MAX_FILE_ROWS
from bot.telegram.transport import MAX_DOWNLOAD
from semcore.words.word_sets import MAX_WORDS
from tests.stand_in.client import Client

BUDGET_MEGABYTES = 850
# The cap also counts memory that is reserved and never touched.
CAP_BYTES = 1000 * 2**20


def filling_a_message(start, words):
    return (start + ", ".join(words))[:4096].rpartition(",")[0]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit and /proc")
def test_input_at_and_past_each_limit_fits_in_the_memory_budget(fresh):
    telegram, bot = fresh()
    bot.start()
    resource.prlimit(bot.process.pid, resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
    words = list(islice(filter(str.isalpha, iter_wordlist("en")), 500, 500 + MAX_WORDS + 1))
    messages = {
        "/tag " + "I am sad\n" * 450: "450 paragraphs",
        filling_a_message("/tag tags: ", words): "200",
        filling_a_message("/sim positive: good | targets: ", words): "Similarity",
        filling_a_message("/null positive: good | contrast: bad | targets: ", words): "Significance",
        filling_a_message("/cluster ", words): "clusters",
        "/near king n: 1000": "Nearest",
        "/near king n: 1001": "1,000",
        "/sim " + "x" * 101 + " | good": "100 characters",
        "/null beer | good | bad | $ " + "and so on " * 31: "300 characters",
    }
    files = [
        ("/cluster", "\n".join(words[:MAX_WORDS]), "2,000 words in"),
        ("/cluster", "\n".join(words), "2,000"),
        ("/tag", "sad\n" * (MAX_FILE_ROWS + 1), "100,000"),
        ("/tag", "x" * MAX_DOWNLOAD, "1,000,000"),
    ]
    for message, expected in messages.items():
        person = Client(telegram)
        sent = person.send(message)
        # On a busy machine, a notice of progress comes first.
        is_slow = person.answers(sent)[0].text.startswith("⏳")
        assert expected in person.answers(sent, 1 + is_slow)[is_slow].text
    for caption, content, expected in files:
        person = Client(telegram)
        sent = person.send(caption=caption, document=telegram.document("input.txt", content.encode()))
        answer = person.answers(sent, 2)[1]
        assert expected in answer.text
        if chart := answer.buttons.get("📊 Chart"):
            person.press(answer, chart)
            assert any(call.method == "sendPhoto" for call in person.answers(sent, 5))
    assert bot.megabytes("VmHWM") < BUDGET_MEGABYTES
    assert not telegram.violations
