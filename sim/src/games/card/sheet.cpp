#include <algorithm>

#include "games/card/names.hpp"
#include "games/card/scoring.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::card {
namespace {

std::size_t index(Box box) { return static_cast<std::size_t>(box); }

}  // namespace

State state_of(const Sheet& sheet) {
  const Scorer scorer(sheet.rules());
  State state;
  for (std::size_t box = 0; box < scorer.boxes(); ++box) {
    if (const auto points = sheet.score(static_cast<Box>(box)))
      state = scorer.enter(state, box, *points).next;
  }
  return state;
}

int Sheet::boxes_filled() const {
  return static_cast<int>(std::ranges::count_if(scores_, &std::optional<int>::has_value));
}

bool Sheet::full() const { return static_cast<std::size_t>(boxes_filled()) == box_count(rules_); }

int Sheet::upper_total() const {
  int sum = 0;
  for (std::size_t box = 0; box < kSides; ++box) sum += scores_[box].value_or(0);
  return sum;
}

int Sheet::bonus() const { return upper_total() >= kBonusFrom ? kUpperBonus : 0; }

int Sheet::total() const {
  int sum = bonus() + yahtzee_bonus_;
  for (const std::optional<int>& points : scores_) sum += points.value_or(0);
  return sum;
}

std::vector<Box> Sheet::legal_boxes(const Faces& faces) const {
  const Scorer scorer(rules_);
  const State state = state_of(*this);
  const std::size_t roll = hands().roll_of(faces);
  std::vector<Box> boxes;
  for (std::size_t box = 0; box < scorer.boxes(); ++box) {
    if (scorer.is_legal(state, box, roll)) boxes.push_back(static_cast<Box>(box));
  }
  return boxes;
}

int Sheet::points(Box box, const Faces& faces) const {
  check_open(box);
  return Scorer(rules_).score(state_of(*this), index(box), hands().roll_of(faces)).points;
}

void Sheet::fill(Box box, const Faces& faces) {
  check_open(box);
  const Scorer scorer(rules_);
  const State state = state_of(*this);
  const std::size_t roll = hands().roll_of(faces);
  if (!scorer.is_legal(state, index(box), roll)) {
    std::vector<std::string> allowed;
    for (const Box legal : legal_boxes(faces)) allowed.push_back(box_title(legal));
    refuse("under the forced joker rule, these five of a kind must go in {}",
           listed(allowed, "or"));
  }
  const Entry entry = scorer.score(state, index(box), roll);
  scores_[index(box)] = entry.points;
  yahtzee_bonus_ += entry.extra;
}

void Sheet::write_in(Box box, int points) {
  check_open(box);
  const std::vector<std::uint8_t>& possible = hands().possible_points[index(box)];
  if (!std::ranges::binary_search(possible, points)) {
    std::vector<std::string> names;
    for (const int score : possible) names.push_back(std::to_string(score));
    if (names.size() > 6) names = {"5 to 30"};
    if (names.size() == 1 && possible.front() == 0) names.insert(names.begin(), "0");
    refuse("{} can't hold {}; it scores {}", box_title(box), points, listed(names, "or"));
  }
  scores_[index(box)] = points;
}

void Sheet::check_open(Box box) const {
  if (index(box) >= box_count(rules_)) refuse("this card has no box number {}", index(box) + 1);
  if (const auto held = score(box)) refuse("{} is already filled, with {}", box_title(box), *held);
}

}  // namespace dicesim::card
