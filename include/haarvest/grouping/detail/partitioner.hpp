#pragma once

#include <cstddef>
#include <haarvest/grouping/detail/buffer.hpp>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/pair_predicate.hpp>

namespace haarvest::detail {

/// Finds connected components, and keeps its memory from call to call.
class Partitioner {
public:
    /// Writes one label for each item and returns the number of classes.
    template <Items Range, class Predicate>
    int run(const Range& items, Predicate& predicate, int* labels) {
        const int count = detail::countOf(items);
        flood<ItemOf<Range>>(std::ranges::begin(items), count, predicate, labels);
        return numberClasses(labels, count);
    }

private:
    /// Gives each item the lowest index in its class. A pair is compared at most once, and not at all when
    /// both items have been reached already.
    template <class Item, class Iterator, class Predicate>
    void flood(Iterator items, int count, Predicate& predicate, int* firsts) {
        int* const order = order_.reserve(static_cast<std::size_t>(count));
        int* const end = order + count;
        for (int i = 0; i < count; ++i) order[i] = i;
        for (int* start = order; start != end;) {
            int* unreached = start + 1;
            int first = *start;
            for (const int* next = start; next != unreached; ++next) {
                const Item& item = items[*next];
                if (*next < first) first = *next;
                for (int* other = unreached; other != end; ++other) {
                    const int index = *other;
                    if (!detail::related<Item>(predicate, item, items[index])) [[likely]]
                        continue;
                    *other = *unreached;
                    *unreached++ = index;
                }
            }
            for (; start != unreached; ++start) firsts[*start] = first;
        }
    }

    /// Replaces the lowest index of each class by the class's number.
    static int numberClasses(int* firsts, int count) {
        int classes = 0;
        for (int i = 0; i < count; ++i) {
            const int first = firsts[i];
            firsts[i] = classes;
            firsts[i] = firsts[first];
            classes += first == i ? 1 : 0;
        }
        return classes;
    }

    Buffer<int, 128> order_;
};

}  // namespace haarvest::detail
