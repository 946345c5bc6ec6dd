#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/geometry.hpp>
#include <haarvest/model/detail/token_stream.hpp>
#include <haarvest/model/detail/tree_fault.hpp>
#include <haarvest/model/tree.hpp>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace haarvest::detail {

template <class T, template <class> class Template>
inline constexpr bool isInstanceOf = false;

template <class F, template <class> class Template>
inline constexpr bool isInstanceOf<Template<F>, Template> = true;

/// What a `serialize` member is given. One description of each type serves both directions: `Tokens` is a
/// `TokenReader` or a `TokenWriter`, and writing changes nothing.
template <class Tokens>
class FieldArchive {
public:
    static constexpr bool loading = std::same_as<Tokens, TokenReader>;

    explicit FieldArchive(Tokens& tokens) : tokens_(tokens) {}

    template <class... Fields>
    void operator()(Fields&... fields) {
        (transfer(fields), ...);
    }

    /// Of the stream's format. A field that a later version added is transferred only from that one on.
    [[nodiscard]] int version() const { return tokens_.version(); }

    /// Refuses the model unless `fault` is empty.
    void refuseIf(const std::string& fault) {
        if constexpr (loading) {
            if (!fault.empty()) tokens_.fail(fault);
        } else {
            detail::require(fault.empty(), "the model cannot be saved: ", fault);
        }
    }

    void newLine() {
        if constexpr (!loading) tokens_.newLine();
    }

private:
    template <class T>
    void transfer(T& value) {
        static_assert(
            requires { value.serialize(*this); },
            "a serialised field must be a non-const number, enum, std::string, Rect or Size, an array, pair "
            "or "
            "std::vector of those, or have `template <class Archive> void serialize(Archive&)`");
        tokens_.open();
        value.serialize(*this);
        tokens_.close();
    }

    template <class T>
        requires std::is_arithmetic_v<T>
    void transfer(T& value) {
        // Plain char is signed on some processors only, so it travels as a byte.
        using Whole = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
        using Number = std::conditional_t<std::floating_point<T>, T,
                                          std::conditional_t<std::same_as<T, char>, unsigned char, Whole>>;
        if constexpr (loading) {
            const auto number = tokens_.template number<Number>();
            value = static_cast<T>(number);
            if constexpr (std::integral<T>) {
                if (static_cast<Number>(value) != number) tokens_.fail(+number, " does not fit its field");
            }
        } else {
            tokens_.number(static_cast<Number>(value));
        }
    }

    template <class T>
        requires std::is_enum_v<T>
    void transfer(T& value) {
        auto number = static_cast<std::underlying_type_t<T>>(value);
        transfer(number);
        if constexpr (loading) value = static_cast<T>(number);
    }

    void transfer(std::string& value) {
        if constexpr (loading) {
            value = tokens_.text();
        } else {
            tokens_.text(value);
        }
    }

    void transfer(Size& size) { (*this)(size.width, size.height); }
    void transfer(Rect& rect) { (*this)(rect.x, rect.y, rect.width, rect.height); }

    template <class A, class B>
    void transfer(std::pair<A, B>& pair) {
        (*this)(pair.first, pair.second);
    }

    template <class T, std::size_t N>
    void transfer(std::array<T, N>& items) {
        for (T& item : items) transfer(item);
    }

    template <class T, std::size_t N>
    void transfer(T (&items)[N]) {
        for (T& item : items) transfer(item);
    }

    /// Grows item by item, so a false count costs no more memory than the stream has words.
    template <class T>
    void transfer(std::vector<T>& items) {
        std::size_t count = items.size();
        transfer(count);
        if constexpr (loading) {
            if constexpr (isInstanceOf<T, Tree>) tokens_.announce(ModelList::trees, count);
            if constexpr (isInstanceOf<T, Node>) tokens_.announce(ModelList::nodes, count);
            items.clear();
        }
        for (std::size_t index = 0; index < count; ++index) {
            if constexpr (loading) items.emplace_back();
            if constexpr (std::same_as<T, bool>) {
                bool bit = items[index];
                transfer(bit);
                if constexpr (loading) items[index] = bit;
            } else {
                transfer(items[index]);
            }
        }
    }

    template <class F>
    void transfer(Node<F>& node) {
        transfer(node.feature);
        if (detail::categoriesOf(node.feature) == 0) {
            transfer(node.threshold);
        } else {
            transfer(node.subset.words);
        }
        (*this)(node.left, node.right);
    }

    template <class F>
    void transfer(Tree<F>& tree) {
        newLine();
        (*this)(tree.nodes, tree.leaves);
        refuseIf(detail::faultOf(tree));
    }

    Tokens& tokens_;
};

}  // namespace haarvest::detail
