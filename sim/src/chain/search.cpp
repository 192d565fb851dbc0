// A breadth-first search of a process's states, trying each die's faces in rising order. So the
// first fault that it meets has the shortest dice. It stops at a fixed count of steps or of work,
// and shares nothing with the explorer, whose budgets and order may be tuned: whether a game is
// refused must not depend on the kernel, the options or the release. Never change the constants
// here.

#include "chain/search.hpp"

#include <algorithm>

#include "chain/components.hpp"
#include "dicesim/core/game.hpp"

namespace dicesim::chain {
namespace {

constexpr std::uint64_t kMostSearchSteps = 100'000;
/// Each step's work, and the bytes of its state.
constexpr std::uint64_t kMostSearchWork = 20'000'000;
/// Of a die with more than twice this many sides, only so many of the lowest and highest are tried.
constexpr std::uint64_t kFacesAtEachEnd = 10'000;

/// A memo that has grown past this is forgotten. It is some ten searches that share nothing.
constexpr std::size_t kMostMemoBytes = 32'000'000;

using Move = SearchMemo::Move;

class Search {
 public:
  Search(Process& process, SearchMemo& memo, const RunContext& context)
      : process_(process), memo_(memo), context_(context), nodes_(memo.states.size(), kLost) {}

  std::optional<Defect> run() {
    step_.reset(process_.results());
    process_.start(step_);
    if (step_.kind == Step::Kind::fault) return Defect{Defect::Kind::fault, {}, step_.problem, {}};
    if (step_.kind != Step::Kind::roll) return std::nullopt;
    node_of(remember_state(), kEnd, 0);
    for (Node node = 0; node < visits_.size(); ++node) {
      if (memo_.known[visits_[node].state].moves > 0) {
        recall_faces(node);
      } else if (auto fault = try_faces(node)) {
        return fault;
      }
      graph_.finish_node();
    }
    return all_lead_out() ? std::nullopt : find_endless_state();
  }

 private:
  struct Visit {
    std::uint32_t state;  // in the memo
    Node parent;
    std::uint64_t face;  // of the parent's die
  };

  std::uint32_t remember_state() {
    const auto [state, is_new] = memo_.states.insert(step_.state);
    if (is_new) {
      memo_.known.push_back({.sides = step_.sides});
      nodes_.push_back(kLost);
    }
    return state;
  }

  Node node_of(std::uint32_t state, Node parent, std::uint64_t face) {
    if (nodes_[state] == kLost) {
      nodes_[state] = static_cast<Node>(visits_.size());
      visits_.push_back({state, parent, face});
    }
    return nodes_[state];
  }

  [[nodiscard]] std::uint64_t sides_of(Node node) const {
    return memo_.known[visits_[node].state].sides;
  }

  // Whatever is not tried might end the game.
  void note_way_out() { graph_.transitions.push_back({.to = kEnd}); }

  bool may_go_on() {
    if (steps_ < kMostSearchSteps && work_ < kMostSearchWork) return true;
    note_way_out();
    return false;
  }

  void follow(Node node, const Move& move) {
    ++steps_;
    work_ += move.work;
    graph_.transitions.push_back(
        {.to = move.to == kEnd ? kEnd : node_of(move.to, node, move.face)});
  }

  void recall_faces(Node node) {
    const SearchMemo::Known known = memo_.known[visits_[node].state];
    for (const Move& move : std::span(memo_.moves).subspan(known.first_move, known.moves)) {
      if (!may_go_on()) return;
      follow(node, move);
    }
  }

  std::optional<Defect> try_faces(Node node) {
    if (!may_go_on()) return std::nullopt;
    const std::uint64_t sides = sides_of(node);
    const State state(memo_.states[visits_[node].state]);
    const auto first_move = static_cast<std::uint32_t>(memo_.moves.size());
    bool skips_faces = false;
    for (std::uint64_t face = 0; face < sides; face = std::max(face, step_.same_up_to)) {
      if (!may_go_on()) return std::nullopt;
      if (face >= kFacesAtEachEnd && sides - face > kFacesAtEachEnd && step_.same_up_to == 0) {
        note_way_out();
        skips_faces = true;
        face = sides - kFacesAtEachEnd;
      }
      context_.throw_if_stopped();
      step_.reset(process_.results());
      process_.take(state, ++face, step_);
      if (step_.kind == Step::Kind::fault) {
        Defect fault{Defect::Kind::fault, dice_to(node), step_.problem, {}};
        fault.dice.push_back({sides, face});
        return fault;
      }
      const std::uint64_t work = std::min(step_.work + step_.state.size(), kMostSearchWork);
      memo_.moves.push_back({face, step_.kind == Step::Kind::roll ? remember_state() : kEnd,
                             static_cast<std::uint32_t>(work)});
      follow(node, memo_.moves.back());
    }
    if (!skips_faces) {
      memo_.known[visits_[node].state] = {
          sides, first_move, static_cast<std::uint32_t>(memo_.moves.size()) - first_move};
    }
    return std::nullopt;
  }

  // Most moves lead to later states, so a few passes backwards usually show that every state has a
  // way out. That is far quicker than finding the components.
  [[nodiscard]] bool all_lead_out() const {
    constexpr int kMostPasses = 4;
    std::vector<char> leads_out(graph_.nodes());
    const auto is_way_out = [&](const Transition& step) {
      return !is_node(step.to) || leads_out[step.to] != 0;
    };
    Node left = graph_.nodes();
    for (int pass = 0; pass < kMostPasses && left > 0; ++pass) {
      for (Node node = graph_.nodes(); node-- > 0;) {
        if (leads_out[node] != 0 || std::ranges::none_of(graph_.from(node), is_way_out)) continue;
        leads_out[node] = 1;
        --left;
      }
    }
    return left == 0;
  }

  [[nodiscard]] std::optional<Defect> find_endless_state() const {
    const std::vector<Node> dead_ends = Components(graph_).closed(graph_);
    if (dead_ends.empty()) return std::nullopt;
    const Node nearest = dead_ends.front();
    return Defect{
        Defect::Kind::endless, dice_to(nearest), {}, State(memo_.states[visits_[nearest].state])};
  }

  [[nodiscard]] std::vector<Roll> dice_to(Node node) const {
    std::vector<Roll> dice;
    for (; visits_[node].parent != kEnd; node = visits_[node].parent) {
      dice.push_back({sides_of(visits_[node].parent), visits_[node].face});
    }
    std::ranges::reverse(dice);
    return dice;
  }

  Process& process_;
  SearchMemo& memo_;
  const RunContext& context_;
  Step step_;
  std::vector<Node> nodes_;  // for each of the memo's states, or kLost if this search hasn't met it
  std::vector<Visit> visits_;
  MarkovChain graph_;  // without probabilities
  std::uint64_t steps_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace

std::optional<Defect> find_defect(Process& process, const RunContext& context) {
  SearchMemo memo;
  return find_defect(process, memo, context);
}

std::optional<Defect> find_defect(Process& process, SearchMemo& memo, const RunContext& context) {
  if (memo.states.memory() + sizeof(Move) * memo.moves.size() > kMostMemoBytes) memo = {};
  return Search(process, memo, context).run();
}

}  // namespace dicesim::chain
