"""Detection from Python: beside cv2 4, beside the same call in C++, and on two Python threads.

`./dev bench python` runs it. HAARVEST_DATA must name the data. The first table is in processor time.
The others are in wall time, and need an idle machine.
"""

import argparse
import ctypes
import os
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np

import haarvest

MODELS = ["haarcascades/haarcascade_frontalface_default.xml", "lbpcascades/lbpcascade_frontalface.xml"]


def seconds(call: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    call()
    return clock() - start


def frames(data: Path) -> dict[str, list[np.ndarray]]:
    """Eight photographs, with and without people, and a montage of nine."""

    def read(name: str, spacing: int) -> list[np.ndarray]:
        lines = (data / name).read_text().splitlines()[::spacing]
        pictures = (cv2.imread(str((data / name).parent / line.split()[0]), 0) for line in lines)
        return [picture for picture in pictures if picture.shape[1] >= 480]

    def fitted(picture: np.ndarray, width: int, height: int) -> np.ndarray:
        across = min(picture.shape[1], picture.shape[0] * width // height)
        down = across * height // width
        top, left = (picture.shape[0] - down) // 2, (picture.shape[1] - across) // 2
        return cv2.resize(
            picture[top : top + down, left : left + across], (width, height), None, 0, 0, cv2.INTER_AREA
        )

    both = zip(read("cmu-mit/test.txt", 5), read("backgrounds/bg-test.txt", 15), strict=False)
    photographs = [picture for pair in both for picture in pair]
    montage = np.block([[fitted(photographs[3 * y + x], 640, 360) for x in range(3)] for y in range(3)])
    return {"320x240": [fitted(picture, 320, 240) for picture in photographs[:8]], "1920x1080": [montage]}


def beside_cv2(stock: Path, sets: dict[str, list[np.ndarray]]) -> None:
    print(
        "\n| Processor time of detectMultiScale | cv2, ms | haarvest, ms | Times as fast |\n|---|---|---|---|"
    )
    for name in MODELS:
        searches = [
            module.CascadeClassifier(str(stock / name)).detectMultiScale for module in (cv2, haarvest)
        ]
        for size, pictures in sets.items():
            assert all(np.array_equal(*(search(picture) for search in searches)) for picture in pictures)
            theirs, ours = (
                statistics.mean(
                    min(seconds(partial(search, one), time.process_time) for _ in range(3))
                    for one in pictures
                )
                for search in searches
            )
            print(
                f"| {Path(name).stem}, {size} | {1e3 * theirs:.1f} | {1e3 * ours:.2f} | {theirs / ours:.1f} |"
            )


def beside_cpp(path: Path, library: str, sets: dict[str, list[np.ndarray]]) -> None:
    """The least of many calls, taken in turn. A short search shows the cost that a long one's noise hides."""
    peer = ctypes.CDLL(library)
    peer.secondsToDetect.restype = ctypes.c_double
    peer.loadModel(bytes(path))
    model, classifier = haarvest.load(path), haarvest.CascadeClassifier(path)
    print("\n| One call | C++, us | Python, us | More |\n|---|---|---|---|")

    def compare(
        name: str, call: Callable[[], object], picture: np.ndarray, opencv: bool, region: tuple
    ) -> None:
        arguments = (
            ctypes.c_void_p(picture.ctypes.data),
            *picture.shape[::-1],
            opencv,
            (ctypes.c_int * 4)(*region),
        )
        times, end = [], time.process_time() + 1
        while time.process_time() < end:
            times.append((peer.secondsToDetect(*arguments), seconds(call)))
        theirs, ours = 1e6 * np.min(times, axis=0)
        print(f"| {name} | {theirs:.1f} | {ours:.1f} | {ours - theirs:.1f} |")

    for size, pictures in sets.items():
        picture = max(pictures, key=lambda one: len(model.detect(one)))
        x, y, width, height = region = min(model.detect(picture).boxes.tolist(), key=lambda box: box[2])
        face = picture[y : y + height, x : x + width].copy()
        detect, drop_in = partial(model.detect, picture, threads=1), classifier.detectMultiScale
        compare(
            f"detect, one face's region of {size}", partial(detect, region=region), picture, False, region
        )
        compare(f"detect, all of {size}", detect, picture, False, ())
        compare(f"detectMultiScale, {width}x{height}", partial(drop_in, face), face, True, ())
        compare(f"detectMultiScale, {size}", partial(drop_in, picture), picture, True, ())


def two_threads(path: Path, sets: dict[str, list[np.ndarray]]) -> None:
    search = partial(haarvest.load(path).detect, threads=1)
    print("\n| Wall time | One Python thread, frames a second | Two | Gain |\n|---|---|---|---|")
    for size, pictures in sets.items():
        share = pictures * round(0.5 / seconds(lambda pictures=pictures: list(map(search, pictures))) + 1)

        def rate(threads: int, share: list[np.ndarray] = share) -> float:
            with ThreadPoolExecutor(threads) as pool:
                taken = seconds(lambda: list(pool.map(lambda _: list(map(search, share)), range(threads))))
            return threads * len(share) / taken

        one, two = np.max([(rate(1), rate(2)) for _ in range(3)], axis=0)
        print(f"| {size} | {one:.1f} | {two:.1f} | {two / one:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", help="the library built from python_peer.cpp")
    parser.add_argument(
        "--stock", type=Path, default="/usr/share/opencv4", help="the folder of OpenCV's models"
    )
    arguments = parser.parse_args()
    if not os.environ.get("HAARVEST_DATA"):
        parser.error("HAARVEST_DATA is not set")
    sets = frames(Path(os.environ["HAARVEST_DATA"]) / "data")
    cv2.setNumThreads(1)
    haarvest.setNumThreads(1)
    print(f"haarvest {haarvest.__version__}, cv2 {cv2.__version__}")
    beside_cv2(arguments.stock, sets)
    beside_cpp(arguments.stock / MODELS[0], arguments.peer, sets)
    two_threads(arguments.stock / MODELS[0], sets)


if __name__ == "__main__":
    main()
