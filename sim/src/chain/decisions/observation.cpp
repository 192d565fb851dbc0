// A strategy must do the same wherever the player sees the same. It is as good as play with
// everything in view if it takes a best option at each node that it can come to, and ends the game.
// Where options are tied, which nodes it comes to depends on the strategy, and the problem is hard
// in general (Littman, 1994). So this is a search: it follows the game from its start, picks an
// option for each new situation, and at a clash goes back to the latest pick that led there
// (conflict-directed backjumping: Prosser, 1993). In most games the nodes of a situation agree, and
// it never runs.

#include "chain/decisions/observation.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>

#include "chain/components.hpp"
#include "chain/decisions/attractor.hpp"
#include "chain/decisions/full_view.hpp"

namespace dicesim::chain {
namespace {

constexpr std::uint32_t kUnpicked = 0xFFFFFFFF;
/// Following a node, or noting one pick as a cause of a clash.
constexpr double kPickingSteps = 50;
/// The search may take about a second, beyond a few passes over the graph.
constexpr double kMostPickingSteps = 1e9;
constexpr double kPickingPasses = 8;
/// A strategy that is evaluated must be this near to the value with everything in view.
constexpr double kMostLostOutOfView = 1e-10;

using Picks = std::vector<std::uint32_t>;  // the option for each situation

struct SolvedGraph {
  const DecisionGraph& graph;
  const Solution& solution;
  const Situations& situations;

  [[nodiscard]] bool is_best(Node node, std::uint32_t option) const {
    return solution.is_best[graph.chain.first[node] + option] != 0;
  }
  [[nodiscard]] std::uint32_t options(Node node) const {
    return static_cast<std::uint32_t>(graph.chain.from(node).size());
  }
  [[nodiscard]] bool picks_at(Node node, Mover side) const {
    return graph.movers[node] == side && situations[node] != kNoSituation;
  }
  void apply(const Picks& picks, Mover side, Policy& policy) const {
    for (Node node = 0; node < graph.nodes(); ++node) {
      if (picks_at(node, side)) policy[node] = picks[situations[node]];
    }
  }
  [[nodiscard]] std::vector<bool> reached_under(const Policy& policy) const {
    return reached_nodes(graph.chain, [&](Node node) { return graph.taken(node, policy); });
  }
  // The members of a loop that the policy never leaves, of those that `is_reached`.
  [[nodiscard]] std::vector<Node> loop_under(const Policy& policy,
                                             const std::vector<bool>& is_reached) const {
    const MarkovChain chain = graph.under(policy);
    const Components components(chain);
    for (const Node node : components.closed(chain)) {
      const std::span<const Node> members = components.members(components.of(node));
      if (is_reached[node]) return {members.begin(), members.end()};
    }
    return {};
  }
};

// Two nodes of one situation at which play with everything in view differs.
std::optional<NeedsMoreInView> any_disagreement(const SolvedGraph& game, std::size_t situations) {
  std::vector<Node> firsts(situations, kEnd);
  for (Node node = game.graph.nodes(); node-- > 0;) {
    if (game.situations[node] == kNoSituation) continue;
    Node& first = firsts[game.situations[node]];
    if (first == kEnd) first = node;
    if (game.solution.policy[first] != game.solution.policy[node]) return {{first, node}};
  }
  return std::nullopt;
}

// Gives each situation without a pick the option that suits those of its nodes which count: the one
// that they all take, or else the first that is best in all.
void guess_picks(const SolvedGraph& game, const std::vector<bool>& counts, Picks& picks) {
  std::vector<Node> firsts(picks.size(), kEnd);
  std::vector<bool> is_disputed(picks.size());
  std::vector<std::uint8_t> suits_all = game.solution.is_best;  // kept at each first node
  for (Node node = 0; node < game.graph.nodes(); ++node) {
    const std::uint32_t situation = game.situations[node];
    if (situation == kNoSituation || !counts[node]) continue;
    const Node first = firsts[situation] = std::min(firsts[situation], node);
    if (game.solution.policy[first] != game.solution.policy[node]) is_disputed[situation] = true;
    for (std::uint32_t at = 0; at < game.options(node); ++at) {
      if (!game.is_best(node, at)) suits_all[game.graph.chain.first[first] + at] = 0;
    }
  }
  for (std::size_t situation = 0; situation < picks.size(); ++situation) {
    const Node first = firsts[situation];
    if (first == kEnd || picks[situation] != kUnpicked) continue;
    picks[situation] = game.solution.policy[first];
    for (std::uint32_t at = game.options(first); is_disputed[situation] && at-- > 0;) {
      if (suits_all[game.graph.chain.first[first] + at] != 0) picks[situation] = at;
    }
  }
}

// The search for one side's picks. It tries first what `picks` holds.
class PickSearch {
 public:
  // The other side is followed through all its options, or else only through its best.
  PickSearch(const SolvedGraph& game, Mover side, bool opponent_errs, Picks& picks,
             WorkBudget& budget)
      : game_(game),
        side_(side),
        opponent_errs_(opponent_errs),
        picks_(picks),
        budget_(budget),
        level_of_(picks.size(), kUnpicked),
        parents_(game.graph.nodes(), kEnd),
        is_reached_(game.graph.nodes()),
        reached_{game.graph.chain.start} {
    is_reached_[game.graph.chain.start] = true;
  }

