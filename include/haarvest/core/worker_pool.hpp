#pragma once

#include <haarvest/core/detail/workers.hpp>

namespace haarvest {

/// An `Executor` that keeps its threads, made from `Threads`. Its `forEach(count, body)` calls
/// `body(item, worker)` for each item below `count`, where `worker` is below `concurrency()` and can index a
/// `Detector::Workspace` for each thread. Loops must not nest or overlap.
using WorkerPool = detail::Workers;

}  // namespace haarvest
