"""What the analysis finds. Dimensions and components are counted from 1."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

Numbers = tuple[float, ...]

ALPHA = 0.05
REPORT_FILE = "report.html"
HEAT_MAP_FILE = "heat-map.png"
MAIN_TABLE_FILE = "components.csv"
TABLES_FILE = "tables.zip"
REPORT_FILES = (HEAT_MAP_FILE, REPORT_FILE, MAIN_TABLE_FILE, TABLES_FILE)


@dataclass(frozen=True)
class NormsFile:
    name: str
    credit: str
    variables: tuple[str, ...]
    n_rows: int
    note: str = ""


@dataclass(frozen=True)
class Contest:
    """Fisher's test of a variable's best correlation against the runner-up."""

    rival: str
    r: float
    z: float
    p: float
    won: bool


@dataclass(frozen=True)
class Match:
    """A variable against every dimension, and whether its best dimension earns its name."""

    variable: str
    n: int
    correlations: Numbers = field(repr=False)
    n_reliable: int
    dimension: int
    r: float
    is_reliable: bool
    over_dimensions: Contest | None
    over_variables: Contest | None

    @property
    def labelled(self) -> bool:
        contests = (self.over_dimensions, self.over_variables)
        return self.is_reliable and all(contest.won for contest in contests if contest)


@dataclass(frozen=True)
class Group:
    mean: float
    sd: float


@dataclass(frozen=True)
class PoleTest:
    """Welch's test of one rating between the `size` rated words at each pole."""

    variable: str
    size: int
    high: Group
    low: Group
    t: float | None
    df: float | None
    p: float | None


@dataclass(frozen=True)
class Poles:
    """The words at each end of a component, the most extreme first."""

    component: int
    label: str | None
    high: tuple[str, ...]
    low: tuple[str, ...]
    tests: tuple[PoleTest, ...]


@dataclass(frozen=True)
class Association:
    n_pairs: int
    raw_cosine: float
    rotated_cosine: float
    by_component: Numbers = field(repr=False)
    """r between association strength and the pair's absolute difference on each component."""
    trend: float
    """r between a component's number and the variance that it accounts for."""
    joint: float


@dataclass(frozen=True)
class Gain:
    """What the components' prediction adds to a model."""

    terms: int
    without: float
    with_components: float
    f: float
    df: int
    p: float
    cross_validated: float
    """The gain in R² on words that no step of the fitting saw."""


@dataclass(frozen=True)
class Step:
    component: int
    aic_change: float


@dataclass(frozen=True)
class Access:
    """One measure of lexical access. Fits are R²."""

    measure: str
    n: int
    time: Group
    correlations: Numbers = field(repr=False)
    reliable: tuple[int, ...]
    training: float
    validation: float
    """As in the paper: the components are chosen on all words, and their weights fitted on the other half."""
    strict_validation: float
    """With the components chosen on the other half too."""
    components: float
    base: Gain
    full: Gain | None
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Axis:
    """A labelled component, in the form that places any vector on it."""

    label: str
    component: int
    r: float
    weights: Numbers = field(repr=False)
    quantiles: Numbers = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class DimensionsResult:
    model: str
    n_normed: int
    """The words that the norms have in common, before those that the model lacks are dropped."""
    n_words: int
    n_dimensions: int
    files: tuple[NormsFile, ...]
    stand_ins: Mapping[str, str]
    """Variables taken from installed packages for want of a file, and where each came from."""
    needs: Mapping[str, str]
    """Variables that no file gave, and the file that would."""
    raw: tuple[Match, ...]
    raw_by_chance: tuple[Match, ...] = field(repr=False)
    variance: Numbers = field(repr=False)
    """Each component's share of the variance."""
    chance_variance: Numbers = field(repr=False)
    pcs_for_95: int
    chance_counts: tuple[int, ...] = field(repr=False)
    """The components needed for 95% in each chance model."""
    components: tuple[Match, ...]
    components_by_chance: tuple[Match, ...] = field(repr=False)
    further: tuple[Match, ...]
    poles: tuple[Poles, ...]
    association: Association | None
    access: tuple[Access, ...]
    candidates: tuple[int, ...]
    """Components that entered the forward steps for two measures or more, or for the only one."""
    axes: tuple[Axis, ...]
    folder: Path = field(default=Path(), repr=False, compare=False)
    """Where the report, the heat map and the tables are kept."""

    @property
    def chance_pcs_for_95(self) -> int:
        return sorted(self.chance_counts)[len(self.chance_counts) // 2]

    @property
    def raw_labels(self) -> dict[str, tuple[int, float]]:
        return _labels(self.raw)

    @property
    def pc_labels(self) -> dict[str, tuple[int, float]]:
        return _labels(self.components)

    def poles_of(self, component: int) -> Poles:
        return next(poles for poles in self.poles if poles.component == component)


def _labels(matches: tuple[Match, ...]) -> dict[str, tuple[int, float]]:
    labelled = sorted((match for match in matches if match.labelled), key=lambda match: match.dimension)
    return {match.variable: (match.dimension, abs(match.r)) for match in labelled}
