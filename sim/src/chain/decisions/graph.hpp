// A game with choices, as the decision solver sees it: a Markov chain in which some nodes belong to
// a player. docs/internals/decisions.md explains the solver as a whole.
#pragma once

#include <cstdint>
#include <exception>
#include <span>
#include <vector>

#include "chain/markov.hpp"
#include "dicesim/core/run_context.hpp"

namespace dicesim::chain {

enum class Mover : std::uint8_t { chance, maximizer, minimizer };

constexpr Mover opponent_of(Mover side) {
  return side == Mover::maximizer ? Mover::minimizer : Mover::maximizer;
}
/// A value times this is what it is worth to the side.
constexpr double sign_of(Mover side) { return side == Mover::minimizer ? -1 : 1; }

/// The option taken at each node, from 0. It is 0 at a node of chance.
using Policy = std::vector<std::uint32_t>;

struct DecisionGraph {
  /// A player's node has a transition for each option, in order, with a probability of 1.
  MarkovChain chain;
  std::vector<Mover> movers;    ///< Of each node.
  std::vector<double> rewards;  ///< What a transition with each label adds to the outcome.

  [[nodiscard]] Node nodes() const { return chain.nodes(); }
  [[nodiscard]] bool is_choice(Node node) const { return movers[node] != Mover::chance; }
  [[nodiscard]] bool has(Mover mover) const;

  /// The transitions that a game may take from a node, under a policy.
  [[nodiscard]] std::span<const Transition> taken(Node node, const Policy& policy) const {
    return is_choice(node) ? chain.from(node).subspan(policy[node], 1) : chain.from(node);
  }
  /// The Markov chain of the game under a policy, with the same nodes.
  [[nodiscard]] MarkovChain under(const Policy& policy) const;
};

/// An option that keeps its place among the others, but may not be taken.
inline constexpr Transition kBarred{0, kEnd, 0};
inline bool is_barred(const Transition& option) { return option.probability == 0; }

/// Bars each option after which no play is sure to end the game, and empties the nodes that can
/// then no longer be reached. Throws NoValue if that leaves no way to play.
void bar_dead_ends(DecisionGraph& graph, const RunContext& context);

/// Why a game has no value.
struct NoValue : std::exception {
  enum class Kind : std::uint8_t {
    endless,    ///< However it is played, it may come to `node`, and then never ends.
    unbounded,  ///< The player at `node` can keep it going for ever, and gains by that.
    standoff,   ///< The player at `node` waits for the other side to end it, which waits too.
  };

  NoValue(Kind why, Node where) : kind(why), node(where) {}
  [[nodiscard]] const char* what() const noexcept override { return "a game without a value"; }

  Kind kind;
  Node node;
};

}  // namespace dicesim::chain
