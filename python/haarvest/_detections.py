"""What a model finds in a picture."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Detection(NamedTuple):
    """One object, in plain Python values."""

    box: tuple[int, int, int, int]
    score: float
    label: str


@dataclass(frozen=True, eq=False, slots=True)
class Detections:
    """The objects in one picture. Iterate over them, or pick some as in `found[found.scores > 0.9]`.

    Attributes:
        boxes: A row of x, y, width and height for each.
        scores: Higher is surer. Those of channel features run from 0 to 1.
        labels: The names of their classes, as an array of str.
    """

    boxes: NDArray[np.int32]
    scores: NDArray[np.float64]
    labels: NDArray[np.object_]

    @property
    def corners(self) -> NDArray[np.int32]:
        """The boxes as rows of left, top, right and bottom."""
        return np.hstack([self.boxes[:, :2], self.boxes[:, :2] + self.boxes[:, 2:]])

    def __len__(self) -> int:
        return len(self.boxes)

    def __iter__(self) -> Iterator[Detection]:
        return map(Detection, map(tuple, self.boxes.tolist()), self.scores.tolist(), self.labels)

    @overload
    def __getitem__(self, index: int | np.integer) -> Detection: ...
    @overload
    def __getitem__(self, index: slice | ArrayLike) -> "Detections": ...
    def __getitem__(self, index: slice | ArrayLike) -> "Detection | Detections":
        picked = np.arange(len(self))[index]  # type: ignore[index]
        if picked.ndim == 0:
            return Detection(
                tuple(self.boxes[picked].tolist()), float(self.scores[picked]), self.labels[int(picked)]
            )
        return Detections(self.boxes[picked], self.scores[picked], self.labels[picked])

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Detections) else NotImplemented
