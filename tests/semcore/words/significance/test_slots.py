import pytest

from semcore.words.significance.slots import slot_tags


@pytest.mark.parametrize(
    ("template", "tag"),
    [
        ("I am $", "JJ"),
        ("I’m not very $.", "JJ"),
        ("It's $!", "JJ"),
        ("She felt really $ today", "JJ"),
        ("It makes me $", "JJ"),
        ("a $ person", "JJ"),
        ("$ people are everywhere", "JJ"),
        ("He was tall and $", "JJ"),
        ("It is $ than that", "JJR"),
        ("They want to $", "VB"),
        ("We can't $ it", "VB"),
        ("Let's $", "VB"),
        ("Did you $?", "VB"),
        ("$ the door", "VB"),
        ("They $ every day", "VBP"),
        ("She $ the ball", "VBZ"),
        ("It was $ by them", "VBN"),
        ("I am $ the car", "VBG"),
        ("This is a $", "NN"),
        ("I like $", "NN"),
        ("We went to $", "NN"),
        ("The $ is here", "NN"),
        ("a cup of $", "NN"),
        ("Those $ are mine", "NNS"),
        ("She did it $", "RB"),
        ("He spoke very $", "RB"),
        ("It is $ cold", "RB"),
    ],
)
def test_the_sentence_decides_the_part_of_speech(template, tag):
    assert slot_tags(template)[0] == tag


@pytest.mark.parametrize("template", ["$", " $. ", "“$”"])
def test_a_bare_slot_takes_any_word(template):
    assert slot_tags(template) == ()
