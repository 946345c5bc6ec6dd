#pragma once

#include <cstddef>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/io/detail/files.hpp>
#include <string>

namespace haarvest::io::detail {

inline constexpr std::size_t maxModelBytes = std::size_t{128} << 20U;
inline constexpr int maxStages = 4096;
inline constexpr std::size_t maxNodesInTree = 65536;
inline constexpr std::size_t maxNodesInModel = std::size_t{1} << 20U;

/// Counts a model's parts as they are read or written, and says when a limit is passed.
class ModelBudget {
public:
    /// Which limit `stage` passes, or an empty string.
    template <class F>
    [[nodiscard]] std::string admit(const Stage<F>& stage) {
        const auto excess = [](auto limit, const char* what) {
            return concat("the model is past the limit of ", limit, what);
        };
        if (++stages_ > maxStages) return excess(maxStages, " stages");
        for (const Tree<F>& tree : stage.trees) {
            if (tree.nodes.size() > maxNodesInTree) return excess(maxNodesInTree, " nodes in a tree");
            nodes_ += tree.nodes.size();
        }
        return nodes_ > maxNodesInModel ? excess(maxNodesInModel, " nodes") : "";
    }

private:
    int stages_ = 0;
    std::size_t nodes_ = 0;
};

/// Why `model` cannot be in a file, or an empty string.
template <class F>
[[nodiscard]] std::string faultInFile(const ImageCascade<F>& model) {
    ModelBudget budget;
    for (const Stage<F>& stage : model.cascade.stages()) {
        if (std::string excess = budget.admit(stage); !excess.empty()) return excess;
    }
    return haarvest::detail::faultOf(model);
}

/// Throws unless `fault`, which concerns the file `name`, is empty.
inline void refuseIf(const std::string& name, const std::string& fault) {
    if (!fault.empty()) fail(name, ": ", fault);
}

}  // namespace haarvest::io::detail
