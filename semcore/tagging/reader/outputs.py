"""What the reader's outputs mean. Training and reading both go by this."""

from typing import Literal, get_args

from semcore.text.default_tags import emotions

Concern = Literal["self-harm", "abuse", "someone-at-risk"]
Intent = Literal[
    "bot-hello", "bot-thanks", "bot-bye", "bot-what", "bot-who", "bot-data", "bot-listen", "bot-wrong",
    "bot-other", "no-answer",
]  # fmt: skip

TAGS = tuple(emotions())
FAMILIES = tuple(dict.fromkeys(emotion.family for emotion in emotions().values()))
CONCERNS: tuple[Concern, ...] = get_args(Concern)
INTENTS: tuple[Intent, ...] = get_args(Intent)

FAMILY_OF_TAG = [FAMILIES.index(emotion.family) for emotion in emotions().values()]

# Each of the three groups holds log-odds against "none of these".
TAG_COLUMNS = slice(0, len(TAGS))
CONCERN_COLUMNS = slice(TAG_COLUMNS.stop, TAG_COLUMNS.stop + len(CONCERNS))
INTENT_COLUMNS = slice(CONCERN_COLUMNS.stop, CONCERN_COLUMNS.stop + len(INTENTS))
VALENCE_COLUMN = INTENT_COLUMNS.stop
OUTPUTS = VALENCE_COLUMN + 1
