// Checks on the program itself. A failure is a bug in dicesim, never bad input, which refuse()
// reports. They run where DICESIM_ASSERTIONS is on: in scripts/dev, the sanitizers and the fuzzers.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace dicesim {

[[noreturn]] inline void abort_on(const char* what, const char* condition, const char* file,
                                  int line) {
  std::fprintf(stderr, "%s:%d: %s failed: %s\n", file, line, what, condition);
  std::abort();
}

}  // namespace dicesim

// The condition is always compiled, so that it can't go stale.
#define DICESIM_CHECK(what, condition)         \
  (!DICESIM_ASSERTIONS || (condition) ? void() \
                                      : ::dicesim::abort_on(what, #condition, __FILE__, __LINE__))

/// What a function needs of its caller.
#define DICESIM_EXPECT(condition) DICESIM_CHECK("precondition", condition)
/// What the code before it has made true.
#define DICESIM_ASSERT(condition) DICESIM_CHECK("invariant", condition)
