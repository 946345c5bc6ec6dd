import json
import multiprocessing
import os
import pickle
import subprocess
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image
from support import FACE, PROGRAM, blobs, run_python

import haarvest

BGR = blobs(0, channels=(3,))


@pytest.fixture(scope="module")
def model(eager_file):
    return haarvest.load(eager_file)


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--all --mirror", {"all": True, "mirror": True}),
        ("--min-size 30x30 --max-size 50x50", {"min_size": (30, 30), "max_size": [50, 50]}),
        ("--scale-factor 1.3 --min-neighbors 0", {"scale_factor": 1.3, "min_neighbors": 0}),
    ],
)
def test_the_boxes_are_those_of_the_program(flags, options, model, eager_file, tmp_path):
    Image.fromarray(BGR[..., 0]).save(tmp_path / "a.png")
    command = [PROGRAM, "detect", eager_file, tmp_path / "a.png", "--format", "json", *flags.split()]
    printed = json.loads(subprocess.check_output(command))["detections"]
    found = model.detect(BGR[..., 0], **options)
    assert len(found) > 0
    assert sorted(found.boxes.tolist()) == sorted(
        [one[k] for k in ("x", "y", "width", "height")] for one in printed
    )
    assert sorted(found.scores) == pytest.approx(sorted(one["score"] for one in printed), abs=1e-3)


def test_detections(model):
    found = model.detect(BGR, min_neighbors=1)
    assert (found.boxes.dtype, found.scores.dtype, found.labels.tolist()) == (
        np.int32,
        np.float64,
        [""] * len(found),
    )
    assert json.loads(json.dumps(found[-1])) == [found.boxes[-1].tolist(), found.scores[-1], ""]
    assert list(found[1:]) == list(found)[1:]
    assert (found.corners[:, 2:] - found.corners[:, :2] == found.boxes[:, 2:]).all()
    middle = np.median(found.scores)
    assert found[found.scores >= middle] == model.detect(BGR, min_neighbors=1, min_score=middle) != found
    assert pickle.loads(pickle.dumps(found)) == found
    inside = model.detect(BGR, region=(10, 20, 90, 60), min_neighbors=0)
    assert (
        inside.boxes == model.detect(BGR[20:80, 10:100], min_neighbors=0).boxes + np.array([10, 20, 0, 0])
    ).all()
    nothing = model.detect(BGR[:0])
    assert not nothing
    assert nothing.boxes.shape == nothing.corners.shape == (0, 4)


@pytest.mark.parametrize("channels", [(), (1,), (3,), (4,)])
def test_any_strides_give_the_boxes_of_a_copy(channels, model):
    whole = blobs(1, 150, 170, channels)
    views = [
        whole[5:, 7:-3],
        whole[::-1],
        whole[:, ::-1],
        whole[::2, ::-2],
        whole[..., ::-1],
        whole.swapaxes(0, 1),
    ]
    views += [np.asfortranarray(whole), np.broadcast_to(whole[:1], whole.shape)]
    views += [whole[..., :3], whole[..., 2::-1], whole[..., 0]] if channels else []
    for view in views:
        assert model.detect(view, min_neighbors=0) == model.detect(view.copy(), min_neighbors=0)


def test_every_form_of_a_picture(model, tmp_path):
    expected = model.detect(BGR)
    rgb = BGR[..., ::-1].copy()
    assert model.detect(rgb, order="rgb") == expected != model.detect(rgb)
    path = tmp_path / os.fsdecode(b"caf\xc3\xa9 \xff.png")
    Image.fromarray(rgb).save(path)
    assert (haarvest.read_image(path) == BGR).all()
    assert (haarvest.read_image(path, order="rgb") == rgb).all()
    assert model.detect(path) == model.detect(Image.fromarray(rgb)) == model.detect(BGR.data) == expected
    assert model.detect(np.frombuffer(BGR.tobytes(), np.uint8).reshape(BGR.shape)) == expected
    palette = Image.fromarray(rgb).quantize()
    assert model.detect(palette) == model.detect(np.asarray(palette.convert("RGB")), order="rgb")


def test_numpy_makes_no_copy(model):
    picture = blobs(2, 1000, 1000, (3,))[::-1, 1:, ::-1]
    tracemalloc.start()
    model.detect(picture, min_size=(800, 800))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < picture.size / 100


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        ({"picture": BGR / 255}, TypeError, "uint8.* not float64"),
        ({"picture": Image.new("I;16", (30, 30))}, TypeError, "uint16"),
        ({"picture": None}, TypeError, "None"),
        ({"picture": b"\x89PNG"}, TypeError, "not bytes"),
        ({"picture": BGR.transpose(2, 0, 1)}, ValueError, r"channels.*\(3, 90, 120\)"),
        ({"picture": BGR[None]}, ValueError, "shape"),
        ({"picture": np.broadcast_to(np.uint8(0), (1 << 33, 2))}, ValueError, "at most"),
        ({"picture": "none.png"}, FileNotFoundError, "none.png"),
        ({"picture": FACE}, haarvest.Error, FACE.name),
        ({"order": "RGBA"}, ValueError, "order"),
        ({"min_size": 30}, TypeError, "min_size must be two integers"),
        ({"min_score": "high"}, TypeError, "min_score must be a number, not 'high'"),
        ({"scale_factor": 0.5}, ValueError, "above 1"),
        ({"threads": -1}, ValueError, "thread count"),
    ],
)
def test_mistakes_are_named(call, kind, cause, model):
    with pytest.raises(kind, match=cause):
        model.detect(**{"picture": BGR, **call})


