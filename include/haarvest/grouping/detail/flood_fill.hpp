#pragma once

namespace haarvest::detail {

/// How many vertices to expect. For many, the inner loop is unrolled: with a cheap predicate, the loop itself
/// would take a third of the time.
enum class Vertices { few, many };

/// The first vertex that is adjacent to `vertex`, or `last`.
template <Vertices Expected, class Adjacent>
[[nodiscard]] int* findAdjacent(int vertex, int* first, int* last, Adjacent& adjacent) {
    if constexpr (Expected == Vertices::many) {
        for (; last - first >= 4; first += 4) {
            if (adjacent(vertex, first[0])) return first;
            if (adjacent(vertex, first[1])) return first + 1;
            if (adjacent(vertex, first[2])) return first + 2;
            if (adjacent(vertex, first[3])) return first + 3;
        }
    }
    while (first != last && !adjacent(vertex, *first)) ++first;
    return first;
}

/// Reorders the vertices so that each connected component is a run, and calls `found(first, last)` on each
/// run. A pair is tested at most once, and not at all when both vertices have been reached.
template <Vertices Expected, class Adjacent, class Found>
void floodFill(int* vertices, int count, Adjacent adjacent, Found found) {
    int* const end = vertices + count;
    for (int* start = vertices; start != end;) {
        int* unreached = start + 1;
        for (const int* next = start; next != unreached; ++next) {
            const int vertex = *next;
            for (int* other = unreached; other != end; ++other) {
                other = detail::findAdjacent<Expected>(vertex, other, end, adjacent);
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
