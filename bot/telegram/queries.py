"""Inline and guest queries: one message of text, in a chat where the bot is not a member."""

from dataclasses import replace

from telegram import InlineQueryResultArticle, InputTextMessageContent, LinkPreviewOptions
from telegram.constants import ParseMode

from bot.commands.dispatch import answer
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.content import Code, Text
from bot.fixed_width import plain_text
from bot.telegram.rendering import fit

_TITLE_LENGTH, _DESCRIPTION_LENGTH = 80, 160


def query_results(request: Request, is_inline: bool) -> list[InlineQueryResultArticle]:
    requests = [request]
    if is_inline and request.command != "tag" and request.text and "|" not in request.text:
        # "near the end I cried" may be a sentence.
        requests.append(replace(request, command="tag", text=f"{request.command} {request.text}"))
    return [_result(each, is_inline, name=str(number)) for number, each in enumerate(requests)]


def _result(request: Request, is_inline: bool, name: str) -> InlineQueryResultArticle:
    reply = answer(request)
    lines = [" ".join(line.split()) for line in plain_text(reply.blocks).splitlines() if line.strip()]
    if is_inline and request.text and not (reply.is_error or reply.is_serious):
        # The query is never posted, so without it the others would not know what was asked.
        asked = request.text if request.command == "tag" else f"/{request.command} {request.text}"
        reply = replace(reply, blocks=[Text(Code(asked)), *reply.blocks])
    return article(reply, lines[0], " · ".join(lines[1:]), name)


def article(reply: Reply, title: str, description: str = "", name: str = "0") -> InlineQueryResultArticle:
    html, _ = fit(reply.blocks, "Ask me in a private chat for the whole answer.")
    return InlineQueryResultArticle(
        name,
        ("⚠️ " if reply.is_error else "") + title[:_TITLE_LENGTH],
        InputTextMessageContent(
            html, ParseMode.HTML, link_preview_options=LinkPreviewOptions(is_disabled=True)
        ),
        description=description[:_DESCRIPTION_LENGTH] or None,
    )
