// The vector type of one instruction set, and what its operators lack. Kernels use the arithmetic, bitwise
// and comparison operators, `[]` and these functions; `PlainVector` supports nothing else.

inline constexpr std::size_t vectorBytes = HAARVEST_VECTOR_BYTES;

template <class T>
inline constexpr std::size_t lanes = vectorBytes / sizeof(T);

template <class T, std::size_t Lanes>
struct VectorType {
#if HAARVEST_GNU_VECTORS
    using Type [[gnu::vector_size(Lanes * sizeof(T))]] = T;
#else
    using Type = PlainVector<T, Lanes>;
#endif
};

template <class T, std::size_t Lanes = lanes<T>>
using Vec = typename VectorType<T, Lanes>::Type;

template <class V>
using LaneOf = std::remove_cvref_t<decltype(std::declval<V&>()[0])>;

template <class V>
inline constexpr std::size_t laneCount = sizeof(V) / sizeof(LaneOf<V>);

/// The same bits as another vector type, an intrinsic's included.
template <class To, class From>
HAARVEST_INLINE To as(From from) {
    return __builtin_bit_cast(To, from);
}

/// Neither `load` nor `store` needs alignment.
template <class T, std::size_t Lanes = lanes<T>>
HAARVEST_INLINE Vec<T, Lanes> load(const T* from) {
    Vec<T, Lanes> vector;
    std::memcpy(&vector, from, sizeof vector);
    return vector;
}

template <class V>
HAARVEST_INLINE void store(LaneOf<V>* to, V vector) {
    std::memcpy(to, &vector, sizeof vector);
}

template <class T>
HAARVEST_INLINE Vec<T> splat(T value) {
    // Subtracting zero keeps every value, a negative zero too, and compiles to a broadcast.
#if HAARVEST_GNU_VECTORS
    return value - Vec<T>{};
#else
    return Vec<T>::generate([&](std::size_t) { return value; });
#endif
}

/// Converts lane by lane, as `static_cast` does. The lane count stays, so the width may change.
template <class To, class V>
HAARVEST_INLINE Vec<To, laneCount<V>> convert(V vector) {
#if HAARVEST_GNU_VECTORS
    return __builtin_convertvector(vector, Vec<To, laneCount<V>>);
#else
    return Vec<To, laneCount<V>>::generate([&](std::size_t i) { return vector[i]; });
#endif
}

/// `yes` where the comparison result `mask` is set, else `no`.
template <class Mask, class V>
HAARVEST_INLINE V select(Mask mask, V yes, V no) {
#if HAARVEST_GNU_VECTORS
    return mask ? yes : no;
#else
    return V::generate([&](std::size_t i) { return mask[i] ? yes[i] : no[i]; });
#endif
}

/// Hides a floating product from the optimiser, so that it is never fused with a following sum.
template <class V>
HAARVEST_INLINE V unfused(V vector) {
#if HAARVEST_X86
    __asm__("" : "+v"(vector));
#elif HAARVEST_NEON
    __asm__("" : "+w"(vector));
#else
    for (std::size_t i = 0; i < laneCount<V>; ++i) {
        const volatile LaneOf<V> stored = vector[i];
        vector[i] = stored;
    }
#endif
    return vector;
}

/// The sum of an integer vector's lanes.
template <class V>
HAARVEST_INLINE LaneOf<V> sumLanes(V vector) {
#if HAARVEST_GNU_VECTORS
    if constexpr (sizeof(V) > 16) {
        using Half = Vec<LaneOf<V>, laneCount<V> / 2>;
        Half low;
        Half high;
        std::memcpy(&low, &vector, sizeof low);
        std::memcpy(&high, reinterpret_cast<const char*>(&vector) + sizeof low, sizeof high);
        return sumLanes(low + high);
    }
#endif
    LaneOf<V> sum = 0;
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < laneCount<V>; ++i) sum = static_cast<LaneOf<V>>(sum + vector[i]);
    return sum;
}
