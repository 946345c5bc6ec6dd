#include <cascade/poses.hpp>
#include <cstddef>
#include <haarvest/cascade/training.hpp>
#include <set>
#include <support/catch.hpp>
#include <vector>

using namespace haarvest;
using poses::Axis;
using poses::passing;
using poses::Row;

TEST_CASE("the ready sources give distinct passing samples and their share, on any threads") {
    Cascade<Axis> cascade;
    const auto above = [](std::size_t axis, double cut) {
        return Stage<Axis>{{{{{{axis}, cut}}, {-1, 1}}}, 0};
    };
    cascade.add(above(0, 0));
    cascade.add(above(1, 0.9), 0);
    const int leaf = cascade.add(above(2, 0.5), 0);
    const std::vector<Row> rows = poses::negatives(4000);
    const std::vector<Row> expected = passing(cascade, leaf, rows);

    const Mined<Row> all = RangeSource(rows).mine(cascade, leaf, 4000, 2);
    CHECK(std::multiset(all.samples.begin(), all.samples.end()) ==
          std::multiset(expected.begin(), expected.end()));
    CHECK(all.passRate == static_cast<double>(expected.size()) / 4000);

    const auto checkSome = [&](const auto& source) {
        const Mined<Row> some = source.mine(cascade, leaf, 300, 1);
        CHECK(std::set(some.samples.begin(), some.samples.end()).size() == 300);
        CHECK(passing(cascade, leaf, some.samples).size() == 300);
        CHECK(some.passRate == Approx(0.125).epsilon(0.2));
        const Mined<Row> again = source.mine(cascade, leaf, 300, 5);
        CHECK((again.samples == some.samples && again.passRate == some.passRate));
    };
    checkSome(RangeSource(rows));
    checkSome(poses::endless());
    CHECK(GeneratorSource(&poses::negative, 100).mine(cascade, noStage, 300).samples.size() == 100);
}
