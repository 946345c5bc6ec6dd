#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <haarvest/core/detail/float_bits.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/features/haar.hpp>
#include <haarvest/io/detail/files.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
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
    /// `name`, if there is one, begins the message.
    explicit ModelBudget(const std::string& name = {}) : prefix_(name.empty() ? name : name + ": ") {}

    void addStage() { check(++stages_, maxStages, " stages"); }

    /// A tree's nodes are added in order; `index` is the place in the tree.
    void addNode(std::size_t index) {
        check(index + 1, maxNodesInTree, " nodes in a tree");
        check(++nodes_, maxNodesInModel, " nodes");
    }

    /// A lone leaf counts as a node.
    void addTree(std::size_t nodes) {
        check(nodes, maxNodesInTree, " nodes in a tree");
        check(nodes_ += (std::max)(nodes, std::size_t{1}), maxNodesInModel, " nodes");
    }

    template <class F>
    void add(const Cascade<F>& cascade) {
        for (const Stage<F>& stage : cascade.stages()) {
            addStage();
            for (const Tree<F>& tree : stage.trees) addTree(tree.nodes.size());
        }
    }

private:
    void check(std::size_t count, std::size_t limit, const char* what) const {
        if (count > limit) fail<Exception>(prefix_, "it is past the limit of ", limit, what);
    }

    std::string prefix_;
    std::size_t stages_ = 0;
    std::size_t nodes_ = 0;
};

/// Why a model's Haar weights cannot be in a file, or an empty string.
template <class F>
std::string faultOfWeights(const Cascade<F>& cascade) {
    if constexpr (std::same_as<F, HaarFeature>) {
        const auto isFinite = [](const HaarFeature::Term& term) {
            return haarvest::detail::isFinite(term.weight);
        };
        for (const Stage<F>& stage : cascade.stages()) {
            for (const Tree<F>& tree : stage.trees) {
                for (const Node<F>& node : tree.nodes) {
                    if (!std::ranges::all_of(node.feature.terms, isFinite))
                        return "a rectangle's weight is not finite";
                }
            }
        }
    }
    return {};
}

/// Throws unless `fault`, which concerns the file `name`, is empty.
inline void refuseIf(const std::string& name, const std::string& fault) {
    if (!fault.empty()) fail(name, ": ", fault);
}

/// Gives `model` the window that the caller states, or checks that it has it.
template <class F>
void settleWindow(const std::string& name, ImageCascade<F>& model, Size stated) {
    if (model.window == Size{}) {
        if (stated == Size{}) {
            fail(name,
                 ": an opencv_haartraining directory does not record its window; give the -w and -h of ",
                 "its training as the window (--window WxH)");
        }
        model.window = stated;
    }
    if (stated != Size{} && stated != model.window) {
        fail(name, ": its window is ", model.window.width, "x", model.window.height, ", not the ",
             stated.width, "x", stated.height, " that was given");
    }
}

inline constexpr std::string_view customObstacle = "OpenCV's formats hold no custom features";

/// Throws `std::invalid_argument` if `model` is unsound or too large for a file, or if there is an
/// `obstacle`.
template <class F>
void requireSavable(const ImageCascade<F>& model, std::string_view obstacle) {
    const std::string refusal = "the model cannot be saved";
    ModelBudget<std::invalid_argument>(refusal).add(model.cascade);
    std::string fault = haarvest::detail::faultOf(model);
    if (fault.empty()) fault = detail::faultOfWeights(model.cascade);
    if (fault.empty()) fault = obstacle;
    haarvest::detail::require(fault.empty(), refusal, ": ", fault);
}

}  // namespace haarvest::io::detail
