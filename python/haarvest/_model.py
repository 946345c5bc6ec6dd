"""A trained model: loading, saving and running it."""

import os
from collections.abc import Iterable

import numpy as np

from . import _core
from ._arrays import Order, Path, Picture, is_path, pixels_of
from ._detections import Detections
from ._errors import existing, warn
from ._evaluation import Scores, scores_from
from ._report import Report
from ._scenes import Scene, labels_in, list_of, marks_of, names_of, read_scenes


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
        self._gray = compiled.sees_only_gray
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
        pixels, bgr = pixels_of(picture, order, self._gray)
        boxes, scores, classes = _core.detect(self._compiled, pixels, bgr, settings)
        return Detections(boxes, scores, self._names.take(classes))

    def evaluate(
        self,
        scenes: Path | Iterable[Scene],
        *,
        classes: str | Iterable[str | int] | None = None,
        min_overlap: float = 0.5,
        order: Order = "bgr",
        min_score: float | None = None,
        min_size: tuple[int, int] | None = None,
        max_size: tuple[int, int] | None = None,
        threads: int | None = None,
    ) -> Scores:
        """Searches marked pictures and scores the boxes, as `haarvest eval` does.

        Args:
            scenes: Annotations, as `read_scenes` takes, or a list of `Scene`s.
            classes: The true boxes that count; by default, those of the model's classes.
            min_overlap: The intersection over union that a hit needs.
            order: As for `detect`, like the other arguments.
        """
        listed = read_scenes(scenes) if is_path(scenes) else list_of(scenes)  # type: ignore[arg-type]
        if not all(isinstance(scene, Scene) for scene in listed):
            raise TypeError("scenes must be a path, or a list of haarvest.Scene(picture, boxes, labels)")
        known, several = [name for name in labels_in(listed) if name in self.labels], len(self.labels) > 1
        if several and not known and any(len(scene.boxes) for scene in listed):
            raise ValueError(f"no box has one of the model's labels, {self.labels}")
        marks = marks_of(listed, names_of(classes) or known, several)
        settings = {"min_score": min_score, "min_size": min_size, "max_size": max_size, "threads": threads}
        scorer = _core.Scorer(self._compiled, min_overlap, settings)
        for scene, mark in zip(listed, marks, strict=True):
            pixels, bgr = pixels_of(scene.picture, order, self._gray)
            scorer.add(pixels, bgr, *mark)
        return scores_from(scorer, self.labels)

    def save(self, path: Path) -> None:
        """Writes the model atomically: in OpenCV's format if the name ends in .xml, and else in haarvest's.

        Raises:
            ValueError: If OpenCV's format cannot hold it, as with channel features.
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
