"""How a training went."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class ClassReport:
    """One class's part of a `Report`. The figures are None if it was measured on no object."""

    objects: int
    average_precision: float | None
    precision: float | None
    recall: float | None


@dataclass(frozen=True)
class Report:
    """How a training went. Print it for a few lines that begin with the verdict.

    The figures are the detector's, at an overlap of a half, on pictures that it did not learn. They are None
    if there were no such pictures.

    Attributes:
        average_precision: Of all boxes, the weaker ones too.
        precision: Of the boxes that `detect` gives by default, like `recall` and the false alarms.
        classes: The figures of each class, if there are several. `average_precision` is their mean.
        threshold: The least score, which the model stores.
        too_small: The number of objects that the model cannot find, for their size.
        copies: The number of pictures with the very pixels of another.
        two_roles: Backgrounds that are also marked, and validation pictures that are also learnt.
        suspect_boxes: The pictures and boxes that look like mistakes, and were not learnt.
    """

    quality: Literal["good", "fair", "poor", "unknown"]
    average_precision: float | None
    precision: float | None
    recall: float | None
    false_alarms_per_picture: float | None
    classes: dict[str, ClassReport]
    threshold: float | None
    measured_on: str
    stopped_because: str
    advice: str
    too_small: int
    copies: int
    two_roles: list[str]
    suspect_boxes: list[tuple[str, tuple[int, int, int, int]]]
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text.rstrip()
