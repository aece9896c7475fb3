from io import BytesIO

import numpy as np
import pytest

from bot.commands.dispatch import answer
from bot.commands.request import Request, split_command
from bot.commands.services import Services
from bot.files.upload import Attachment
from bot.fixed_width import plain_text
from bot.settings import Settings

WORDS = [first + second + "x" for first in "abcdefghijklmno" for second in "abcdefghijklmno"]


def ask(services, message, is_admin=True, **details):
    command, _, text = split_command(message)
    reply = answer(Request(services, command, text, 42, user_id=42, is_admin=is_admin, **details))
    return reply, plain_text(reply.blocks)


@pytest.fixture
def made_up(tmp_path, monkeypatch):
    """A bot whose words grow more concrete down the alphabet, and a table that says so."""
    monkeypatch.setenv("SEMCORE_CACHE", str(tmp_path / "cache"))
    rising = np.linspace(-1, 1, len(WORDS))
    vectors = np.random.default_rng(0).normal(size=(len(WORDS), 12))
    vectors[:, :6] += 2 * rising[:, None]
    model = tmp_path / "made-up.txt"
    model.write_text(
        "\n".join(" ".join([w, *map(str, v)]) for w, v in zip(WORDS, vectors, strict=True)), "utf-8"
    )
    table = "Word,Conc.M\n" + "".join(f"{w},{3 + r}\n" for w, r in zip(WORDS, rising, strict=True))
    return Services(Settings(model=str(model), data_dir=tmp_path)), table


def send(services, table, **details):
    return ask(services, "/dims", attachment=Attachment("c.csv", lambda: BytesIO(table.encode())), **details)


def test_others_are_told_their_user_id_and_cannot_add_norms(made_up):
    services, table = made_up
    for reply, text in (ask(services, "/dims", is_admin=False), send(services, table, is_admin=False)):
        assert reply.is_error
        assert "admins. Your user id is 42" in text
    assert not services.settings.norms_folder.exists()


def test_from_sending_norms_to_anyones_profile(made_up):
    services, table = made_up
    assert "c.csv, line 227" in send(services, table + "cat,lots\n")[1]
    assert "225 rows of concreteness" in send(services, table)[1]
    assert "Ask one of the bot's admins" in ask(services, "/profile aax", is_admin=False)[1]

    lines = []
    reply, text = ask(services, "/dims", progress=lines.append)
    assert "PC1: concreteness, r = ." in text
    assert "Norms still missing: Valence" in text
    assert [file.name.rpartition(".")[2] for file in reply.files] == ["png", "html", "csv", "zip"]
    assert reply.data["pc_labels"]["concreteness"][0] == 1
    assert lines[-1] == "Writing the report"

    reply, text = ask(services, "/profile aax, oox, florbnix", is_admin=False)
    low, high = (reply.data.percentiles[word]["concreteness"] for word in ("aax", "oox"))
    assert low < 30 < 70 < high
    assert "lacks them: florbnix" in text
    assert reply.csv().stream().read().decode("utf-8-sig").startswith(f"word,concreteness\r\naax,{low:.1f}")
    reply, text = ask(services, f"/profile {', '.join(WORDS)}")
    assert len(reply.files[0].stream().read().splitlines()) == len(WORDS) + 1
    assert len(text) < 2_000


def test_the_summary_says_which_of_the_papers_labels_fall_short(shared, sample_path, tmp_path):
    settings = Settings(model=str(sample_path), norms=shared / "data" / "norms", data_dir=tmp_path)
    text = ask(Services(settings), "/dims")[1]
    assert "PC2: concreteness, r = .63\n▲ duct, compressor" in text
    assert "frequency: best on PC1 (.38), but concreteness is stronger there" in text
    assert "dominance: best on PC5 (.45), but valence is stronger there" in text
    assert len(text) < 1_500