  bool succeeds() {
    while (true) {
      const bool is_whole = next_ == reached_.size();
      std::optional<Causes> clash = is_whole ? causes_of_loop() : follow(reached_[next_]);
      if (!clash && is_whole) return true;
      if (clash && !go_back(*std::move(clash))) return false;
    }
  }

  // Two nodes that it came to, which have no best option in common.
  [[nodiscard]] const std::optional<NeedsMoreInView>& witness() const { return witness_; }

 private:
  using Causes = std::set<std::uint32_t>;  // levels, one of whose picks must change

  // The pick for one situation.
  struct Level {
    std::size_t at = 0;       // in `reached_`, of the node that first needed it
    std::size_t reached = 0;  // how many nodes had been found by then
    std::uint32_t first_tried = 0;
    Causes causes{};  // of the clashes of the options tried so far
  };

  std::optional<Causes> follow(Node node) {
    budget_.spend(kPickingSteps);
    std::uint32_t option = game_.solution.policy[node];
    if (game_.picks_at(node, side_)) {
      const std::uint32_t situation = game_.situations[node];
      if (level_of_[situation] == kUnpicked) {
        if (!game_.is_best(node, picks_[situation])) picks_[situation] = option;
        level_of_[situation] = static_cast<std::uint32_t>(levels_.size());
        levels_.push_back({next_, reached_.size(), picks_[situation]});
      }
      option = picks_[situation];
      if (!game_.is_best(node, option)) return causes_of_clash(node);
    }
    const std::span<const Transition> steps = game_.graph.chain.from(node);
    const Mover mover = game_.graph.movers[node];
    for (std::uint32_t at = 0; at < steps.size(); ++at) {
      const bool is_taken =
          mover == side_ ? at == option
                         : mover == Mover::chance || opponent_errs_ || game_.is_best(node, at);
      if (!is_taken || !is_node(steps[at].to) || is_reached_[steps[at].to]) continue;
      is_reached_[steps[at].to] = true;
      parents_[steps[at].to] = node;
      reached_.push_back(steps[at].to);
    }
    ++next_;
    return std::nullopt;
  }

  void add_pick(Node node, Causes& causes) {
    budget_.spend(kPickingSteps);
    if (game_.picks_at(node, side_)) causes.insert(level_of_[game_.situations[node]]);
  }
  void add_way_to(Node node, Causes& causes) {
    for (Node on = parents_[node]; on != kEnd; on = parents_[on]) add_pick(on, causes);
  }

  Causes causes_of_clash(Node node) {
    const Node other = reached_[levels_[level_of_[game_.situations[node]]].at];
    bool shares_option = false;
    for (std::uint32_t at = 0; at < game_.options(node); ++at) {
      shares_option |= game_.is_best(node, at) && game_.is_best(other, at);
    }
    if (!shares_option) witness_.emplace(other, node);
    Causes causes;
    add_pick(node, causes);
    add_way_to(node, causes);
    return causes;
  }

  std::optional<Causes> causes_of_loop() {
    budget_.spend(kPickingSteps * game_.graph.nodes());
    Policy policy = game_.solution.policy;
    game_.apply(picks_, side_, policy);
    const std::vector<Node> loop = game_.loop_under(policy, is_reached_);
    if (loop.empty()) return std::nullopt;
    Causes causes;
    for (const Node node : loop) add_pick(node, causes);
    add_way_to(loop.back(), causes);
    return causes;
  }

