#pragma once

#include <algorithm>
#include <haarvest/grouping/disjoint_sets.hpp>

namespace haarvest::detail {

/// Unites each element from `begin` up to `end`, which start alone, with every set of earlier ones that has a
/// member related to it. One such member is enough, so `earlier` keeps the members of each set side by side,
/// and the rest of them are passed over. It must have room for twice as many numbers as there are elements.
template <class Related>
void uniteRelated(DisjointSets& sets, int begin, int end, Related related, int* earlier) {
    int* const spare = earlier + (end - begin);
    for (int element = begin; element < end; ++element) {
        const auto relates = [&](int other) { return related(other, element); };
        int* own = earlier + (element - begin);  // where the element's own set begins; it comes last
        *own = element;
        for (int* at = earlier; at != own && (at = std::find_if(at, own, relates)) != own;) {
            const int root = sets.find(*at);
            const int size = sets.sizeOf(root);
            // Unless the set is the last before the element's own, it is moved there.
            if (at + size < own || sets.find(own[-1]) != root) {
                at = std::partition_point(at - earlier < size ? earlier : at + 1 - size, at,
                                          [&](int other) { return sets.find(other) != root; });
                for (int i = 0; i < size; ++i) spare[i] = at[i];
                std::copy(at + size, own, at);
                for (int i = 0; i < size; ++i) own[i - size] = spare[i];
            }
            own -= size;
            at = (std::min)(at, own);
            sets.unite(root, element);
        }
    }
}

}  // namespace haarvest::detail
