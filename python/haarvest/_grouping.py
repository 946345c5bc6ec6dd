"""Classes of related items, merged boxes and non-maximum suppression."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import boxes_of, doubles, numbers_of, scores_of

Predicate: TypeAlias = Callable[[Any, Any], object]
Reach: TypeAlias = Callable[[Any], ArrayLike]


class _BuiltIn:
    """A predicate on boxes that runs in C++, and compares only boxes that lie near each other."""

    def __post_init__(self) -> None:
        _core.partition_boxes(np.empty((0, 4)), *self._setting())

    def __call__(self, a: ArrayLike, b: ArrayLike) -> bool:
        return _core.partition_boxes(doubles(boxes_of(np.array([a, b]))), *self._setting())[1] == 1

    def _setting(self) -> tuple[str, float]:
        raise NotImplementedError


@dataclass(frozen=True)
class SimilarRects(_BuiltIn):
    """OpenCV's predicate: each edge differs by at most `eps` times the mean of the lesser sides."""

    eps: float = 0.2

    def _setting(self) -> tuple[str, float]:
        return "SimilarRects", self.eps


@dataclass(frozen=True)
class OverlappingRects(_BuiltIn):
    """The intersection over union exceeds `threshold`, which is from 0 to 1."""

    threshold: float = 0.5

    def _setting(self) -> tuple[str, float]:
        return "OverlappingRects", self.threshold


@dataclass(frozen=True)
class ContainedRects(_BuiltIn):
    """At least `share` of the smaller box's area lies in the other."""

    share: float = 1.0

    def _setting(self) -> tuple[str, float]:
        return "ContainedRects", self.share


class Partition(NamedTuple):
    """The class of each item, and the number of classes."""

    labels: NDArray[np.int32]
    count: int  # type: ignore[assignment]


@dataclass(frozen=True, eq=False)
class Groups:
    """Merged boxes, in the order of their first members.

    Attributes:
        boxes: A row for each group; int32 if the input was integers, else float64.
        sizes: The number of members of each group.
        best: For each group, the index of its first member with the highest score.
        labels: For each input, the index of its group, or -1 if that was dropped.
    """

    boxes: NDArray[Any]
    sizes: NDArray[np.int32]
    best: NDArray[np.int32]
    labels: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.boxes)


def _built_in(predicate: Predicate) -> tuple[str, float] | None:
    # A subclass with a call of its own is an ordinary function.
    if isinstance(predicate, _BuiltIn) and type(predicate).__call__ is _BuiltIn.__call__:
        return predicate._setting()
    return None


def _callback(
    items: tuple[Any, ...], predicate: Predicate, symmetric: bool, reach: Reach | None
) -> _core.Callback:
    if not callable(predicate):
        raise TypeError(
            f"predicate must be a function, or one such as OverlappingRects(0.5), not {predicate!r}"
        )
    if reach is None or not items:
        return _core.Callback(items, predicate, bool(symmetric), None)
    ends = numbers_of([reach(item) for item in items], "the results of reach")  # type: ignore[arg-type]
    if ends.ndim == 1:
        ends = np.stack([ends, ends], axis=1)
    if ends.ndim > 3 or ends.shape[-1] != 2 or not 2 <= ends[0].size <= 8:
        raise ValueError("reach must return a number, a pair (low, high), or up to four such pairs")
    return _core.Callback(items, predicate, bool(symmetric), doubles(ends.reshape(len(items), -1, 2)))


def partition(
    items: Iterable[Any], predicate: Predicate, *, symmetric: bool = False, reach: Reach | None = None
) -> Partition:
    """Splits items into classes: two share one if a chain of related pairs joins them.

    Classes are numbered from 0 in the order of their first items.

    Args:
        items: Anything; for a built-in predicate, boxes as rows of x, y, width and height.
        predicate: SimilarRects, OverlappingRects, ContainedRects, or any function of two items. A pair is
            related if it holds in either order.
        symmetric: Promises that the order never matters to the function, which halves its calls.
        reach: Gives an item's key, its interval (low, high), or up to four intervals. Only items whose
            reaches meet are compared, so that the time is no longer quadratic.
    """
    listed = items if isinstance(items, np.ndarray) else tuple(items)
    if setting := _built_in(predicate):
        return Partition(*_core.partition_boxes(doubles(boxes_of(listed)), *setting))
    return Partition(*_callback(tuple(listed), predicate, symmetric, reach).partition())


def group_boxes(
    boxes: ArrayLike,
    predicate: Predicate = SimilarRects(),
    *,
    scores: ArrayLike | None = None,
    min_members: int = 1,
    merge: Literal["mean", "weighted_mean", "enclosing", "best"] = "mean",
    nested_margin: float | None = None,
    symmetric: bool = False,
    reach: Reach | None = None,
) -> Groups:
    """Partitions boxes, and merges each class into one box.

    Args:
        boxes: Rows of x, y, width and height.
        predicate: As for `partition`, like `symmetric` and `reach`.
        scores: One for each box; higher is better. Without them all boxes count the same.
        min_members: Smaller groups are dropped.
        merge: Which box stands for a group.
        nested_margin: Drops a group that lies in a stronger one, widened by this share, as OpenCV does.
    """
    array = boxes_of(boxes)
    weights = np.ones(len(array)) if scores is None else doubles(scores_of(scores, len(array)))
    given = doubles(array), array.dtype.kind != "f", weights
    settings = {"min_members": min_members, "merge": merge, "nested_margin": nested_margin}
    if setting := _built_in(predicate):
        return Groups(*_core.group_boxes(*given, *setting, settings))
    return Groups(*_callback(tuple(array), predicate, symmetric, reach).group(*given, settings))


def suppress_non_maxima(
    items: Iterable[Any],
    scores: ArrayLike,
    predicate: Predicate = OverlappingRects(),
    *,
    min_score: float | None = None,
    max_count: int | None = None,
    symmetric: bool = False,
    reach: Reach | None = None,
) -> NDArray[np.int32]:
    """Takes items from the highest score down, and keeps each that is not related to a kept one.

    Args:
        items: As for `partition`, like `predicate`, `symmetric` and `reach`.
        scores: One for each item. Of two equals, the earlier comes first.
        min_score: Only items that score more take part.
        max_count: The most items to return.

    Returns:
        The indices of the kept items, the best first.
    """
    listed = items if isinstance(items, np.ndarray) else tuple(items)
    ranks = doubles(scores_of(scores, len(listed)))
    settings: dict[str, object] = {"min_score": min_score, "max_count": max_count}
    if setting := _built_in(predicate):
        return _core.suppress_boxes(doubles(boxes_of(listed)), ranks, *setting, settings)
    return _callback(tuple(listed), predicate, symmetric, reach).suppress(ranks, settings)
