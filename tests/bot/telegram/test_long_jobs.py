import csv
import io

from bot.telegram.long_jobs import MAX_IN_A_CHAT
from tests.stand_in.checks import Refused
from tests.stand_in.client import Client
from tests.stand_in.messages import ANONYMOUS_ADMIN, new_group
from tests.stand_in.process import wait_for
from tests.stand_in.server import DROP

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
    assert [call.file_name for call in member.answers(sent, 4)[2:]] == [
        "a-tags.png",
        "a-tagged.csv",
        "a-report.html",
    ]


def test_only_an_admin_cancels_an_anonymous_admins_job(member, group_admin, telegram):
    anonymous = Client(telegram, member.chat, ANONYMOUS_ADMIN)
    sent = anonymous.send(caption="/tag", document=long_file(telegram), sender_chat=member.chat)
    notice = anonymous.answers(sent)[0]
    assert "Only this chat's admins" in member.press(notice, notice.buttons["✖ Cancel"]).text
    group_admin.press(notice, notice.buttons["✖ Cancel"])
    assert anonymous.answers(sent, 2)[1].text == "Cancelled."


def test_a_file_of_unknown_words_shows_progress_and_is_cancelled_while_they_are_read(person, telegram):
    words = "\n".join(f"florb{number}nix" for number in range(40_000))
    sent = person.send(caption="/sim good | bad", document=telegram.document("words.txt", words.encode()))
    notice = person.answers(sent)[0]
    wait_for(lambda: any("Reading words" in call.text for call in person.received))
    person.press(notice, notice.buttons["✖ Cancel"])
    assert person.answers(sent, 2)[1].text == "Cancelled."


def test_one_users_files_take_one_place_and_leave_the_other(person, telegram):
    elsewhere = Client(telegram, new_group(), person.user)
    notices = [(each, each.ask(caption="/tag", document=long_file(telegram))) for each in (person, elsewhere)]
    other = Client(telegram)
    assert (
        "2 rows"
        in other.answers(other.send(caption="/tag", document=telegram.document("a.csv", TABLE)), 2)[1].text
    )
    for client, notice in notices:
        assert "Cancelling" in client.press(notice, notice.buttons["✖ Cancel"]).text


def test_a_cancelled_job_does_not_come_back_after_a_kill(fresh):
    telegram, bot = fresh()
    person = Client(telegram)
    bot.start()
    notice = person.ask(caption="/tag", document=long_file(telegram))
    # Its last word cannot be sent, so the job is still under way at the kill.
    telegram.intercept = lambda call: DROP if call.method == "deleteMessage" else None
    person.press(notice, notice.buttons["✖ Cancel"])
    bot.kill()
    telegram.intercept, fetched = lambda call: None, len(telegram.calls)
    bot.start()
    person.answers(person.send(caption="/tag", document=telegram.document("a.csv", TABLE)), 4)
    assert [call.method for call in telegram.calls[fetched:]].count("getFile") == 1


def test_a_self_hosted_servers_files_are_read_from_its_disk(person, telegram, tmp_path):
    telegram.local_folder = tmp_path
    sent = person.send(caption="/tag", document=telegram.document("a.csv", TABLE))
    assert "2 rows" in person.answers(sent, 2)[1].text


def test_a_self_hosted_servers_folder_can_be_mounted_elsewhere(fresh, tmp_path):
    telegram, bot = fresh(api_files=tmp_path / "mounted")
    telegram.local_folder = tmp_path / "server"
    bot.start()

    def answer():
        person = Client(telegram)
        return person.answers(person.send(caption="/tag", document=telegram.document("a.csv", TABLE)), 2)[
            1
        ].text

    assert "EMPATHYBOT_API_FILES" in answer()
    (tmp_path / "mounted").symlink_to(tmp_path / "server")
    assert "2 rows" in answer()
