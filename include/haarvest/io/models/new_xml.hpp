#pragma once

// The cascade XML of OpenCV 2.4 and later: a chain of stages whose nodes point into a list of features.

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/boost_record.hpp>
#include <haarvest/io/models/model_checks.hpp>
#include <haarvest/io/models/storage_xml.hpp>
#include <haarvest/io/models/xml_parts.hpp>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

namespace haarvest::io::detail {

inline std::optional<AnyCascade> emptyModel(const std::string& featureType, Size window) {
    if (featureType == featureTypeName<HaarFeature>) return ImageCascade<HaarFeature>{{}, window};
    if (featureType == featureTypeName<LbpFeature>) return ImageCascade<LbpFeature>{{}, window};
    if (featureType == featureTypeName<HogFeature>) return ImageCascade<HogFeature>{{}, window};
    return std::nullopt;
}

/// A model without stages, of the feature type and window that `content` states.
inline AnyCascade readHeader(const Element& content) {
    const Element stageType = content["stageType"];
    if (stageType.word() != "BOOST") {
        stageType.refuse(concat("the stage type is ", quotedWord(stageType.word()), ", not BOOST"));
    }
    const Size window{content["width"].integer(), content["height"].integer()};
    const Element type = content["featureType"];
    std::optional<AnyCascade> model = emptyModel(type.word(), window);
    if (!model)
        type.refuse(concat("the feature type is ", quotedWord(type.word()), ", not HAAR, LBP or HOG"));
    return std::move(*model);
}

template <class F>
int deepestTreeOf(const Cascade<F>& cascade) {
    int deepest = 1;
    for (const Stage<F>& stage : cascade.stages()) {
        for (const Tree<F>& tree : stage.trees) {
            std::vector<int> depths(tree.nodes.size(), 1);  // a child comes after its parent
            for (std::size_t index = 0; index < depths.size(); ++index) {
                deepest = (std::max)(deepest, depths[index]);
                for (const int child : {tree.nodes[index].left, tree.nodes[index].right}) {
                    if (child > 0) depths[static_cast<std::size_t>(child)] = depths[index] + 1;
                }
            }
        }
    }
    return deepest;
}

template <BuiltInFeature F>
void writeHeader(pugi::xml_node content, const ImageCascade<F>& model,
                 const std::optional<BoostRecord>& record) {
    put(content, "stageType", "BOOST");
    put(content, "featureType", featureTypeName<F>);
    put(content, "height", model.window.height);
    put(content, "width", model.window.width);
    const pugi::xml_node boosting = content.append_child("stageParams");
    std::size_t mostTrees = 0;
    for (const Stage<F>& stage : model.cascade.stages())
        mostTrees = (std::max)(mostTrees, stage.trees.size());
    if (record) {
        put(boosting, "boostType", record->boostType);
        put(boosting, "minHitRate", record->minHitRate);
        put(boosting, "maxFalseAlarm", record->maxFalseAlarm);
        put(boosting, "weightTrimRate", record->weightTrimRate);
    }
    put(boosting, "maxDepth", record ? record->maxDepth : detail::deepestTreeOf(model.cascade));
    put(boosting, "maxWeakCount", record ? static_cast<std::size_t>(record->maxWeakCount) : mostTrees);
    const pugi::xml_node features = content.append_child("featureParams");
    put(features, "maxCatCount", haarvest::detail::categoriesOf(F{}));
    put(features, "featSize", std::same_as<F, HogFeature> ? HogFeature::components : 1);
    if (record && std::same_as<F, HaarFeature>) put(features, "mode", record->mode);
}

inline CategorySet readSubset(Words& words) {
    CategorySet subset;
    for (std::uint32_t& word : subset.words) {
        word = static_cast<std::uint32_t>(words.integer<std::int32_t>("a word of an LBP subset"));
    }
    return subset;
}

/// `features` is the list or pool that the nodes point into.
template <FeaturePool Features>
Stage<FeatureOf<Features>> readStage(const Element& item, const Features& features, Precision precision,
                                     ModelBudget<>& budget) {
    using F = FeatureOf<Features>;
    budget.addStage();
    Stage<F> stage{{}, static_cast<float>(item["stageThreshold"].real())};
    for (const Element& weak : item["weakClassifiers"].items()) {
        Tree<F>& tree = stage.trees.emplace_back();
        Words words = weak["internalNodes"].words();
        do {
            budget.addNode(tree.nodes.size());
            Node<F>& node = tree.nodes.emplace_back();
            node.left = words.integer("a node's left child");
            node.right = words.integer("a node's right child");
            const auto index = words.integer<std::size_t>("a node's feature index");
            if (index >= features.size()) {
                words.refuse(concat("a node uses feature ", index, ", but there are only ", features.size()));
            }
            node.feature = features[index];
            if constexpr (CategoricalFeature<F>) {
                node.subset = readSubset(words);
            } else {
                node.threshold = precision(words.real("a node's threshold"));
            }
        } while (!words.atEnd());
        for (words = weak["leafValues"].words(); !words.atEnd();) {
            tree.leaves.push_back(precision(words.real("a leaf value")));
        }
    }
    return stage;
}

template <class F, std::invocable<const F&> IndexOf>
void writeStage(pugi::xml_node item, const Stage<F>& stage, IndexOf indexOf) {
    put(item, "maxWeakCount", stage.trees.size());
    put(item, "stageThreshold", double{stage.threshold});
    pugi::xml_node trees = item.append_child("weakClassifiers");
    for (const Tree<F>& tree : stage.trees) {
        std::string nodes;
        for (const Node<F>& node : tree.nodes) {
            if (!nodes.empty()) nodes += '\n';
            nodes += std::to_string(node.left) + " " + std::to_string(node.right) + " " +
                     std::to_string(indexOf(node.feature));
            if constexpr (CategoricalFeature<F>) {
                for (const std::uint32_t word : node.subset.words) {
                    nodes.append(" ").append(std::to_string(static_cast<std::int32_t>(word)));
                }
            } else {
                nodes.append(" ").append(realText(node.threshold));
            }
        }
        std::string leaves;
        for (std::size_t index = 0; index < tree.leaves.size(); ++index) {
            if (index > 0) leaves += index % 8 == 0 ? '\n' : ' ';
            leaves += realText(tree.leaves[index]);
        }
        const pugi::xml_node weak = trees.append_child("_");
        put(weak, "internalNodes", nodes);
        put(weak, "leafValues", leaves);
    }
}

template <class F, std::predicate<const Tree<F>&> Test>
bool allTrees(const Cascade<F>& cascade, Test test) {
    return std::ranges::all_of(cascade.stages(),
                               [&](const Stage<F>& stage) { return std::ranges::all_of(stage.trees, test); });
}

/// When every tree is a stump, OpenCV takes the first leaf as the left one, whatever the links say.
template <class F>
bool linksAreMisread(const Cascade<F>& cascade) {
    return detail::allTrees(cascade, [](const Tree<F>& tree) { return tree.nodes.size() == 1; }) &&
           !detail::allTrees(cascade, [](const Tree<F>& tree) { return tree.nodes[0].left == 0; });
}

template <class F>
void readBody(const std::string& name, const Element& content, ImageCascade<F>& model) {
    std::vector<F> features;
    for (const Element& item : content["features"].items()) readFeature(item, features.emplace_back());
    const Precision precision(content);
    ModelBudget budget(name);
    for (const Element& item : content["stages"].items()) {
        model.cascade.add(detail::readStage(item, features, precision, budget));
    }
    detail::readExtras(content, model);
    refuseIf(name, haarvest::detail::faultOf(model));
    if (!detail::linksAreMisread(model.cascade)) return;
    const Cascade<F> written = std::exchange(model.cascade, {});
    for (Stage<F> stage : written.stages()) {
        for (Tree<F>& tree : stage.trees) {
            tree.nodes[0].left = 0;
            tree.nodes[0].right = -1;
        }
        model.cascade.add(std::move(stage));
    }
}

inline AnyCascade readNewXml(const std::string& name, const Element& content) {
    AnyCascade any = readHeader(content);
    std::visit([&](auto& model) { detail::readBody(name, content, model); }, any);
    return any;
}

// Keys under which equal features are listed once.
inline auto sortKey(Rect rect) {
    return std::array{rect.x, rect.y, rect.width, rect.height};
}
inline auto sortKey(const HaarFeature& feature) {
    const auto& [a, b, c] = feature.terms;
    return std::tuple(sortKey(a.rect), feature.tilted, sortKey(b.rect), sortKey(c.rect), a.weight, b.weight,
                      c.weight);
}
inline auto sortKey(const LbpFeature& feature) {
    return sortKey(feature.cell);
}
inline auto sortKey(const HogFeature& feature) {
    return std::pair(sortKey(feature.cell), feature.component);
}

template <BuiltInFeature F>
std::string newXmlText(const ImageCascade<F>& model, const std::optional<BoostRecord>& record = {}) {
    const StorageWriter file("cascade");
    pugi::xml_node content = file.content();
    content.append_attribute("type_id") = "opencv-cascade-classifier";
    detail::writeHeader(content, model, record);
    detail::writeExtras(content, model);
    put(content, "stageNum", model.cascade.size());
    pugi::xml_node stages = content.append_child("stages");
    pugi::xml_node features = content.append_child("features");
    std::map<decltype(sortKey(F{})), std::size_t> indices;
    const auto indexOf = [&](const F& feature) {
        const auto [entry, isNew] = indices.emplace(sortKey(feature), indices.size());
        if (isNew) writeFeature(features.append_child("_"), feature);
        return entry->second;
    };
    for (const Stage<F>& stage : model.cascade.stages()) {
        detail::writeStage(stages.append_child("_"), stage, indexOf);
    }
    return file.text();
}

}  // namespace haarvest::io::detail
