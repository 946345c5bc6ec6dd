#pragma once

#include <cstddef>
#include <haarvest/detection/channel_model.hpp>
#include <haarvest/detection/look/forest.hpp>
#include <haarvest/detection/look/lens.hpp>
#include <haarvest/detection/look/look_rules.hpp>
#include <string>
#include <vector>

namespace haarvest::detail {

template <class T>
using OwnedList = std::vector<T>;

/// The second look of a `ChannelModel`, checked and compiled. Const use is thread-safe.
class LookProgram : public LookRules<Forest, OwnedList> {
public:
    /// Throws `std::invalid_argument` if the model is unsound.
    explicit LookProgram(const ChannelModel& model)
        : LookRules{model.look.window, model.look.objectBox, model.leastSize,
                    model.mostSize,    model.slope,          model.offset} {
        const std::string fault = detail::faultOf(model);
        detail::require(fault.empty(), "the model cannot be run: ", fault);
        for (std::size_t edge = 0; edge < edges.size(); ++edge)
            edges[edge] = Forest(model.look.edges[edge], window);
        object = Forest(model.look.object, window);
        for (const ObjectClass& kind : model.classes) {
            classes.emplace_back(kind.trees, window);
            oddsOfSizes.push_back(kind.sizeOdds);
        }
    }
};

}  // namespace haarvest::detail
