// Property tests on RapidCheck, which shrinks a failing case to a small one.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <cstdint>
#include <initializer_list>
#include <sstream>

namespace dicesim::testing {

/// Tries a property on this many cases, which are the same in every run. The property draws its
/// values with the functions below, and checks with RC_ASSERT.
template <class Property>
void check_property(int cases, Property property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = cases;
  rc::detail::TestListenerAdapter quiet;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters, quiet);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

/// From `low` to `high` inclusive. It shrinks towards `low`.
inline std::int64_t draw_between(std::int64_t low, std::int64_t high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

/// From 0.
inline std::size_t draw_below(std::size_t count) {
  return static_cast<std::size_t>(draw_between(0, static_cast<std::int64_t>(count) - 1));
}

/// It shrinks towards false.
inline bool draw_one_in(std::int64_t times) { return draw_between(1, times) == times; }

/// It shrinks towards the first.
template <class T>
T draw_among(std::initializer_list<T> values) {
  return values.begin()[draw_between(0, std::ssize(values) - 1)];
}

}  // namespace dicesim::testing
