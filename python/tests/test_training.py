import json
import pickle
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image
from support import PROGRAM, blobs, rings, write_coco

import haarvest

PICTURES, BOXES, _ = rings(0, 24)
QUICK = {"features": "lbp", "stages": 3, "window": (16, 16)}


def saved(model, folder):
    model.save(folder / "saved.haarvest")
    return (folder / "saved.haarvest").read_bytes()


@pytest.fixture(scope="module")
def coco(tmp_path_factory):
    return write_coco(tmp_path_factory.mktemp("rings") / "train.json", *rings(0, 24), ["ring"])


@pytest.fixture(scope="module")
def grey(coco):
    return haarvest.train(coco, **QUICK)


def test_the_model_and_the_report_are_those_of_the_program(coco, grey, tmp_path):
    flags = ["--features", "lbp", "--stages", "3", "--window", "16x16", "--format", "json", "--quiet"]
    printed = json.loads(
        subprocess.check_output([PROGRAM, "train", "--pos", coco, "--out", tmp_path / "a.xml", *flags])
    )
    assert saved(haarvest.load(tmp_path / "a.xml"), tmp_path) == saved(grey, tmp_path)
    fields = vars(grey.report) | {"classes": []}
    assert {name: printed[name] for name in fields.keys() - {"text"}} | {"text": fields["text"]} == fields
    assert str(grey.report).startswith(f"This model is {grey.report.quality}.")
    assert (grey.labels, grey.features, grey.window) == (["ring"], "lbp", (16, 16))
    assert pickle.loads(pickle.dumps(grey)).report == grey.report


def test_pictures_in_memory_give_the_model_of_their_files(coco, grey, tmp_path):
    scenes = haarvest.read_scenes(coco)
    boxes = [scene.boxes.tolist() for scene in scenes]
    assert list(map(sorted, boxes)) == BOXES
    rgb = (np.asfortranarray(picture[..., ::-1]) for picture in PICTURES)
    for model in (
        haarvest.train(rgb, boxes, "ring", order="rgb", threads=1, **QUICK),
        haarvest.train(scenes, **QUICK),
    ):
        assert saved(model, tmp_path) == saved(grey, tmp_path)


def test_crops_backgrounds_and_validation(tmp_path):
    crops = [
        picture[y : y + h, x : x + w]
        for picture, marks in zip(PICTURES, BOXES, strict=True)
        for x, y, w, h in marks
    ]
    for seed in range(8):
        Image.fromarray(blobs(seed)).save(tmp_path / f"{seed}.png")
    unseen = list(map(haarvest.Scene, *rings(1, 4)[:2]))
    from_files = haarvest.train(crops, backgrounds=tmp_path, validation=unseen, **QUICK)
    from_arrays = haarvest.train(crops, backgrounds=map(blobs, range(8)), validation=unseen, **QUICK)
    assert saved(from_files, tmp_path) == saved(from_arrays, tmp_path)
    assert from_files.report.recall > 0.5
    with pytest.raises(ValueError, match="background"):
        haarvest.train(crops, **QUICK)


def test_progress(capsys):
    events = []
    haarvest.train(PICTURES, BOXES, progress=events.append, **QUICK)
    assert any("stage" in event.text and event.lasting for event in events)
    assert 0 < max(event.done for event in events) <= 1
    haarvest.train(PICTURES, BOXES, **QUICK)
    assert capsys.readouterr() == ("", "")
    haarvest.train(PICTURES, BOXES, progress=True, **QUICK)
    assert "100%|" in capsys.readouterr().err
    with pytest.raises(ZeroDivisionError):
        haarvest.train(PICTURES, BOXES, progress=lambda event: event.done > 0 and 1 / 0, **QUICK)


def test_ctrl_c_stops_it(coco):
    script = f"""
import haarvest, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
haarvest.train({str(coco)!r}, features="haar", window=(40, 40), progress=lambda event: print(flush=True))
"""
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-B", "-c", script], stdout=pipe, stderr=pipe, text=True) as child:
        child.stdout.readline()
        time.sleep(0.2)
        child.send_signal(signal.SIGINT)
        _, complaint = child.communicate()
    assert child.returncode == -signal.SIGINT
    assert "_core.train(" in complaint
    assert complaint.rstrip().endswith("KeyboardInterrupt")


def test_a_bad_picture_is_skipped_with_a_warning_and_many_are_an_error(tmp_path):
    coco = write_coco(tmp_path / "train.json", *rings(0, 24), ["ring"])
    (tmp_path / "train-03.png").unlink()
    with pytest.warns(haarvest.InputWarning, match="skipped .*train-03.png") as warned:
        haarvest.train(coco, **QUICK)
    assert [warning.filename for warning in warned] == [__file__]
    with pytest.raises(haarvest.InputWarning):  # the tests turn warnings into errors
        haarvest.train(coco, **QUICK)
    for path in tmp_path.glob("train-1*.png"):
        path.write_bytes(b"")
    with pytest.raises(haarvest.InputError, match=r"train-12\.png") as raised:
        haarvest.train(coco, **QUICK)
    assert len(pickle.loads(pickle.dumps(raised.value)).problems) >= 11


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        ({"data": "none.json", "boxes": None}, FileNotFoundError, "none.json"),
        ({"data": [], "boxes": None}, ValueError, "no object"),
        ({"data": PICTURES[0], "boxes": BOXES[0]}, TypeError, "list of pictures"),
        ({"boxes": BOXES[1:]}, ValueError, "each of the 24 pictures"),
        ({"boxes": [[1, 2, 3, 4]] * 24}, ValueError, r"picture 0: .*\(N, 4\)"),
        ({"boxes": [[[500, 0, 9, 9]]] * 24}, ValueError, "outside"),
        ({"boxes": [[[0.1, 0.2, 0.7, 0.6]]] * 24}, ValueError, "in pixels"),
        ({"labels": [["a"]] * 24}, ValueError, "2 boxes but 1 labels"),
        ({"labels": [["a", "b"]] * 24}, ValueError, "one class"),
        ({"labels": "ring", "classes": "rung"}, ValueError, "rung"),
        ({"features": "sift"}, ValueError, "'lbp'"),
        ({"stages": 2.5}, TypeError, "stages"),
        ({"window": (999, 999)}, ValueError, "window"),
    ],
)
def test_mistakes_are_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        haarvest.train(**{"data": PICTURES, "boxes": BOXES, **QUICK, **call})
