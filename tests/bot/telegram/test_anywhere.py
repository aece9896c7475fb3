import pytest

from tests.stand_in.client import Client
from tests.stand_in.messages import BOT


def test_inline_text_is_tagged_and_never_cached_for_others(person):
    answer = person.inline("I am <furious>")
    assert answer.text.startswith("I am <furious>\n")
    assert "furious" in answer.parameters["results"][0]["title"]
    assert answer.parameters["is_personal"]


@pytest.mark.parametrize(
    "query", ["sim joyous | good | bad", "/sim joyous | good | bad", "Sim joyous | good"]
)
def test_inline_commands_need_no_slash(person, query):
    assert "Similarity" in person.inline(query).text


def test_a_sentence_that_starts_like_a_setting_is_tagged(person):
    assert "valence" in person.inline("forget it, I am furious").text


@pytest.mark.parametrize("query", ["/set a = b", "/dims", "/stats", "/forget"])
def test_chat_and_admin_commands_do_not_work_inline(bot_admin, query):
    assert "only works in a chat" in bot_admin.inline(query).text


def test_an_empty_query_gets_a_hint_and_a_bad_one_its_cause(person):
    assert person.inline("").parameters["results"] == []
    assert person.inline("cluster dog").parameters["results"][0]["title"].startswith("⚠️")


def test_a_guest_query_is_answered_as_one_and_reads_no_chats_settings(member, group_admin, telegram):
    group_admin.ask("/set drinks = beer, wine")
    elsewhere = Client(telegram, member.chat)
    answer = elsewhere.summon(f"@{BOT['username']} sim drinks | good | bad")
    assert "drinks" in answer.text
    assert "beer" not in answer.text
    assert len(member.received) == 1


def test_a_guest_tags_the_message_replied_to(member):
    answer = member.summon(f"@{BOT['username']}", reply_to_message=member.write("I am so lonely"))
    assert "lonely" in answer.text


def test_a_sentence_that_starts_like_a_tool_is_offered_tagged_too(person):
    results = person.inline("near the end I was terrified").parameters["results"]
    assert "terrified" in results[1]["title"]


def test_a_serious_inline_query_gets_the_pointer_and_is_not_quoted(person):
    answer = person.inline("I want to kill myself")
    assert "findahelpline.com" in answer.text
    assert "kill" not in answer.text
