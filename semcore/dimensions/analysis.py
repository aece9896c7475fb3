"""The paper's steps, in order."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from semcore.dimensions.association import association
from semcore.dimensions.components import (
    CHANCE_MODELS,
    Components,
    chance_models,
    needed_for_95,
    principal_components,
    variance_shares,
)
from semcore.dimensions.labelling import match_variables, with_specificity
from semcore.dimensions.lexical_access import candidates, lexical_access
from semcore.dimensions.norms import Norms
from semcore.dimensions.paper import PC_LABELS, TABLE_1_COMPONENTS
from semcore.dimensions.poles import poles
from semcore.dimensions.results import Axis, DimensionsResult, Match, Poles
from semcore.dimensions.sources import (
    ACQUISITION,
    ASSOCIATION,
    LENGTH,
    MEASURES,
    SPECIFICITY,
    VARIABLES,
    files_for,
)
from semcore.dimensions.statistics import Array, correlations
from semcore.dimensions.word_set import WordSet, usable, word_set
from semcore.models.space import Space
from semcore.progress import report

_QUANTILES = np.linspace(0, 1, 401)


@dataclass(frozen=True)
class _Chance:
    raw: tuple[Match, ...]
    components: tuple[Match, ...]
    variance: Array
    counts: tuple[int, ...]


def run(space: Space, norms: Norms) -> DimensionsResult:
    report("Matching the norms with the model's words")
    sample = word_set(space, norms)
    vectors, variables = sample.vectors.astype(np.float64), sample.variables

    report("Finding the principal components")
    derived = {}
    if ACQUISITION in variables and LENGTH in variables:
        derived[SPECIFICITY] = variables[ACQUISITION] * variables[LENGTH]
    pca = _oriented(principal_components(vectors), {**variables, **derived})
    components = match_variables(pca.scores, variables)
    if derived:
        components = with_specificity(pca.scores, components, derived[SPECIFICITY])
    further_variables = usable(sample.words, norms.further)
    further = match_variables(pca.scores, further_variables, rivals=components)
    chance = _chance(sample)

    report("Predicting word association")
    associated = association(sample.words, sample.vectors, pca.scores, norms.paper.get(ASSOCIATION, {}))
    report("Predicting lexical access")
    times = usable(sample.words, {name: norms.paper[name] for name in MEASURES if name in norms.paper})
    access = tuple(lexical_access(name, values, pca.scores, variables) for name, values in times.items())

    ratings = {**variables, **derived, **further_variables}
    new = candidates(access)
    shown = {*range(1, min(TABLE_1_COMPONENTS, len(pca.variance)) + 1), *new}
    shown |= {match.dimension for match in components if match.labelled}
    shown |= {match.dimension for match in further}
    return DimensionsResult(
        model=space.name,
        n_normed=sample.n_normed,
        n_words=len(sample.words),
        n_dimensions=vectors.shape[1],
        files=tuple(norms.files),
        stand_ins=sample.stand_ins,
        needs={v: files_for(v) for v in (*VARIABLES, ASSOCIATION, *MEASURES) if v not in norms.paper},
        raw=match_variables(vectors, variables),
        raw_by_chance=chance.raw,
        variance=tuple(pca.variance.tolist()),
        chance_variance=tuple(chance.variance.tolist()),
        pcs_for_95=needed_for_95(pca.variance),
        chance_counts=chance.counts,
        components=components,
        components_by_chance=chance.components,
        further=further,
        poles=tuple(_poles(number, pca, sample, components, further, ratings) for number in sorted(shown)),
        association=associated,
        access=access,
        candidates=new,
        axes=_axes(vectors, pca, components + further),
    )


def _oriented(pca: Components, variables: Mapping[str, Array]) -> Components:
    """A component's sign is arbitrary, so each is turned to rise with the variable that it follows most."""
    r = np.array([correlations(pca.scores, values) for values in variables.values()])
    signs = np.where(r[np.abs(r).argmax(axis=0), np.arange(r.shape[1])] < 0, -1, 1)
    return Components(pca.variance, pca.weights * signs, pca.scores * signs)


def _chance(sample: WordSet) -> _Chance:
    """As in the paper, the first chance model goes through the correlations too."""
    shares = []
    for number, shuffled in enumerate(chance_models(sample.vectors), 1):
        report(f"Chance model {number} of {CHANCE_MODELS}")
        if number == 1:
            first = shuffled.astype(np.float64)
            raw = match_variables(first, sample.variables)
            rotated = match_variables(principal_components(first).scores, sample.variables)
        shares.append(variance_shares(shuffled))
    return _Chance(raw, rotated, np.mean(shares, axis=0), tuple(map(needed_for_95, shares)))


def _poles(
    number: int,
    pca: Components,
    sample: WordSet,
    components: tuple[Match, ...],
    further: tuple[Match, ...],
    ratings: Mapping[str, Array],
) -> Poles:
    """Tested on its label or else its strongest variable, and on others that the paper or a user expects."""
    label = next((m.variable for m in components if m.labelled and m.dimension == number), None)
    main = label or max(components, key=lambda match: abs(match.correlations[number - 1])).variable
    parts = (ACQUISITION, LENGTH) if main == SPECIFICITY else ()
    expected = (*(match for match in components if match.variable in PC_LABELS), *further)
    tested = (main, *parts, *(match.variable for match in expected if match.dimension == number))
    return poles(number, label, pca.scores[:, number - 1], sample.words, {v: ratings[v] for v in tested})


def _axes(vectors: Array, pca: Components, matches: tuple[Match, ...]) -> tuple[Axis, ...]:
    axes = []
    for match in sorted(matches, key=lambda match: match.dimension):
        if match.labelled:
            weights = pca.weights[:, match.dimension - 1] * np.sign(match.r)
            quantiles = np.quantile(vectors @ weights, _QUANTILES)
            axes.append(
                Axis(
                    match.variable,
                    match.dimension,
                    abs(match.r),
                    tuple(weights.tolist()),
                    tuple(quantiles.tolist()),
                )
            )
    return tuple(axes)
