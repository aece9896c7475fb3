"""python-telegram-bot's client on aiohttp, which answers several times as fast as its own httpx."""

import warnings
from http import HTTPStatus
from typing import Any
from urllib.request import getproxies, proxy_bypass

import aiohttp
from telegram import Bot
from telegram.constants import FileSizeLimit
from telegram.error import BadRequest, EndPointNotFound, InvalidToken, NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

POLL_SECONDS = 25
MAX_DOWNLOAD = 20 * 2**20
MAX_UPLOAD = FileSizeLimit.FILESIZE_UPLOAD
TOO_BIG = "File is too big"

_CALL = aiohttp.ClientTimeout(total=15, sock_connect=5)
_POLL = aiohttp.ClientTimeout(total=POLL_SECONDS + 10, sock_connect=5)
_TRANSFER = aiohttp.ClientTimeout(total=300, sock_connect=5, sock_read=60)


def make_bot(token: str, api_url: str) -> Bot:
    warnings.filterwarnings("ignore", message=r"Please use .* instead of 'Bot.do_api_request")
    root, request = api_url.rstrip("/"), AiohttpRequest(_proxy_for(URL(api_url)))
    return Bot(token, f"{root}/bot", f"{root}/file/bot", request=request, get_updates_request=request)


def _proxy_for(api: URL) -> str | None:
    """aiohttp's `trust_env` would look this up on a thread for every call."""
    return None if proxy_bypass(api.host or "") else getproxies().get(api.scheme)


async def call_plainly(bot: Bot, method: str, parameters: dict[str, Any]) -> Any:
    """With plain JSON both ways. Building the library's objects takes longer than most answers do."""
    try:
        return await bot.do_api_request(method, parameters)
    except EndPointNotFound:
        # The library's guess at a 401. A real 404 never reaches it.
        raise InvalidToken from None


class AiohttpRequest(BaseRequest):
    def __init__(self, proxy: str | None) -> None:
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar(), proxy=proxy
        )

    @property
    def read_timeout(self) -> float | None:
        return _CALL.total

    async def initialize(self) -> None:
        return None

    async def shutdown(self) -> None:
        await self._session.close()

    async def do_request(  # type: ignore[override]
        self, url: str, method: str, request_data: RequestData | None = None, **_: Any
    ) -> tuple[int, bytes]:
        endpoint = url.rpartition("/")[2]
        is_transfer = request_data is None or request_data.contains_files
        timeout = _TRANSFER if is_transfer else _POLL if endpoint == "getUpdates" else _CALL
        try:
            async with self._session.request(method, url, data=_body(request_data), timeout=timeout) as got:
                return _status(got.status, endpoint), await (got.read() if request_data else _download(got))
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            # aiohttp's own text can hold the address, and so the token.
            raise NetworkError(type(error).__name__) from None


def _body(data: RequestData | None) -> aiohttp.Payload | aiohttp.FormData | None:
    if data is None:
        return None
    if not data.contains_files:
        # aiohttp would quote the form with urllib, a byte at a time.
        encoded = URL.build(query=data.json_parameters).raw_query_string.encode()
        return aiohttp.BytesPayload(encoded, content_type="application/x-www-form-urlencoded")
    form = aiohttp.FormData(data.json_parameters, quote_fields=False)
    for field, (name, content, kind) in data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=kind)
    return form


def _status(status: int, endpoint: str) -> int:
    """The library takes any 404 for a bad token and 413 for a passing fault. Both are plain refusals."""
    is_missing = status == HTTPStatus.NOT_FOUND and endpoint != "getMe"
    return HTTPStatus.BAD_REQUEST if is_missing or status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE else status


async def _download(response: aiohttp.ClientResponse) -> bytes:
    """A file's stated size is only a claim, and a self-hosted server has no limit of its own."""
    content = bytearray()
    async for chunk in response.content.iter_any():
        content += chunk
        if len(content) > MAX_DOWNLOAD:
            raise BadRequest(TOO_BIG)
    return bytes(content)
