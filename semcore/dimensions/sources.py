"""The published norms: how each is recognised, what it gives, where it is and on what terms."""

from dataclasses import dataclass

VALENCE, AROUSAL, DOMINANCE = "valence", "arousal", "dominance"
CONCRETENESS, ACQUISITION = "concreteness", "age of acquisition"
FREQUENCY, NEIGHBOURS, LENGTH = "frequency", "neighbours", "length"
SPECIFICITY = "specificity"
ELP_DECISION, ELP_NAMING, BLP_DECISION = "ELP lexical decision", "ELP naming", "BLP lexical decision"
ASSOCIATION = "forward association strength"

SEMANTIC = (VALENCE, AROUSAL, DOMINANCE, CONCRETENESS, ACQUISITION)
LEXICAL = (FREQUENCY, NEIGHBOURS, LENGTH)
VARIABLES = SEMANTIC + LEXICAL
MEASURES = (ELP_DECISION, ELP_NAMING, BLP_DECISION)


@dataclass(frozen=True)
class Column:
    variable: str
    names: tuple[str, ...]
    lowest: float
    highest: float


@dataclass(frozen=True)
class Source:
    title: str
    authors: str
    file: str
    terms: str
    columns: tuple[Column, ...]
    addresses: tuple[str, ...] = ()
    also_has: tuple[str, ...] = ()
    """Columns that tell it from other tables, where its own have everyday names.

    A name with a full stop, given to the letter, is not an everyday one.
    """


_SPRINGER = "https://static-content.springer.com/esm/art%3A10.3758%2F"
_NO_DERIVATIVES = "CC BY-NC-ND"
_SLOWEST_MS = 10_000

WARRINER = Source(
    "Valence, arousal and dominance",
    "Warriner, Kuperman & Brysbaert 2013",
    "Ratings_Warriner_et_al.csv",
    _NO_DERIVATIVES,
    (
        Column(VALENCE, ("V.Mean.Sum",), 1, 9),
        Column(AROUSAL, ("A.Mean.Sum",), 1, 9),
        Column(DOMINANCE, ("D.Mean.Sum",), 1, 9),
    ),
    (_SPRINGER + "s13428-012-0314-x/MediaObjects/13428_2012_314_MOESM1_ESM.zip",),
)
BRYSBAERT = Source(
    "Concreteness",
    "Brysbaert, Warriner & Kuperman 2014",
    "Concreteness_ratings_Brysbaert_et_al_BRM.xlsx",
    _NO_DERIVATIVES,
    (Column(CONCRETENESS, ("Conc.M",), 1, 5),),
    (_SPRINGER + "s13428-013-0403-5/MediaObjects/13428_2013_403_MOESM1_ESM.xlsx",),
)
KUPERMAN = Source(
    "Age of acquisition",
    "Kuperman, Stadthagen-Gonzalez & Brysbaert 2012",
    "AoA_ratings_Kuperman_et_al_BRM.xlsx",
    _NO_DERIVATIVES,
    (Column(ACQUISITION, ("Rating.Mean",), 0, 100),),
    (_SPRINGER + "s13428-013-0348-8/MediaObjects/13428_2013_348_MOESM1_ESM.xlsx",),
    also_has=("Occur",),
)
ELP = Source(
    "English Lexicon Project",
    "Balota et al. 2007",
    "Items.csv, exported by hand at elexicon.wustl.edu",
    "non-commercial research only",
    (
        Column(FREQUENCY, ("Log_Freq_HAL",), 0, 30),
        Column(NEIGHBOURS, ("Ortho_N",), 0, 100),
        Column(LENGTH, ("Length",), 1, 100),
        Column(ELP_DECISION, ("I_Mean_RT",), 100, _SLOWEST_MS),
        Column(ELP_NAMING, ("I_NMG_Mean_RT",), 100, _SLOWEST_MS),
    ),
)
BLP = Source(
    "British Lexicon Project",
    "Keuleers, Lacey, Rastle & Brysbaert 2012",
    "blp-items.txt",
    _NO_DERIVATIVES,
    (Column(BLP_DECISION, ("rt",), 100, _SLOWEST_MS),),
    (_SPRINGER + "s13428-011-0118-4/MediaObjects/13428_2011_118_MOESM1_ESM.zip",),
    also_has=("spelling", "lexicality"),
)
NELSON = Source(
    "Free association",
    "Nelson, McEvoy & Schreiber 2004",
    "Cue_Target_Pairs.A-B to Cue_Target_Pairs.T-Z",
    "no licence is stated",
    (Column(ASSOCIATION, ("FSG",), 0, 1),),
    tuple(
        f"http://w3.usf.edu/FreeAssociation/AppendixA/Cue_Target_Pairs.{letters}"
        for letters in ("A-B", "C", "D-F", "G-K", "L-O", "P-R", "S", "T-Z")
    ),
)
GLASGOW = Source(
    "Glasgow norms",
    "Scott et al. 2019",
    "GlasgowNorms.xlsx",
    "CC BY 4.0",
    (
        Column("gender", ("GEND",), 1, 7),
        Column("size", ("SIZE",), 1, 7),
        Column("imageability", ("IMAG",), 1, 7),
    ),
    also_has=("AROU", "CNC"),
)
_SENSES = ("Gustatory", "Olfactory", "Haptic", "Auditory", "Visual", "Interoceptive")
LANCASTER = Source(
    "Lancaster sensorimotor norms",
    "Lynott et al. 2020",
    "sensorimotor_norms.csv",
    "CC BY 4.0",
    tuple(Column(sense.lower(), (sense, f"{sense}.mean"), 0, 5) for sense in _SENSES),
    also_has=("Interoceptive",),
)

PAPER_SOURCES = (WARRINER, BRYSBAERT, KUPERMAN, ELP, BLP, NELSON)
SOURCES = (*PAPER_SOURCES, GLASGOW, LANCASTER)
SOURCE_OF = {column.variable: source for source in SOURCES for column in source.columns}


def files_for(*variables: str) -> str:
    """The files that hold these variables, for a sentence that says what is needed."""
    return "; ".join(dict.fromkeys(f"{SOURCE_OF[v].file} ({SOURCE_OF[v].authors})" for v in variables))


NORMS_TERMS = "\n".join(
    [
        "The norms belong to their authors, who ask to be cited. Do not redistribute the files.",
        "CC BY-NC-ND allows no commercial use and no sharing of altered copies.",
        "",
        *(
            f"{source.title} ({source.authors}): {source.terms}."
            + ("" if source.addresses else f" Not fetched; add it yourself: {source.file}.")
            for source in SOURCES
        ),
    ]
)
