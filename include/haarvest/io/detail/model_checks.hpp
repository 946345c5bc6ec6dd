#pragma once

#include <cstddef>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/io/detail/files.hpp>
#include <string>
#include <utility>

namespace haarvest::io::detail {

inline constexpr std::size_t maxModelBytes = std::size_t{128} << 20U;
inline constexpr int maxStages = 4096;
inline constexpr std::size_t maxNodesInTree = 65536;
inline constexpr std::size_t maxNodesInModel = std::size_t{1} << 20U;

/// Counts a model's parts as they are read or written, and throws as soon as a limit is passed.
template <class Exception = Error>
class ModelBudget {
public:
    /// `name` begins the message.
    explicit ModelBudget(std::string name) : name_(std::move(name)) {}

    void addStage() { check(++stages_, maxStages, " stages"); }

    /// A tree's nodes are added in order; `index` is the place in the tree.
    void addNode(std::size_t index) {
        check(index + 1, maxNodesInTree, " nodes in a tree");
        check(++nodes_, maxNodesInModel, " nodes");
    }

    template <class F>
    void add(const Cascade<F>& cascade) {
        for (const Stage<F>& stage : cascade.stages()) {
            addStage();
            for (const Tree<F>& tree : stage.trees) {
                for (std::size_t index = 0; index < tree.nodes.size(); ++index) addNode(index);
            }
        }
    }

private:
    void check(std::size_t count, std::size_t limit, const char* what) const {
        if (count > limit) fail<Exception>(name_, ": it is past the limit of ", limit, what);
    }

    std::string name_;
    std::size_t stages_ = 0;
    std::size_t nodes_ = 0;
};

/// Throws unless `fault`, which concerns the file `name`, is empty.
inline void refuseIf(const std::string& name, const std::string& fault) {
    if (!fault.empty()) fail(name, ": ", fault);
}

}  // namespace haarvest::io::detail
