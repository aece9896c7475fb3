"""Updates as Telegram writes them."""

import itertools
import time

from tests.stand_in.checks import found_entities

BOT = {"id": 4242, "is_bot": True, "first_name": "EmpathyBot", "username": "empathy_test_bot"}
TOKEN = f"{BOT['id']}:stand-in-SECRET_token"
ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group"}

_ENTITY_TYPES = {"textEntityTypeBotCommand": "bot_command", "textEntityTypeMention": "mention"}
_ids = itertools.count(100_000)


def next_id():
    return next(_ids)


def new_user(user_id=None):
    return {"id": user_id or next_id(), "is_bot": False, "first_name": "Firstname"}


def private_chat(user=None):
    return {"id": (user or new_user())["id"], "type": "private", "first_name": "Firstname"}


def new_group(kind="supergroup", **fields):
    return {"id": -(10**12) * (kind != "group") - next_id(), "type": kind, "title": "Grouptitle", **fields}


def message(chat, text=None, sender=None, **fields):
    sender = sender or new_user(chat["id"] if chat["type"] == "private" else None)
    built = {"message_id": next_id(), "date": int(time.time()), "chat": chat, "from": sender}
    if text is not None:
        built["text"] = text
        built["entities"] = [
            {"type": _ENTITY_TYPES[kind], "offset": each["offset"], "length": each["length"]}
            for each in found_entities(text)
            if (kind := each["type"]["@type"]) in _ENTITY_TYPES
        ]
    return built | fields


def sticker(emoji):
    flags = {"is_animated": False, "is_video": False, "type": "regular", "width": 512, "height": 512}
    return {"file_id": "sticker", "file_unique_id": "s", "emoji": emoji, **flags}


def rich(*paragraphs):
    """Formatted text that was pasted or forwarded, which has no `text`."""
    blocks = [
        {"type": "paragraph", "text": [first, {"type": "bold", "text": second}]}
        for first, second in paragraphs
    ]
    return {"blocks": blocks}


def member(user, status):
    rights = (
        "can_be_edited can_manage_chat can_delete_messages can_manage_video_chats can_restrict_members "
        "can_promote_members can_change_info can_invite_users can_post_stories can_edit_stories "
        "can_delete_stories is_anonymous"
    )
    further = {"administrator": dict.fromkeys(rights.split(), False), "kicked": {"until_date": 0}}
    return {"user": user, "status": status, **further.get(status, {})}


def membership(chat, status, before="member"):
    change = {"old_chat_member": member(BOT, before), "new_chat_member": member(BOT, status)}
    return {"my_chat_member": {"chat": chat, "from": new_user(), "date": int(time.time()), **change}}
