import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.stand_in.process import ROOT, clean_environment


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_of_both_packages_and_no_more(wheel):
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    files = (file for package in ("bot", "semcore") for file in (ROOT / package).rglob("*") if file.is_file())
    assert packed == {file.relative_to(ROOT).as_posix() for file in files if file.suffix != ".pyc"}


def test_the_installed_program_answers_outside_the_checkout(wheel, tmp_path, minilm):
    install = ["pip", "install", "--quiet", "--no-deps", "--no-index", "--target", tmp_path, wheel]
    subprocess.run([sys.executable, "-m", *install], check=True)
    environment = clean_environment(data_dir=tmp_path) | {"PYTHONPATH": str(tmp_path)}
    command = [sys.executable, tmp_path / "bin" / "empathybot", "ask", "/tag I went to the funeral."]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)
    assert "funeral" in done.stdout


def test_deploy_pins_every_dependency_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = (ROOT / "deploy" / "constraints.txt").read_text().split()
    pins = {canonicalize_name(name): version for name, version in (line.split("==") for line in lines)}
    for needed in map(Requirement, project["dependencies"] + project["optional-dependencies"]["postgres"]):
        assert pins[canonicalize_name(needed.name)] in needed.specifier
