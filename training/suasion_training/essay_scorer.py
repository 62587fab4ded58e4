"""Fits the essay scorer to holistic scores."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression, Ridge

from suasion.model.essay_scorer import EssayScorer
from suasion.model.posterior import Floats
from suasion.traits import REPEATED_SHARE, find_traits
from suasion_training.corpora.essay import CorpusError
from suasion_training.evaluation.cases import Case

# Enough to keep a trait that nearly every essay has from taking a huge weight.
_ARGUMENT_PENALTY = 3
_WORDING_PENALTY = 300
# Fitted together, the argument's traits would crowd out the wording, which tells more among long, complete essays.
_WORDING_SHARE = 0.5
# Set, not fitted: the corpus has too little padding, and a repeat must cost more than it gains by swaying the tagger.
_REPEATS_WEIGHT = -1.0


class Scored(NamedTuple):
    """One row to an essay."""

    argument: pd.DataFrame
    wording: pd.DataFrame
    truths: pd.Series
    prompts: list[str]

    def within_prompts(self, values: pd.DataFrame) -> pd.DataFrame:
        """Prompts went to different grades. Comparing essays within one keeps the topic out of the weights."""
        return values - values.groupby(self.prompts).transform("mean")

    def slopes(self, regression: Ridge, values: pd.DataFrame) -> Floats:
        return np.asarray(regression.fit(self.within_prompts(values), self.within_prompts(self.truths)).coef_, float)

    def argument_weights(self) -> Floats:
        return self.slopes(Ridge(_ARGUMENT_PENALTY, positive=True), self.argument)

    def wording_weights(self) -> Floats:
        return self.slopes(Ridge(_WORDING_PENALTY * self.within_prompts(self.wording).to_numpy().var()), self.wording)


def fit_essay_scorer(school_cases: Sequence[Case], university_cases: Sequence[Case] = ()) -> EssayScorer:
    """The school essays set the scale. University essays, if any, have half the say in the argument's weights."""
    school = _tabulate(school_cases)
    by_argument, by_wording = school.argument_weights(), _WORDING_SHARE * school.wording_weights()
    if university_cases:
        by_argument = _meet_halfway(by_argument, _tabulate(university_cases))
    sums = school.argument @ by_argument + school.wording @ by_wording
    scale = LinearRegression().fit(pd.DataFrame(sums), school.truths)
    (slope,) = scale.coef_
    return EssayScorer(
        dict(zip(school.argument.columns, (slope * by_argument).round(4).tolist(), strict=True))
        | {REPEATED_SHARE: _REPEATS_WEIGHT},
        (slope * by_wording).round(5).tolist(),
        round(float(scale.intercept_), 4),
    )


def _tabulate(cases: Sequence[Case]) -> Scored:
    scored = [(case.essay, case.found.argument) for case in cases if case.essay.holistic and case.found.argument]
    if len(scored) < 2:
        raise CorpusError("calibration needs essays with holistic scores")
    traits = [find_traits(argument) for _, argument in scored]
    argument, wording = pd.DataFrame([one.argument for one in traits]), pd.DataFrame([one.wording for one in traits])
    truths = pd.Series([essay.holistic for essay, _ in scored]) - _REPEATS_WEIGHT * argument.pop(REPEATED_SHARE)
    return Scored(argument, wording, truths, [essay.prompt for essay, _ in scored])


def _meet_halfway(school_weights: Floats, university: Scored) -> Floats:
    """At school, more parts mostly mean a longer essay. Among complete essays, a position and a rebuttal tell more."""
    weights = university.argument_weights()
    school_spread, spread = ((university.argument @ own).std() for own in (school_weights, weights))
    if not spread:
        raise CorpusError("no trait of the marked essays rises with their scores")
    return np.asarray((school_weights + weights * school_spread / spread) / 2)
