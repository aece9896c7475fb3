"""The figures that Hollis & Westbury (2016) give in their text, for the Google News vectors."""

from semcore.dimensions.sources import (
    ACQUISITION,
    AROUSAL,
    BLP_DECISION,
    CONCRETENESS,
    DOMINANCE,
    ELP_DECISION,
    ELP_NAMING,
    FREQUENCY,
    LENGTH,
    MEASURES,
    SPECIFICITY,
    VALENCE,
    VARIABLES,
)

TABLE_1_COMPONENTS = 8
WORDS, DIMENSIONS = 12_344, 300
PCS_FOR_95, CHANCE_PCS_FOR_95 = 254, 280

RAW_RELIABLE = dict(zip(VARIABLES, (208, 175, 187, 238, 181, 149, 147, 155), strict=True))
PC_RELIABLE = dict(zip(VARIABLES, (38, 37, 35, 23, 73, 99, 37, 40), strict=True))
RAW_BY_CHANCE = dict.fromkeys(VARIABLES, 0) | {CONCRETENESS: 1}
PC_BY_CHANCE = dict.fromkeys(VARIABLES, 0) | {CONCRETENESS: 4}

RAW_LABELS = {CONCRETENESS: (80, 0.39)}
PC_LABELS = {
    FREQUENCY: (1, 0.42),
    CONCRETENESS: (2, 0.64),
    SPECIFICITY: (4, 0.43),
    VALENCE: (5, 0.50),
    DOMINANCE: (7, 0.38),
}
TABLE_1 = {(variable, component): r for variable, (component, r) in PC_LABELS.items()} | {
    (ACQUISITION, 4): 0.36,
    (LENGTH, 4): 0.35,
    (AROUSAL, 2): 0.27,
    (VALENCE, 2): 0.21,
    (DOMINANCE, 2): 0.14,
    (CONCRETENESS, 1): 0.39,
    (CONCRETENESS, 4): 0.28,
}
"""The strengths that the text quotes, by variable and component."""

POLE_WORDS = {
    FREQUENCY: ("implement evaluate finalize strengthen expedite", "cherub puss wienie hussy senorita"),
    CONCRETENESS: ("rotor compressor duct infuser tubing", "cynical pathetic arrogant laughable clueless"),
    SPECIFICITY: (
        "intracranial temporal physiological pathological bodily",
        "clobber grab hang hightail unload",
    ),
    VALENCE: ("picturesque splendid magnificent sparkling vibrant", "harmful rectal anus sphincter penis"),
    DOMINANCE: (
        "communicator articulate conversationalist compliment conversational",
        "barren hellish desolate horrific desolation",
    ),
}
"""By label: the five words at the end where the rating is high, and at the other."""
POLE_RATINGS = {
    (FREQUENCY, FREQUENCY): "7.72 [1.63] and 4.82 [1.05], t(6.28) = 3.46, p = .01",
    (CONCRETENESS, CONCRETENESS): "4.15 [0.54] and 1.9 [0.18]",
    (SPECIFICITY, ACQUISITION): "12.82 [2.98] and 7.98 [2.19]",
    (SPECIFICITY, LENGTH): "10.20 [3.03] and 5.80 [1.79]",
    (VALENCE, VALENCE): "6.5 [0.72] and 3.4 [0.9]",
    (DOMINANCE, DOMINANCE): "6.3 [0.7] and 2.7 [0.8]",
}
"""By label and rating, for five words at each pole."""
UNLABELLED_POLES = (
    ("PC3, agency?", "compress glide add soak flatten", "servant businessman policeman lawyer journalist"),
    (
        "PC6, edibility?",
        "mango herbs buckwheat honey edible",
        "throttle footwork microphone forearm teammate",
    ),
)
GUESSES = {"gender": ("gender", 1), "gustatory": ("edibility", 6)}
"""A further variable, the paper's guess that it tests, and the paper's component."""

PAIRS, RAW_COSINE, ROTATED_COSINE, TREND, JOINT = 56_344, 0.27, 0.27, -0.86, 0.30


def _by_measure(*figures: float) -> dict[str, float]:
    return dict(zip(MEASURES, figures, strict=True))


ACCESS_RELIABLE = _by_measure(70, 58, 63)
ACCESS_COMPONENTS = _by_measure(0.3049, 0.2418, 0.3463)
ACCESS_VALIDATION = _by_measure(0.2876, 0.2459, 0.3324)
ACCESS_BASE = _by_measure(0.451, 0.369, 0.4146)
ACCESS_BASE_PLUS = _by_measure(0.4858, 0.4051, 0.4682)
ACCESS_FULL = _by_measure(0.5347, 0.4610, 0.5098)
ACCESS_FULL_PLUS = _by_measure(0.5430, 0.4696, 0.5339)
BASE_F = _by_measure(858.06, 770.84, 770.23)
FULL_F = _by_measure(224.15, 198.42, 382.64)
ACCESS_TIMES = {ELP_DECISION: "724 [103]", ELP_NAMING: "679 [80]"}
ACCESS_STRONGEST = {ELP_DECISION: "PC4 (.21)", ELP_NAMING: "PC4 (.26)", BLP_DECISION: "PC1 (.21)"}
SHARED_RELIABLE = {(ELP_DECISION, ELP_NAMING): 53, (ELP_DECISION, BLP_DECISION): 43}
CANDIDATES = (3, 18, 24, 35)
