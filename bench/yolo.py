"""Print the least milliseconds that the fastest of some ONNX models takes on one thread.

    python bench/yolo.py MODEL.onnx...

It needs onnxruntime. Untrained weights take as long as trained ones, so a nano needs only its description:

    yolo export model=yolo26n.yaml format=onnx imgsz=480,640
"""

import sys
import timeit

import numpy as np
import onnxruntime


def milliseconds(path: str) -> float:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    (entry,) = model.get_inputs()
    feed = {entry.name: np.random.default_rng(0).random(entry.shape, dtype=np.float32)}
    return 1000 * min(timeit.repeat(lambda: model.run(None, feed), number=1, repeat=15))


if __name__ == "__main__":
    print(min(map(milliseconds, sys.argv[1:])))
