"""Fits the essay scorer to the raters' holistic scores."""

from collections.abc import Sequence

import pandas as pd
from sklearn.linear_model import LinearRegression, Ridge

from suasion.model.essay_scorer import EssayScorer
from suasion.traits import REPEATED_SHARE, find_traits
from suasion_training.corpora.essay import CorpusError
from suasion_training.evaluation.cases import Case

_WORDING_PENALTY = 300
# Fitted together, the argument's traits would crowd out the wording, which tells more among long, complete essays.
_WORDING_SHARE = 0.5
# Set, not fitted: the corpus has too little padding, and a repeat must cost more than it gains by swaying the tagger.
_REPEATS_WEIGHT = -1.0


def fit_essay_scorer(cases: Sequence[Case]) -> EssayScorer:
    scored = [(case.essay, case.found.argument) for case in cases if case.essay.holistic and case.found.argument]
    if len(scored) < 2:
        raise CorpusError("calibration needs essays with holistic scores")
    traits = [find_traits(argument) for _, argument in scored]
    argument, wording = pd.DataFrame([one.argument for one in traits]), pd.DataFrame([one.wording for one in traits])
    truths = pd.Series([essay.holistic for essay, _ in scored]) - _REPEATS_WEIGHT * argument.pop(REPEATED_SHARE)
    prompts = [essay.prompt for essay, _ in scored]

    # Prompts went to different grades. Comparing essays within one keeps the topic out of the weights.
    def within_prompts(values: pd.DataFrame) -> pd.DataFrame:
        return values - values.groupby(prompts).transform("mean")

    by_argument = LinearRegression(positive=True).fit(within_prompts(argument), within_prompts(truths)).coef_
    penalty = _WORDING_PENALTY * within_prompts(wording).to_numpy().var()
    by_wording = _WORDING_SHARE * Ridge(penalty).fit(within_prompts(wording), within_prompts(truths)).coef_
    scale = LinearRegression().fit(pd.DataFrame(argument @ by_argument + wording @ by_wording), truths)
    (slope,) = scale.coef_
    return EssayScorer(
        dict(zip(argument.columns, (slope * by_argument).round(4).tolist(), strict=True))
        | {REPEATED_SHARE: _REPEATS_WEIGHT},
        (slope * by_wording).astype(float).round(5).tolist(),
        round(float(scale.intercept_), 4),
    )
