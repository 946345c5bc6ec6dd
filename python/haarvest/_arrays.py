"""Checks on the pictures, boxes and scores that callers give."""

import os
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import existing

Path: TypeAlias = str | os.PathLike[str]
Picture: TypeAlias = ArrayLike | Path
Order: TypeAlias = Literal["bgr", "rgb"]


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def is_bgr(order: Order) -> bool:
    if order not in ("bgr", "rgb"):
        raise ValueError(f"order must be 'bgr' or 'rgb', not {order!r}")
    return order == "bgr"


def read_image(path: Path, *, order: Order = "bgr", gray: bool = False) -> NDArray[np.uint8]:
    """Reads a picture as the trainer does: in 8 bits, and turned as its EXIF data asks.

    The shape is (height, width, 3), or (height, width) if `gray` is set or the file has no colour.
    """
    return _core.read_image(existing(path), is_bgr(order), gray)


def pixels_of(picture: Any, order: Order, gray: bool = False) -> tuple[NDArray[np.uint8], bool]:  # noqa: ANN401
    """Returns an array of bytes, borrowed if possible, and whether its colours are BGR.

    With `gray`, a file is read without its colours, as the program does for a grey model.
    """
    bgr = is_bgr(order)
    if type(picture) is not np.ndarray:
        if is_path(picture):
            return read_image(picture, order="rgb", gray=gray), False
        if hasattr(picture, "getbands"):
            # Pillow's bytes may be a palette's indices or CMYK. Its conversion would clip deeper pixels.
            is_deep = picture.mode.startswith(("I", "F"))
            picture, bgr = picture if is_deep or picture.mode == "L" else picture.convert("RGB"), False
        elif picture is None:
            raise TypeError("the picture is None, as cv2 gives for a file or frame that it cannot read")
        elif not hasattr(picture, "__array__") and not isinstance(picture, memoryview):
            raise TypeError(f"a picture must be a NumPy array or a path, not {type(picture).__name__}")
        picture = np.asarray(picture)
    if picture.dtype != np.uint8:
        raise TypeError(
            f"a picture must have the dtype uint8, with values from 0 to 255, not {picture.dtype}"
        )
    return picture, bgr


def numbers_of(values: ArrayLike, name: str) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} must have rows of one length") from None
    if array.dtype.kind not in "iuf":
        raise TypeError(f"{name} must be numbers, not {values!r:.80}")
    return array


def boxes_of(boxes: ArrayLike, name: str = "boxes") -> NDArray[Any]:
    array = numbers_of(boxes, name)
    if array.shape == (0,):
        return np.empty((0, 4), np.int32)
    if array.ndim != 2 or array.shape[1] != 4:
        raise ValueError(f"{name} must have the shape (N, 4), for x, y, width and height, not {array.shape}")
    return array


def scores_of(scores: ArrayLike, count: int) -> NDArray[Any]:
    array = numbers_of(scores, "scores")
    if array.shape != (count,):
        raise ValueError(f"scores must have the shape ({count},), one for each item, not {array.shape}")
    return array


def doubles(array: NDArray[Any]) -> NDArray[np.float64]:
    """Returns the layout in which numbers cross to C++."""
    return np.ascontiguousarray(array, np.float64)
