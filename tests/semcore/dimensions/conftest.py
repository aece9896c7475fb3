from types import SimpleNamespace

import numpy as np
import pytest

WORDS, WIDTH = 900, 24


@pytest.fixture
def planted(tiny, tmp_path):
    """Made-up vectors whose first components are concreteness, valence and a hidden third factor."""
    random = np.random.default_rng(1)
    words = ["".join("abcdefghij"[int(digit)] for digit in f"{n:03}") + "x" * (n % 5) for n in range(WORDS)]
    concrete, pleasant, hidden, noise = random.normal(size=(4, WORDS))
    vectors = random.normal(size=(WORDS, WIDTH))
    vectors[:, :9] += 1.5 * concrete[:, None]
    vectors[:, 9:15] -= 1.5 * pleasant[:, None]
    vectors[:, 15:19] += 1.5 * hidden[:, None]
    folder = tmp_path / "norms"
    folder.mkdir()

    def write(name, columns):
        rows = (",".join([word, *map(str, row)]) for word, *row in zip(words, *columns.values(), strict=True))
        (folder / name).write_text("\n".join([",".join(["Word", *columns]), *rows]), encoding="utf-8")

    def on_scale(values, lowest, highest):
        return np.interp(values, (values.min(), values.max()), (lowest, highest))

    write("concreteness.csv", {"Conc.M": on_scale(concrete, 1, 5)})
    affect = {"V.Mean.Sum": pleasant, "A.Mean.Sum": noise, "D.Mean.Sum": pleasant + random.normal(size=WORDS)}
    write("affect.csv", {name: on_scale(values, 1, 9) for name, values in affect.items()})
    engine = tiny(dict(zip(words, vectors, strict=True)))
    return SimpleNamespace(
        engine=engine,
        folder=folder,
        words=words,
        pleasant=pleasant,
        hidden=hidden,
        write=write,
        random=random,
    )
