#pragma once

#include <span>
#include <vector>

#include "games/script/invocation.hpp"
#include "games/script/states/demand.hpp"
#include "games/script/states/hidden/secrets.hpp"

namespace dicesim::script {

/// Moves what a waiting game's results depend on only linearly (demand.hpp) out of its registers.
class AmountExtractor {
 public:
  AmountExtractor(const Invocation& invocation, hidden::Secrets& secrets);

  /// Adds to each result's amount, and gives those registers, which it leaves at 0 or empty.
  std::span<const Value* const> extract(std::span<std::int64_t> amounts);

  /// The most items that it has taken out of lists at one time.
  [[nodiscard]] std::size_t most_items() const { return most_items_; }

 private:
  // What one result makes of the frame in hand.
  struct View {
    Demand::Kind returned = Demand::Kind::number;
    std::int64_t factor = 1;  // of what the frame returns
    const SiteDemands* site = nullptr;
  };

  const SiteDemands& site_of(const Frame& frame, std::size_t result, Demand::Kind returned);
  bool gather_demands(Register which, Demand::Kind kind);
  void extract_from(Value& value, std::span<std::int64_t> amounts);
  bool is_only_reference(const Value& list);

  const Invocation& invocation_;
  hidden::Secrets& secrets_;
  Machine& machine_;
  // For each function: an analysis for each Demand::Kind of what it returns, then for each member.
  std::vector<std::vector<std::vector<SiteDemands>>> analyses_;
  std::vector<View> views_;
  std::vector<Demand> demands_;  // of each result, on the register in hand
  std::vector<const Value*> extracted_;
  std::vector<Value> roots_;
  std::size_t items_ = 0, most_items_ = 0;
};

}  // namespace dicesim::script
