import time

import pytest

from tests.stand_in import messages
from tests.stand_in.checks import Refused
from tests.stand_in.client import Client
from tests.stand_in.messages import ANONYMOUS_ADMIN, BOT

FORWARDED = {"type": "hidden_user", "date": 1, "sender_user_name": "Somebody"}


@pytest.mark.parametrize("command", ["/tag", "/TAG", f"/tag@{BOT['username']}", "/tag@Empathy_Test_Bot"])
def test_it_answers_its_own_commands(member, command):
    assert "furious" in member.ask(f"{command} I am furious").text


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("I am furious", {}),
        ("/tag@other_bot I am furious", {}),
        ("/weather today", {}),
        (f"/weather@{BOT['username']}", {}),
        ("/tag I am furious", {"forward_origin": FORWARDED}),
        ("/tag I am furious", {"via_bot": BOT}),
        ("/tag I am furious", {"from": {"id": 99, "is_bot": True, "first_name": "Other"}}),
    ],
)
def test_it_is_silent_when_not_addressed(member, text, fields):
    assert member.is_ignored(text, **fields)


def test_thanking_it_in_a_reply_gets_no_answer(member):
    assert member.is_ignored("thanks!", reply_to_message=member.ask("/tag I am glad").result)


@pytest.mark.parametrize(
    ("fields", "evidence"),
    [
        ({"text": "I am furious"}, "furious"),
        ({"caption": "so lonely", "photo": []}, "lonely"),
        ({"sticker": messages.sticker("😢")}, "😢"),
    ],
)
def test_tag_in_reply_reads_that_message(member, fields, evidence):
    source = member.write(**fields)
    answer = member.ask_about(source)
    assert answer.text.endswith(f"from {evidence}")
    assert answer.replies_to == source["message_id"]
    member.press(answer, answer.buttons["🔍 Details"])
    assert "valence" in member.next_after(1).text


def test_tag_in_reply_reads_only_the_quoted_fragment(member):
    whole, quote = member.write("I am furious, yet so grateful"), {"text": "so grateful", "position": 18}
    answer = member.ask_about(whole, quote=quote)
    member.press(answer, answer.buttons["🔍 Details"])
    for shown in (answer, member.next_after(1)):
        assert "grateful" in shown.text
        assert "furious" not in shown.text
    assert "grateful" in member.ask("/tag", quote=quote, external_reply={"origin": FORWARDED}).text


def test_a_command_in_a_caption_or_a_channel_is_answered(member, telegram):
    assert "furious" in member.ask(caption="/tag I am furious", photo=[]).text
    channel = Client(telegram, messages.new_group("channel"))
    post = channel.write("/tag I am furious", sender_chat=channel.chat)
    del post["from"]
    telegram.push({"channel_post": post})
    assert "furious" in channel.answers(post)[0].text


def test_answers_stay_in_their_topic_and_its_notice_is_no_reply(telegram):
    member = Client(telegram, messages.new_group(is_forum=True))
    notice = member.write(forum_topic_created={"name": "Angry topic", "icon_color": 0})
    topic = {"message_thread_id": notice["message_id"], "is_topic_message": True}
    prompt = member.ask("/tag", reply_to_message=notice, **topic)
    assert prompt.parameters["message_thread_id"] == notice["message_id"]
    assert prompt.parameters["reply_markup"] == {"force_reply": True, "selective": True}
    answer = member.ask("I am glad\nI am sad\nI am furious", reply_to_message=prompt.result, **topic)
    member.press(answer, "tag:chart")
    assert member.next_after(2).parameters["message_thread_id"] == notice["message_id"]


def test_a_reply_thread_is_not_a_topic(member):
    assert "message_thread_id" not in member.ask("/tag glad", message_thread_id=5).parameters


def test_a_deleted_command_is_still_answered(member, telegram):
    telegram.intercept = lambda call: telegram.history.pop(call.replies_to, None)
    assert "reply_to_message" not in member.ask("/tag I am glad").result


