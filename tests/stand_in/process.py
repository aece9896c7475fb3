"""The real bot, as a process of its own."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

from tests.stand_in.messages import TOKEN, next_id

ROOT = Path(__file__).parents[2]


def wait_for(condition, seconds=60):
    """Return what `condition` gives once that is true."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def clean_environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("EMPATHYBOT_")}
    own = {f"EMPATHYBOT_{name.upper()}": str(value) for name, value in settings.items()}
    return inherited | own | {"PYTHONPATH": str(ROOT)}


class BotProcess:
    def __init__(self, telegram, folder, module="bot", **settings):
        self.folder, self.data_dir = Path(folder), Path(folder) / "data"
        self._command = [sys.executable, "-m", module, "run"]
        own = {
            "token": TOKEN,
            "send_rate": telegram.send_rate,
            "log_level": "DEBUG",
            "data_dir": self.data_dir,
        }
        self._environment = clean_environment(**{"api_url": telegram.url} | own | settings)
        self._log_file = self.folder / f"bot-{next_id()}.log"
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        return self._log_file.read_text(encoding="utf-8")

    @property
    def is_running(self):
        return self.process.poll() is None

    def megabytes(self, field="VmRSS"):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{field}:\s+(\d+)", status)[1]) / 1024

    def launch(self):
        with self._log_file.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self.folder, env=self._environment, stdout=log, stderr=log
            )
        return self

    def start(self):
        starts = self.log.count('"Serving"') if self.process else 0
        self.launch()
        wait_for(lambda: self.log.count('"Serving"') > starts or not self.is_running, 600)
        assert self.is_running, self.log
        return self

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(30)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
