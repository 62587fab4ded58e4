import pytest
from essays import LABELLED, analyse_labelled

from suasion.tree import argument_scores


def test_each_element_is_linked_to_what_it_serves():
    elements = analyse_labelled(LABELLED).elements
    assert [(element.type, element.parent) for element in elements] == [
        ("lead", 1),
        ("position", None),
        ("claim", 1),
        ("claim", 1),
        ("claim", 1),
        ("evidence", 4),
        ("evidence", 3),
        ("counterclaim", 1),
        ("rebuttal", 7),
        ("conclusion", 1),
    ]


def test_a_previewed_claim_is_tied_to_its_paragraph():
    argument = analyse_labelled(LABELLED).argument
    assert argument.previews == {2, 3}
    assert argument.developments(2) == [4]


def test_evidence_may_come_before_its_claim():
    labelled = "[position Ban cars.]\n\n[evidence Ten people died here.] [claim So the road is unsafe.]"
    assert analyse_labelled(labelled).elements[1].parent == 2


def test_argument_scores_fold_up_the_tree_and_objections_lend_nothing():
    types = ["position", "claim", "evidence", "counterclaim"]
    assert argument_scores(types, [4, 6, 2, 6], [None, 0, 1, 0]) == pytest.approx([4, 4, 2, 6])
