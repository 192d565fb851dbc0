#pragma once

#include "games/snake/tune/leverage.hpp"
#include "games/snake/tune/trials.hpp"

namespace dicesim::snake {

/// The changes that may be added to a plan, and what each is expected to do to each position.
class Menu {
 public:
  /// Its effects are known only after learn().
  Menu(const Changes& changes, const Leverage& leverage, std::size_t wants);

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] const Change& operator[](std::size_t item) const { return items_[item]; }
  [[nodiscard]] double effect(std::size_t item, std::size_t want) const {
    return effects_[item * wants_ + want];
  }

  /// Every change that is allowed on its own.
  [[nodiscard]] std::vector<Plan> singles() const;
  /// About so many of those: the strongest each way, for their distance.
  [[nodiscard]] std::vector<Plan> strongest(std::size_t count) const;

  /// A change that was solved on its own gets its true effects. Any other's are taken to be in
  /// proportion to its leverage. That covers one which is allowed only beside a second change.
  void learn(const Trials& trials);

 private:
  const Changes& changes_;
  std::size_t wants_;
  std::vector<Change> items_;
  std::vector<double> leverages_;
  std::vector<double> effects_;
};

}  // namespace dicesim::snake
