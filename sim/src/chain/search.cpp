// A breadth-first search of a process's states, trying each die's faces in rising order. So the
// first fault that it meets has the shortest dice. It stops at a fixed count of steps or of work,
// and shares nothing with the explorer, whose budgets and order may be tuned: whether a game is
// refused must not depend on the kernel, the options or the release. Never change the constants
// here.

#include "chain/search.hpp"

#include <algorithm>

#include "chain/components.hpp"
#include "chain/state_set.hpp"
#include "dicesim/core/game.hpp"

namespace dicesim::chain {
namespace {

constexpr std::uint64_t kMostSearchSteps = 100'000;
/// Each step's work, and the bytes of its state.
constexpr std::uint64_t kMostSearchWork = 20'000'000;
/// Of a die with more than twice this many sides, only so many of the lowest and highest are tried.
constexpr std::uint64_t kFacesAtEachEnd = 10'000;

class Search {
 public:
  Search(Process& process, const RunContext& context) : process_(process), context_(context) {}

  std::optional<Defect> run() {
    step_.reset(process_.results());
    process_.start(step_);
    if (step_.kind == Step::Kind::fault) return Defect{Defect::Kind::fault, {}, step_.problem, {}};
    if (step_.kind != Step::Kind::roll) return std::nullopt;
    note_state(kEnd, 0);
    for (Node node = 0; node < states_.size(); ++node) {
      if (auto fault = try_faces(node)) return fault;
      graph_.finish_node();
    }
    return find_endless_state();
  }

 private:
  struct Visit {
    std::uint64_t sides;
    Node parent;
    std::uint64_t face;  // of the parent's die
  };

  Node note_state(Node parent, std::uint64_t face) {
    const auto [node, is_new] = states_.insert(step_.state);
    if (is_new) visits_.push_back({step_.sides, parent, face});
    return node;
  }

  // Whatever is not tried might end the game.
  void note_way_out() { graph_.transitions.push_back({.to = kEnd}); }

  std::optional<Defect> try_faces(Node node) {
    const std::uint64_t sides = visits_[node].sides;
    const State state(states_[node]);
    for (std::uint64_t face = 0; face < sides; face = std::max(face, step_.same_up_to)) {
      if (steps_ >= kMostSearchSteps || work_ >= kMostSearchWork) {
        note_way_out();
        break;
      }
      if (face >= kFacesAtEachEnd && sides - face > kFacesAtEachEnd && step_.same_up_to == 0) {
        note_way_out();
        face = sides - kFacesAtEachEnd;
      }
      context_.throw_if_stopped();
      step_.reset(process_.results());
      process_.take(state, ++face, step_);
      ++steps_;
      work_ += std::min(step_.work, kMostSearchWork) + step_.state.size();
      if (step_.kind == Step::Kind::fault) {
        Defect fault{Defect::Kind::fault, dice_to(node), step_.problem, {}};
        fault.dice.push_back({sides, face});
        return fault;
      }
      graph_.transitions.push_back(
          {.to = step_.kind == Step::Kind::roll ? note_state(node, face) : kEnd});
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Defect> find_endless_state() const {
    const Components components(graph_);
    Node nearest = kEnd;
    for (std::uint32_t component = 0; component < components.count(); ++component) {
      if (components.is_closed(graph_, component)) {
        nearest = std::min(nearest, components.members(component).front());
      }
    }
    if (nearest == kEnd) return std::nullopt;
    return Defect{Defect::Kind::endless, dice_to(nearest), {}, State(states_[nearest])};
  }

  [[nodiscard]] std::vector<Roll> dice_to(Node node) const {
    std::vector<Roll> dice;
    for (; visits_[node].parent != kEnd; node = visits_[node].parent) {
      dice.push_back({visits_[visits_[node].parent].sides, visits_[node].face});
    }
    std::ranges::reverse(dice);
    return dice;
  }

  Process& process_;
  const RunContext& context_;
  Step step_;
  StateSet states_;
  std::vector<Visit> visits_;
  MarkovChain graph_;  // without probabilities
  std::uint64_t steps_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace

std::optional<Defect> find_defect(Process& process, const RunContext& context) {
  return Search(process, context).run();
}

}  // namespace dicesim::chain
