#pragma once

// File formats. Link the CMake target haarvest::io.

#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/cascade_file.hpp>
#include <haarvest/io/cascade_header.hpp>
#include <haarvest/io/checkpoint.hpp>
#include <haarvest/io/coco_file.hpp>
#include <haarvest/io/dataset_summary.hpp>
#include <haarvest/io/fingerprint.hpp>
#include <haarvest/io/frame_reader.hpp>
#include <haarvest/io/image_file.hpp>
#include <haarvest/io/image_files.hpp>
#include <haarvest/io/input_error.hpp>
#include <haarvest/io/model_file.hpp>
#include <haarvest/io/model_summary.hpp>
#include <haarvest/io/output_files.hpp>
#include <haarvest/io/positives.hpp>
#include <haarvest/io/samples.hpp>
#include <haarvest/io/synthetic_samples.hpp>
#include <haarvest/io/training_data.hpp>
#include <haarvest/io/training_set.hpp>
#include <haarvest/io/vec_file.hpp>
