"""The operator's settings, from the environment or `.env`."""

import re
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from semcore import DEFAULT_MODEL, SemcoreError

TELEGRAM_API = "https://api.telegram.org"
NO_TOKEN = """\
EMPATHYBOT_TOKEN is not set. To get a token:
  1. In Telegram, send /newbot to @BotFather and answer its two questions.
  2. Put what it gives you in a file named .env, as EMPATHYBOT_TOKEN=123456:ABC-DEF1234
To try the bot with no token, run `make chat` or `empathybot chat`."""


def _split_at_commas(value: object) -> object:
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


Ids = Annotated[frozenset[int], NoDecode, BeforeValidator(_split_at_commas)]
Names = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split_at_commas)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="EMPATHYBOT_", env_file=".env", env_ignore_empty=True, extra="ignore", frozen=True
    )

    token: SecretStr | None = None
    admins: Ids = frozenset()
    allowed: Ids = frozenset()
    help_text: str | None = None
    abuse_text: str | None = None
    someone_at_risk_text: str | None = None

    model: str = DEFAULT_MODEL
    extra_models: Names = ()
    word_limit: int | None = Field(default=None, ge=1)
    norms: Path | None = None

    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("empathybot"))
    database_url: SecretStr | None = None

    api_url: str = Field(default=TELEGRAM_API, pattern=r"^https?://")
    api_files: Path | None = None
    send_rate: float = Field(default=30, ge=1, allow_inf_nan=False)
    quota: int = Field(default=60, ge=1)

    webhook_url: str | None = Field(default=None, pattern=r"^https?://")
    webhook_secret: SecretStr | None = None
    webhook_host: str = "127.0.0.1"
    webhook_port: int = Field(default=8080, ge=1, le=65535)
    status_host: str = "127.0.0.1"
    status_port: int | None = Field(default=None, ge=1, le=65535)
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    @field_validator("webhook_secret")
    @classmethod
    def _fit_for_telegram(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret.get_secret_value()):
            raise ValueError("Telegram allows up to 256 letters, digits, _ and -")
        return secret

    @field_validator("norms", "data_dir", "api_files")
    @classmethod
    def _with_home(cls, folder: Path | None) -> Path | None:
        return folder and folder.expanduser()

    @property
    def norms_folder(self) -> Path:
        """Where norms are read, fetched to, and kept when an admin sends one. It may not exist yet."""
        return self.norms or self.data_dir / "norms"

    def token_to_serve(self) -> str:
        """The token, once it is clear that the settings are enough to serve Telegram."""
        if self.token is None:
            raise SemcoreError(NO_TOKEN)
        token = self.token.get_secret_value().strip()
        if not re.fullmatch(r"[0-9]+:[\w-]+", token, re.ASCII):
            raise SemcoreError("EMPATHYBOT_TOKEN is not a bot token, which looks like 123456:ABC-DEF1234.")
        if self.webhook_url and not self.webhook_secret:
            raise SemcoreError(
                "A webhook needs EMPATHYBOT_WEBHOOK_SECRET, or anyone could pose as Telegram. "
                "`openssl rand -hex 32` makes one."
            )
        return token


def read_settings(model: str | None = None) -> Settings:
    try:
        settings = Settings()
    except ValidationError as error:
        # pydantic's own text quotes the values, which may be secrets.
        causes = (f"EMPATHYBOT_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        raise SemcoreError("A setting is wrong. " + "; ".join(causes)) from None
    return settings.model_copy(update={"model": model}) if model else settings