  // Changes the latest of these picks that has an option left. Returns false if none has.
  bool go_back(Causes causes) {
    while (!causes.empty()) {
      const std::uint32_t latest = causes.extract(std::prev(causes.end())).value();
      for (; levels_.size() > latest + 1; levels_.pop_back()) {
        level_of_[game_.situations[reached_[levels_.back().at]]] = kUnpicked;
      }
      Level& level = levels_.back();
      if (level.causes.size() < causes.size()) level.causes.swap(causes);
      level.causes.merge(causes);
      const Node node = reached_[level.at];
      std::uint32_t& pick = picks_[game_.situations[node]];
      do {
        pick = (pick + 1) % game_.options(node);
      } while (!game_.is_best(node, pick));
      if (pick != level.first_tried) {
        for (; reached_.size() > level.reached; reached_.pop_back()) {
          is_reached_[reached_.back()] = false;
        }
        next_ = level.at;
        return true;
      }
      causes = std::move(level.causes);
      add_way_to(node, causes);
    }
    return false;
  }

  const SolvedGraph& game_;
  Mover side_;
  bool opponent_errs_;
  Picks& picks_;
  WorkBudget& budget_;
  std::vector<Level> levels_;
  std::vector<std::uint32_t> level_of_;  // for each situation
  std::vector<Node> parents_;
  std::vector<bool> is_reached_;
  std::vector<Node> reached_;  // in the order found
  std::size_t next_ = 0;       // the first of them that is yet to be followed
  std::optional<NeedsMoreInView> witness_;
};

// Whether the picks are worth the game's value, whatever the other side does.
bool holds_value(const SolvedGraph& game, Mover side, const Picks& picks, WorkBudget& budget) try {
  DecisionGraph fixed = game.graph;
  for (Node node = 0; node < fixed.nodes(); ++node) {
    for (std::uint32_t at = 0; game.picks_at(node, side) && at < game.options(node); ++at) {
      if (at == picks[game.situations[node]]) continue;
      fixed.chain.transitions[fixed.chain.first[node] + at] = kBarred;
    }
  }
  bar_dead_ends(fixed, budget.context());
  const Node start = fixed.chain.start;
  return !differ(solve_in_full_view(fixed, budget).worths[start], game.solution.worths[start],
                 kMostLostOutOfView);
} catch (const NoValue&) {
  return false;
}

// A side needn't see enough to punish every mistake, if it still holds the value after one.
bool find_picks(const SolvedGraph& game, Mover side, Picks& picks, NeedsMoreInView& witness,
                WorkBudget& budget) {
  WorkBudget searching(kMostPickingSteps + kPickingPasses * kPickingSteps * game.graph.nodes(),
                       budget.context());
  const auto finds = [&](bool opponent_errs) {
    PickSearch search(game, side, opponent_errs, picks, searching);
    const bool found = search.succeeds();
    if (search.witness()) witness = *search.witness();
    return found;
  };
  return finds(true) || (game.graph.has(opponent_of(side)) && finds(false) &&
                         holds_value(game, side, picks, budget));
}

}  // namespace

Policy policy_by_situation(const DecisionGraph& graph, const Solution& solution,
                           const Situations& situations, WorkBudget& budget) {
  const SolvedGraph game{graph, solution, situations};
  std::size_t count = 0;
  for (const std::uint32_t situation : situations) {
    if (situation != kNoSituation) count = std::max<std::size_t>(count, situation + std::size_t{1});
  }
  const std::optional<NeedsMoreInView> disagreement = any_disagreement(game, count);
  if (!disagreement) return solution.policy;

  NeedsMoreInView witness = *disagreement;
  Picks picks(count, kUnpicked);
  guess_picks(game, game.reached_under(solution.policy), picks);
  guess_picks(game, std::vector<bool>(graph.nodes(), true), picks);
  Policy policy = solution.policy;
  try {
    for (const Mover side : {Mover::maximizer, Mover::minimizer}) {
      if (!graph.has(side)) continue;
      if (!find_picks(game, side, picks, witness, budget)) throw NeedsMoreInView(witness);
      game.apply(picks, side, policy);
    }
  } catch (const OverBudget&) {
    witness.is_proved = false;
    throw NeedsMoreInView(witness);
  }
  // Each side's picks end the game against the other's full view, but they may not together.
  if (!game.loop_under(policy, game.reached_under(policy)).empty()) throw NeedsMoreInView(witness);
  return policy;
}

}  // namespace dicesim::chain
