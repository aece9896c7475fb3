"""A real PostgreSQL server of one's own, on loopback."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.stand_in.server import free_port

PASSWORD = "database-SECRET"


def programs_folder():
    on_path = shutil.which("pg_ctl")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    return found[-1].resolve().parent if found else None


class Postgres:
    def __enter__(self):
        self._folder, self._port = Path(tempfile.mkdtemp()), free_port()
        # The server refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        (self._folder / "password").write_text(PASSWORD)
        self._run(
            "initdb",
            "-D",
            "data",
            "-U",
            "bot",
            "-A",
            "scram-sha-256",
            "--pwfile=password",
            "-N",
            "-E",
            "UTF8",
        )
        self.url = f"postgresql://bot:{PASSWORD}@127.0.0.1:{self._port}/postgres"
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self._port} -h 127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "-D", "data", "-o", options, "-l", "log", "-w", "start")

    def crash(self):
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def _run(self, program, *arguments):
        command = [programs_folder() / program, *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)
