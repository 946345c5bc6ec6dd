#pragma once

#include <concepts>
#include <haarvest/core/error.hpp>
#include <haarvest/model/detail/feature_name.hpp>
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
/// `load` checks its `static constexpr std::string_view featureName`, or without one the name of its type.
template <class F>
concept SerializableFeature =
    std::default_initializable<F> &&
    requires(F& feature, detail::FieldArchive<detail::TokenReader>& archive) { feature.serialize(archive); };

namespace detail {

template <class Model>
struct ModelTraits {};

template <template <class> class Model, class F>
    requires requires { Model<F>::modelName; }
struct ModelTraits<Model<F>> {
    using FeatureType = F;
    static constexpr std::string_view name = Model<F>::modelName;
};

template <class Model>
    requires requires { typename Model::FeatureType; }
struct ModelTraits<Model> {
    using FeatureType = typename Model::FeatureType;
    static constexpr std::string_view name = Model::modelName;
};

template <class F>
struct ModelTraits<Tree<F>> {
    using FeatureType = F;
    static constexpr std::string_view name = "tree";
};

template <class Model>
concept SerializableModel = SerializableFeature<typename ModelTraits<Model>::FeatureType>;

template <SerializableModel Model>
[[nodiscard]] ModelHeader headerOf(int version = modelVersion) {
    using F = typename ModelTraits<Model>::FeatureType;
    return {std::string(ModelTraits<Model>::name),
            version >= 2 ? detail::storedNameOf<F>() : std::string(detail::featureNameOf<F>())};
}

/// Whether loading can tell that a feature reads only its own window. An `AnyOf` may hold one that cannot.
template <class F>
concept ChecksItself =
    requires(const F& feature) { feature.fits(Size{}); } && !requires { typename F::Alternatives; };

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
    detail::requireHeader(tokens.header(), detail::headerOf<Model>(tokens.version()));
    FieldArchive archive(tokens);
    Model model;
    archive(model);
    tokens.finish();
    return model;
}

}  // namespace detail

/// Writes a `Tree`, `BoostedModel`, `Cascade`, `ImageCascade` or `ChannelModel` as ASCII text with exact
/// numbers, and flushes. Throws `Error` if the stream fails, and `std::invalid_argument`, before writing, if
/// the model is unsound.
template <detail::SerializableModel Model>
void save(std::ostream& out, const Model& model) {
    detail::TokenWriter tokens(detail::headerOf<Model>());
    detail::FieldArchive archive(tokens);
    archive(const_cast<Model&>(model));
    const std::string text =
        std::move(tokens).finish(!detail::ChecksItself<typename detail::ModelTraits<Model>::FeatureType>);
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
