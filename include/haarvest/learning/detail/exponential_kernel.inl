// exp(x) = 2^k exp(r), where k is the integer nearest to x / ln 2, and exp(r) is its series up to r^11.

HAARVEST_INLINE Vec<double> exponential(Vec<double> x) {
    x = select(x > splat(-500.0), x, splat(-500.0));
    x = select(x < splat(100.0), x, splat(100.0));
    constexpr double integerShift = 0x1.8p52;
    const Vec<double> shifted = unfused(unfused(x * 1.4426950408889634) + integerShift);
    const Vec<double> r = x - unfused((shifted - integerShift) * 0.6931471805599453);
    const Vec<double> square = unfused(r * r);
    Vec<double> even = splat(1.0 / 3628800);
    Vec<double> odd = splat(1.0 / 39916800);
    double factorial = 3628800;
    HAARVEST_UNROLL
    for (int power = 8; power >= 0; power -= 2) {
        factorial /= (power + 1) * (power + 2);
        even = unfused(even * square) + 1 / factorial;
        odd = unfused(odd * square) + 1 / (factorial * (power + 1));
    }
    const auto series = as<Vec<std::uint64_t>>(even + unfused(odd * r));
    return as<Vec<double>>(series + (as<Vec<std::uint64_t>>(shifted) << 52U));
}

inline void exponentiate(double* values, std::size_t count) {
    std::size_t i = 0;
    for (; i + lanes<double> <= count; i += lanes<double>) store(values + i, exponential(load(values + i)));
    for (; i < count; ++i) values[i] = exponential(splat(values[i]))[0];
}
