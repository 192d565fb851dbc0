// A best-first search. Exploring a state tries every face of its die, and passes the state's chance
// on to its successors. The next state is one with the highest chance so far, to within a factor of
// two. Chance that reaches a state already explored is not passed on again, so these chances are
// only lower bounds; the solver finds the true ones.

#include "chain/explorer.hpp"

#include <algorithm>
#include <cmath>

#include "chain/vastness.hpp"

namespace dicesim::chain {
namespace {

/// A step's price: for the call and the look-up, for each byte of state, and for each unit of work.
constexpr double kCallSteps = 100;
constexpr double kByteSteps = 2;
constexpr double kWorkSteps = 4;
/// A step that fails has usually thrown, and worded a message.
constexpr double kFailureSteps = 4000;

/// The first stage takes some milliseconds, and finishes most games.
constexpr double kFirstStageSteps = 1e7;
constexpr double kStageGrowth = 3;
/// The budget is paid in amounts of this size.
constexpr double kPaymentSteps = 1e5;
/// What is kept back for each edge, to merge and solve.
constexpr double kReservedSteps = 150;

/// A larger die is explored only if the process says which of its faces are alike.
constexpr std::uint64_t kMostSides = std::uint64_t{1} << 22U;

constexpr int kBuckets = 1075;

std::size_t bucket_of(double chance) {
  return static_cast<std::size_t>(chance > 0 ? std::clamp(-std::ilogb(chance), 0, kBuckets - 1)
                                             : kBuckets - 1);
}

}  // namespace

double price_of(const Step& step) {
  return kCallSteps + kByteSteps * static_cast<double>(step.state.size() + step.amounts.size()) +
         kWorkSteps * static_cast<double>(step.work) + (step.has_failed() ? kFailureSteps : 0);
}

Explorer::Explorer(Process& process, WorkBudget& budget, std::size_t most_bytes)
    : process_(process), budget_(budget), most_bytes_(most_bytes), buckets_(kBuckets) {
  explored_.amounts.resize(process.results());
  step_.reset(process.results());
  label_of_step();  // label 0 adds nothing
  process.start(step_);
  explored_.start = edge_of_step(1, 1);
}

bool Explorer::deepen() {
  if (stopped_ || (stages_ == 1 && is_hopeless())) return false;
  ++stages_;
  const double until = std::max(kFirstStageSteps, kStageGrowth * spent_);
  while (!stopped_ && spent_ < until) {
    double unpaid = 0;
    while (unpaid < kPaymentSteps && (face_ > 0 || pick_state())) {
      take_face();
      unpaid += price_of(step_);
    }
    const std::size_t bytes = states_.memory() + labels_.memory() * 2 +
                              sizeof(Known) * known_.size() + sizeof(Edge) * explored_.edges.size();
    const double reserve = kReservedSteps * static_cast<double>(explored_.edges.size());
    stopped_ = unpaid < kPaymentSteps || bytes > most_bytes_ || !is_affordable(unpaid + reserve);
    if (is_affordable(unpaid)) budget_.spend(unpaid);
    spent_ += unpaid;
  }
  return true;
}

bool Explorer::is_affordable(double steps) const try {
  budget_.expect(steps);
  return true;
} catch (const OverBudget&) {
  return false;
}

bool Explorer::is_hopeless() {
  stopped_ = looks_vast(process_, budget_.left(), budget_, spent_ / (explored_.states() + 1));
  return stopped_;
}

bool Explorer::pick_state() {
  for (; first_bucket_ < buckets_.size(); ++first_bucket_) {
    Bucket& bucket = buckets_[first_bucket_];
    while (bucket.taken < bucket.states.size()) {
      current_ = bucket.states[bucket.taken++];
      if (known_[current_].explored != kLost) continue;  // it moved to an earlier bucket
      current_state_ = states_[current_];
      face_ = 1;
      return true;
    }
    bucket.states.clear();
    bucket.taken = 0;
  }
  return false;
}

void Explorer::take_face() {
  const Known from = known_[current_];
  step_.reset(process_.results());
  process_.take(current_state_, face_, step_);
  if (face_ == 1 && from.sides > kMostSides && step_.same_up_to == 0) {
    face_ = 0;
    return;
  }
  const std::uint64_t last_face = std::clamp(step_.same_up_to, face_, from.sides);
  const double share = static_cast<double>(last_face - face_ + 1) / static_cast<double>(from.sides);
  explored_.add_edge(edge_of_step(last_face, from.chance * share));
  face_ = last_face + 1;
  if (last_face < from.sides) return;
  known_[current_].explored = explored_.states();
  numbers_.push_back(current_);
  explored_.finish_state();
  face_ = 0;
}

// Also queues the state that the step leads to.
Edge Explorer::edge_of_step(std::uint64_t last_face, double chance) {
  if (step_.kind == Step::Kind::end) return {last_face, kEnd, label_of_step()};
  if (step_.kind != Step::Kind::roll) {
    met_fault_ |= step_.kind == Step::Kind::fault;
    if (step_.kind == Step::Kind::limit && !limit_) limit_ = step_.problem;
    failing_ += chance;
    return {last_face, kLost, 0};
  }
  const auto [number, is_new] = states_.insert(step_.state);
  if (is_new) known_.push_back({.sides = step_.sides});
  Known& target = known_[number];
  if (target.explored == kLost && (is_new || number != current_)) {
    const std::size_t before = is_new ? buckets_.size() : bucket_of(target.chance);
    target.chance += chance;
    if (const std::size_t bucket = bucket_of(target.chance); bucket < before) {
      buckets_[bucket].states.push_back(number);
      first_bucket_ = std::min(first_bucket_, bucket);
    }
  }
  return {last_face, number, label_of_step()};
}

std::uint32_t Explorer::label_of_step() {
  const auto [label, is_new] = labels_.insert({reinterpret_cast<const char*>(step_.amounts.data()),
                                               sizeof(std::int64_t) * step_.amounts.size()});
  for (std::size_t result = 0; is_new && result < step_.amounts.size(); ++result) {
    explored_.amounts[result].push_back(step_.amounts[result]);
  }
  return label;
}

double Explorer::surely_lost() const {
  double sum = failing_;
  for (const Known& state : known_) sum += state.explored == kLost ? state.chance : 0;
  return std::min(sum, 1.0);
}

std::vector<Waiting> Explorer::frontier() const {
  const auto leaves = [&](const Edge& edge) {
    return is_node(edge.to) ? known_[edge.to].explored == kLost : edge.to == kLost;
  };
  std::vector<Waiting> found;
  for (Node from = 0; from < explored_.states(); ++from) {
    if (std::ranges::any_of(explored_.from(from), leaves)) {
      found.push_back({State(state(from)), explored_.sides(from)});
    }
  }
  return found;
}

std::vector<Explorer::Trail> Explorer::trails(std::size_t count, std::size_t most_faces) const {
  struct Arrival {
    std::uint32_t from = kLost;
    std::uint64_t face = 0;
  };
  std::vector<Arrival> first_arrivals(known_.size());
  for (Node from = explored_.states(); from-- > 0;) {
    for (const Edge& edge : explored_.from(from)) {
      if (is_node(edge.to)) first_arrivals[edge.to] = {numbers_[from], edge.last_face};
    }
  }
  const std::size_t stride =
      std::max<std::size_t>(1, (states_.size() - explored_.states()) / count);
  std::vector<Trail> found;
  std::size_t passed = 0;
  for (std::uint32_t end = states_.size(); end-- > 0;) {
    if (known_[end].explored != kLost || passed++ % stride != 0) continue;
    Trail& trail = found.emplace_back(Trail{{State(states_[end]), known_[end].sides}});
    for (Arrival at = first_arrivals[end]; at.from != kLost && trail.faces.size() < most_faces;
         at = first_arrivals[at.from]) {
      trail.faces.insert(trail.faces.begin(), at.face);
    }
  }
  return found;
}

Automaton Explorer::automaton() const {
  std::vector<Node> targets;
  targets.reserve(known_.size());
  for (const Known& state : known_) targets.push_back(state.explored);
  return redirected(explored_, targets, [](Node /*state*/) { return true; });
}

}  // namespace dicesim::chain
