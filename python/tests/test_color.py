"""The default model, which sees colour and tells classes apart."""

import json
import pickle
import subprocess

import numpy as np
import pytest
from support import PROGRAM, rings, write_coco

import haarvest

NAMES = ["red", "blü"]
COLORS = (30, 30, 230), (230, 30, 30)


def scenes(seed, count):
    marked = zip(*rings(seed, count, COLORS), strict=True)
    return [haarvest.Scene(picture, boxes, [NAMES[i] for i in labels]) for picture, boxes, labels in marked]


@pytest.fixture(scope="module")
def model():
    return haarvest.train(scenes(0, 16), validation=scenes(1, 6), stages=4)


def test_it_finds_each_class_in_the_order_of_colours_that_is_stated(model):
    assert (model.features, sorted(model.labels)) == ("channels", sorted(NAMES))
    assert sum(kind.objects for kind in model.report.classes.values()) == 12
    swapped = dict(zip(NAMES, NAMES[::-1], strict=True))
    for scene in scenes(2, 4):
        found = model.detect(scene.picture)
        assert found == model.detect(scene.picture[..., ::-1].copy(), order="rgb")
        assert ((found.scores > 0) & (found.scores <= 1)).all()
        left_to_right = found[np.argsort(found.boxes[:, 0])]
        assert left_to_right.labels.tolist() == scene.labels
        assert np.abs(left_to_right.boxes - scene.boxes).max() <= 4
        mistaken = sorted(model.detect(scene.picture, order="rgb", all=True)[:2])
        assert [swapped[one.label] for one in mistaken] == scene.labels


def test_it_is_saved_pickled_and_run_by_the_drop_in(model, tmp_path):
    picture = scenes(2, 1)[0].picture
    expected = model.detect(picture, all=True)
    model.save(tmp_path / "rings.haarvest")
    for copy in haarvest.load(tmp_path / "rings.haarvest"), pickle.loads(pickle.dumps(model)):
        assert copy.detect(picture, all=True) == expected
    boxes = haarvest.CascadeClassifier(tmp_path / "rings.haarvest").detectMultiScale(picture)
    assert boxes.tolist() == model.detect(picture).boxes.tolist()
    with pytest.raises(ValueError, match="cannot hold"):
        model.save(tmp_path / "rings.xml")


def test_its_scores_are_those_of_the_program(model, tmp_path):
    pictures, boxes, labels = rings(3, 8, COLORS)
    labels[0][0] ^= 1
    coco = write_coco(tmp_path / "test.json", pictures, boxes, labels, NAMES)
    model.save(tmp_path / "rings.haarvest")
    command = [PROGRAM, "eval", tmp_path / "rings.haarvest", coco, "--format", "json", "--quiet"]
    printed = json.loads(subprocess.check_output(command))
    scores = model.evaluate(coco)
    for name in "average_precision", "precision", "recall", "hits", "false_alarms":
        assert getattr(scores, name) == pytest.approx(printed[name], abs=1e-4)
    assert 0.6 < scores.recall < 1
    assert scores.pooled.objects == sum(one.objects for one in scores.classes.values()) == 16
    assert model.evaluate(coco, classes="red").classes["blü"].objects == 0
    with pytest.raises(ValueError, match="model's labels"):
        model.evaluate([haarvest.Scene(pictures[0], boxes[0])])


def test_a_model_of_one_class_is_learnt_and_scored_on_that_class():
    red = haarvest.train(scenes(0, 16), classes="red", features="lbp", stages=2, window=(16, 16))
    unseen = scenes(2, 6)
    assert (
        red.evaluate(unseen).classes["red"].objects == sum(scene.labels.count("red") for scene in unseen) < 12
    )
