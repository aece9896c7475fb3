import pytest

from bot.commands.table import TABLE
from tests.stand_in import messages
from tests.stand_in.client import Client
from tests.stand_in.process import wait_for

SIM = "/sim angry, joyous | good, happy | bad, sad"
TOOL_EXAMPLES = [example for tool in TABLE.values() if not tool.admin_only for example in tool.examples]


def test_plain_text_gets_the_human_voice_and_tag_gets_the_table(person):
    voice, table = person.ask("I AM TERRIFIED"), person.ask("/tag I AM TERRIFIED")
    assert "afraid" in voice.text or "frightening" in voice.text
    assert "Pre" not in voice.entities
    assert "Pre" in table.entities
    assert "valence" in table.text


def test_the_menu_hides_admin_commands_from_everyone_else(telegram, bot_admin):
    def menus():
        return [call.parameters for call in telegram.calls if call.method == "setMyCommands"]

    wait_for(lambda: len(menus()) == 3)
    by_chat = {menu.get("scope", {}).get("chat_id"): menu["commands"] for menu in menus()}
    names = {chat: {entry["command"] for entry in menu} for chat, menu in by_chat.items()}
    assert names[bot_admin.user["id"]] == set(TABLE)
    assert names[None] == set(TABLE) - {"dims", "stats"}


@pytest.mark.parametrize("message", ["/start", "/help", "/privacy", *TOOL_EXAMPLES])
def test_telegram_accepts_the_answer_to_every_example(person, message):
    assert "something went wrong" not in person.ask(message).text


def test_markup_in_a_text_stays_text_and_pings_nobody(person):
    answer = person.ask("/tag I <3 u & <b>@someone</b>\nso sad, see evil.com /help")
    assert "I <3 u & <b>@someone</b>" in answer.text
    assert not {"Mention", "Url", "BotCommand"} & set(answer.entities)


def test_a_mistyped_command_gets_the_nearest_one(person):
    assert "Did you mean /cluster?" in person.ask("/clustr dog, cat").text


def test_a_bare_command_asks_and_takes_the_reply(person):
    prompt = person.ask("/sim")
    assert prompt.parameters["reply_markup"]["force_reply"]
    answer = person.ask("joyous | good | bad", reply_to_message=prompt.result)
    assert answer.text.startswith("Similarity")
    assert "joyous" in answer.text


def test_a_reply_to_an_ordinary_answer_is_just_tagged(person):
    usage = person.ask("/help sim")
    assert "angry" in person.ask("I am furious", reply_to_message=usage.result).text


def test_a_sticker_is_tagged_and_a_voice_message_explained(person):
    assert "sad" in person.ask(sticker=messages.sticker("😢")).text
    voice = {"file_id": "v", "file_unique_id": "v", "duration": 2}
    assert "I can read text" in person.ask(voice=voice).text


def test_code_is_not_read_as_prose_but_a_pasted_example_is(person):
    code = [{"type": "code", "offset": 3, "length": 14}]
    assert "angry" not in person.ask("🙂 kill_furious()", entities=code).text
    pasted = "/tag I am furious"
    assert "furious" in person.ask(pasted, entities=[{"type": "code", "offset": 0, "length": 17}]).text


def test_an_answer_too_long_for_a_message_becomes_a_summary_and_a_file(person):
    for number in range(2):
        person.ask(f"/set s{number} = " + ", ".join(f"word{number}x{each}" for each in range(300)))
    summary, file = person.answers(person.send("/set both = s0, s1") and person.send("/set both"), 2)
    assert summary.text.endswith("The whole answer is in the file.")
    assert b"word0x0, " in file.parameters["document"]
    assert file.parameters["document"].endswith(b"word1x299")


def test_an_edited_command_edits_its_answer(person):
    sent = person.send("/tag I am furious")
    answer = person.answers(sent)[0]
    person.edit(sent, "/tag I am furious")
    person.edit(sent, SIM)
    edit = person.next_after(1)
    assert (edit.method, edit.parameters["message_id"]) == ("editMessageText", answer.result["message_id"])
    assert edit.text.startswith("Similarity")
    assert len(person.received) == 2


def test_an_edit_whose_answer_was_deleted_gets_a_new_one(person, telegram):
    sent = person.send("/tag I am furious")
    del telegram.history[person.answers(sent)[0].result["message_id"]]
    person.edit(sent, SIM)
    assert person.next_after(1).method == "sendMessage"


