"""The dimension analysis as a researcher would script it, with pandas, scikit-learn and statsmodels.

It is the peer in the speed benchmark, and shares no code with the product. It draws and writes nothing.
"""

from collections.abc import Mapping
from io import StringIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import stats
from sklearn.decomposition import PCA
from sklearn.model_selection import KFold, train_test_split
from sklearn.preprocessing import StandardScaler, normalize

Figures = dict[str, Any]

LEXICAL = ["frequency", "neighbours", "length"]
SEMANTIC = ["valence", "arousal", "dominance", "concreteness", "age of acquisition"]
MEASURES = ["ELP lexical decision", "ELP naming", "BLP lexical decision"]
SENSES = ["Gustatory", "Olfactory", "Haptic", "Auditory", "Visual", "Interoceptive"]
FURTHER = ["gender", "size", "imageability", *SENSES]
NAMES = {
    "V.Mean.Sum": "valence",
    "A.Mean.Sum": "arousal",
    "D.Mean.Sum": "dominance",
    "Conc.M": "concreteness",
    "Rating.Mean": "age of acquisition",
    "Log_Freq_HAL": "frequency",
    "Ortho_N": "neighbours",
    "Length": "length",
    "I_Mean_RT": MEASURES[0],
    "I_NMG_Mean_RT": MEASURES[1],
    "rt": MEASURES[2],
    "GEND": "gender",
    "SIZE": "size",
    "IMAG": "imageability",
    "spelling": "Word",
    "Unnamed: 0": "Word",
}
MISSING: dict[str, Any] = {"keep_default_na": False, "na_values": ["", "NA", "#", "#N/A"]}


def analyse(folder: Path, vectors_by_word: Mapping[str, np.ndarray]) -> Figures:
    norms = read_norms(folder)
    norms = norms[norms.index.isin(vectors_by_word)]
    vectors = np.array([vectors_by_word[word] for word in norms.index], dtype=np.float64)
    variables = norms[SEMANTIC + LEXICAL]
    scores, for_95 = components(vectors)
    random = np.random.default_rng(0)
    shuffled = random.permuted(vectors, axis=1)
    specific = variables.assign(specificity=norms["age of acquisition"] * norms["length"])
    pc_labels = labels(scores, specific)
    return {
        "n_words": len(norms),
        "raw_labels": labels(vectors, variables),
        "raw_by_chance": labels(shuffled, variables),
        "pcs_for_95": for_95,
        "chance": [components(random.permuted(vectors, axis=1))[1] for _ in range(100)],
        "pc_labels": pc_labels,
        "pc_by_chance": labels(components(shuffled)[0], variables),
        "further": labels(scores, norms[SEMANTIC + LEXICAL + FURTHER]),
        "poles": {name: poles(scores[:, pc - 1], specific[name]) for name, (pc, _) in pc_labels.items()},
        "association": association(folder, norms.index, vectors, scores),
        **{measure: lexical_access(norms[measure], scores, variables) for measure in MEASURES},
    }


def read_norms(folder: Path) -> pd.DataFrame:
    blp = pd.read_csv(folder / "blp-items.tsv", sep="\t", **MISSING)
    tables = [
        pd.read_csv(folder / "Ratings_Warriner_et_al.csv", index_col=0, **MISSING),
        pd.read_csv(folder / "Concreteness_ratings_Brysbaert_et_al_BRM.txt", sep="\t", **MISSING),
        pd.read_excel(folder / "AoA_ratings_Kuperman_et_al_BRM.xlsx", **MISSING),
        pd.read_csv(folder / "Items.csv.gz", thousands=",", **MISSING),
        blp[blp.lexicality == "W"],
        pd.read_excel(folder / "GlasgowNorms.xlsx", skiprows=[1], **MISSING),
        pd.read_csv(folder / "sensorimotor_norms.csv", **MISSING),
    ]
    renamed = (table.rename(columns=NAMES).drop_duplicates("Word").set_index("Word") for table in tables)
    tables = [table.filter(SEMANTIC + LEXICAL + MEASURES + FURTHER) for table in renamed]
    shared = pd.concat(tables[:4], axis=1, join="inner").dropna(subset=SEMANTIC + LEXICAL)
    return shared.join(tables[4:])


def components(vectors: np.ndarray) -> tuple[np.ndarray, int]:
    pca = PCA()
    scores = pca.fit_transform(StandardScaler().fit_transform(vectors))
    return scores, int(np.argmax(pca.explained_variance_ratio_.cumsum() >= 0.95)) + 1


