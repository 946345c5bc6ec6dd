/// The sums over the bins whose pull is less than `slope` times their weight.
inline Tally tallyBelow(const Histogram& bins, float slope) {
    using Halves = Vec<std::int32_t, lanes<std::int64_t>>;
    Halves weights{};
    Halves pulls{};
    for (std::size_t i = 0; i < maxCategories; i += lanes<std::int64_t>) {
        const Vec<std::int64_t> packed = load(&bins[i]);
        const Halves weight = convert<std::int32_t>(packed);
        const Halves pull = convert<std::int32_t>(packed >> 32);
        const Halves below = convert<float>(pull) < convert<float>(weight) * slope;
        weights += weight & below;
        pulls += pull & below;
    }
    return {sumLanes(weights), sumLanes(pulls)};
}
