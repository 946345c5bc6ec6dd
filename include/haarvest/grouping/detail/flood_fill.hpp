#pragma once

namespace haarvest::detail {

/// Reorders the vertices so that each connected component is a run, and calls `found(first, last)` on each
/// run. A pair is tested at most once, and not at all when both vertices have been reached.
template <class Adjacent, class Found>
void floodFill(int* vertices, int count, Adjacent adjacent, Found found) {
    int* const end = vertices + count;
    for (int* start = vertices; start != end;) {
        int* unreached = start + 1;
        for (const int* next = start; next != unreached; ++next) {
            const int vertex = *next;
            for (int* other = unreached; other != end; ++other) {
                while (other != end && !adjacent(vertex, *other)) ++other;
                if (other == end) break;
                const int reached = *other;
                *other = *unreached;
                *unreached++ = reached;
            }
        }
        found(start, unreached);
        start = unreached;
    }
}

}  // namespace haarvest::detail
