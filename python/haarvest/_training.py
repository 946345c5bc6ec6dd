"""Gathers examples for the library's trainer, and shows its progress."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from numpy.typing import ArrayLike

from . import _core
from ._arrays import Order, Path, Picture, is_path, pixels_of
from ._errors import existing, warn
from ._model import Model
from ._report import ClassReport, Report
from ._scenes import Scene, list_of, marks_of, names_of, scenes_of

Data: TypeAlias = Path | Iterable[Picture] | Iterable[Scene]


@dataclass(frozen=True)
class Progress:
    """How a training stands.

    Attributes:
        text: For people to read.
        done: A guess at the share of the time that has passed, from 0 to 1.
        lasting: Whether the text is worth a line in a log, unlike a status that the next replaces.
    """

    text: str
    done: float
    lasting: bool


@contextmanager
def _display(
    progress: bool | Callable[[Progress], object] | None,
) -> Iterator[Callable[[str, float, bool], Any]]:
    if callable(progress):
        yield lambda text, done, lasting: progress(Progress(text, done, lasting))
        return
    from tqdm import tqdm

    is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    hidden = not (is_watched if progress is None else progress)
    layout = "{percentage:3.0f}%|{bar:20}| {elapsed} {desc}"
    with tqdm(total=1, disable=hidden, bar_format=layout, dynamic_ncols=True, desc="reading") as bar:

        def show(text: str, done: float, lasting: bool) -> None:
            bar.n = max(bar.n, done)
            if not lasting:
                bar.set_description_str(text)

        yield show
        show("done", 1, False)


def _are_paths(items: list[Any]) -> bool:
    return bool(items) and all(is_path(item) for item in items)


def _add(examples: _core.Examples, pictures: list[Any], role: str, order: Order, marks: Any = ()) -> None:  # noqa: ANN401
    if _are_paths(pictures):
        examples.add_files([existing(path) for path in pictures], role, list(marks))
    else:
        examples.add_arrays([pixels_of(picture, order) for picture in pictures], role, list(marks))


def _examples_of(items: list[Any], order: Order, settings: dict[str, Any]) -> _core.Examples:
    if _are_paths(items):
        return _core.read_examples([existing(path) for path in items], False, settings, warn)
    examples = _core.Examples()
    if scenes := [item for item in items if isinstance(item, Scene)]:
        _add(
            examples,
            [scene.picture for scene in scenes],
            "scenes",
            order,
            marks_of(scenes, settings["classes"], settings["all_classes"]),
        )
    _add(examples, [item for item in items if not isinstance(item, Scene)], "crops", order)
    return examples


def train(
    data: Data,
    boxes: Iterable[ArrayLike] | None = None,
    labels: str | Iterable[Sequence[str | int]] | None = None,
    *,
    backgrounds: Path | Iterable[Picture] | None = None,
    validation: Data | None = None,
    classes: str | Iterable[str | int] | None = None,
    order: Order = "bgr",
    features: Literal["channels", "haar", "lbp", "hog"] | None = None,
    window: tuple[int, int] | None = None,
    stages: int | None = None,
    mirror: bool | None = None,
    turns: bool | None = None,
    least_size: float | None = None,
    most_size: float | None = None,
    stumps: bool = False,
    upright: bool = False,
    seed: int = 0,
    threads: int | None = None,
    memory_mib: int | None = None,
    progress: bool | Callable[[Progress], object] | None = None,
) -> Model:
    """Trains a detector, and measures it on pictures that it did not learn. Ctrl-C stops it.

    What is left at None is chosen from the data. Arrays are borrowed, and must not change meanwhile.

    Args:
        data: Annotations or a folder of crops, as the program reads them, or a list of such paths. Or a list
            of `Scene`s, or of pictures: crops, unless `boxes` is given.
        boxes: For each picture, a row of x, y, width and height for each of its objects.
        labels: For each picture, the class of each box; or one name for all.
        backgrounds: Pictures without the object, or folders of them. Crops need these.
        validation: Pictures to measure the model on, in any form of `data`. By default, the data set's own
            validation split, or else some that are held out.
        classes: The classes to learn; by default, all.
        order: The order of the colours in arrays.
        features: "channels" see colour and tell classes apart, and are the default for marked scenes. The
            others make a grey cascade of one class, of which OpenCV can run "haar" and "lbp".
        window: The width and height of the model's window.
        stages: The most stages.
        mirror: Whether an object's mirror image is an object too.
        turns: For channels, whether an object may be turned any way.
        least_size: For channels, the smallest object to find, as the side of a square in pixels.
        most_size: The largest.
        stumps: Gives each tree of a grey cascade one split.
        upright: Leaves out the tilted Haar features.
        seed: The same data and seed give the same model, on any number of threads.
        threads: By default, one for each core.
        memory_mib: The memory budget, which changes only the speed.
        progress: Whether to show a bar; by default, on a terminal and in a notebook. Or a function that is
            given each `Progress`, and may raise to stop the training.

    Raises:
        InputError: With every problem of a data set.
        Error: If nothing can be learnt.
    """
    if boxes is None and labels is not None:
        raise TypeError("labels names each of the boxes; to pick classes of a data set, give classes")
    items: list[Any] = list_of(data) if boxes is None else scenes_of(data, boxes, labels)
    settings = {
        "classes": names_of(classes),
        "all_classes": features in (None, "channels"),
        "features": features,
        "window": window,
        "stages": stages,
        "mirror": mirror,
        "turns": turns,
        "least_size": least_size,
        "most_size": most_size,
        "stumps": stumps,
        "upright": upright,
        "seed": seed,
        "threads": threads,
        "memory_mib": memory_mib,
    }
    examples = _examples_of(items, order, settings)
    empty = [] if backgrounds is None else list_of(backgrounds)
    if _are_paths(empty):
        examples.read_backgrounds([existing(path) for path in empty], settings, warn)
    else:
        _add(examples, empty, "backgrounds", order)
    if validation is not None:
        unseen = _examples_of(list_of(validation), order, {**settings, "split": "validation"})
    elif _are_paths(items):
        unseen = _core.read_examples([existing(path) for path in items], True, settings, warn)
    else:
        unseen = _core.Examples()
    with _display(progress) as tell:
        trained, fields = _core.train(examples, unseen, settings, tell)
    fields["classes"] = {name: ClassReport(*figures) for name, figures in fields["classes"].items()}
    return Model(trained, Report(**fields))
