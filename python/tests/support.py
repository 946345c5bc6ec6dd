"""Pictures and models for the tests. CMake sets the environment."""

import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PIL import Image

STOCK = Path(os.environ.get("OPENCV_CASCADE_DIR", "/usr/share/opencv4"))
PROGRAM = os.environ.get("HAARVEST_PROGRAM", "haarvest")
FACE = STOCK / "haarcascades/haarcascade_frontalface_default.xml"


def shortened(model, stages, folder):
    """Writes the first stages of a stock cascade, which accept many windows of any picture."""
    tree = ElementTree.parse(model)
    del tree.find("cascade/stages")[stages:]
    tree.find("cascade/stageNum").text = str(stages)
    path = folder / f"{stages}-{model.name}"
    path.write_text('<?xml version="1.0"?>\n' + ElementTree.tostring(tree.getroot(), "unicode") + "\n")
    return path


def blobs(seed, height=90, width=120, channels=()):
    """Returns random patches with some noise on them."""
    random = np.random.default_rng(seed)
    coarse = random.integers(0, 200, (height // 5 + 1, width // 5 + 1, *channels))
    patches = coarse.repeat(5, 0).repeat(5, 1)[:height, :width]
    return (patches + random.integers(0, 56, patches.shape)).astype(np.uint8)


def rings(seed, count, colors=((30, 30, 230),)):
    """Returns BGR pictures of rings among rectangles, the rings' boxes, and the numbers of their colours."""
    random = np.random.default_rng(seed)
    pictures, boxes, labels = [], [], []
    for _ in range(count):
        picture = np.full((96, 160, 3), random.integers(120, 200), np.uint8)
        for x, y, width, height in random.integers((0, 0, 4, 4), (160, 96, 40, 40), (14, 4)):
            picture[y : y + height, x : x + width] = random.integers(60, 255, 3)
        boxes.append([])
        labels.append(random.integers(len(colors), size=2).tolist())
        for left, label in zip((4, 84), labels[-1], strict=True):
            side = int(random.integers(28, 44))
            x, y = left + int(random.integers(72 - side)), 4 + int(random.integers(88 - side))
            radius = np.hypot(*(np.indices((side, side)) + 0.5 - side / 2)) / (side / 2)
            picture[y : y + side, x : x + side][radius < 1] = colors[label]
            picture[y : y + side, x : x + side][radius < 0.5] = 250
            boxes[-1].append([x, y, side, side])
        pictures.append(picture + random.integers(0, 6, picture.shape, np.uint8))
    return pictures, boxes, labels


def run_python(source, *arguments, first_on_path=None):
    """Runs a script in a new interpreter, which must end well and print no complaint."""
    environment = dict(os.environ)
    if first_on_path:
        environment["PYTHONPATH"] = first_on_path + os.pathsep + os.environ.get("PYTHONPATH", "")
    command = [sys.executable, "-B", "-W", "error", "-c", textwrap.dedent(source), *map(str, arguments)]
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300, check=False)
    assert (ended.returncode, ended.stderr) == (0, "")
    return ended.stdout


def write_coco(path, pictures, boxes, labels, names):
    images, annotations = [], []
    for index, picture in enumerate(pictures):
        images.append({"id": index, "file_name": f"{path.stem}-{index:02}.png"})
        Image.fromarray(picture[..., ::-1]).save(path.parent / images[-1]["file_name"])
        for box, label in zip(boxes[index], labels[index], strict=True):
            annotations.append({"id": len(annotations), "image_id": index, "category_id": label, "bbox": box})
    categories = [{"id": index, "name": name} for index, name in enumerate(names)]
    path.write_text(json.dumps({"images": images, "annotations": annotations, "categories": categories}))
    return path
