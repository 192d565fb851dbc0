#include "games/card/plan.hpp"
#include "util/fail.hpp"

namespace dicesim::card {
namespace {

std::size_t commonest_open_face(State state, const Hand& roll) {
  std::size_t best = 0;
  for (std::size_t face = 0; face < kSides; ++face) {
    if (state.is_open(face) && (!state.is_open(best) || roll.counts[face] >= roll.counts[best]))
      best = face;
  }
  return best;
}

class SimpleStrategy final : public PlannedStrategy {
 public:
  [[nodiscard]] std::string name() const override { return "simple"; }

  [[nodiscard]] Keep keep(const Sheet& sheet, const Faces& faces,
                          int /*rolls_left*/) const override {
    const int wanted = static_cast<int>(choose(sheet, faces)) + 1;
    Keep kept{};
    std::ranges::transform(faces, kept.begin(), [&](int face) { return face == wanted; });
    return kept;
  }

  [[nodiscard]] Box choose(const Sheet& sheet, const Faces& faces) const override {
    check_fits(sheet.rules());
    return static_cast<Box>(
        commonest_open_face(state_of(sheet), hands().roll(hands().roll_of(faces))));
  }

  void check_fits(Rules rules) const override {
    if (rules.variant != Variant::upper) {
      refuse("the simple strategy plays only the upper card; for yahtzee, use {}",
             option("strategy", "optimal"));
    }
  }

  void plan(std::span<const State> states, Plan* plans,
            std::string_view /*kernel*/) const override {
    const Hands& table = hands();
    for (const State state : states) {
      for (std::size_t roll = 0; roll < kRolls; ++roll) {
        const Hand& hand = table.roll(roll);
        const std::size_t face = commonest_open_face(state, hand);
        const auto kept = std::ranges::find_if(hand.keepers, [&](std::size_t keeper) {
          return table.all[keeper].size == table.all[keeper].counts[face];
        });
        const auto keeper = static_cast<std::size_t>(kept - hand.keepers.begin());
        (*plans)[roll] = Decision::of(keeper, keeper, face);
      }
      ++plans;
    }
  }
};

}  // namespace

std::shared_ptr<const Strategy> simple_strategy() { return std::make_shared<SimpleStrategy>(); }

}  // namespace dicesim::card
