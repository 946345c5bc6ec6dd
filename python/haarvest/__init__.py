"""Train and run boosted cascade detectors.

    model = haarvest.train("cones/train.json")
    model.save("cones.haarvest")
    found = haarvest.load("cones.haarvest").detect(frame)

CascadeClassifier and groupRectangles stand in for what OpenCV 5 took out of cv2.
"""

from ._arrays import read_image
from ._core import version as __version__
from ._detections import Detection, Detections
from ._errors import Error, InputError, InputWarning
from ._evaluation import Evaluation, OperatingPoint, Outcome, Scores
from ._grouping import (
    ContainedRects,
    Groups,
    OverlappingRects,
    Partition,
    SimilarRects,
    group_boxes,
    partition,
    suppress_non_maxima,
)
from ._model import Model, load
from ._opencv import (
    CASCADE_DO_CANNY_PRUNING,
    CASCADE_DO_ROUGH_SEARCH,
    CASCADE_FIND_BIGGEST_OBJECT,
    CASCADE_SCALE_IMAGE,
    CascadeClassifier,
    error,
    groupRectangles,
    patch_cv2,
    setNumThreads,
)
from ._report import ClassReport, Report
from ._scenes import Scene, read_scenes
from ._training import Progress, train

__all__ = [
    "CASCADE_DO_CANNY_PRUNING",
    "CASCADE_DO_ROUGH_SEARCH",
    "CASCADE_FIND_BIGGEST_OBJECT",
    "CASCADE_SCALE_IMAGE",
    "CascadeClassifier",
    "ClassReport",
    "ContainedRects",
    "Detection",
    "Detections",
    "Error",
    "Evaluation",
    "Groups",
    "InputError",
    "InputWarning",
    "Model",
    "OperatingPoint",
    "Outcome",
    "OverlappingRects",
    "Partition",
    "Progress",
    "Report",
    "Scene",
    "Scores",
    "SimilarRects",
    "__version__",
    "error",
    "groupRectangles",
    "group_boxes",
    "load",
    "partition",
    "patch_cv2",
    "read_image",
    "read_scenes",
    "setNumThreads",
    "suppress_non_maxima",
    "train",
]

# Pickles and tracebacks then name the package, and not the private file.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
