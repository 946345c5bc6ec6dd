#pragma once

#include <haarvest/grouping/detail/reach.hpp>
#include <haarvest/grouping/detail/spatial_keys.hpp>
#include <iterator>
#include <type_traits>

namespace haarvest::detail {

/// Items and the means to compute their reaches.
template <std::random_access_iterator Iterator, class ReachOf>
struct ReachSource {
    Iterator items;
    ReachOf reachOf;
};

template <class Iterator, class ReachOf>
ReachSource(Iterator, ReachOf) -> ReachSource<Iterator, ReachOf>;

/// Computes reaches a batch at a time, so that a tree needs neither to store them nor to know the items'
/// type. It borrows its source.
class ReachReader {
public:
    template <class Iterator, class ReachOf>
    explicit ReachReader(const ReachSource<Iterator, ReachOf>* source)
        : source_(source),
          read_(&readFrom<Iterator, ReachOf>),
          prefetch_(&prefetchFrom<Iterator, ReachOf>),
          nesting_(std::is_same_v<decltype(source->reachOf(*source->items)), NestingReach>) {}

    void operator()(const KeyedItem* items, int count, Reach* out) const {
        read_(source_, items, count, out);
    }
    void prefetch(const KeyedItem* items, int count) const { prefetch_(source_, items, count); }

    /// Whether items with these reaches, or within these hulls, may be related.
    [[nodiscard]] bool mayRelate(const Reach& a, const Reach& b) const {
        return nesting_ ? detail::nest(a, b) : detail::meet(a, b);
    }

private:
    template <class Iterator, class ReachOf>
    static void readFrom(const void* erased, const KeyedItem* items, int count, Reach* out) {
        const auto source = *static_cast<const ReachSource<Iterator, ReachOf>*>(erased);
        for (int i = 0; i < count; ++i) out[i] = source.reachOf(source.items[items[i].index]);
    }

    template <class Iterator, class ReachOf>
    static void prefetchFrom([[maybe_unused]] const void* erased, [[maybe_unused]] const KeyedItem* items,
                             [[maybe_unused]] int count) {
#if defined(__GNUC__)
        if constexpr (std::is_lvalue_reference_v<std::iter_reference_t<Iterator>>) {
            const auto& source = *static_cast<const ReachSource<Iterator, ReachOf>*>(erased);
            for (int i = 0; i < count; ++i)
                __builtin_prefetch(__builtin_addressof(source.items[items[i].index]));
        }
#endif
    }

    const void* source_;
    void (*read_)(const void*, const KeyedItem*, int, Reach*);
    void (*prefetch_)(const void*, const KeyedItem*, int);
    bool nesting_;
};

}  // namespace haarvest::detail
