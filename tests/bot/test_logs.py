import json
import subprocess
import sys

from tests.stand_in.process import clean_environment

LOGGING = """
import logging, warnings
from bot.logs import start_logging
start_logging("DEBUG", libraries=logging.DEBUG)
secret = "SEC" + "RET"
logging.getLogger("telegram.Bot").debug("Calling %s", secret)
warnings.warn(secret)
try:
    raise ValueError(secret)
except ValueError:
    logging.getLogger("bot.commands").exception("A command failed", extra={"command": "tag"})
"""


def test_logs_are_json_and_hold_no_text_from_libraries_or_exceptions():
    done = subprocess.run([sys.executable, "-c", LOGGING], env=clean_environment(), capture_output=True)
    *others, fault = map(json.loads, done.stderr.splitlines())
    assert [entry["logger"] for entry in others] == ["telegram.Bot", "py.warnings"]
    assert (fault["event"], fault["command"], fault["error"]) == ("A command failed", "tag", "ValueError")
    assert b"SECRET" not in done.stderr
