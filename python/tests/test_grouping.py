import itertools
import pickle

import cv2
import numpy as np
import pytest

import haarvest

PREDICATES = [haarvest.SimilarRects(0.3), haarvest.OverlappingRects(0.3), haarvest.ContainedRects(0.8)]


def random_boxes(seed, count=60):
    return np.random.default_rng(seed).integers((0, 0, 10, 10), (120, 120, 40, 40), (count, 4))


def slow_partition(items, predicate):
    labels = list(range(len(items)))
    for a, b in itertools.permutations(range(len(items)), 2):
        if predicate(items[a], items[b]):
            labels = [labels[a] if label == labels[b] else label for label in labels]
    return [list(dict.fromkeys(labels)).index(label) for label in labels]


@pytest.mark.parametrize("predicate", PREDICATES, ids=repr)
@pytest.mark.parametrize("scale", [1, 0.37])
def test_a_built_in_predicate_equals_the_same_as_a_function(predicate, scale):
    boxes, scores = random_boxes(1) * scale, np.random.default_rng(2).random(60)
    expected = slow_partition(boxes, predicate)
    assert 1 < max(expected) < 58
    results = []
    for given in pickle.loads(pickle.dumps(predicate)), predicate.__call__:
        labels, count = haarvest.partition(boxes, given)
        assert (labels.tolist(), count) == (expected, max(expected) + 1)
        groups = haarvest.group_boxes(boxes, given, scores=scores, min_members=2, merge="weighted_mean")
        assert groups.boxes.dtype == (np.int32 if scale == 1 else np.float64)
        kept = haarvest.suppress_non_maxima(boxes, scores, given)
        results.append([part.tolist() for part in (*vars(groups).values(), kept)])
    assert results[0] == results[1]


def test_any_items_with_a_predicate_that_holds_in_one_order():
    words = ["a", "xy", "ab", "x", "abc", "q"]
    assert haarvest.partition(iter(words), str.startswith).labels.tolist() == [0, 1, 0, 1, 0, 2]
    assert haarvest.suppress_non_maxima(words, range(6), str.startswith).tolist() == [5, 4, 3]


@pytest.mark.parametrize("reach", [None, lambda t: (t, t + 3), lambda t: [(0, 1), (t, t + 3)]])
def test_symmetry_and_reach_save_calls(reach):
    times = np.random.default_rng(3).integers(0, 2000, 300).tolist()
    calls = itertools.count()
    result = haarvest.partition(
        times, lambda a, b: (next(calls), abs(a - b) <= 3)[1], symmetric=True, reach=reach
    )
    assert result.labels.tolist() == slow_partition(times, lambda a, b: abs(a - b) <= 3)
    assert next(calls) <= (300 * 299 / 2 if reach is None else 3000)


def test_a_key_is_a_reach():
    assert haarvest.partition(["a", "bb", "c"], lambda a, b: len(a) == len(b), reach=len).count == 2


def test_groups():
    boxes = [(0, 0, 10, 10), (50, 50, 9, 9), (2, 0, 10, 12)]
    groups = haarvest.group_boxes(boxes, scores=[1, 9, 2], min_members=2)
    assert len(groups) == 1
    assert [part.tolist() for part in vars(groups).values()] == [[[1, 0, 10, 11]], [2], [2], [0, -1, 0]]
    assert haarvest.group_boxes(boxes, merge="enclosing").boxes.tolist() == [[0, 0, 12, 12], [50, 50, 9, 9]]


def test_suppression_equals_that_of_cv2():
    for seed in range(20):
        boxes, scores = random_boxes(seed), np.random.default_rng(seed).permutation(60)
        expected = cv2.dnn.NMSBoxes(boxes.tolist(), scores.tolist(), 10, 0.25).tolist()
        call = boxes, scores, haarvest.OverlappingRects(0.25)
        assert haarvest.suppress_non_maxima(*call, min_score=10).tolist() == expected
        assert haarvest.suppress_non_maxima(*call, max_count=3).tolist() == expected[:3]


@pytest.mark.parametrize("predicate", [PREDICATES[0], max])
def test_nothing(predicate):
    assert haarvest.partition([], predicate).count == 0
    assert haarvest.group_boxes([], predicate).boxes.shape == (0, 4)
    assert haarvest.suppress_non_maxima([], [], predicate).shape == (0,)


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: haarvest.partition([1, 0], lambda a, b: a / b and b / a), ZeroDivisionError, "zero"),
        (lambda: haarvest.partition([1, 2], 0.2), TypeError, "must be a function"),
        (lambda: haarvest.partition([1, 2], max, reach=lambda _: (1, 2, 3)), ValueError, "reach must"),
        (lambda: haarvest.partition(["a"], PREDICATES[0]), TypeError, "must be numbers"),
        (lambda: haarvest.group_boxes([[1, 2, 3]]), ValueError, r"\(N, 4\)"),
        (lambda: haarvest.group_boxes([[1, 2, 3, np.nan]]), ValueError, "finite"),
        (lambda: haarvest.group_boxes([[1, 2, 3, 2**40]]), ValueError, "does not fit"),
        (lambda: haarvest.group_boxes([], merge="union"), ValueError, "'enclosing'"),
        (lambda: haarvest.suppress_non_maxima(random_boxes(0), [1]), ValueError, "one for each"),
        (lambda: haarvest.suppress_non_maxima([], [], max_count=-1), TypeError, "max_count"),
        (lambda: haarvest.OverlappingRects(50), ValueError, "from 0 to 1"),
    ],
)
def test_mistakes_are_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()
