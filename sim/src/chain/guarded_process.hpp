// Checks on a process that a user wrote, which chain/ can't take on trust.
#pragma once

#include <memory>

#include "chain/process.hpp"

namespace dicesim::chain {

/// Makes a fault of each exception, and of each step that breaks the rules of Step.
class GuardedProcess final : public Process {
 public:
  /// Throws InputError unless there is a process, with this many results.
  GuardedProcess(std::unique_ptr<Process> process, std::size_t results);

  [[nodiscard]] std::size_t results() const override { return results_; }
  [[nodiscard]] bool has_choices() const override { return process_->has_choices(); }
  void start(Step& step) override;
  void take(StateView state, std::uint64_t face, Step& step) override;

 private:
  template <class Run>
  void guard(Step& step, Run run) const;
  void check(const Step& step) const;

  std::unique_ptr<Process> process_;
  std::size_t results_;
};

/// Makes each of the maker's processes a guarded one.
ProcessMaker checked_maker(ProcessMaker maker, std::size_t results);

/// Takes some steps twice, in different orders, and throws InputError if they differ. A table or a
/// solver would otherwise give a wrong answer for a process that keeps part of its state elsewhere.
void refuse_hidden_state(Process& process);

}  // namespace dicesim::chain
