"""What OpenCV 5 took out of cv2, under the same names and with the results of OpenCV 4."""

import functools
import os
import sys
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Path, boxes_of, doubles, pixels_of
from ._errors import Error, existing, warn

CASCADE_DO_CANNY_PRUNING = 1
CASCADE_SCALE_IMAGE = 2
CASCADE_FIND_BIGGEST_OBJECT = 4
CASCADE_DO_ROUGH_SEARCH = 8

# cv2 gives an empty tuple for an empty list.
Integers: TypeAlias = NDArray[np.int32] | tuple[()]
Doubles: TypeAlias = NDArray[np.float64] | tuple[()]
Size: TypeAlias = Sequence[int] | NDArray[np.integer[Any]] | None

_NO_PICTURE = np.empty((0, 0), np.uint8)
_STOCK_HINT = (
    ". Neither haarvest nor opencv-python 5 has OpenCV's models. They are in Debian's opencv-data and in the"
    " wheels of opencv-python 4; haarvest.patch_cv2(haarcascades=FOLDER) points cv2.data at a copy"
)
_threads: int | None = None


class error(TypeError, ValueError):
    """A bad call of CascadeClassifier. If cv2 is imported, it is caught as cv2.error too."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _error, self.args


@functools.cache
def _error_type(theirs: type[Exception] | None) -> type[error]:
    return error if theirs is None else type("error", (error, theirs), {"__module__": "haarvest"})


def _error(message: str) -> error:
    return _error_type(getattr(sys.modules.get("cv2"), "error", None))(message)


def setNumThreads(nthreads: int) -> None:
    """Sets the threads of every CascadeClassifier. As in cv2, 0 means one.

    Below 0 means the default: cv2's count if that is imported, and otherwise one for each core.
    """
    global _threads
    _threads = None if nthreads < 0 else max(nthreads, 1)


def _thread_count() -> int | None:
    if _threads is None and hasattr(cv2 := sys.modules.get("cv2"), "getNumThreads"):
        return int(cv2.getNumThreads())  # type: ignore[union-attr]
    return _threads


class CascadeClassifier:
    """cv2.CascadeClassifier. Unlike that, it can be pickled, and threads can share it.

    The detecting methods take grey, BGR or BGRA bytes. None stands for any argument's default, and `flags`
    has no effect, as in cv2.
    """

    def __init__(self, filename: Path | None = None) -> None:
        self._model: _core.Model | None = None
        if filename is not None:
            self.load(filename)

    def load(self, filename: Path) -> bool:
        """Loads a model. If that fails, it warns of the cause, becomes empty and returns False."""
        try:
            self._model = _core.load_like_opencv(existing(filename))
        except (Error, ValueError) as cause:
            self._model = None
            is_stock = isinstance(cause, FileNotFoundError) and "cascade_" in os.path.basename(cause.filename)
            warn(f"the classifier is empty: {cause}{_STOCK_HINT if is_stock else ''}")
        return self._model is not None

    def empty(self) -> bool:
        """Returns whether there is no model."""
        return self._model is None

    def getOriginalWindowSize(self) -> tuple[int, int]:
        """Returns the width and height of the model's window."""
        return self._loaded().window

    def getFeatureType(self) -> int:
        """Returns 0 for Haar features, 1 for LBP, 2 for HOG, and -1 for those that OpenCV never had."""
        return {"haar": 0, "lbp": 1, "hog": 2}.get(self._loaded().features, -1)

    def isOldFormatCascade(self) -> bool:
        """Returns False, as cv2 does: old files are converted as they are loaded."""
        return False

    def detectMultiScale(
        self,
        image: ArrayLike | None,
        scaleFactor: float | None = 1.1,
        minNeighbors: int | None = 3,
        flags: int | None = 0,
        minSize: Size = None,
        maxSize: Size = None,
    ) -> Integers:
        """Returns a row of x, y, width and height for each object, or () if there is none."""
        boxes, _, _ = self._search(image, scaleFactor, minNeighbors, flags, minSize, maxSize, False)
        return boxes if len(boxes) else ()

    def detectMultiScale2(
        self,
        image: ArrayLike | None,
        scaleFactor: float | None = 1.1,
        minNeighbors: int | None = 3,
        flags: int | None = 0,
        minSize: Size = None,
        maxSize: Size = None,
    ) -> tuple[Integers, Integers]:
        """Returns the boxes, and the number of windows that were merged into each."""
        boxes, counts, _ = self._search(image, scaleFactor, minNeighbors, flags, minSize, maxSize, False)
        return (boxes, counts) if len(boxes) else ((), ())

    def detectMultiScale3(
        self,
        image: ArrayLike | None,
        scaleFactor: float | None = 1.1,
        minNeighbors: int | None = 3,
        flags: int | None = 0,
        minSize: Size = None,
        maxSize: Size = None,
        outputRejectLevels: bool | None = False,
    ) -> tuple[Integers, Integers, Doubles]:
        """Returns the boxes, the number of stages for each, and its best score in the last stage.

        The last two are () unless `outputRejectLevels` is true.
        """
        boxes, _, weights = self._search(image, scaleFactor, minNeighbors, flags, minSize, maxSize, True)
        if not len(boxes):
            return (), (), ()
        if not outputRejectLevels:
            return boxes, (), ()
        return boxes, np.full(len(boxes), self._loaded().stages, np.int32), weights

    def _loaded(self) -> _core.Model:
        if self._model is None:
            raise _error("the classifier is empty: no model was given, or it could not be loaded")
        return self._model

    def _search(
        self,
        image: Any,  # noqa: ANN401
        factor: float | None,
        neighbors: int | None,
        flags: int | None,
        least: Size,
        most: Size,
        weigh: bool,
    ) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float64]]:
        model = self._loaded()
        settings = {
            "scaleFactor": factor,
            "minNeighbors": neighbors,
            "flags": flags,
            "minSize": least,
            "maxSize": most,
            "threads": _thread_count(),
        }
        if type(image).__name__ == "UMat":
            image = image.get()
        try:
            pixels, bgr = pixels_of(_NO_PICTURE if image is None else image, "bgr")
            return _core.detect_like_opencv(model, pixels, bgr, weigh, settings)
        except (TypeError, ValueError) as cause:
            raise _error(str(cause)) from None


