"""Which essays each step trains on. The plan depends on the seed alone, so a resumed run follows it."""

from collections.abc import Sequence
from random import Random

from suasion_training.config import RunConfig
from suasion_training.corpora.essay import LabelledEssay


def plan_batches(essays: Sequence[LabelledEssay], config: RunConfig) -> list[list[LabelledEssay]]:
    random = Random(config.seed)
    size = config.batch_essays
    plan: list[LabelledEssay] = []
    while len(plan) < config.steps * size:
        one_pass = [essay for essay in essays for _ in range(int(_repeats(essay, config) + random.random()))]
        random.shuffle(one_pass)
        plan += one_pass
    return [plan[step * size : (step + 1) * size] for step in range(config.steps)]


def share_out(batch: Sequence[LabelledEssay], workers: int) -> list[list[LabelledEssay]]:
    """Shares of about equal length, so that the workers finish together."""
    shares: list[list[LabelledEssay]] = [[] for _ in range(min(workers, len(batch)))]
    for essay in sorted(batch, key=lambda essay: -len(essay.text)):
        min(shares, key=lambda share: sum(len(other.text) for other in share)).append(essay)
    return shares


def _repeats(essay: LabelledEssay, config: RunConfig) -> float:
    has_counterclaim = any(span.type == "counterclaim" for span in essay.spans)
    return (config.rated_repeats if essay.is_rated else 1) * (config.counterclaim_repeats if has_counterclaim else 1)
