#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/error.hpp>
#include <haarvest/learning/detail/checks.hpp>
#include <haarvest/learning/search/cut_finder.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// Samples are evaluated this many at a time.
inline constexpr std::size_t blockSize = 256;

/// The columns of this many features are worth caching whole.
inline constexpr std::size_t smallPool = 256;

/// The size of the pilot: a block of samples from all over the set, which shows how a feature is distributed.
inline constexpr std::size_t pilotSize = 128;

/// Calls `take(k, index)` for one index from each of `count` even stretches of the indices below `size`. It
/// is drawn at random, so as not to fall in step with a pattern. Indices repeat only if `count` exceeds
/// `size`.
template <class Take>
void spreadSample(std::size_t size, std::size_t count, std::uint64_t seed, Take take) {
    Random random(seed);
    std::size_t first = 0;
    for (std::size_t k = 0; k < count; ++k) {
        const std::size_t end = (k + 1) * (size / count) + (k + 1) * (size % count) / count;
        take(k, end > first ? first + random.below(end - first) : first);
        first = end;
    }
}

/// Stands for a feature of the pool in code that does not know its type.
struct PoolEntry {
    std::size_t index = 0;
    std::size_t categoryCount = 0;

    [[nodiscard]] std::size_t categories() const { return categoryCount; }
};

/// A pool and its samples as a table of numbers: all that the searches and the tree builder know of them.
/// Const calls may be concurrent.
class Columns {
public:
    struct Shape {
        std::size_t features = 0;
        std::size_t samples = 0;
        bool smooth = false;           ///< features have neighbours
        bool singlePrecision = false;  ///< thresholds must be floats
    };

    /// A block's values, as floats unless those could lose their order. The last block is padded with zeros.
    struct Block {
        const float* floats = nullptr;
        const double* doubles = nullptr;

        template <class Body>
        void visit(const Body& body) const {
            floats != nullptr ? body(floats) : body(doubles);
        }
    };

    /// Takes a feature's position in the list, a block's number, and that block.
    using BlockSink = FunctionRef<void(std::size_t, std::size_t, Block)>;

    explicit Columns(Shape shape) : shape_(shape) {}
    Columns(const Columns&) = delete;
    Columns& operator=(const Columns&) = delete;
    virtual ~Columns() = default;

    [[nodiscard]] const Shape& shape() const { return shape_; }
    [[nodiscard]] std::size_t blockCount() const { return (shape_.samples + blockSize - 1) / blockSize; }
    /// The number under which `blocks` gives the pilot.
    [[nodiscard]] std::size_t pilotBlock() const { return blockCount(); }

    /// 0 for an ordered feature.
    [[nodiscard]] virtual std::size_t categories(std::size_t feature) const = 0;
    virtual void neighbors(std::size_t feature, std::vector<std::size_t>& out) const = 0;

    /// Evaluates all the features on one block after another, which keeps each block in the cache. All blocks
    /// of a feature have one type.
    virtual void blocks(std::span<const std::size_t> features, bool pilotFirst, BlockSink sink) const = 0;

    /// Writes a feature's exact value for at least these samples to `column[sample]`, which has room for all.
    virtual void values(std::size_t feature, std::span<const SampleIndex> samples,
                        std::span<double> column) const = 0;

private:
    Shape shape_;
};

[[noreturn]] inline void refuseValue(double value, PoolEntry feature, std::size_t sample) {
    detail::require(!detail::isNaN(value), "feature ", feature.index, " is NaN for sample ", sample);
    detail::fail<std::invalid_argument>("feature ", feature.index, " is ", value, " for sample ", sample,
                                        ", not a code from 0 to ", feature.categories() - 1);
}

/// Throws unless `value` is a number, and for a categorical feature one of its codes.
inline void checkValue(double value, PoolEntry feature, std::size_t sample) {
    if (feature.categories() == 0 ? detail::isNaN(value) : !detail::isCategory(value, feature.categories())) {
        detail::refuseValue(value, feature, sample);
    }
}

}  // namespace haarvest::detail
