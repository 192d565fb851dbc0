#include "simd/selection.hpp"

#include <gtest/gtest.h>

namespace dicesim::testing {
namespace {

class SelectionOf : public ::testing::TestWithParam<std::size_t> {};

TEST_P(SelectionOf, InvertsOnlyItsOwnLanes) {
  const std::size_t last = GetParam() - 1;
  simd::Selection lanes;
  lanes.clear(GetParam());
  lanes.words().back() = std::uint64_t{1} << last % 64;
  EXPECT_TRUE(lanes.contains(last));
  lanes.invert();
  EXPECT_FALSE(lanes.contains(last));
  EXPECT_EQ(lanes.size(), last);
}

INSTANTIATE_TEST_SUITE_P(, SelectionOf, ::testing::Values(1, 63, 64, 65, 128),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace dicesim::testing
