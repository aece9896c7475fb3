import doctest
import inspect
import re
from pathlib import Path

import pytest

from semcore import Engine

PAGE = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_examples_run_as_shown(minilm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cache = tmp_path / "cache"
    cache.mkdir()
    # The page's own vector file must not be left in the real cache.
    for entry in minilm.space.folder.parent.iterdir():
        (cache / entry.name).symlink_to(entry)
    monkeypatch.setenv("SEMCORE_CACHE", str(cache))
    outcome = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert outcome.attempted > 20
    assert not outcome.failed


@pytest.mark.parametrize(
    "name", [name for name in vars(Engine) if name[0] != "_" and name not in ("model", "has_reader")]
)
def test_every_verb_is_shown_with_all_its_parameters(name):
    shown = re.search(rf"`(?:engine\.)?{name}\((.*?)\)`", PAGE.read_text(encoding="utf-8"))[1]
    parameters = list(inspect.signature(getattr(Engine, name)).parameters)[1:]
    assert re.findall(r"(?:^|, )(\w+)", shown) == parameters
