"""The drop-in against cv2 4, and beside cv2 5."""

import os
import pickle

import cv2
import numpy as np
import pytest
from support import FACE, STOCK, blobs, run_python, shortened

import haarvest

# With more threads, cv2's order varies.
cv2.setNumThreads(1)
MODELS = sorted(STOCK.glob("*cascades/*.xml"))
NAMES = "image", "scaleFactor", "minNeighbors", "flags", "minSize", "maxSize", "outputRejectLevels"


def described(result):
    if isinstance(result, tuple):
        return tuple(map(described, result))
    flags = result.flags
    return type(result), result.dtype, result.shape, flags.writeable, flags.c_contiguous, result.tolist()


def random_picture(random):
    channels = [(), (1,), (3,), (4,)][random.integers(4)]
    picture = blobs(random.integers(1 << 30), *random.integers(10, 150, 2), channels)
    views = [
        picture,
        picture[3:, 2:-1],
        picture[::-1],
        picture[:, ::-1],
        picture[::2, ::2],
        picture[..., ::-1],
    ]
    views += [picture.swapaxes(0, 1), np.asfortranarray(picture)]
    return views[random.integers(len(views))]


def random_call(random, method):
    def pick(*choices):
        return choices[random.integers(len(choices))]

    values = [
        random_picture(random),
        pick(1.05, 1.1, 1.3, 2, np.float32(1.2), np.float64(1.5), None),
        pick(-2, 0, 1, 2, 5, np.int64(1), np.uint8(2), None),
        pick(0, cv2.CASCADE_SCALE_IMAGE, cv2.CASCADE_FIND_BIGGEST_OBJECT | 1, -1, 12345, None),
        pick(None, (0, 0), (30, 30), [40, 10], np.array([28, 28]), (500, 500), (-5, -5)),
        pick(None, (0, 0), (60, 60), [0, 40], (10, 10), (np.int32(50), np.int64(70))),
    ]
    values += [pick(True, 1)] * (method == "detectMultiScale3")
    by_position = random.integers(len(values) + 1)
    keywords = dict(zip(NAMES[by_position:], values[by_position:], strict=False))
    needed = "image", "outputRejectLevels"
    return values[:by_position], {k: v for k, v in keywords.items() if k in needed or random.random() < 0.7}


@pytest.mark.parametrize("method", ["detectMultiScale", "detectMultiScale2", "detectMultiScale3"])
def test_random_calls_give_the_values_and_types_of_cv2(method, tmp_path):
    random = np.random.default_rng(len(method) + ord(method[-1]))
    with_boxes = 0
    models = [model for model in MODELS if "licence_plate" not in model.name]  # that is in the old format
    for model in models:
        path = str(shortened(model, 3, tmp_path))
        ours, theirs = haarvest.CascadeClassifier(path), cv2.CascadeClassifier(path)
        for _ in range(20):
            arguments, keywords = random_call(random, method)
            expected = described(getattr(theirs, method)(*arguments, **keywords))
            assert described(getattr(ours, method)(*arguments, **keywords)) == expected, model.name
            with_boxes += any(expected)
    assert 8 * len(models) < with_boxes < 19 * len(models)


@pytest.mark.parametrize("model", MODELS, ids=lambda path: path.stem)
def test_whole_stock_models_agree_on_a_photograph(model, data):
    photograph = cv2.imread(str(data / "cmu-mit/test/voyager.png"))[:260, :340]
    ours, theirs = haarvest.CascadeClassifier(model), cv2.CascadeClassifier(str(model))
    call = {"image": photograph, "scaleFactor": 1.2, "minNeighbors": 0, "outputRejectLevels": True}
    assert described(ours.detectMultiScale3(**call)) == described(theirs.detectMultiScale3(**call))
    for fact in "empty", "getOriginalWindowSize", "getFeatureType", "isOldFormatCascade":
        assert getattr(ours, fact)() == getattr(theirs, fact)()


def test_odd_pictures(eager_file):
    ours, theirs = haarvest.CascadeClassifier(eager_file), cv2.CascadeClassifier(str(eager_file))
    for picture in None, blobs(0)[:0], blobs(0)[:5], np.zeros((40, 40), np.uint8), cv2.UMat(blobs(0)):
        for method in "detectMultiScale", "detectMultiScale2":
            assert described(getattr(ours, method)(picture)) == described(getattr(theirs, method)(picture))
    boxes, levels, weights = ours.detectMultiScale3(blobs(0))
    assert (described(boxes), levels, weights) == (described(theirs.detectMultiScale(blobs(0))), (), ())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ({"image": blobs(0).astype(np.float32)}, "uint8"),
        ({"image": blobs(0, channels=(2,))}, "1, 3 or 4 channels"),
        ({"image": [[1, 2]]}, "not list"),
        ({"scaleFactor": 1.0}, "above 1"),
        ({"minNeighbors": 3.0}, "minNeighbors must be an integer"),
        ({"minNeighbors": "3"}, "minNeighbors must be an integer"),
        ({"flags": (30, 30)}, "flags must be"),
        ({"minSize": (30.5, 30)}, "minSize must be two integers"),
        ({"maxSize": 30}, "maxSize must be two integers"),
    ],
)
def test_what_cv2_refuses_is_refused_with_its_exception(call, cause, eager_file):
    call = {"image": blobs(0), **call}
    with pytest.raises(cv2.error):
        cv2.CascadeClassifier(str(eager_file)).detectMultiScale(**call)
    with pytest.raises(cv2.error, match=cause) as raised:
        haarvest.CascadeClassifier(eager_file).detectMultiScale(**call)
    assert isinstance(pickle.loads(pickle.dumps(raised.value)), haarvest.error)