def test_only_a_groups_admins_change_its_settings(member, group_admin):
    assert "Only this group's admins" in member.ask("/set drinks = beer, wine").text
    assert "Saved" in group_admin.ask("/set drinks = beer, wine").text
    assert "wine" in member.ask("/sim drinks | good | bad").text


def test_an_anonymous_admin_runs_the_group_but_not_the_bot(member, telegram):
    anonymous = Client(telegram, member.chat, ANONYMOUS_ADMIN)
    assert "now" in anonymous.ask("/tags fish, money", sender_chat=member.chat).text
    assert "anonymously" in anonymous.ask("/stats", sender_chat=member.chat).text
    channel = Client(telegram, member.chat, {"id": 136817688, "is_bot": True, "first_name": "Channel"})
    assert (
        "Only this group's admins" in channel.ask("/forget", sender_chat=messages.new_group("channel")).text
    )


def test_settings_follow_a_group_that_becomes_a_supergroup(telegram):
    old = Client(telegram, messages.new_group("group"))
    new = Client(telegram, messages.new_group(), old.user)
    telegram.admins.add((old.chat["id"], old.user["id"]))
    old.ask("/set drinks = beer, wine")
    old.send(migrate_to_chat_id=new.chat["id"])
    new.send(migrate_from_chat_id=old.chat["id"])
    assert "beer, wine" in new.ask("/settings").text


def test_an_answer_follows_the_group_when_only_the_error_tells(member, group_admin, telegram):
    group_admin.ask("/set drinks = beer, wine")
    moved = Client(telegram, messages.new_group())

    def has_moved(call):
        if call.chat_id == member.chat["id"]:
            raise Refused("Bad Request: group chat was upgraded", migrate_to_chat_id=moved.chat["id"])

    telegram.intercept = has_moved
    member.send("/tag I am glad")
    assert "glad" in moved.next_after(0).text
    assert "beer, wine" in moved.ask("/settings").text


def test_removal_ends_the_mood_and_coming_back_keeps_the_sets(member, group_admin, telegram):
    group_admin.ask("/set drinks = beer, wine")
    group_admin.ask("/mood on")
    telegram.push(messages.membership(member.chat, "kicked"))
    telegram.push(messages.membership(member.chat, "member"))
    settings = member.ask("/settings").text
    assert "Mood: off" in settings
    assert "beer, wine" in settings


def test_an_edit_mends_the_last_setting_but_never_undoes_a_later_one(group_admin):
    sent = group_admin.send("/sett drinks = tea")
    group_admin.edit(sent, "/set drinks = tea")
    assert "Saved" in group_admin.answers(sent)[0].text
    group_admin.ask("/set drinks = water")
    group_admin.edit(sent, "/set drinks = tea, milk")
    assert "changes nothing" in group_admin.answers(sent, 2)[1].text


def test_a_reply_with_input_of_its_own_keeps_it_and_its_buttons(member, telegram):
    file = member.write(document=telegram.document("a.txt", b"I am furious"))
    assert "from lonely" in member.ask("/tag I am lonely", reply_to_message=file).text
    assert member.ask("/sim beer | good | bad", reply_to_message=member.write("wine")).buttons
    from_reply = member.ask_about(member.write("wine"), "/sim | tasty | bad")
    member.press(from_reply, from_reply.buttons["🎲 Test significance"])
    for shown in (from_reply, member.next_after(3)):
        assert "wine" in shown.text
        assert "➕ tasty" in shown.text


def test_a_reply_to_nothing_readable_says_so(member):
    assert "no text there" in member.ask("/tag", reply_to_message=member.write(photo=[])).text
    assert "no text there" in member.ask("/tag", external_reply={"origin": FORWARDED}).text


def test_a_channel_is_shown_the_usage_but_not_prompted(member, telegram):
    channel = Client(telegram, messages.new_group("channel"))
    signed_post = telegram.push({"channel_post": channel.write("/sim")})["channel_post"]
    assert "reply_markup" not in channel.answers(signed_post)[0].parameters
    assert "reply_markup" not in member.ask("/sim", sender_chat=member.chat).parameters


