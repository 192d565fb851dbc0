// Minimises an automaton by partition refinement (Moore, 1956). All states start in one class. A
// state's signature is what each face adds and the class that it leads to, and a class is split
// when its states' signatures differ. A round looks only at the states that lead to one whose class
// has just changed, so the long thin automata that make Moore's method quadratic stay cheap.

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "chain/automaton.hpp"

namespace dicesim::chain {
namespace {

/// Refinement is given up after looking at each edge this many times, on average.
constexpr double kMostLooks = 40;
constexpr double kStepsPerLook = 12;

class Partition {
 public:
  explicit Partition(const Automaton& automaton)
      : automaton_(automaton),
        classes_(automaton.states()),
        sizes_{automaton.states()},
        is_pending_(automaton.states(), true),
        pending_(automaton.states()),
        first_predecessor_(std::size_t{automaton.states()} + 2) {
    std::iota(pending_.begin(), pending_.end(), 0);
    for (const Edge& edge : automaton.edges) {
      if (is_node(edge.to)) ++first_predecessor_[edge.to + 2];
    }
    std::partial_sum(first_predecessor_.begin(), first_predecessor_.end(),
                     first_predecessor_.begin());
    predecessors_.resize(first_predecessor_.back());
    for (Node state = 0; state < automaton.states(); ++state) {
      for (const Edge& edge : automaton.from(state)) {
        if (is_node(edge.to)) predecessors_[first_predecessor_[edge.to + 1]++] = state;
      }
    }
  }

  [[nodiscard]] bool is_stable() const { return pending_.empty(); }

  // Gives how many edges it looked at.
  std::size_t refine() {
    std::size_t looks = 0;
    signed_.clear();
    for (const Node state : pending_) {
      is_pending_[state] = false;
      if (sizes_[classes_[state]] == 1) continue;
      looks += automaton_.from(state).size();
      signed_.push_back({classes_[state], hash_of_signature(state), state});
    }
    pending_.clear();
    std::sort(signed_.begin(), signed_.end());
    // Signatures are compared before any class changes.
    moves_.clear();
    for (std::size_t from = 0, to = 0; from < signed_.size(); from = to) {
      while (to < signed_.size() && signed_[to].group == signed_[from].group) ++to;
      split(std::span(signed_).subspan(from, to - from));
    }
    for (const auto& [state, group] : moves_) move(state, group);
    return looks;
  }

  // Numbers the classes in the order of their first states.
  [[nodiscard]] std::vector<Node> numbers() const {
    std::vector<Node> of_class(sizes_.size(), kLost);
    std::vector<Node> of_state;
    Node next = 0;
    for (const std::uint32_t group : classes_) {
      if (of_class[group] == kLost) of_class[group] = next++;
      of_state.push_back(of_class[group]);
    }
    return of_state;
  }

 private:
  struct Signed {
    std::uint32_t group;
    std::uint64_t hash;
    Node state;
    bool operator<(const Signed& other) const {
      return std::tie(group, hash, state) < std::tie(other.group, other.hash, other.state);
    }
  };

  // The state's edges with classes for targets, and with neighbours that are then alike made one.
  void write_signature(Node state, std::vector<Edge>& signature) const {
    signature.clear();
    for (Edge edge : automaton_.from(state)) {
      if (is_node(edge.to)) edge.to = classes_[edge.to];
      if (!signature.empty() && signature.back().to == edge.to &&
          signature.back().label == edge.label) {
        signature.pop_back();
      }
      signature.push_back(edge);
    }
  }

  std::uint64_t hash_of_signature(Node state) {
    constexpr std::uint64_t kOddConstant = 0x9E3779B97F4A7C15;
    write_signature(state, signature_);
    std::uint64_t hash = 0;
    for (const Edge& edge : signature_) {
      for (const std::uint64_t word :
           {edge.last_face, std::uint64_t{edge.to} << 32U | edge.label}) {
        hash = (hash ^ word) * kOddConstant;
        hash ^= hash >> 32U;
      }
    }
    return hash;
  }

  // `states` are the pending ones of a class. Any others keep the class, since they alone lead to
  // no new one; if there are none, the largest part keeps it.
  void split(std::span<const Signed> states) {
    parts_.clear();
    for (std::size_t from = 0, to = 0; from < states.size(); from = to) {
      write_signature(states[from].state, signature_);
      for (++to; to < states.size() && states[to].hash == states[from].hash; ++to) {
        write_signature(states[to].state, other_signature_);
        if (other_signature_ != signature_) break;
      }
      parts_.push_back(states.subspan(from, to - from));
    }
    const std::uint32_t group = states.front().group;
    if (states.size() == sizes_[group]) {
      parts_.erase(std::ranges::max_element(parts_, {}, &std::span<const Signed>::size));
    }
    for (const std::span<const Signed> part : parts_) {
      for (const Signed& member : part) moves_.emplace_back(member.state, sizes_.size());
      sizes_[group] -= static_cast<Node>(part.size());
      sizes_.push_back(static_cast<Node>(part.size()));
    }
  }

  void move(Node state, std::uint32_t group) {
    classes_[state] = group;
    for (std::size_t at = first_predecessor_[state]; at < first_predecessor_[state + 1]; ++at) {
      if (is_pending_[predecessors_[at]]) continue;
      is_pending_[predecessors_[at]] = true;
      pending_.push_back(predecessors_[at]);
    }
  }

  const Automaton& automaton_;
  std::vector<std::uint32_t> classes_;
  std::vector<Node> sizes_;
  std::vector<bool> is_pending_;
  std::vector<Node> pending_;
  std::vector<std::uint32_t> first_predecessor_;
  std::vector<Node> predecessors_;

  std::vector<Signed> signed_;
  std::vector<std::span<const Signed>> parts_;
  std::vector<std::pair<Node, std::uint32_t>> moves_;
  std::vector<Edge> signature_;
  std::vector<Edge> other_signature_;
};

}  // namespace

Automaton merge_equivalent_states(const Automaton& automaton, WorkBudget& budget) {
  Partition partition(automaton);
  double looks_left = kMostLooks * static_cast<double>(automaton.edges.size());
  while (!partition.is_stable()) {
    const auto looks = static_cast<double>(partition.refine());
    budget.spend(kStepsPerLook * looks);
    looks_left -= looks;
    if (looks_left < 0) return automaton;
  }
  return renumbered(automaton, partition.numbers());
}

}  // namespace dicesim::chain
