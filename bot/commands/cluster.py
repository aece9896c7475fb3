"""/cluster."""

from dataclasses import replace

from bot.commands.command import Command
from bot.commands.fields import Fields
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.commands.themes import holds_sentences, themes
from bot.commands.word_replies import word_reply
from bot.content import Bold, Text
from bot.formatting import word_list
from semcore import Cluster, ClusterResult
from semcore.tables import Rows
from semcore.text import counted

_CLUSTERS_SHOWN = 20
_WORDS_SHOWN = 200
# Kaufman & Rousseeuw's bands for the mean silhouette.
_STRUCTURES = ((0.5, "clearly apart"), (0.25, "fairly distinct"), (-1, "not well separated"))


def cluster(request: Request) -> Reply:
    if holds_sentences(request):
        found = themes(request)
        note = Text("Those are sentences, so I found their themes, as /themes does.")
        return replace(found, blocks=[note, *found.blocks])
    fields = Fields(request, ("words",), ("k",))
    result = fields.engine.cluster(fields.words("words"), fields.integer("k"))
    total = sum(len(group.words) for group in result.clusters)
    shown = result.clusters[:_CLUSTERS_SHOWN]
    most = total if total <= _WORDS_SHOWN else _WORDS_SHOWN // len(shown)
    blocks = [
        Text(Bold(f"{counted(total, 'word')} in {counted(len(result.clusters), 'cluster')}")),
        *(_described(group, most) for group in shown),
    ]
    if hidden := len(result.clusters) - len(shown):
        blocks.append(Text(f"… and {counted(hidden, 'smaller cluster')}, in the file."))
    blocks.append(Text(_meaning(result, any(set(group.words[:most]) & set(group.loose) for group in shown))))
    is_cut = bool(hidden) or len(shown[0].words) > most
    return word_reply("cluster", fields, result, blocks, lambda: _csv_rows(result), is_cut=is_cut)


def _described(group: Cluster, most: int) -> Text:
    marked = (f"{word} (?)" if word in group.loose else word for word in group.words)
    return Text(Bold(group.label), f" · {len(group.words):,}\n", word_list(marked, most))


def _meaning(result: ClusterResult, has_marks: bool) -> str:
    sentences = ["The most typical words come first."]
    if has_marks:
        sentences.append("(?) marks a word that fits badly, or fits no group.")
    if len(result.clusters) > 1:
        structure = next(words for least, words in _STRUCTURES if result.silhouette >= least)
        sentences.append(f"The clusters are {structure} (silhouette {result.silhouette:.2f}).")
    if not result.k_given:
        sentences.append(f"For another number of clusters, add k: {len(result.clusters) + 1}.")
    return " ".join(sentences)


def _csv_rows(result: ClusterResult) -> Rows:
    yield ("word", "cluster", "label", "fit", "fits_badly")
    for number, group in enumerate(result.clusters, 1):
        for word, fit in zip(group.words, group.fits, strict=True):
            yield (word, number, group.label, round(fit, 4), word in group.loose)


COMMANDS = (
    Command(
        "cluster",
        "Sort words into groups by meaning",
        cluster,
        effort="words",
        examples=(
            "/cluster dog, cat, hamster, rabbit, skyscraper, house, building, bungalow, happy, joyful, glad",
            "/cluster apple, carrot, pear, onion, hammer, drill k: 3",
        ),
        details=(
            "Give 3 to 2,000 words or phrases, with commas, as a pasted column or in a file.\n"
            "k: the number of clusters. Without it, I choose the number that fits best.\n"
            "column: the column to read, in a file that is a table."
        ),
        reads_files=True,
    ),
)
