#pragma once

// Everything that needs only the standard library and threads. File formats are in <haarvest/io.hpp>.

#include <haarvest/cascade/training.hpp>
#include <haarvest/core/error.hpp>
#include <haarvest/core/geometry.hpp>
#include <haarvest/core/threads.hpp>
#include <haarvest/core/version.hpp>
#include <haarvest/detection/detector.hpp>
#include <haarvest/detection/evaluation.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/detection/merging.hpp>
#include <haarvest/detection/scan_statistics.hpp>
#include <haarvest/features/haar.hpp>
#include <haarvest/features/haar/pool.hpp>
#include <haarvest/features/hog.hpp>
#include <haarvest/features/hog/pool.hpp>
#include <haarvest/features/lbp.hpp>
#include <haarvest/features/lbp/pool.hpp>
#include <haarvest/features/scan_feature.hpp>
#include <haarvest/grouping.hpp>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/imaging/image_view.hpp>
#include <haarvest/imaging/resize.hpp>
#include <haarvest/imaging/warp.hpp>
#include <haarvest/learning.hpp>
#include <haarvest/model/any_of.hpp>
#include <haarvest/model/archive.hpp>
#include <haarvest/model/cascade.hpp>
#include <haarvest/model/tree.hpp>
#include <haarvest/simd/isa.hpp>
#include <haarvest/training/image_source.hpp>
#include <haarvest/training/mining/negative_miner.hpp>
#include <haarvest/training/synthesis/contact_sheet.hpp>
#include <haarvest/training/synthesis/pasted_scenes.hpp>
#include <haarvest/training/train_detector.hpp>
