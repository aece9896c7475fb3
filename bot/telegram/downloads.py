"""A user's file, from Telegram or from the disk of a self-hosted server."""

import asyncio
import logging
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from telegram import Bot
from telegram.error import BadRequest

from bot.settings import TELEGRAM_API, Settings
from bot.telegram.transport import MAX_DOWNLOAD, TOO_BIG, call_plainly

UNREACHABLE = "The server's files are out of reach"

log = logging.getLogger(__name__)


async def download(bot: Bot, settings: Settings, file_id: str) -> bytes:
    """Raises `BadRequest` for what no further try would mend."""
    file = await call_plainly(bot, "getFile", {"file_id": file_id})
    if file.get("file_size", 0) > MAX_DOWNLOAD:
        raise BadRequest(TOO_BIG)
    path, is_self_hosted = file.get("file_path", ""), settings.api_url.rstrip("/") != TELEGRAM_API
    try:
        if is_self_hosted and (settings.api_files or Path(path).is_absolute()):
            return await asyncio.to_thread(_read, _on_disk(path, bot.token, settings.api_files))
        return await bot.request.retrieve(f"{bot.base_file_url}/{quote(path)}")
    except (OSError, BadRequest) as error:
        if not is_self_hosted or TOO_BIG in str(error):
            raise
        log.warning("A file of the self-hosted server could not be read. Check EMPATHYBOT_API_FILES.")
        raise BadRequest(UNREACHABLE) from None


def _on_disk(path: str, token: str, folder: Path | None) -> Path:
    """The server keeps a bot's files in a folder named after its token."""
    if folder is None:
        return Path(path)
    return folder.joinpath(token, *PurePosixPath(path.rpartition(f"{token}/")[2].lstrip("/")).parts)


def _read(path: Path) -> bytes:
    if path.stat().st_size > MAX_DOWNLOAD:
        raise BadRequest(TOO_BIG)
    return path.read_bytes()
