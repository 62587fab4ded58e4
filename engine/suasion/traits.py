"""What an essay's score rests on. Its length is no part of that, and repeated sentences add to no other trait."""

import numpy as np

from suasion.argument import Argument
from suasion.labels import ELEMENT_TYPES, ElementType
from suasion.model.essay_scorer import Traits

ELEMENT_SCORE = "element_score"
REPEATED_SHARE = "repeated_share"
# A fourth claim or piece of evidence earns nothing, so that writing more does not pay for its own sake.
_ENOUGH = 3
_COUNTED_TYPES: tuple[ElementType, ...] = ("claim", "evidence")


def find_traits(argument: Argument) -> Traits:
    is_fresh = np.ones(len(argument.essay.words), dtype=bool)
    for repeat in argument.repeats:
        is_fresh[repeat.words.start : repeat.words.stop] = False
    fresh_before = np.concatenate([[0], is_fresh.cumsum()]).tolist()

    # Chances, and not yes or no, keep the score steady while a label is in doubt.
    chances = dict(zip(ELEMENT_TYPES, argument.word_states[is_fresh].max(axis=0).tolist(), strict=False))
    counts = dict.fromkeys(ELEMENT_TYPES, 0.0)
    rated_words, points = 0, 0.0
    for element in argument.elements:
        fresh = fresh_before[element.words.stop] - fresh_before[element.words.start]
        presence = element.confidence * fresh / max(len(element.words), 1)
        chances[element.type] = max(chances[element.type], presence)
        counts[element.type] += presence
        rated_words, points = rated_words + fresh, points + fresh * element.score
    padding = sum(len(repeat.words) for repeat in argument.repeats if repeat not in argument.echoes)
    measures = {
        ELEMENT_SCORE: points / rated_words if rated_words else 1.0,
        REPEATED_SHARE: padding / len(is_fresh),
        **{f"has_{kind}": chance for kind, chance in chances.items()},
        **{f"{kind}_count": min(counts[kind], _ENOUGH) for kind in _COUNTED_TYPES},
    }
    return Traits(measures, argument.rater.mean_vector(is_fresh))
