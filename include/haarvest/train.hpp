#pragma once

// `train`, which makes a detector of built-in features, and all that is needed to run and score it.

#include <haarvest/detect.hpp>
#include <haarvest/detection/class_evaluation.hpp>
#include <haarvest/training/train.hpp>
