"""Pictures with their objects marked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Path, Picture, boxes_of, doubles, is_path
from ._errors import existing, warn


@dataclass(frozen=True, eq=False, init=False)
class Scene:
    """A picture in which every object is marked. The rest of it is background.

    Attributes:
        picture: An array or a path, as `Model.detect` takes.
        boxes: A row of x, y, width and height for each object, in pixels.
        labels: The class of each box, or nothing if there is one class without a name. One name may be given
            for all.
        ignored: Boxes of crowds and doubtful objects, which count as neither objects nor background.
    """

    picture: Picture
    boxes: NDArray[Any]
    labels: list[str]
    ignored: NDArray[Any]

    def __init__(
        self,
        picture: Picture,
        boxes: ArrayLike,
        labels: str | Iterable[str | int] = (),
        ignored: ArrayLike = (),
    ) -> None:
        array = boxes_of(boxes)
        if array.dtype.kind == "f" and array.size and array.max() <= 1:
            raise ValueError("boxes must be in pixels, but these are fractions of the picture")
        names = [labels] * len(array) if isinstance(labels, str) else [str(label) for label in labels]
        if names and len(names) != len(array):
            raise ValueError(f"there are {len(array)} boxes but {len(names)} labels")
        vars(self).update(picture=picture, boxes=array, labels=names, ignored=boxes_of(ignored, "ignored"))


def names_of(classes: str | Iterable[str | int] | None) -> list[str] | None:
    if classes is None:
        return None
    return [classes] if isinstance(classes, str) else [str(name) for name in classes]


def read_scenes(
    path: Path,
    *,
    classes: str | Iterable[str | int] | None = None,
    split: Literal["train", "validation", "test"] = "test",
) -> list[Scene]:
    """Reads annotations in any format that the program reads, such as COCO, YOLO or Pascal VOC.

    Args:
        path: The annotation file or folder.
        classes: The classes whose boxes to take; by default, all.
        split: The part to take, if the data set is divided.
    """
    settings = {"classes": names_of(classes), "split": split}
    return [Scene(*fields) for fields in _core.read_scenes(existing(path), settings, warn)]


def list_of(data: Any) -> list[Any]:  # noqa: ANN401
    """Returns the paths, pictures or scenes in a collection of them, or in one path."""
    shape: Sequence[int] = getattr(data, "shape", ())
    if len(shape) == 2 or (len(shape) == 3 and shape[2] <= 4):
        raise TypeError(f"expected a list of pictures, not one picture of the shape {shape}")
    return [data] if is_path(data) or isinstance(data, Scene) else list(data)


def scenes_of(
    pictures: Path | Iterable[Any],
    boxes: Iterable[ArrayLike],
    labels: str | Iterable[Sequence[str | int]] | None,
) -> list[Scene]:
    listed, marks = list_of(pictures), list(boxes)
    names = [labels or ()] * len(listed) if labels is None or isinstance(labels, str) else list(labels)
    for what, given in ("boxes", marks), ("labels", names):
        if len(given) != len(listed):
            raise ValueError(
                f"{what} must have a list for each of the {len(listed)} pictures, not {len(given)}"
            )
    scenes = []
    for index, fields in enumerate(zip(listed, marks, names, strict=True)):
        try:
            scenes.append(Scene(*fields))
        except (TypeError, ValueError) as error:
            raise type(error)(f"picture {index}: {error}") from None
    return scenes


def labels_in(scenes: list[Scene]) -> list[str]:
    return sorted({label for scene in scenes for label in scene.labels})


def marks_of(
    scenes: list[Scene], classes: list[str] | None, several: bool
) -> list[tuple[Any, Any, list[str]]]:
    """Returns each scene's boxes of the classes, its ignored boxes and its labels, as C++ takes them."""
    present = labels_in(scenes)
    if absent := [name for name in classes or () if name not in present]:
        raise ValueError(f"no box has the label {absent[0]!r}; there are {present}")
    if not several and len(classes or present) > 1:
        raise ValueError(f"such a model has one class; give one of {classes or present} as classes")
    marks = []
    for scene in scenes:
        wanted = [i for i, label in enumerate(scene.labels) if label in classes] if classes else slice(None)
        labels = [label for label in scene.labels if not classes or label in classes]
        marks.append((doubles(scene.boxes[wanted]), doubles(scene.ignored), labels))
    return marks
