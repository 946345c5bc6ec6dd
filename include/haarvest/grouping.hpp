#pragma once

// Disjoint sets, partitions, and the merging and suppression of boxes. It needs no threads or exceptions.

#include <haarvest/grouping/disjoint_sets.hpp>
#include <haarvest/grouping/group_boxes.hpp>
#include <haarvest/grouping/group_rectangles.hpp>
#include <haarvest/grouping/partition.hpp>
#include <haarvest/grouping/rect_as.hpp>
#include <haarvest/grouping/suppression.hpp>