def test_files(model, tmp_path):
    for name, start in ("a.haarvest", b"haarvest"), ("a.XML", b"<?xml"):
        model.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
        assert haarvest.load(str(tmp_path / name)).detect(BGR) == model.detect(BGR)
    assert (model.window, model.features, model.labels, model.report) == ((24, 24), "haar", [""], None)
    with pytest.raises(haarvest.Error, match="nowhere"):
        model.save(tmp_path / "nowhere/a.xml")
    damaged = tmp_path / os.fsdecode(b"\xff.xml")
    damaged.write_text("<")
    with pytest.raises(haarvest.Error, match=r"\\xff\.xml"):
        haarvest.load(damaged)


def test_threads_share_a_model(model):
    pictures = [blobs(seed, 100 + 10 * seed, 200) for seed in range(12)]
    expected = [model.detect(picture, threads=1) for picture in pictures]
    with ThreadPoolExecutor(4) as pool:
        assert (
            list(pool.map(lambda i: model.detect(pictures[i % 12], threads=i % 3), range(48))) == expected * 4
        )


def test_other_threads_run_during_a_search():
    # With so long an interval, only a call that gives up the lock lets the other thread in.
    script = """
        import sys, threading, numpy, haarvest
        picture = numpy.random.default_rng(0).integers(0, 256, (600, 600), numpy.uint8)
        sys.setswitchinterval(1000)
        model, classifier = haarvest.load(sys.argv[1]), haarvest.CascadeClassifier(sys.argv[1])
        for search in model.detect, classifier.detectMultiScale:
            search(picture)
            go, seen = threading.Event(), []
            threading.Thread(target=lambda: (go.wait(), seen.append(1))).start()
            go.set()
            assert any((search(picture), seen)[1] for _ in range(200))
    """
    run_python(script, FACE)


def test_a_model_is_pickled_for_another_process(model):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(model.detect, [BGR]) == model.detect(BGR)


def test_a_model_works_after_a_fork_that_comes_while_threads_use_it(eager_file):
    script = """
        import ctypes, os, signal, sys, threading, warnings, numpy, haarvest
        warnings.simplefilter("ignore", DeprecationWarning)
        model = haarvest.load(sys.argv[1])
        picture = numpy.random.default_rng(0).integers(0, 256, (150, 200), numpy.uint8)
        expected = model.detect(picture, threads=3)

        def check(fork):
            if (child := fork()) == 0:
                signal.alarm(60)
                os._exit(any(model.detect(picture, threads=count) != expected for count in (3, 2)))
            assert os.waitpid(child, 0)[1] == 0

        check(ctypes.PyDLL(None).fork)
        done = threading.Event()
        searches = (model.detect(picture, threads=3) for _ in iter(done.is_set, True))
        threading.Thread(target=list, args=[searches]).start()
        try:
            for _ in range(10):
                check(os.fork)
        finally:
            done.set()
    """
    run_python(script, eager_file)


def test_the_interpreter_ends_quietly_while_a_daemon_thread_searches(eager_file):
    script = """
        import sys, threading, time, numpy, haarvest
        model = haarvest.load(sys.argv[1])
        picture = numpy.zeros((30, 30), numpy.uint8)
        threading.Thread(target=lambda: [model.detect(picture) for _ in iter(int, 1)], daemon=True).start()
        time.sleep(0.05)
    """
    for _ in range(3):
        run_python(script, eager_file)


def test_evaluation():
    evaluation = haarvest.Evaluation()
    evaluation.add([(0, 0, 10, 10), (50, 0, 10, 10)], [0.9, 0.8], truth=[(1, 0, 10, 10), (20, 20, 10, 10)])
    evaluation.add(
        np.array([(0, 0, 9.6, 10), (50, 0, 5, 5)]), [0.7, 1], [(0, 0, 10, 10)], ignored=[(50, 0, 9, 9)]
    )
    evaluation.add([], [], [])
    assert (evaluation.images, evaluation.objects) == (3, 3)
    assert evaluation.average_precision == pytest.approx(1 / 3 + 2 / 9)
    assert evaluation.recall_at(0) == pytest.approx(1 / 3)
    assert [(point.hits, point.false_alarms) for point in evaluation.curve()] == [
        (0, 0),
        (1, 0),
        (1, 1),
        (2, 1),
    ]
    assert (evaluation.best().threshold, evaluation.best().f1) == pytest.approx((0.7, 2 / 3))
    assert evaluation.hits() == [(0, (1, 0, 10, 10), 0.9), (1, (0, 0, 10, 10), 0.7)]
    assert evaluation.misses()[0].box == (20, 20, 10, 10)
    assert evaluation.false_alarms() == [(0, (50, 0, 10, 10), 0.8)]
    with pytest.raises(ValueError, match="one for each"):
        evaluation.add([(0, 0, 1, 1)], [], [])