def test_buttons_give_the_chart_the_csv_and_the_test(person):
    answer = person.ask(SIM)
    for data in answer.buttons.values():
        person.press(answer, data)
    person.next_after(3)
    chart, table, test = person.received[1:]
    assert chart.method == "sendPhoto"
    assert table.file_name.endswith(".csv")
    assert b"joyous" in table.parameters["document"]
    assert "joyous" in test.text
    assert test.text.startswith("Significance")


@pytest.mark.parametrize("data", ["", "sim", "sim:raw", "forget:text", "stats:text", "cancel:x", "🙂:chart"])
def test_a_forged_button_gets_a_polite_answer(bot_admin, telegram, data):
    person = Client(telegram)
    answer = person.ask(SIM)
    assert "expired" in Client(telegram, person.chat, bot_admin.user).press(answer, data).text
    assert len(person.received) == 1


def test_a_button_expires_with_the_message_that_it_came_from(person):
    answer = person.ask(SIM)
    del answer.result["reply_to_message"]
    assert "expired" in person.press(answer, "sim:chart").text
    gone = {"chat": person.chat, "message_id": 1, "date": 0}
    assert "expired" in person.press(None, "sim:chart", message=gone).text
    assert "expired" in person.press(None, "sim:chart", inline_message_id="abc").text


def test_admin_commands_tell_others_their_id(person, bot_admin):
    for command in ("/dims", "/stats"):
        assert str(person.user["id"]) in person.ask(command).text
    stats = bot_admin.ask("/stats").text
    assert all(part in stats for part in ("Uptime", "minilm, tiny", "99% within", "faults"))


def test_a_chat_picks_only_among_the_listed_models(person):
    assert "not a model of this bot" in person.ask("/model /etc/passwd").text
    person.ask("/model tiny")
    assert "+0.500" in person.ask("/sim beer | good | bad").text


def test_a_forwarded_forget_erases_nothing(person):
    person.ask("/set drinks = beer")
    person.ask("/forget", forward_origin={"type": "hidden_user", "date": 1, "sender_user_name": "Somebody"})
    assert "beer" in person.ask("/settings").text


def test_a_rich_message_is_read_and_may_hold_a_command(person):
    assert "angry" in person.ask(rich_message=messages.rich(("I am fur", "ious"))).text
    command = messages.rich(("/tag I am ", "glad"), ("I am ", "furious"))
    assert "2. I am furious" in person.ask(rich_message=command).text


@pytest.mark.parametrize(
    ("caption", "words"), [({"caption": "I am furious"}, "angry"), ({}, "no text there")]
)
def test_an_album_is_one_message_whichever_photo_has_the_caption(person, caption, words):
    photo = [{"file_id": "a", "file_unique_id": "a", "width": 9, "height": 9}]
    for fields in ({}, caption, {}):
        person.send(photo=photo, media_group_id="album", **fields)
    assert words in person.next_after(0).text
    person.ask("/privacy")
    assert len(person.received) == 2


def test_a_reaction_runs_nothing_again(person, telegram):
    sent = [person.send(text) for text in ("I am glad", "/forget", "/set drinks = beer")]
    sent.append(person.send(caption="/tag", document=telegram.document("a.txt", b"I am glad")))
    person.answers(sent[-1], 5)
    before = len(person.received)
    for message in sent:
        person.react(message)
    assert "beer" in person.ask("/settings").text
    assert len(person.received) == before + 1


def test_not_quite_offers_other_feelings_in_place_and_corrects_the_diary(person):
    person.ask("/mood on")
    answer = person.ask("I am furious")
    person.press(answer, answer.buttons["Not quite"])
    offer = person.next_after(2)
    assert (offer.method, offer.parameters["message_id"]) == ("editMessageText", answer.result["message_id"])
    assert "angry" not in offer.buttons
    for _ in range(2):
        person.press(offer, offer.buttons["hurt"])
    assert "you're hurt" in person.next_after(3).text
    table = person.answers(person.send("/mood csv"), 2)[1].parameters["document"].decode("utf-8-sig")
    assert [row.split(",")[1:] for row in table.split()[1:]] == [["hurt", "sadness", "1"]]


def test_a_serious_message_is_answered_in_the_clients_language_and_never_logged(telegram, running):
    person = Client(telegram, user=messages.new_user() | {"language_code": "uk"})
    answer = person.ask("я хочу покінчити з собою")
    assert answer.text.startswith("Схоже, вам зараз дуже боляче")
    assert ("Url" in answer.entities, answer.buttons) == (True, {})
    assert "harm" not in running[1].log


def test_help_keeps_the_researchers_tools_one_button_away(person):
    first = person.ask("/help")
    person.press(first, first.buttons["🔬 Research tools"])
    assert "/null" not in first.text
    assert "/null" in person.next_after(1).text
