"""The shape of an essay, as inputs for the context network.

A sentence sees its own paragraph and the earlier ones. Of later paragraphs it learns only roughly how many words
they hold, so that writing on does not change what stands above.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from suasion.segmentation import Segments

# Every sentence attends to the essay's opening, where the position and the previewed claims are.
OPENING_SENTENCES = 24

_BUCKETS = {
    "sentences_before": (1, 2, 3, 5, 8),
    "sentences_after": (1, 2, 3, 4, 6, 9),
    "sentence_words": (3, 6, 10, 16, 24, 36, 59),
    "paragraph_words": (5, 12, 30, 60, 110, 200),
    "words_before_paragraph": (1, 12, 50, 120, 240),
    "words_after_paragraph": (1, 12, 45, 100, 180),
}
_FIRST_IDS = np.cumsum([0, *(len(edges) + 1 for edges in _BUCKETS.values())])
FEATURE_COUNT = int(_FIRST_IDS[-1])


def context_inputs(paragraphs: Sequence[Segments]) -> dict[str, NDArray[np.generic]]:
    lengths = np.array([end - start for paragraph in paragraphs for start, end in paragraph.sentences])
    sentence_counts = np.array([len(paragraph.sentences) for paragraph in paragraphs])
    word_counts = np.array([len(paragraph.words) for paragraph in paragraphs])
    paragraph_of = np.repeat(np.arange(len(paragraphs)), sentence_counts)
    sentences = np.arange(len(lengths))
    after = np.cumsum(sentence_counts)[paragraph_of] - 1 - sentences
    words_so_far = np.cumsum(word_counts)
    values = {
        "sentences_before": sentence_counts[paragraph_of] - 1 - after,
        "sentences_after": after,
        "sentence_words": lengths,
        "paragraph_words": word_counts[paragraph_of],
        "words_before_paragraph": (words_so_far - word_counts)[paragraph_of],
        "words_after_paragraph": (words_so_far[-1] - words_so_far)[paragraph_of],
    }
    features = [np.searchsorted(edges, values[name], side="right") for name, edges in _BUCKETS.items()]
    # Each sentence has two context vectors: one for its first word, where most elements begin, and one for the rest.
    word_slots = np.repeat(2 * sentences + 1, lengths)
    word_slots[np.cumsum(lengths) - lengths] -= 1
    unseen = paragraph_of[:, None] < paragraph_of[None, :OPENING_SENTENCES]
    return {
        "features": (np.stack(features, axis=1) + _FIRST_IDS[:-1]).astype(np.int64),
        "next_sentences": (sentences + (after > 0)).astype(np.int64),
        "opening_mask": unseen.astype(np.float32) * np.float32(-1e4),
        "word_slots": word_slots.astype(np.int64),
    }
