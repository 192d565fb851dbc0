#include "games/script/syntax/refusals.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace dicesim::script {

void Refusals::add(Diagnostic refusal) {
  // Of two in one line, the excerpt with the earlier caret has a '^' where the other has a space.
  std::string order = refusal.excerpt;
  std::ranges::replace(order, '^', '\0');
  by_line_.try_emplace({refusal.place ? refusal.place->line : 0, std::move(order)},
                       std::move(refusal));
}

void Refusals::throw_if_any() const {
  constexpr std::size_t kMostShown = 50;
  if (empty()) return;
  Diagnostic all = by_line_.begin()->second;
  std::size_t shown = 0;
  for (const auto& [order, refusal] : by_line_) {
    if (shown++ == 0) continue;
    if (!all.sequel.empty()) all.sequel += "\n";
    if (shown > kMostShown) {
      all.sequel += fmt::format("and {} more", by_line_.size() - kMostShown);
      break;
    }
    all.sequel += refusal.message();
  }
  throw InputError(std::move(all));
}

}  // namespace dicesim::script
