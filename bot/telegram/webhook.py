"""The address that Telegram posts updates to."""

import asyncio
import hmac
import json
from urllib.parse import urlsplit

from aiohttp import web

from bot.telegram.intake import Intake

MAX_BODY = 2**20
_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_SECONDS_TO_STORE = 10


def webhook_app(url: str, secret: str, intake: Intake) -> web.Application:
    """Telegram repeats any call that does not get a 2xx, so 200 is only said once the update is safe."""

    async def receive(request: web.Request) -> web.Response:
        claimed = request.headers.get(_SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(claimed, secret.encode()):
            raise web.HTTPForbidden
        if not intake.has_room:
            raise web.HTTPServiceUnavailable
        try:
            async with asyncio.timeout(_SECONDS_TO_STORE):
                await intake.take([json.loads(await request.read())])
        except (ValueError, RecursionError):
            raise web.HTTPBadRequest from None
        except TimeoutError:
            raise web.HTTPServiceUnavailable from None
        return web.Response()

    app = web.Application(client_max_size=MAX_BODY)
    app.router.add_post(urlsplit(url).path or "/", receive)
    return app
