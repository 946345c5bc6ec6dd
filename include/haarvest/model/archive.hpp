#pragma once

#include <concepts>
#include <haarvest/core/error.hpp>
#include <haarvest/model/detail/field_archive.hpp>
#include <haarvest/model/tree.hpp>
#include <istream>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

namespace haarvest {

/// A feature that lists its fields, for saving and loading alike:
/// `template <class Archive> void serialize(Archive& archive) { archive(x, y); }`.
/// It may also have a `static constexpr std::string_view featureName`, which `load` then checks.
template <class F>
concept SerializableFeature =
    std::default_initializable<F> &&
    requires(F& feature, detail::FieldArchive<detail::TokenReader>& archive) { feature.serialize(archive); };

namespace detail {

template <class F>
[[nodiscard]] constexpr std::string_view featureNameOf() {
    if constexpr (requires { F::featureName; }) {
        return F::featureName;
    } else {
        return {};
    }
}

template <class Model>
struct ModelTraits {};

template <template <class> class Model, class F>
    requires requires { Model<F>::modelName; }
struct ModelTraits<Model<F>> {
    using FeatureType = F;
    static constexpr std::string_view name = Model<F>::modelName;
};

template <class F>
struct ModelTraits<Tree<F>> {
    using FeatureType = F;
    static constexpr std::string_view name = "tree";
};

template <class Model>
concept SerializableModel = SerializableFeature<typename ModelTraits<Model>::FeatureType>;

template <SerializableModel Model>
[[nodiscard]] ModelHeader headerOf() {
    return {std::string(ModelTraits<Model>::name),
            std::string(detail::featureNameOf<typename ModelTraits<Model>::FeatureType>())};
}

inline void requireHeader(const ModelHeader& found, const ModelHeader& wanted) {
    if (found.model == wanted.model && found.feature == wanted.feature) return;
    const auto describe = [](const ModelHeader& header) {
        return detail::concat('"', detail::printable(header.model), "\" on ",
                              header.feature.empty() ? "unnamed" : detail::printable(header.feature),
                              " features");
    };
    detail::fail("the model is ", describe(found), ", not ", describe(wanted));
}

template <SerializableModel Model>
[[nodiscard]] Model loadFrom(TokenReader tokens) {
    detail::requireHeader(tokens.header(), detail::headerOf<Model>());
    FieldArchive archive(tokens);
    Model model;
    archive(model);
    tokens.finish();
    return model;
}

}  // namespace detail

/// Writes a `Tree`, `BoostedModel`, `Cascade` or `ImageCascade` as ASCII text with exact numbers, and
/// flushes. Throws `Error` if the stream fails, and `std::invalid_argument`, before writing, if the model is
/// unsound.
template <detail::SerializableModel Model>
void save(std::ostream& out, const Model& model) {
    detail::TokenWriter tokens(detail::headerOf<Model>());
    detail::FieldArchive archive(tokens);
    archive(const_cast<Model&>(model));
    const std::string text = std::move(tokens).finish();
    if (!out.write(text.data(), static_cast<std::streamsize>(text.size())).flush()) {
        detail::fail("the model could not be written to the stream");
    }
}

/// Reads what `save` wrote, and leaves the stream just after it. Throws `Error` if it holds another kind of
/// model or feature, or one that is damaged, unsound or cut short.
template <detail::SerializableModel Model>
[[nodiscard]] Model load(std::istream& in) {
    return detail::loadFrom<Model>(detail::TokenReader(in));
}

}  // namespace haarvest
