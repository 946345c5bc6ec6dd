// Built with -ffast-math, as a program of its own so that the linker takes no code from other builds. Exits
// with the number of checks that fail.

#include <bit>
#include <cstdint>
#include <exception>
#include <haarvest/grouping.hpp>
#include <haarvest/learning.hpp>
#include <haarvest/model/cascade.hpp>
#include <iostream>
#include <sstream>
#include <string>
#include <support/tables.hpp>
#include <vector>

int main() {
    using namespace haarvest;
    const volatile std::uint32_t bits = 0x7FC00000;
    const auto nan = std::bit_cast<float>(std::uint32_t{bits});
    int failures = 0;
    const auto refuses = [&](const char* cause, const auto& call) {
        std::string message;
        try {
            static_cast<void>(call());
        } catch (const std::exception& error) {
            message = error.what();
        }
        if (message.find(cause) != std::string::npos) return;
        std::cerr << "expected \"" << cause << "\", got \"" << message << "\"\n";
        ++failures;
    };
    support::Table table = support::nestedSpheres(1000, 150, 1);
    const auto boost = [&](const BoostOptions& options) {
        return haarvest::trainBoosted(table.columns(), table.rows, table.labels, GentleBoost{}, options);
    };
    const auto model = boost({});
    if (table.errorOf(model) > 5) ++failures;
    refuses("is NaN", [&] { return model.score(support::Row(150, nan)); });
    refuses("shrinkage", [&] { return boost({.shrinkage = nan}); });
    refuses("is NaN", [&] { return boost({.weights = std::vector<double>(1000, nan)}); });
    table.rows[555][140] = nan;
    refuses("feature 140 is NaN for sample 555", [&] { return boost({}); });
    refuses("feature 140 is NaN for sample 555", [&] { return boost({.search = {.exact = true}}); });
    refuses("is NaN", [&] { return haarvest::findStump(std::vector{1.0F, nan}, std::vector{0, 1}, Gini{}); });
    std::istringstream tree("haarvest model 1 tree ' 1 [0] nan 0 -1 2 1 2 end");
    refuses("threshold of node 0 is NaN", [&] { return haarvest::load<Tree<support::Column>>(tree); });
    std::istringstream cascade("haarvest model 1 cascade ' [1 -1 nan 0] end");
    refuses("not a finite number", [&] { return haarvest::load<Cascade<support::Column>>(cascade); });
    refuses("not finite", [&] {
        return haarvest::partition(std::vector{BasicRect<float>{nan, 0, 1, 1}}, SimilarRects(0.2));
    });
    std::vector<Rect> boxes(300, {0, 0, 64, 64});
    for (int i = 0; i < 300; ++i) boxes.data()[i].x = i % 30 * 500 + i % 7;
    if (haarvest::partition(boxes, SimilarRects(0.2)).count != 30) ++failures;
    return failures;
}
