"""Detections scored against the true boxes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from numpy.typing import ArrayLike

from . import _core
from ._arrays import boxes_of, doubles, scores_of


@dataclass(frozen=True)
class OperatingPoint:
    """How a detector does if only the boxes that score at least `threshold` are kept."""

    threshold: float
    hits: int
    false_alarms: int
    recall: float
    precision: float
    f1: float


class Outcome(NamedTuple):
    """A box, the number of its picture from 0, and the score of its detection."""

    image: int
    box: tuple[int, int, int, int]
    score: float


class Evaluation:
    """Scores any detector's boxes of one class, a picture at a time.

    A hit needs an intersection over union of `min_overlap`.
    """

    def __init__(self, min_overlap: float = 0.5) -> None:
        self._evaluation = _core.Evaluation(min_overlap)

    def add(self, boxes: ArrayLike, scores: ArrayLike, truth: ArrayLike, ignored: ArrayLike = ()) -> None:
        """Adds one picture. From the best down, each box takes the free true box that it overlaps most.

        One that finds none is a false alarm, unless it lies on an `ignored` box.
        """
        found = boxes_of(boxes)
        arrays = found, scores_of(scores, len(found)), boxes_of(truth, "truth"), boxes_of(ignored, "ignored")
        self._evaluation.add(*map(doubles, arrays))

    @property
    def images(self) -> int:
        """The number of pictures so far."""
        return self._evaluation.images()

    @property
    def objects(self) -> int:
        """The number of true boxes so far."""
        return self._evaluation.objects()

    @property
    def average_precision(self) -> float:
        """The area under the curve, with each precision raised to the best at that recall or a higher one."""
        return self._evaluation.average_precision()

    def recall_at(self, false_alarms: int) -> float:
        """Returns the recall if so many false alarms are allowed in all."""
        return self._evaluation.recall_at(false_alarms)

    def curve(self) -> list[OperatingPoint]:
        """Returns the point that keeps nothing, then one for each distinct score, from the highest."""
        return [OperatingPoint(*point) for point in self._evaluation.curve()]

    def best(self) -> OperatingPoint:
        """Returns the point with the highest F1."""
        return OperatingPoint(*self._evaluation.best())

    def hits(self) -> list[Outcome]:
        """Returns the true boxes that were found."""
        return [Outcome(*fields) for fields in self._evaluation.hits()]

    def misses(self) -> list[Outcome]:
        """Returns the true boxes that were not found."""
        return [Outcome(*fields) for fields in self._evaluation.misses()]

    def false_alarms(self) -> list[Outcome]:
        """Returns the boxes that match no true one."""
        return [Outcome(*fields) for fields in self._evaluation.false_alarms()]

    def __repr__(self) -> str:
        return f"<Evaluation of {self.objects} objects: average precision {self.average_precision:.3f}>"


@dataclass(frozen=True)
class Scores:
    """How a model does on marked pictures.

    Attributes:
        average_precision: Of all boxes, the weaker ones too: the mean over the classes that have objects.
        precision: Of the boxes that `detect` gives, like `recall`, `hits` and `false_alarms`.
        pooled: All boxes of all classes, as one threshold treats them.
        classes: All boxes of each class.
    """

    average_precision: float
    precision: float
    recall: float
    hits: int
    false_alarms: int
    pooled: Evaluation = field(repr=False)
    classes: dict[str, Evaluation]


def scores_from(scorer: _core.Scorer, labels: list[str]) -> Scores:
    def wrapped(compiled: _core.Evaluation) -> Evaluation:
        evaluation = Evaluation()
        evaluation._evaluation = compiled
        return evaluation

    mean, point, pooled, classes = scorer.result()
    kept, by_name = OperatingPoint(*point), dict(zip(labels, map(wrapped, classes), strict=True))
    return Scores(mean, kept.precision, kept.recall, kept.hits, kept.false_alarms, wrapped(pooled), by_name)
