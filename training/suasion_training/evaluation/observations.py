"""Whether each observation in the hover goes with the raters' judgement."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from suasion.coaching.observations import OBSERVATIONS
from suasion.labels import RATINGS
from suasion_training.evaluation.cases import Case
from suasion_training.evaluation.figures import Figure, mean
from suasion_training.evaluation.ratings import rated_elements


def measure_observations(cases: Sequence[Case]) -> Iterator[Figure]:
    """How many levels the raters put such an element above the others of its type and prompt."""
    for observation in OBSERVATIONS:
        groups: dict[tuple[str, str], list[tuple[bool, int]]] = defaultdict(list)
        for case in cases:
            for element, truth in rated_elements(case):
                if case.given and case.given.argument and element.type in observation.types:
                    holds = observation.describe(case.given.argument, element) is not None
                    groups[case.essay.prompt, element.type].append((holds, RATINGS.index(truth)))
        lifts = []
        for group in groups.values():
            if others := [level for holds, level in group if not holds]:
                usual = fmean(others)
                lifts += [level - usual for holds, level in group if holds]
        yield mean(f"observation {observation.name}, rating levels above the rest", lifts)
