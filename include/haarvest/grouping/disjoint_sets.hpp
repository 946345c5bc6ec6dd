#pragma once

#include <cstddef>
#include <haarvest/grouping/detail/items.hpp>
#include <utility>
#include <vector>

namespace haarvest {

/// Union by size with path halving over the elements 0, 1, 2, ..., in nearly constant amortised time.
/// Look-ups shorten paths, so they are not const; const members may be called concurrently. An element that
/// does not exist throws `std::invalid_argument`.
class DisjointSets {
public:
    DisjointSets() = default;

    /// Each element starts in a set of its own.
    explicit DisjointSets(std::size_t elements) { reset(elements); }

    /// Starts afresh, and keeps the memory.
    void reset(std::size_t elements) {
        detail::checkedCount(elements);
        links_.assign(elements, -1);
        unions_ = 0;
    }

    /// Appends an element in a set of its own, and returns it.
    int add() {
        detail::checkedCount(links_.size() + 1);
        links_.push_back(-1);
        return size() - 1;
    }

    /// The element that stands for the set, until the set is next united with another.
    [[nodiscard]] int find(int element) {
        if (static_cast<std::size_t>(element) >= links_.size()) {
            detail::refuse("the disjoint sets have no element ", element);
        }
        for (int parent = link(element); parent >= 0; parent = link(element)) {
            const int grandparent = link(parent);
            if (grandparent < 0) return parent;
            element = link(element) = grandparent;
        }
        return element;
    }

    /// Returns false if the two were in one set already.
    bool unite(int a, int b) {
        a = find(a);
        b = find(b);
        if (a == b) return false;
        if (link(a) > link(b)) std::swap(a, b);
        link(a) += link(b);
        link(b) = a;
        ++unions_;
        return true;
    }

    [[nodiscard]] bool connected(int a, int b) { return find(a) == find(b); }

    /// The number of elements in this element's set.
    [[nodiscard]] int sizeOf(int element) { return -link(find(element)); }

    /// The number of elements.
    [[nodiscard]] int size() const { return static_cast<int>(links_.size()); }

    /// The number of sets.
    [[nodiscard]] int count() const { return size() - unions_; }

    /// The set of each element, numbered from 0 in the order of their lowest elements, as by `partition`.
    [[nodiscard]] std::vector<int> labels() {
        std::vector<int> result(links_.size(), -1);
        int next = 0;
        for (int element = 0; element < size(); ++element) {
            int& label = result[static_cast<std::size_t>(find(element))];
            if (label < 0) label = next++;
            result[static_cast<std::size_t>(element)] = label;
        }
        return result;
    }

private:
    /// The element's parent or, for a root, minus the size of its set.
    [[nodiscard]] int& link(int element) { return links_[static_cast<std::size_t>(element)]; }

    std::vector<int> links_;
    int unions_ = 0;
};

}  // namespace haarvest
