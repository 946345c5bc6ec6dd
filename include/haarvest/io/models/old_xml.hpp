#pragma once

// The XML of opencv_haartraining: Haar features inside the nodes, and links between the stages.

#include <algorithm>
#include <cstddef>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/models/model_checks.hpp>
#include <haarvest/io/models/storage_xml.hpp>
#include <haarvest/io/models/xml_parts.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

struct LinkedStage {
    Stage<HaarFeature> stage;
    int parent = noStage;
    int next = noStage;
};

/// As in the old detector, stages of which none names a sibling are a chain, whatever their parents.
/// A `next` past the last stage is what an interrupted or shortened training leaves, and is ignored.
inline Cascade<HaarFeature> linkStages(const std::string& name, std::vector<LinkedStage> stages) {
    const bool isTree = std::ranges::any_of(stages, [](const LinkedStage& s) { return s.next != noStage; });
    Cascade<HaarFeature> cascade;
    for (LinkedStage& linked : stages) {
        const int parent = isTree ? linked.parent : cascade.size() - 1;
        refuseIf(name, haarvest::detail::faultOfParent(cascade.size(), parent));
        cascade.add(std::move(linked.stage), parent);
    }
    for (int index = 0; index < cascade.size(); ++index) {
        const int next = stages[static_cast<std::size_t>(index)].next;
        if ((next < cascade.size() ? next : noStage) != cascade.nextSibling(index)) {
            fail(name, ": stage ", index, " has ", next, " as its next sibling, but the parents make that ",
                 cascade.nextSibling(index));
        }
    }
    return cascade;
}

inline Tree<HaarFeature> readOldTree(const Element& element, Precision precision, ModelBudget<>& budget) {
    Tree<HaarFeature> tree;
    for (const Element& item : element.items()) {
        const auto child = [&](const char* nodeName, const char* leafName) {
            if (const std::optional<Element> link = item.find(nodeName)) {
                if (link->integer() <= 0) link->refuse(concat(nodeName, " must be a later node"));
                return link->integer();
            }
            tree.leaves.push_back(precision(item[leafName].real()));
            return 1 - static_cast<int>(tree.leaves.size());
        };
        budget.addNode(tree.nodes.size());
        Node<HaarFeature>& node = tree.nodes.emplace_back();
        readFeature(item["feature"], node.feature);
        node.threshold = precision(item["threshold"].real());
        node.left = child("left_node", "left_val");
        node.right = child("right_node", "right_val");
    }
    return tree;
}

inline Size readOldSize(const Element& content) {
    Words words = content["size"].words();
    const Size window{words.integer("the window's width"), words.integer("the window's height")};
    words.finish();
    return window;
}

inline void writeOldSize(pugi::xml_node content, Size window) {
    put(content, "size", concat(window.width, " ", window.height));
}

inline ImageCascade<HaarFeature> readOldXml(const std::string& name, const Element& content) {
    const Precision precision(content);
    std::vector<LinkedStage> stages;
    ModelBudget budget(name);
    for (const Element& item : content["stages"].items()) {
        budget.addStage();
        LinkedStage& linked = stages.emplace_back();
        for (const Element& tree : item["trees"].items()) {
            linked.stage.trees.push_back(readOldTree(tree, precision, budget));
        }
        linked.stage.threshold = static_cast<float>(item["stage_threshold"].real());
        if (item.find("parent") || item.find("next")) {
            linked.parent = item["parent"].integer();
            linked.next = item["next"].integer();
        }
    }
    ImageCascade<HaarFeature> model{linkStages(name, std::move(stages)), readOldSize(content)};
    detail::readExtras(content, model);
    refuseIf(name, haarvest::detail::faultOf(model));
    return model;
}

inline void writeOldTree(pugi::xml_node element, const Tree<HaarFeature>& tree) {
    for (const Node<HaarFeature>& node : tree.nodes) {
        pugi::xml_node item = element.append_child("_");
        const auto putChild = [&](int child, const char* nodeName, const char* leafName) {
            if (child > 0) {
                put(item, nodeName, child);
            } else {
                put(item, leafName, tree.leaves[static_cast<std::size_t>(-child)]);
            }
        };
        writeFeature(item.append_child("feature"), node.feature);
        put(item, "threshold", node.threshold);
        putChild(node.left, "left_node", "left_val");
        putChild(node.right, "right_node", "right_val");
    }
}

inline std::string oldXmlText(const ImageCascade<HaarFeature>& model) {
    const StorageWriter file("cascade");
    pugi::xml_node content = file.content();
    content.append_attribute("type_id") = "opencv-haar-classifier";
    writeOldSize(content, model.window);
    detail::writeExtras(content, model);
    pugi::xml_node stages = content.append_child("stages");
    for (int index = 0; index < model.cascade.size(); ++index) {
        pugi::xml_node item = stages.append_child("_");
        pugi::xml_node trees = item.append_child("trees");
        for (const Tree<HaarFeature>& tree : model.cascade[index].trees) {
            writeOldTree(trees.append_child("_"), tree);
        }
        put(item, "stage_threshold", double{model.cascade[index].threshold});
        put(item, "parent", model.cascade.parent(index));
        put(item, "next", model.cascade.nextSibling(index));
    }
    return file.text();
}

}  // namespace haarvest::io::detail
