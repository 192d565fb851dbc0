// An expression rolls within its support, the same on the kernel. Or it is refused with an
// InputError, and every rewrite that this offers is accepted.

#include <cstdlib>

#include "dicesim/core/error.hpp"
#include "games/dice/kernel.hpp"
#include "games/dice/reference.hpp"
#include "games/dice/support.hpp"
#include "games/dice/words.hpp"
#include "simd/kernels.hpp"

// Enough for most expressions, and little enough to keep the fuzzer quick.
constexpr double kSupportSteps = 1e7;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace dice = dicesim::dice;
  try {
    const dice::Formula formula = dice::make_formula({reinterpret_cast<const char*>(data), size});
    dice::in_words(formula);
    if (formula.rolls > 5000) return 0;
    const dice::Value value = dice::roll_seeded(formula, 1, 2);
    dicesim::WorkBudget budget(kSupportSteps, {});
    if (!formula.ranges.back().holds(value)) std::abort();
    if (!dice::support_of(formula, formula.root(), budget).holds(value)) std::abort();
    if (const auto worker = dice::make_vector_worker(formula, dicesim::simd::best_target())) {
      dicesim::Tally tally;
      worker->play(1, {2, 1}, tally);
      if (tally.min().value != value) std::abort();
    }
  } catch (const dice::NotationError& error) {
    for (const dice::Rewrite& rewrite : error.refusal().rewrites) dice::make_formula(rewrite.text);
  } catch (const dicesim::InputError&) {
    return 0;
  } catch (const dicesim::RunError&) {
    return 0;  // explosions took it past 64 bits
  }
  return 0;
}
