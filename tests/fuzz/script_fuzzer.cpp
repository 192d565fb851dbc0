// Any text is refused with an InputError, or plays. A game that ends does so with the same result
// when it is saved and restored at every die.

#include <cstdlib>

#include "dicesim/core/error.hpp"
#include "games/script/program_generator.hpp"
#include "games/script/reference.hpp"
#include "games/script/states/process.hpp"
#include "games/script/trial.hpp"

namespace {

namespace script = dicesim::script;
using dicesim::chain::Step;

constexpr std::uint64_t kMostRolls = 100;

void check_process(script::Invocation invocation, const std::vector<dicesim::GameResult>& results) {
  if (results.empty()) return;
  const auto is_whole = [](const auto& result) {
    return std::holds_alternative<std::int64_t>(result);
  };
  if (!std::ranges::all_of(results, is_whole)) invocation.use_codes();
  const script::Shape& shape = invocation.shape();
  std::vector<std::int64_t> left;
  left.reserve(results.size());
  for (const dicesim::GameResult& result : results)
    left.push_back(shape.is_coded() ? shape.codes->code_of(result)
                                    : std::get<std::int64_t>(result));
  left.resize(shape.results());
  script::ScriptProcess process(invocation);
  dicesim::MixedDice dice(1, 2);
  Step step;
  step.reset(left.size());
  for (process.start(step); step.kind != Step::Kind::limit;) {
    if (step.kind == Step::Kind::fault) std::abort();
    for (std::size_t at = 0; at < left.size(); ++at) {
      if (__builtin_sub_overflow(left[at], step.amounts[at], &left[at])) return;
    }
    if (step.kind == Step::Kind::end) {
      if (left != std::vector<std::int64_t>(left.size())) std::abort();
      return;
    }
    const Step from = step;
    step.reset(left.size());
    process.take(from.state, dice.roll(from.sides), step);
  }
}

// After a first byte that no text has, each byte makes a choice in the grammar.
std::string script_in(std::string_view bytes) {
  if (!bytes.starts_with('\xFF')) return std::string(bytes);
  std::size_t used = 0;
  const auto below = [&](std::size_t count) {
    return ++used < bytes.size() ? static_cast<std::uint8_t>(bytes[used]) % count : 0;
  };
  return script::ProgramGenerator(below).program();
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const std::string text = script_in({reinterpret_cast<const char*>(data), size});
    script::Invocation invocation(std::make_shared<script::CompiledScript>("fuzz", text), {});
    if (invocation.script().identity().empty()) std::abort();
    // An endless loop takes seconds under the sanitizers, so it isn't run again.
    if (script::run_trial_games(invocation, 2 * kMostRolls).instructions > 1e5) return 0;
    dicesim::MixedDice dice(1, 2);
    const auto roll = [&](std::uint64_t sides, script::Position /*at*/) {
      return dice.roll(sides);
    };
    check_process(invocation, script::show_game(invocation, kMostRolls,
                                                {roll, [](std::string_view /*text*/) {}}));
  } catch (const dicesim::InputError&) {
    return 0;
  } catch (const dicesim::RunError&) {
    return 0;
  }
  return 0;
}
