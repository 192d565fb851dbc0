// A script that only the interpreter can play, and the solves of two. The rest are workloads.

#include <benchmark/benchmark.h>

#include "bench/workloads.hpp"
#include "cases.hpp"
#include "dicesim/run/simulate.hpp"
#include "dicesim/script/script.hpp"
#include "games/script/bundled/bundled.hpp"

namespace dicesim::bench {
namespace {

std::shared_ptr<const Game> bundled_script(const std::string& name,
                                           const std::string& result = "") {
  return script::make_game(script::find_bundled_game(name)->source, {.result = result});
}

void add_script_solve(const std::string& name, const std::string& result = "") {
  add_simple_case("script-" + name + "/solve", "", [=] {
    benchmark::DoNotOptimize(bundled_script(name, result)->solve(Budget::full).mean);
    return 1;
  });
}

}  // namespace

void add_script_cases() {
  add_case("script-ludo/reference", "", [] {
    return [game = bundled_script("ludo", "1")] {
      return simulate(*game, {500, kSeed, 0, 1, "reference"}).tally.games();
    };
  });
  add_script_solve("risk");
  add_script_solve("chase");
}

}  // namespace dicesim::bench