def test_a_failed_load_warns_of_the_cause_and_leaves_it_empty(tmp_path):
    classifier = haarvest.CascadeClassifier()
    assert classifier.empty() is True
    with pytest.raises(haarvest.error, match="empty"):
        classifier.detectMultiScale(blobs(0))
    (tmp_path / "cut.xml").write_bytes(FACE.read_bytes()[:9000])
    for name, cause in [("none.xml", "No such file"), ("cut.xml", "cut.xml"), (FACE.name, "opencv-data")]:
        assert classifier.load(filename=FACE) is True
        assert classifier.empty() is False
        with pytest.warns(haarvest.InputWarning, match=cause) as warned:
            assert classifier.load(str(tmp_path / name)) is False
        assert classifier.empty() is True
        assert warned[0].filename == __file__
    with pytest.warns(haarvest.InputWarning):
        assert haarvest.CascadeClassifier("").empty()


def test_it_can_be_pickled_and_threads_change_nothing(eager_file):
    classifier = haarvest.CascadeClassifier(eager_file)
    expected = described(classifier.detectMultiScale(blobs(1, 300, 400)))
    haarvest.setNumThreads(3)
    assert described(pickle.loads(pickle.dumps(classifier)).detectMultiScale(blobs(1, 300, 400))) == expected
    haarvest.setNumThreads(-1)


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="threads cannot be counted")
def test_the_thread_count_follows_cv2_unless_it_is_set(eager_file):
    script = """
        import os, sys, cv2, numpy, haarvest
        classifier, before = haarvest.CascadeClassifier(sys.argv[1]), len(os.listdir("/proc/self/task"))
        for module, count in (cv2, 1), (haarvest, 3):
            module.setNumThreads(count)
            classifier.detectMultiScale(numpy.zeros((200, 200), numpy.uint8))
            assert len(os.listdir("/proc/self/task")) == before + count - 1
    """
    run_python(script, eager_file)


def test_group_rectangles_gives_the_values_and_types_of_cv2():
    random = np.random.default_rng(0)
    forms = [
        lambda a: a,
        np.int32,
        np.ndarray.tolist,
        lambda a: tuple(map(tuple, a)),
        list,
        lambda a: a[::-1],
    ]
    for trial in range(600):
        count = random.integers(40)
        centres = random.integers((-20, -20, 10, 10), (100, 100, 60, 60), (5, 4))
        rects = forms[trial % 6](centres[random.integers(5, size=count)] + random.integers(-3, 4, (count, 4)))
        call = [
            rects,
            [-1, 0, 1, 2, 9, None][random.integers(6)],
            [0, 0.1, 0.2, 1.5, None][random.integers(5)],
        ]
        keywords = dict(zip(["rectList", "groupThreshold", "eps"], call, strict=True))
        assert described(haarvest.groupRectangles(*call[:2])) == described(cv2.groupRectangles(*call[:2]))
        assert described(haarvest.groupRectangles(**keywords)) == described(cv2.groupRectangles(**keywords))
    for nothing in None, [], (), np.array([]):
        assert haarvest.groupRectangles(nothing, 1) == cv2.groupRectangles(nothing, 1)
    for wrong in [[1.5, 2, 3, 4]], [[1, 2, 3]], [1, 2, 3, 4], [[2**33, 2, 3, 4]], [[1, 2, 3, 4], [1]]:
        for module in cv2, haarvest:
            with pytest.raises(TypeError):
                module.groupRectangles(wrong, 1)


def test_the_constants_are_those_of_cv2_which_needs_no_patch():
    names = [name for name in dir(cv2) if name.startswith("CASCADE_")]
    assert len(names) == 4
    assert [getattr(haarvest, name) for name in names] == [getattr(cv2, name) for name in names]
    assert haarvest.patch_cv2() == []
    assert cv2.CascadeClassifier is not haarvest.CascadeClassifier


def test_a_program_for_cv2_4_runs_unchanged_on_a_patched_cv2_5(eager_file, tmp_path):
    np.save(tmp_path / "picture.npy", blobs(2, channels=(3,)))
    program = f"""
import cv2, numpy as np
from cv2 import CascadeClassifier
cv2.setNumThreads(1)
gray = cv2.cvtColor(np.load({str(tmp_path / "picture.npy")!r}), cv2.COLOR_BGR2GRAY)
classifier = CascadeClassifier(cv2.data.haarcascades + {eager_file.name!r})
boxes = classifier.detectMultiScale(gray, 1.1, 0, flags=cv2.CASCADE_SCALE_IMAGE)
print([part.tolist() for part in cv2.groupRectangles(boxes, 1)])
try:
    CascadeClassifier().detectMultiScale(gray)
except cv2.error:
    print("refused")
"""
    folder = str(eager_file.parent)
    patch = f"""
import cv2, haarvest
assert cv2.__version__.startswith("5.") and not hasattr(cv2, "CascadeClassifier")
assert len(haarvest.patch_cv2(haarcascades={folder!r})) == 6 and haarvest.patch_cv2() == []
"""
    expected = run_python(f"import cv2; cv2.data.haarcascades = {folder + os.sep!r}" + program)
    assert run_python(patch + program, first_on_path=os.environ["OPENCV5_DIR"]) == expected
