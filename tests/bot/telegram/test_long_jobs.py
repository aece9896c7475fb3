import csv
import io

from bot.telegram.long_jobs import MAX_IN_A_CHAT
from tests.stand_in.checks import Refused
from tests.stand_in.client import Client
from tests.stand_in.process import wait_for

TABLE = b"id,comment\n1,I am furious\n2,I feel so lonely\n"


def long_file(telegram):
    rows = "\n".join(f"I walked {number} miles today and felt rather glad of it" for number in range(60_000))
    return telegram.document("long.txt", rows.encode())


def test_a_file_is_acknowledged_then_answered_with_summary_chart_and_table(person, telegram):
    sent = person.send(caption="/tag", document=telegram.document("Отзывы.csv", TABLE))
    notice, summary, chart, table = person.answers(sent, 4)
    assert "Working" in notice.text
    assert "2 rows" in summary.text
    assert chart.method == "sendPhoto"
    assert table.file_name == "Отзывы-tagged.csv"
    rows = list(csv.DictReader(io.StringIO(table.parameters["document"].decode("utf-8-sig"))))
    assert [(row["id"], row["evidence"]) for row in rows] == [("1", "furious"), ("2", "lonely")]
    deleted = [call.parameters["message_id"] for call in telegram.calls if call.method == "deleteMessage"]
    assert notice.result["message_id"] in deleted


def test_a_file_can_be_replied_to_and_needs_no_name(member, telegram):
    document = telegram.document("", b"dog\ncat\nhouse\nbungalow\n")
    del document["file_name"], document["file_size"]
    sent = member.send("/cluster", reply_to_message=member.write(document=document))
    assert "bungalow" in member.answers(sent, 2)[1].text


def test_a_file_over_the_limit_is_refused_whatever_size_it_claims(person, telegram):
    content = b"sad\n" * (5 * 2**20 + 1)
    assert "over 20 MB" in person.ask(caption="/tag", document=telegram.document("big.txt", content)).text
    sent = person.send(caption="/tag", document=telegram.document("big.txt", content, file_size=10))
    assert "over 20 MB" in person.answers(sent, 2)[1].text


def test_a_file_that_is_gone_or_not_wanted_is_explained(person, telegram):
    document = telegram.document("a.csv", TABLE)
    assert "does not read files" in person.ask(caption="/near king", document=document).text
    del telegram.files[document["file_id"]]
    assert "send it again" in person.answers(person.send(caption="/tag", document=document), 2)[1].text


def test_a_long_job_steps_aside_shows_progress_and_is_cancelled_by_its_owner_only(person, telegram):
    sent = person.send(caption="/tag", document=long_file(telegram))
    notice = person.answers(sent)[0]
    cancel = notice.buttons["✖ Cancel"]
    assert "glad" in person.ask("/tag I am glad").text
    wait_for(lambda: any("of 60,000" in call.text for call in person.received))
    stranger = Client(telegram)
    assert "already ended" in stranger.press(stranger.ask("/privacy"), cancel).text
    assert "Only the person" in Client(telegram, person.chat).press(notice, cancel).text
    person.press(notice, cancel)
    assert person.answers(sent, 2)[1].text == "Cancelled."
    assert "already ended" in person.press(notice, cancel).text


def test_a_job_that_waits_for_its_turn_is_cancelled_at_once(person, telegram):
    first, second = (person.send(caption="/tag", document=long_file(telegram)) for _ in range(2))
    for sent in (second, first):
        notice = person.answers(sent)[0]
        person.press(notice, notice.buttons["✖ Cancel"])
        assert person.answers(sent, 2)[1].text == "Cancelled."


def test_files_that_telegram_fails_on_hold_up_no_one_and_a_chat_can_queue_only_so_many(telegram):
    broken = telegram.document("a.csv", TABLE)

    def fail(call):
        if call.parameters.get("file_id") == broken["file_id"]:
            raise Refused("Internal Server Error", 500)

    telegram.intercept = fail
    first, second, third = (Client(telegram) for _ in range(3))
    second.ask(caption="/tag", document=broken)
    notices = [first.ask(caption="/tag", document=broken) for _ in range(MAX_IN_A_CHAT)]
    assert "already has 10" in first.ask(caption="/tag", document=broken).text
    sent = third.send(caption="/tag", document=telegram.document("a.csv", TABLE))
    assert "2 rows" in third.answers(sent, 2)[1].text
    for client, notice in [(second, second.received[0]), *((first, notice) for notice in notices)]:
        client.press(notice, notice.buttons["✖ Cancel"])


def test_where_photos_are_forbidden_the_chart_comes_as_a_file(member, telegram):
    def no_photos(call):
        if call.method == "sendPhoto":
            raise Refused("Bad Request: not enough rights to send photos to the chat")

    telegram.intercept = no_photos
    sent = member.send(caption="/tag", document=telegram.document("a.csv", TABLE))
    assert [call.file_name for call in member.answers(sent, 4)[2:]] == ["a-tags.png", "a-tagged.csv"]
