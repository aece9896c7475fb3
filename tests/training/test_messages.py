from training.reader import examples

FILES = sorted(examples.MESSAGES.glob("*.tsv"))


def test_every_row_has_known_labels_and_a_third_are_in_other_languages():
    counts = {file.name: len(examples.written(file)) for file in FILES}
    foreign = sum(count for name, count in counts.items() if not name.startswith(("en.", "mixed.")))
    assert sum(counts.values()) >= 15_000
    assert foreign >= sum(counts.values()) / 3


def test_ratings_lie_on_their_scale():
    valences = [example.valence for example in examples.rated()]
    assert (min(valences), max(valences)) == (-1, 1)