def labels(columns: np.ndarray, variables: pd.DataFrame) -> dict[str, tuple[int, float]]:
    rated = variables.notna()
    strength = pd.DataFrame(
        {
            name: abs(stats.pearsonr(columns[rated[name]], values.dropna().to_numpy()[:, None]).statistic)
            for name, values in variables.items()
        }
    )
    found = {}
    for name, r in strength.items():
        best = r.idxmax()
        rivals = np.array([r.drop(best).max(), strength.loc[best].drop(name).max()])
        z = (np.arctanh(r[best]) - np.arctanh(rivals)) / np.sqrt(2 / (rated[name].sum() - 3))
        if (z > stats.norm.isf(0.025)).all():
            found[name] = (best + 1, r[best])
    return found


def poles(scores: np.ndarray, ratings: pd.Series) -> list[float]:
    ranked = ratings.iloc[scores.argsort()]
    return [abs(stats.ttest_ind(ranked[-n:], ranked[:n], equal_var=False).statistic) for n in (5, 20)]


def association(folder: Path, words: pd.Index, vectors: np.ndarray, scores: np.ndarray) -> Figures:
    texts = (path.read_text("utf-8") for path in sorted(folder.glob("Cue_Target_Pairs.*")))
    tables = ("\n".join(line for line in text.splitlines() if "," in line) for text in texts)
    pairs = pd.concat(
        pd.read_csv(StringIO(table), usecols=["CUE", "TARGET", "FSG"], skipinitialspace=True, **MISSING)
        for table in tables
    )
    cue, target = (words.get_indexer(pairs[side].str.lower()) for side in ("CUE", "TARGET"))
    known = (cue >= 0) & (target >= 0)
    cue, target, strength = cue[known], target[known], pairs.FSG.to_numpy()[known]
    raw, rotated = ((normalize(m[cue]) * normalize(m[target])).sum(axis=1) for m in (vectors, scores))
    differences = abs(scores[cue] - scores[target])
    explained = stats.pearsonr(differences, strength[:, None]).statistic ** 2
    return {
        "n_pairs": len(strength),
        "raw_cosine": stats.pearsonr(raw, strength).statistic,
        "rotated_cosine": stats.pearsonr(rotated, strength).statistic,
        "trend": stats.pearsonr(np.arange(len(explained)), explained).statistic,
        "joint": ols(strength, differences).rsquared ** 0.5,
    }


def ols(outcome: np.ndarray, *predictors: np.ndarray) -> Any:
    return sm.OLS(outcome, design(*predictors)).fit()


def design(*predictors: np.ndarray) -> np.ndarray:
    return sm.add_constant(np.column_stack(predictors))


def reliable(times: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.flatnonzero(stats.pearsonr(scores, times[:, None]).pvalue < 0.05 / scores.shape[1])


def lexical_access(measure: pd.Series, scores: np.ndarray, variables: pd.DataFrame) -> Figures:
    timed = measure.notna()
    times, scores, variables = measure[timed].to_numpy(), scores[timed], variables[timed]
    interactions = variables.drop(columns="frequency").mul(variables.frequency, axis=0)
    models = {"base": variables[LEXICAL].to_numpy(), "full": np.hstack([variables, interactions])}
    chosen = reliable(times, scores)
    alone = ols(times, scores[:, chosen])
    train, test = train_test_split(np.arange(len(times)), test_size=0.5, random_state=0)
    predicted = ols(times[train], scores[train][:, chosen]).predict(design(scores[test][:, chosen]))
    figures = {
        "reliable": tuple(chosen + 1),
        "components": alone.rsquared,
        "validation": stats.pearsonr(predicted, times[test]).statistic ** 2,
        "steps": forward_steps(times, scores, models["full"], list(chosen)),
    }
    gains = cross_validated_gains(times, scores, models)
    for name, terms in models.items():
        smaller, larger = ols(times, terms), ols(times, terms, alone.fittedvalues)
        figures[name] = (smaller.rsquared, larger.rsquared, larger.compare_f_test(smaller)[0], gains[name])
    return figures


def cross_validated_gains(
    times: np.ndarray, scores: np.ndarray, models: Mapping[str, np.ndarray]
) -> dict[str, float]:
    gains = dict.fromkeys(models, 0.0)
    for train, test in KFold(10, shuffle=True, random_state=0).split(times):
        chosen = scores[:, reliable(times[train], scores[train])]
        prediction = ols(times[train], chosen[train]).predict(design(chosen))
        for name, terms in models.items():
            smaller, larger = (
                ((times[test] - ols(times[train], x[train]).predict(design(x[test]))) ** 2).sum()
                for x in (terms, np.column_stack([terms, prediction]))
            )
            gains[name] += (smaller - larger) / (len(times) * times.var())
    return gains


def forward_steps(times: np.ndarray, scores: np.ndarray, terms: np.ndarray, left: list[int]) -> list[int]:
    steps: list[int] = []
    for _ in range(5):
        aic, best = min((ols(times, terms, scores[:, [*steps, pc]]).aic, pc) for pc in left)
        if aic >= ols(times, terms, scores[:, steps]).aic:
            break
        steps.append(best)
        left.remove(best)
    return [pc + 1 for pc in steps]
