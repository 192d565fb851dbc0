// A strategy of one's own for the score card, run in parallel.

#include <algorithm>
#include <dicesim/card/card.hpp>
#include <dicesim/run/simulate.hpp>
#include <iostream>

namespace card = dicesim::card;

namespace {

// Keeps fives and sixes, and takes the most points on offer.
class Greedy final : public card::Strategy {
 public:
  [[nodiscard]] std::string name() const override { return "greedy"; }

  [[nodiscard]] card::Keep keep(const card::Sheet& /*sheet*/, const card::Faces& faces,
                                int /*rolls_left*/) const override {
    card::Keep kept{};
    std::ranges::transform(faces, kept.begin(), [](int face) { return face >= 5; });
    return kept;
  }

  [[nodiscard]] card::Box choose(const card::Sheet& sheet,
                                 const card::Faces& faces) const override {
    return std::ranges::max(sheet.legal_boxes(faces), {},
                            [&](card::Box box) { return sheet.points(box, faces); });
  }
};

}  // namespace

int main() {
  const auto game = card::make_game({card::Variant::yahtzee}, std::make_shared<Greedy>());
  const dicesim::Simulation run = dicesim::simulate(*game, {.games = 20'000, .seed = 42});
  std::cout << "greedy scores " << run.summary.mean << " on average\n";
}
