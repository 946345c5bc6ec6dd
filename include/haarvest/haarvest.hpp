#pragma once

// Everything that needs only the standard library and threads. File formats are in <haarvest/io.hpp>.

#include <haarvest/cascade/cascade.hpp>
#include <haarvest/cascade/training.hpp>
#include <haarvest/core/error.hpp>
#include <haarvest/core/geometry.hpp>
#include <haarvest/core/isa.hpp>
#include <haarvest/core/threads.hpp>
#include <haarvest/core/version.hpp>
#include <haarvest/detection/detector.hpp>
#include <haarvest/detection/evaluation.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/detection/image_source.hpp>
#include <haarvest/detection/mining.hpp>
#include <haarvest/detection/train_detector.hpp>
#include <haarvest/features/haar.hpp>
#include <haarvest/features/haar_pool.hpp>
#include <haarvest/features/hog.hpp>
#include <haarvest/features/hog_pool.hpp>
#include <haarvest/features/lbp.hpp>
#include <haarvest/features/lbp_pool.hpp>
#include <haarvest/grouping/disjoint_sets.hpp>
#include <haarvest/grouping/group_boxes.hpp>
#include <haarvest/grouping/group_rectangles.hpp>
#include <haarvest/grouping/partition.hpp>
#include <haarvest/grouping/suppression.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/imaging/image_view.hpp>
#include <haarvest/imaging/resize.hpp>
#include <haarvest/imaging/warp.hpp>
#include <haarvest/learning/any_of.hpp>
#include <haarvest/learning/archive.hpp>
#include <haarvest/learning/boosting.hpp>
#include <haarvest/learning/cart.hpp>
#include <haarvest/learning/stump.hpp>
#include <haarvest/learning/tree.hpp>