def groupRectangles(
    rectList: ArrayLike | None, groupThreshold: int | None, eps: float | None = 0.2
) -> tuple[Integers, Integers]:
    """Returns the mean of each class of more than `groupThreshold` similar boxes, and the classes' sizes.

    A threshold below 1 leaves the boxes as they are.
    """
    try:
        boxes = boxes_of(() if rectList is None else rectList, "rectList")
        if boxes.size and boxes.dtype.kind == "f":
            raise TypeError("rectList must be integers; haarvest.group_boxes takes fractions too")
        merged, sizes = _core.group_rectangles(doubles(boxes), {"groupThreshold": groupThreshold, "eps": eps})
    except ValueError as cause:
        raise _error(str(cause)) from None
    return (merged, sizes) if len(merged) else ((), ())


def patch_cv2(*, haarcascades: Path | None = None) -> list[str]:
    """Imports cv2 and adds those of CascadeClassifier, groupRectangles and CASCADE_* that it lacks.

    Call it before importing the packages that use them.

    Args:
        haarcascades: A folder of models to become cv2.data.haarcascades, which has none in OpenCV 5.

    Returns:
        The names that were added: none for OpenCV 4.
    """
    import cv2

    if haarcascades is not None:
        if not hasattr(cv2, "data"):
            cv2.data = sys.modules["cv2.data"] = type(sys)("cv2.data")
        cv2.data.haarcascades = os.path.join(os.path.abspath(existing(haarcascades)), "")
    ours = [
        "CascadeClassifier",
        "groupRectangles",
        *(name for name in globals() if name.startswith("CASCADE_")),
    ]
    missing = [name for name in ours if not hasattr(cv2, name)]
    for name in missing:
        setattr(cv2, name, globals()[name])
    return missing