def test_mood_counts_only_what_is_said_while_it_is_on(member, group_admin, telegram, running):
    telegram.sees_everything = True
    member.send("I am furious about yesterday")
    group_admin.send("/mood on")
    repeated = telegram.push({"message": member.write("I am so lonely in Xanadu")})
    telegram.push(repeated)
    member.send("I feel lonely", date=int(time.time()) - 3 * 3600)
    member.send("I feel lonely", forward_origin=FORWARDED)
    summary, chart = member.answers(member.send("/mood"), 2)
    assert "now on for this group" in member.received[0].text
    assert "2 messages" in summary.text
    assert "Most often lonely" in summary.text
    assert chart.method == "sendPhoto"
    on_disk = b"".join(file.read_bytes() for file in running[1].data_dir.glob("*.sqlite3*"))
    assert not any(secret in on_disk for secret in (b"Xanadu", b"Firstname", b"Grouptitle"))


def test_mood_is_off_until_an_admin_turns_it_on_and_names_privacy_mode(member, group_admin):
    assert "is off" in member.ask("/mood").text
    assert "Only this group's admins" in member.ask("/mood on").text
    assert "Privacy mode" in group_admin.ask("/mood on").text


def test_an_admin_bot_sees_everything(group_admin, telegram):
    telegram.admins.add((group_admin.chat["id"], BOT["id"]))
    assert "Privacy mode" not in group_admin.ask("/mood on").text


def test_it_says_hello_once_when_it_is_added_and_not_when_it_is_promoted(member, telegram):
    telegram.push(messages.membership(member.chat, "member", before="left"))
    member.send(new_chat_members=[BOT])
    telegram.push(messages.membership(member.chat, "administrator"))
    member.ask("/privacy")
    welcome, _ = member.received
    assert "Reply to any message with /tag" in welcome.text


def test_a_mention_is_a_tag(member):
    answer = member.ask(f"@{BOT['username']} I am furious")
    assert answer.text == "angry — from furious"
    member.press(answer, answer.buttons["🔍 Details"])
    assert "valence" in member.next_after(1).text
    assert "lonely" in member.ask_about(member.write("I am so lonely"), f"@{BOT['username']}").text
    assert member.is_ignored(f"@{BOT['username']}_two I am furious")


def test_an_empty_tag_in_a_basic_group_says_what_privacy_mode_hides(telegram):
    member = Client(telegram, messages.new_group("group"))
    assert "make me an admin" in member.ask_about(member.write("I am furious")).text
    telegram.admins.add((member.chat["id"], BOT["id"]))
    assert "furious" in member.ask_about(member.write("I am furious")).text


def test_an_admin_is_known_where_telegram_will_not_look_up_a_member(member, group_admin, telegram):
    telegram.hides_members = True
    assert "Saved" in group_admin.ask("/set drinks = beer").text
    assert "Only this group's admins" in member.ask("/set drinks = wine").text


def test_the_mood_reads_rich_messages_and_takes_no_courtesy_for_guilt(member, group_admin, telegram):
    telegram.sees_everything = True
    group_admin.ask("/model tiny")
    group_admin.send("/mood on")
    member.send("sorry, running late")
    member.send(rich_message=messages.rich(("I am so ", "lonely")))
    summary = member.ask("/mood").text
    assert "2 messages" in summary
    assert "Most often lonely. 50% had no clear emotion." in summary


def test_a_rich_message_is_read_in_a_reply(member):
    assert "furious" in member.ask_about(member.write(rich_message=messages.rich(("I am ", "furious")))).text


def test_a_serious_message_gets_a_discreet_pointer_only_when_the_bot_is_asked(member, telegram):
    telegram.sees_everything = True
    assert member.is_ignored("I want to kill myself")
    source = member.write("my husband hit me again last night")
    answer = member.ask("/tag", reply_to_message=source)
    assert "findahelpline.com" in answer.text
    assert not answer.buttons
    assert not {"husband", "Firstname", "you"} & set(answer.text.split())
