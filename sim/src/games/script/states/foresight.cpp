#include "games/script/states/foresight.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "games/script/states/helpers.hpp"
#include "games/script/states/span_finder.hpp"

namespace dicesim::script {
namespace {

/// Instructions times registers. Nothing is foreseen of a larger program.
constexpr std::size_t kMostSpans = 400'000;

// It finds the types when it is first asked, since most games are explored whole.
class Seer {
 public:
  Seer(const Invocation& invocation, const Helpers* helpers, const hidden::Guesses* guesses)
      : invocation_(invocation), helpers_(helpers), guesses_(guesses) {}

  chain::Prospect prospect(std::size_t result, std::span<const chain::Waiting> games) {
    if (invocation_.shape().members[result].is_label)
      return {0, std::ssize(invocation_.labels()) - 1};
    if (!has_types()) return {};

    Machine machine(typed_->program(), invocation_.script().stop());
    hidden::Secrets secrets(machine, nullptr, false);
    StateCodec codec(invocation_.constants(), secrets),
        codec_of_calls(invocation_.constants(), secrets, true);
    const auto is_paid_for = [&](hidden::Blame tally) {
      return !(*guesses_)[tally.guess()].factors.empty();
    };
    // What has been paid for a tally is right only as far as the game was explored.
    bool has_paid = false;
    const Span found = span_of_result(invocation_, *typed_, result, [&](const AddGame& add) {
      for (const chain::Waiting& game : games) {
        codec.restore(game.state);
        has_paid = has_paid || std::ranges::any_of(secrets.tallies, is_paid_for);
        add(secrets, game.sides);
        if (secrets.wait.helper == 0) continue;
        codec_of_calls.restore((*helpers_)[secrets.wait.helper].call);
        add(secrets, 0);
      }
    });
    return has_paid || found.empty() ? chain::Prospect{}
                                     : chain::Prospect{found.low, found.high, found.leap};
  }

  double horizon(double most) { return has_types() ? horizon_of(invocation_, *typed_, most) : 0; }

 private:
  bool has_types() {
    if (!std::exchange(has_tried_, true))
      typed_ = types::infer_types(invocation_.script().silent(), invocation_.values());
    return typed_.has_value();
  }

  const Invocation& invocation_;
  const Helpers* helpers_;
  const hidden::Guesses* guesses_;
  std::optional<types::TypedProgram> typed_;
  bool has_tried_ = false;
};

}  // namespace

chain::Foresight foresight_of(const Invocation& invocation, const Helpers* helpers,
                              const hidden::Guesses* guesses) {
  const Program& program = invocation.script().silent();
  const Function& play = program.functions[0];
  chain::Foresight foresight;
  if (invocation.shape().is_conditional) foresight.set_aside = invocation.shape().members.size();
  // The compiler ends every function with a `return` of its own.
  const auto returns = std::ranges::find(play.code, Op::return_value, &Instruction::op);
  foresight.results_at =
      invocation.script().source().place(play.positions[play.index_of(&*returns)]);
  std::size_t spans = 0;
  for (const Function& function : program.functions) {
    spans += function.code.size() * function.registers;
  }
  // The members of an IntEnum are numbers that have no spans.
  if (spans > kMostSpans || std::ranges::any_of(program.classes->all, &Class::acts_as_value))
    return foresight;
  const auto seer = std::make_shared<Seer>(invocation, helpers, guesses);
  foresight.prospect = std::bind_front(&Seer::prospect, seer);
  foresight.horizon = std::bind_front(&Seer::horizon, seer);
  return foresight;
}

}  // namespace dicesim::script
