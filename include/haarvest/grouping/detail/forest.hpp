#pragma once

namespace haarvest::detail {

/// Union by size with path halving, on borrowed memory. Each element holds its parent or, if it is a root,
/// minus the size of its set; so an array of -1 is a forest of singletons.
struct Forest {
    int* links;

    [[nodiscard]] int root(int element) const {
        for (int parent = links[element]; parent >= 0; parent = links[element]) {
            const int grandparent = links[parent];
            if (grandparent < 0) return parent;
            element = links[element] = grandparent;
        }
        return element;
    }

    /// Joins two different roots and returns the one that remains.
    int link(int a, int b) const {
        const int larger = links[a] <= links[b] ? a : b;
        const int smaller = larger == a ? b : a;
        links[larger] += links[smaller];
        links[smaller] = larger;
        return larger;
    }
};

}  // namespace haarvest::detail
