// Uses each vector operation once: out[i] = min(in[i] * scale + 1, 100), and the sum of the inputs.
inline std::int32_t probe(const std::int32_t* in, std::size_t count, float scale, float* out) {
    Vec<std::int32_t> total{};
    for (std::size_t i = 0; i < count; i += lanes<float>) {
        const Vec<std::int32_t> values = load(in + i);
        const Vec<float> scaled = unfused(convert<float>(values) * scale) + 1.0F;
        store(out + i, select(scaled < splat(100.0F), scaled, splat(100.0F)));
        total += as<Vec<std::int32_t>>(as<Vec<std::uint8_t>>(values));
    }
    return sumLanes(total);
}
