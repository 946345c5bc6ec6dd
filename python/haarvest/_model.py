"""A trained model: loading, saving and running it."""

import os
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from . import _core
from ._arrays import Order, Path, Picture, pixels_of
from ._detections import Detections
from ._errors import existing, warn


@dataclass(frozen=True)
class Report:
    """How a training went. Print it for a few lines that begin with the verdict.

    The figures are the detector's, at an overlap of a half, on pictures that it did not learn. They are None
    if there were no such pictures.

    Attributes:
        average_precision: Of all boxes, the weaker ones too.
        precision: Of the boxes that `detect` gives by default, like `recall` and the false alarms.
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


class Model:
    """A detector, from `train` or `load`.

    It never changes. Threads can share it, and it can be pickled, and used after a fork.

    Attributes:
        report: How its training went, or None if it was loaded from a file.
    """

    def __init__(self, compiled: _core.Model, report: Report | None = None) -> None:
        if not isinstance(compiled, _core.Model):
            raise TypeError("a Model comes from haarvest.load(path) or haarvest.train(data)")
        self._compiled = compiled
        self._names = np.array(compiled.labels, object)
        self.report = report

    @property
    def labels(self) -> list[str]:
        """The names of its classes. A class without a name has ""."""
        return self._compiled.labels

    @property
    def features(self) -> str:
        """Its kind of feature, by the name that `train` takes."""
        return self._compiled.features

    @property
    def window(self) -> tuple[int, int]:
        """The width and height of its window."""
        return self._compiled.window

    def detect(
        self,
        picture: Picture,
        *,
        order: Order = "bgr",
        min_score: float | None = None,
        all: bool = False,
        min_size: tuple[int, int] | None = None,
        max_size: tuple[int, int] | None = None,
        region: tuple[int, int, int, int] | None = None,
        mirror: bool = False,
        scale_factor: float | None = None,
        min_neighbors: int | None = None,
        step: int | None = None,
        threads: int | None = None,
    ) -> Detections:
        """Finds the objects in a picture. Other Python threads run meanwhile.

        Args:
            picture: An array of uint8 with any strides, of the shape (height, width) or (height, width, 3),
                perhaps with alpha. Or a path, or a Pillow image.
            order: The order of an array's colours: "bgr" as cv2 gives them, or "rgb" as most others do.
            min_score: Replaces the threshold that the model stores.
            all: Also gives the weaker boxes.
            min_size: The least width and height of a box.
            max_size: The greatest.
            region: The x, y, width and height of the part to search.
            mirror: Also finds the model's mirror image.
            scale_factor: The ratio between one object size and the next.
            min_neighbors: A grey cascade's box needs more windows than this. 0 gives the windows themselves.
            step: The distance between windows, in pixels of the shrunken picture.
            threads: By default, one for each core.
        """
        settings = {
            "min_score": min_score,
            "all": all,
            "min_size": min_size,
            "max_size": max_size,
            "region": region,
            "mirror": mirror,
            "scale_factor": scale_factor,
            "min_neighbors": min_neighbors,
            "step": step,
            "threads": threads,
        }
        boxes, scores, classes = _core.detect(self._compiled, *pixels_of(picture, order), settings)
        return Detections(boxes, scores, self._names.take(classes))

    def save(self, path: Path) -> None:
        """Writes the model atomically: in OpenCV's format if the name ends in .xml, and else in haarvest's.

        Raises:
            ValueError: If OpenCV's format cannot hold it.
        """
        name = os.fsdecode(path)
        self._compiled.save(name, name.lower().endswith(".xml"))

    def __repr__(self) -> str:
        return f"<Model of {self.labels} on {self.features} features>"


def load(path: Path, *, window: tuple[int, int] | None = None) -> Model:
    """Loads a model of haarvest or OpenCV, whatever its name, or a stage folder of OpenCV's trainers.

    Args:
        path: The file or folder.
        window: The width and height that a folder of opencv_haartraining was trained with.

    Raises:
        Error: If it is missing or damaged.
    """
    compiled, notes = _core.load(existing(path), {"window": window})
    for note in notes:
        warn(note)
    return Model(compiled)
