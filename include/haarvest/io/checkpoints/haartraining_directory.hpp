#pragma once

// The directory of opencv_haartraining: a numbered folder for each stage, with one text file in it.

#include <cstddef>
#include <haarvest/io/checkpoints/stage_directory.hpp>
#include <haarvest/io/models/model_text.hpp>
#include <haarvest/io/models/old_xml.hpp>
#include <ios>
#include <locale>
#include <sstream>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace haarvest::io::detail {

inline fs::path haartrainingStageFile(const fs::path& folder, int stage) {
    return folder / std::to_string(stage) / "AdaBoostCARTHaarClassifier.txt";
}

/// Holds what the stage files have no place for. OpenCV's program neither writes nor reads it.
inline fs::path haartrainingRecordFile(const fs::path& folder) {
    return folder / "haarvest.xml";
}

inline std::size_t readCount(Words& words, const char* meaning, std::size_t most) {
    const auto count = words.integer<std::size_t>(meaning);
    if (count < 1 || count > most) words.refuse(concat(meaning, " is ", count, ", but must be 1 to ", most));
    return count;
}

inline Node<HaarFeature> readTextNode(Words& words) {
    Node<HaarFeature> node;
    const std::size_t rects = readCount(words, "the number of rectangles", node.feature.terms.size());
    for (std::size_t index = 0; index < rects; ++index) {
        node.feature.terms[index].rect = words.rect();
        words.integer("a rectangle's band");
        node.feature.terms[index].weight = static_cast<float>(words.real("a rectangle's weight"));
    }
    node.feature.tilted = words.word("a feature's name").starts_with("tilted");
    node.threshold = Precision()(words.real("a node's threshold"));
    node.left = words.integer("a node's left child");
    node.right = words.integer("a node's right child");
    return node;
}

inline LinkedStage readTextStage(const fs::path& path, int index, ModelBudget<>& budget) {
    budget.addStage();
    const ModelText source(path);
    Words words(source, 0, source.text());
    LinkedStage linked{.stage = {}, .parent = index - 1};
    for (std::size_t trees = readCount(words, "the number of trees", maxNodesInModel); trees > 0; --trees) {
        Tree<HaarFeature>& tree = linked.stage.trees.emplace_back();
        const std::size_t nodes = readCount(words, "the number of nodes", maxNodesInTree);
        while (tree.nodes.size() < nodes) {
            budget.addNode(tree.nodes.size());
            tree.nodes.push_back(readTextNode(words));
        }
        while (tree.leaves.size() <= nodes) tree.leaves.push_back(Precision()(words.real("a leaf value")));
    }
    linked.stage.threshold = static_cast<float>(words.real("the stage's threshold"));
    if (!words.atEnd()) {
        linked.parent = words.integer("the stage's parent");
        linked.next = words.integer("the stage's next sibling");
    }
    words.finish();
    return linked;
}

/// The model's window is empty unless we wrote the directory, and the features are not yet checked against
/// it.
inline StageDirectory readHaartrainingDirectory(const fs::path& folder) {
    std::vector<LinkedStage> stages;
    ModelBudget budget(textOf(folder));
    for (int index = 0; isPresent(haartrainingStageFile(folder, index)); ++index) {
        stages.push_back(readTextStage(haartrainingStageFile(folder, index), index, budget));
    }
    StageDirectory directory{
        .model = ImageCascade<HaarFeature>{linkStages(textOf(folder), std::move(stages)), {}}};
    auto& model = std::get<ImageCascade<HaarFeature>>(directory.model);
    refuseIf(textOf(folder), haarvest::detail::faultOf(model.cascade));
    directory.strayStage = firstStageFrom(folder, haartrainingStageFile, model.cascade.size());
    if (isPresent(haartrainingRecordFile(folder))) {
        const StorageReader file(haartrainingRecordFile(folder));
        model.window = readOldSize(file.content());
        readOurRecord(file.content(), directory);
    }
    return directory;
}

/// The name of a pool's feature, or of its mirror image.
inline std::string featureName(const HaarFeature& feature) {
    const Rect whole = feature.terms[0].rect;
    const Rect part = feature.terms[1].rect;
    if (termCount(feature) == 3) return "haar_x2_y2";
    if (part.width != whole.width && part.height != whole.height) return "haar_point";
    const bool atStart = part.x == whole.x && part.y == whole.y;
    const bool atEnd = !feature.tilted && part.right() == whole.right() && part.bottom() == whole.bottom();
    const int units = atStart || atEnd ? 2 : whole.area() == 3 * part.area() ? 3 : 4;
    return concat(feature.tilted ? "tilted_haar_" : "haar_", part.width != whole.width ? 'x' : 'y', units);
}

/// Nine digits, where OpenCV writes seven, bring every single-precision number back exactly.
inline std::string stageText(const Cascade<HaarFeature>& cascade, int index) {
    std::ostringstream out;
    out.imbue(std::locale::classic());
    out.precision(8);
    out << std::scientific << cascade[index].trees.size() << '\n';
    for (const Tree<HaarFeature>& tree : cascade[index].trees) {
        out << tree.nodes.size() << '\n';
        for (const Node<HaarFeature>& node : tree.nodes) {
            out << termCount(node.feature) << '\n';
            for (std::size_t term = 0; term < termCount(node.feature); ++term) {
                const auto [rect, weight] = node.feature.terms[term];
                out << rectText(rect) << " 0 " << static_cast<int>(weight) << '\n';
            }
            out << featureName(node.feature) << '\n'
                << node.threshold << ' ' << node.left << ' ' << node.right << '\n';
        }
        for (const double leaf : tree.leaves) out << leaf << ' ';
        out << '\n';
    }
    out << cascade[index].threshold << "\n\n"
        << cascade.parent(index) << '\n'
        << cascade.nextSibling(index) << '\n';
    return std::move(out).str();
}

/// Writes the record, then the stages from number `first` on. They go last to first, and reading stops at a
/// gap, so the stages of one call appear all at once or not at all.
inline void writeHaartrainingDirectory(const fs::path& folder, const StageDirectory& directory, int first) {
    const auto& model = std::get<ImageCascade<HaarFeature>>(directory.model);
    const StorageWriter record("haartraining");
    writeOldSize(record.content(), model.window);
    writeOurRecord(record.content(), directory);
    writeFileAtomically(haartrainingRecordFile(folder), record.text());
    for (int index = model.cascade.size() - 1; index >= first; --index) {
        const fs::path path = haartrainingStageFile(folder, index);
        makeFolder(path.parent_path());
        writeFileAtomically(path, stageText(model.cascade, index));
    }
}

}  // namespace haarvest::io::detail
