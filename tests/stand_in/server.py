"""The Bot API over real HTTP. It runs on a thread of its own, so that tests are plain functions."""

import asyncio
import json
import socket
import threading
import time
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field

import aiohttp
from aiohttp import web

from tests.stand_in import checks, messages
from tests.stand_in.checks import Refused
from tests.stand_in.messages import BOT, TOKEN

DROP = object()
"""From an interceptor: close the connection without an answer."""

_SENDING = ("sendMessage", "sendPhoto", "sendDocument", "editMessageText")
_TEXT_FIELDS = {"text", "url", "secret_token", "file_id", "parse_mode"}


@dataclass
class Call:
    method: str
    parameters: dict
    at: float = field(default_factory=time.monotonic)
    file_name: str = ""
    text: str = ""
    entities: list = field(default_factory=list)
    result: object = None

    @property
    def chat_id(self):
        return self.parameters.get("chat_id")

    @property
    def replies_to(self):
        return self.parameters.get("reply_parameters", {}).get("message_id")

    @property
    def buttons(self):
        rows = self.parameters.get("reply_markup", {}).get("inline_keyboard", ())
        return {button["text"]: button["callback_data"] for row in rows for button in row}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Telegram:
    def __init__(self, latency=0.0, send_rate=30, is_strict=True):
        self.latency, self.send_rate, self.is_strict = latency, send_rate, is_strict
        self.calls = []
        """Those that succeeded, apart from polls."""
        self.messages_sent = 0
        self.violations = []
        """Calls that Telegram would have refused through the bot's fault."""
        self.intercept = lambda call: None
        """May raise `Refused`, or return `DROP`."""
        self.admins, self.files, self.history = set(), {}, {}
        self.sees_everything = False
        """False in privacy mode, which a new bot has."""
        self.hides_members = False
        """Telegram only promises to answer getChatMember for a bot that is an admin."""
        self.local_folder = None
        """A self-hosted server with --local keeps files here, gives their paths, and serves none."""
        self._channels = set()
        self.webhook, self.replicas = None, []
        self.unconfirmed = deque()
        self._sent_at = defaultdict(deque)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def __enter__(self):
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)

    def push(self, update):
        update = {"update_id": messages.next_id(), **update}
        if isinstance(sent := update.get("message"), dict) and self.is_strict:
            self.history[sent.get("message_id")] = sent
            if isinstance(replied := sent.get("reply_to_message"), dict):
                self.history.setdefault(replied["message_id"], replied)
                if self._hides_reply(sent["chat"], replied):
                    del sent["reply_to_message"]
        if post := update.get("channel_post"):
            self._channels.add(post["chat"]["id"])
        self._loop.call_soon_threadsafe(self._enqueue, update)
        return update

    def _hides_reply(self, chat, replied):
        sees_it = self.sees_everything or (chat["id"], BOT["id"]) in self.admins or replied.get("from") == BOT
        return chat["type"] == "group" and not sees_it

    def document(self, name, content, **claims):
        file_id = f"file{messages.next_id()}"
        self.files[file_id] = content
        ids = {"file_id": file_id, "file_unique_id": file_id}
        return {**ids, "file_name": name, "file_size": len(content), **claims}

    async def _start(self):
        self._arrived = asyncio.Event()
        self._session = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(15))
        app = web.Application(client_max_size=50_000_000)
        app.router.add_post("/bot{token}/{method}", self._serve)
        app.router.add_get(f"/file/bot{TOKEN}/documents/{{file}}", self._download)
        self._runner = web.AppRunner(app, shutdown_timeout=0.05, access_log=None, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, backlog=1024).start()
        self._posters = [asyncio.create_task(self._post_updates()) for _ in range(20)]
        self._posting = defaultdict(asyncio.Lock)

    async def _stop(self):
        for poster in self._posters:
            poster.cancel()
        await self._session.close()
        await self._runner.cleanup()

    def _enqueue(self, update):
        self.unconfirmed.append(update)
        self._arrived.set()

    async def _post_updates(self):
        """As Telegram does: one call at a time for a chat, repeated until it gets a 2xx."""
        while True:
            while not (self.webhook and self.unconfirmed):
                await asyncio.sleep(0.02)
            update = self.unconfirmed.popleft()
            async with self._posting[update.get("message", {}).get("chat", {}).get("id")]:
                while not await self._post(update):
                    await asyncio.sleep(0.05)

    async def _post(self, update):
        urls = self.replicas or [self.webhook["url"]]
        header = {"X-Telegram-Bot-Api-Secret-Token": self.webhook["secret_token"]}
        with suppress(aiohttp.ClientError, TimeoutError):
            url = urls[time.monotonic_ns() // 1000 % len(urls)]
            async with self._session.post(url, json=update, headers=header) as response:
                return response.ok
        return False

    async def _download(self, request):
        if self.local_folder:
            raise web.HTTPNotFound
        return web.Response(body=self.files[request.match_info["file"]])

    async def _serve(self, request):
        call = Call(request.match_info["method"], {})
        for name, value in (await request.post()).items():
            if isinstance(value, web.FileField):
                call.file_name, call.parameters[name] = value.filename, value.file.read()
            else:
                is_text = name in _TEXT_FIELDS or name.endswith("query_id")
                call.parameters[name] = value if is_text else json.loads(value)
        try:
            if request.match_info["token"] != TOKEN:
                raise Refused("Unauthorized", 401)
            if self.intercept(call) is DROP:
                request.transport.abort()
                return web.Response()
            result = await self._poll(call) if call.method == "getUpdates" else self._answer(call)
        except Refused as error:
            body = {"description": str(error), "parameters": error.parameters}
            return web.json_response({"ok": False, "error_code": error.status, **body}, status=error.status)
        if call.method in _SENDING:
            await asyncio.sleep(self.latency)
        return web.json_response({"ok": True, "result": result})

    async def _poll(self, call):
        if self.webhook:
            raise Refused("Conflict: can't use getUpdates method while webhook is active", 409)
        while self.unconfirmed and self.unconfirmed[0]["update_id"] < call.parameters.get("offset", 0):
            self.unconfirmed.popleft()
        if not self.unconfirmed:
            self._arrived.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._arrived.wait(), call.parameters.get("timeout", 0))
        return [update for update, _ in zip(self.unconfirmed, range(100), strict=False)]

    def _answer(self, call):
        try:
            if self.is_strict:
                self._check(call)
        except Refused as error:
            self.violations.append((call.method, str(error)))
            raise
        call.result = self._message(call) if call.method in _SENDING else self._result(call)
        self.calls.append(call)
        self.messages_sent += call.method == "sendMessage"
        return call.result

    def _check(self, call):
        parameters = call.parameters
        checks.check_shape(call.method, parameters)
        checks.check_keyboard(parameters.get("reply_markup"))
        articles = [*parameters.get("results", ()), *filter(None, [parameters.get("result")])]
        for content in [parameters, *(article["input_message_content"] for article in articles[::-1])]:
            call.text = content.get("text") or content.get("message_text") or call.text
            if content.get("parse_mode"):
                call.text, call.entities = checks.parse_html(call.text)
        if call.chat_id in self._channels and "force_reply" in parameters.get("reply_markup", {}):
            raise Refused("Bad Request: inline keyboard expected")
        if call.method == "sendPhoto":
            checks.check_photo(parameters["photo"])
        if call.method == "answerCallbackQuery" and len(call.text) > 200:
            raise Refused("Bad Request: MESSAGE_TOO_LONG")
        if call.method in _SENDING:
            self._check_flood(call.chat_id, call.at)

    def _check_flood(self, chat_id, now):
        limits = [
            ("all", self.send_rate, 1),
            ((chat_id, 3), 3, 3),
            *[((chat_id, 60), 20, 60)] * (chat_id < 0),
        ]
        for key, limit, seconds in limits:
            sent = self._sent_at[key]
            while sent and sent[0] <= now - seconds:
                sent.popleft()
            if len(sent) >= limit:
                raise Refused(f"Too Many Requests: over {limit} in {seconds} s", 429, retry_after=1)
        for key, *_ in limits:
            self._sent_at[key].append(now)

    def _message(self, call):
        parameters = call.parameters
        if call.method == "editMessageText":
            if (sent := self.history.get(parameters["message_id"])) is None:
                raise Refused("Bad Request: message to edit not found")
            if sent["text"] == call.text:
                raise Refused("Bad Request: message is not modified")
            sent["text"] = call.text
            return sent
        chat = {"id": call.chat_id, "type": "private" if call.chat_id > 0 else "supergroup"}
        sent = {"message_id": messages.next_id(), "date": int(time.time()), "chat": chat, "from": BOT}
        sent["text"] = call.text or parameters.get("text", "")
        if self.is_strict:
            self._link_reply(call, sent)
            self.history[sent["message_id"]] = sent
        return sent

    def _link_reply(self, call, sent):
        if source := self.history.get(call.replies_to):
            sent["reply_to_message"] = {key: source[key] for key in source.keys() - {"reply_to_message"}}
        elif call.replies_to and not call.parameters["reply_parameters"].get("allow_sending_without_reply"):
            raise Refused("Bad Request: message to be replied not found")

    def _result(self, call):
        parameters = call.parameters
        match call.method:
            case "getMe":
                return BOT | {"can_read_all_group_messages": self.sees_everything}
            case "getChatAdministrators":
                admins = (user for chat, user in self.admins if chat == call.chat_id)
                return [messages.member(messages.new_user(user), "administrator") for user in admins]
            case "getChatMember":
                if self.hides_members and (call.chat_id, BOT["id"]) not in self.admins:
                    raise Refused("Bad Request: CHAT_ADMIN_REQUIRED")
                is_admin = (call.chat_id, parameters["user_id"]) in self.admins
                user = messages.new_user(parameters["user_id"])
                return messages.member(user, "administrator" if is_admin else "member")
            case "getFile":
                file_id = parameters["file_id"]
                if file_id not in self.files:
                    raise Refused("Bad Request: invalid file_id")
                path = f"documents/{file_id}"
                if self.local_folder:
                    path = self.local_folder / TOKEN / path
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(self.files[file_id])
                return {"file_id": file_id, "file_unique_id": file_id, "file_path": str(path)}
            case "answerGuestQuery":
                return {"inline_message_id": "guest"}
            case "setWebhook" | "deleteWebhook":
                self.webhook = parameters if call.method == "setWebhook" else None
        return True
