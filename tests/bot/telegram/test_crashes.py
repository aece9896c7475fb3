import pytest

from bot.telegram.app import STOP_DEADLINE_SECONDS
from tests.stand_in.client import Client
from tests.stand_in.load import Crowd
from tests.stand_in.messages import TOKEN
from tests.stand_in.process import wait_for
from tests.stand_in.server import free_port

FAULTY = "tests.stand_in.faulty_bot"


def webhook():
    port = free_port()
    return {"webhook_url": f"http://127.0.0.1:{port}/hook", "webhook_port": port, "webhook_secret": "s3cret"}


def on_disk(bot):
    return b"".join(file.read_bytes() for file in bot.folder.rglob("*") if file.is_file())


@pytest.mark.parametrize("settings", [dict, webhook], ids=["polling", "webhook"])
def test_kills_under_load_lose_nothing_and_repeat_little(fresh, settings):
    telegram, bot = fresh(latency=0.05, send_rate=200, **settings())
    crowd = Crowd(telegram, 400)
    crowd.send(f"/tag I am glad about number {number}" for number in range(1200))
    for kills in range(1, 4):
        bot.start()
        wait_for(lambda kills=kills: len(crowd.answers) > 250 * kills)
        bot.kill()
        assert crowd.lost > 0
    bot.start()
    wait_for(lambda: crowd.lost == 0)
    assert crowd.repeated <= 3 * 50
    assert crowd.is_in_order
    assert all("valence" in call.text for call in crowd.answers)


def test_sigterm_keeps_its_deadline_and_neither_loses_nor_repeats(fresh):
    telegram, bot = fresh(latency=0.05)
    crowd = Crowd(telegram, 200)
    crowd.send(["/privacy"] * 200)
    bot.start()
    wait_for(lambda: crowd.answers)
    bot.process.terminate()
    assert bot.process.wait(STOP_DEADLINE_SECONDS + 1) == 0
    assert crowd.lost > 0
    bot.start()
    wait_for(lambda: crowd.lost == 0)
    assert crowd.repeated == 0


def test_a_long_job_survives_a_kill(fresh):
    telegram, bot = fresh()
    person = Client(telegram)
    rows = "\n".join(f"I am glad about number {number}" for number in range(3000))
    bot.start()
    person.ask(caption="/tag", document=telegram.document("rows.txt", rows.encode()))
    person.ask("/privacy")
    bot.kill()
    bot.start()
    [table] = wait_for(lambda: [call for call in person.received if call.method == "sendDocument"])
    assert table.parameters["document"].count(b"\n") == 3001
    assert sum("Working on it" in call.text for call in person.received) == 1


def test_a_repeated_update_is_answered_once_even_after_a_restart(fresh):
    telegram, bot = fresh(**webhook())
    person = Client(telegram)
    bot.start()
    update = telegram.push({"message": person.write("/tag I am glad")})
    telegram.push(update)
    person.answers(update["message"])
    bot.stop()
    bot.start()
    telegram.push(update)
    person.ask("/privacy")
    assert len(person.received) == 2


def test_bad_updates_and_faults_block_nothing_and_leave_no_text_behind(fresh):
    telegram, bot = fresh(module=FAULTY)
    person = Client(telegram)
    for broken in ({"message": {"text": "Xanadu"}}, {"message": "Xanadu"}, {"novelty": {}}):
        telegram.push(broken)
    Client(telegram, {"id": 10**30, "type": "private"}).send("Xanadu")
    bot.start()
    assert "something went wrong" in person.ask("/tag a faulty Xanadu").text
    assert "glad" in person.ask("/tag I am glad in Xanadu. " * 150).text
    crowd = Crowd(telegram, 60)
    crowd.send(f"/tag Xanadu {'is lovely ' * number}" for number in range(60))
    wait_for(lambda: crowd.lost == 0)
    assert bot.stop() == 0
    assert '"error": "RuntimeError"' in bot.log
    assert b"Xanadu" not in on_disk(bot)
    assert TOKEN.partition(":")[2].encode() not in on_disk(bot)


def test_an_update_that_kills_the_process_is_set_aside_and_its_sender_told(fresh):
    telegram, bot = fresh(module=FAULTY)
    crowd, sender = Crowd(telegram, 40), Client(telegram)
    crowd.send(["/tag I am glad"] * 20)
    poison, after = sender.send("/tag poison"), sender.send("/tag I am glad")
    crowd.send(["/tag I am glad"] * 20)
    for _ in range(3):
        assert bot.launch().process.wait(120) == -9
    bot.start()
    assert "set it aside" in sender.answers(poison)[0].text
    assert "glad" in sender.answers(after)[0].text
    wait_for(lambda: crowd.lost == 0)
    assert all("valence" in call.text for call in crowd.answers)


def test_settings_and_edits_outlast_a_restart(fresh):
    telegram, bot = fresh()
    person = Client(telegram)
    bot.start()
    person.ask("/tags fish, money")
    sent = person.send("I caught a trout")
    assert "fish" in person.answers(sent)[0].text
    bot.stop()
    bot.start()
    person.edit(sent, "It cost forty dollars")
    edit = person.next_after(2)
    assert edit.method == "editMessageText"
    assert "money" in edit.text
