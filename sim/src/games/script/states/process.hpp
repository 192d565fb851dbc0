#pragma once

#include <string>

#include "chain/process.hpp"
#include "games/script/states/amounts.hpp"
#include "games/script/states/state_codec.hpp"

namespace dicesim::script {

/// A script as a process: each step restores the interpreter, runs it to its next die, and saves
/// it.
class ScriptProcess final : public chain::Process {
 public:
  explicit ScriptProcess(const Invocation& invocation);

  [[nodiscard]] std::size_t results() const override { return invocation_.shape().results(); }
  void start(chain::Step& step) override;
  void take(chain::StateView state, std::uint64_t face, chain::Step& step) override;

  [[nodiscard]] const StopToken& stop() const { return invocation_.script().stop(); }

  /// Whether the last step went round a `while` loop.
  [[nodiscard]] bool began_a_round() const { return machine_.rounds() > 0; }
  /// The most items that one step so far has dropped from lists that are only measured.
  [[nodiscard]] std::size_t most_items_dropped() const { return extractor_.most_items(); }

  struct Description {
    Position at = 0;
    std::string variables;  ///< "square = 99, size = 100"
  };
  Description describe(chain::StateView state);

 private:
  template <class Run>
  void advance(chain::Step& step, Run run);

  const Invocation& invocation_;
  Machine machine_;
  StateCodec codec_;
  AmountExtractor extractor_;
};

}  // namespace dicesim::script
