// Solves a game a strongly connected component at a time, from its end backwards. A component's
// height is the longest way from it to the end, counted in components. Those of one height don't
// depend on each other, so the threads share them.

#include "chain/decisions/full_view.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>
#include <numeric>
#include <optional>

#include "chain/components.hpp"

namespace dicesim::chain {
namespace {

/// Fewer nodes than this are solved sooner than another thread wakes.
constexpr std::size_t kFewestSharedNodes = 1000;
/// Finding the components and their heights, and solving the single nodes, for each transition.
constexpr double kPassSteps = 20;

// A component by itself. A transition that leaves it ends the game, and gains what the rest is
// worth.
struct Subgame {
  DecisionGraph graph;
  std::vector<Worth> gains;
  std::vector<Node> members;  // of the whole graph, for each of its nodes
};

class FullViewSolver {
 public:
  FullViewSolver(const DecisionGraph& graph, WorkBudget& budget)
      : graph_(graph),
        budget_(budget),
        components_(graph.chain),
        places_(graph.nodes(), kEnd),
        solution_{std::vector<Worth>(graph.nodes()), Policy(graph.nodes()),
                  std::vector<std::uint8_t>(graph.chain.transitions.size())} {}

  Solution solve(const std::function<void(double)>& on_progress) {
    budget_.spend(kPassSteps * static_cast<double>(graph_.chain.transitions.size()));
    const std::vector<std::uint32_t> heights = find_heights();
    std::vector<std::uint32_t> order(components_.count());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, {},
                             [&](std::uint32_t component) { return heights[component]; });
    std::size_t solved = 0;
    for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
      std::size_t nodes = 0;
      for (; end < order.size() && heights[order[end]] == heights[order[begin]]; ++end) {
        nodes += components_.members(order[end]).size();
      }
      solve_all(std::span(order).subspan(begin, end - begin), nodes >= kFewestSharedNodes);
      solved += nodes;
      if (on_progress) on_progress(static_cast<double>(solved) / graph_.nodes());
    }
    return std::move(solution_);
  }

 private:
  [[nodiscard]] std::vector<std::uint32_t> find_heights() const {
    std::vector<std::uint32_t> heights(components_.count());
    for (std::uint32_t component = 0; component < components_.count(); ++component) {
      for (const Node node : components_.members(component)) {
        for (const Transition& step : graph_.chain.from(node)) {
          if (!is_node(step.to) || components_.of(step.to) == component) continue;
          heights[component] = std::max(heights[component], heights[components_.of(step.to)] + 1);
        }
      }
    }
    return heights;
  }

  // Each may spend all that is left, and the first to fail is the one reported. So no verdict
  // depends on the order in which the threads work.
  void solve_all(std::span<const std::uint32_t> components, bool is_shared) {
    std::atomic<std::uint64_t> spent = 0;
    std::mutex mutex;
    std::size_t first_failed = components.size();
    std::exception_ptr failure;
    const auto solve_some = [&](const tbb::blocked_range<std::size_t>& some) {
      for (std::size_t at = some.begin(); at < some.end(); ++at) {
        try {
          spent += solve_component(components[at]);
        } catch (const std::exception&) {
          const std::scoped_lock lock(mutex);
          if (at < first_failed) failure = std::current_exception();
          first_failed = std::min(first_failed, at);
          return;
        }
      }
    };
    const tbb::blocked_range<std::size_t> all(0, components.size());
    is_shared ? tbb::parallel_for(all, solve_some) : solve_some(all);
    budget_.context().throw_if_stopped();
    if (failure) std::rethrow_exception(failure);
    budget_.spend(static_cast<double>(spent));
  }

  // Gives the steps that it took.
  std::uint64_t solve_component(std::uint32_t component) {
    const std::span<const Node> members = components_.members(component);
    if (members.size() == 1 &&
        std::ranges::count(graph_.chain.from(members[0]), members[0], &Transition::to) == 0) {
      solve_node(members[0]);
      return 0;
    }
    const Subgame part = subgame_of(component);
    WorkBudget budget(budget_.left(), budget_.context().with_work_in(nullptr));
    try {
      const Solution found = iterate_strategies(part.graph, part.gains, budget);
      for (Node place = 0; place < part.members.size(); ++place) {
        const Node node = part.members[place];
        solution_.worths[node] = found.worths[place];
        solution_.policy[node] = found.policy[place];
        std::copy_n(&found.is_best[part.graph.chain.first[place]], graph_.chain.from(node).size(),
                    &solution_.is_best[graph_.chain.first[node]]);
      }
    } catch (NoValue& problem) {
      problem.node = part.members[problem.node];
      throw;
    }
    return static_cast<std::uint64_t>(budget_.left() - budget.left());
  }

  void solve_node(Node node) {
    const std::span<const Transition> steps = graph_.chain.from(node);
    const Mover mover = graph_.movers[node];
    std::optional<Worth> worth;
    for (const Transition& step : steps) {
      if (is_barred(step)) continue;
      const Worth next = worth_of(step, graph_, solution_);
      if (mover == Mover::chance) {
        worth = worth.value_or(Worth{}) + next * step.probability;
      } else if (!worth || sign_of(mover) * (next.value - worth->value) > 0) {
        worth = next;
      }
    }
    const Worth best = solution_.worths[node] = worth.value_or(Worth{});
    for (std::size_t at = steps.size(); mover != Mover::chance && at-- > 0;) {
      if (is_barred(steps[at]) || beats(mover, best, worth_of(steps[at], graph_, solution_)))
        continue;
      solution_.is_best[graph_.chain.first[node] + at] = 1;
      solution_.policy[node] = static_cast<std::uint32_t>(at);
    }
  }

  // Each node comes after those that it leads to, as far as loops allow. That keeps the factors
  // sparse, and lets one sweep of value iteration go all the way.
  std::vector<Node> in_postorder(std::uint32_t component) {
    std::vector<Node> order;
    const Node root = components_.members(component).back();
    places_[root] = 0;
    for (std::vector<std::pair<Node, std::uint32_t>> path{{root, 0}}; !path.empty();) {
      const Node node = path.back().first;
      const std::span<const Transition> steps = graph_.chain.from(node);
      if (path.back().second == steps.size()) {
        places_[node] = static_cast<Node>(order.size());
        order.push_back(node);
        path.pop_back();
        continue;
      }
      const Node to = steps[path.back().second++].to;
      if (!components_.contains(component, to) || places_[to] != kEnd) continue;
      places_[to] = 0;
      path.emplace_back(to, 0);
    }
    return order;
  }

  Subgame subgame_of(std::uint32_t component) {
    Subgame part{.graph = {}, .gains = {}, .members = in_postorder(component)};
    for (const Node node : part.members) {
      for (const Transition& step : graph_.chain.from(node)) {
        const bool stays = components_.contains(component, step.to);
        part.graph.chain.transitions.push_back({step.probability, stays ? places_[step.to] : kEnd,
                                                static_cast<std::uint32_t>(part.gains.size())});
        part.gains.push_back(stays ? Worth::of(graph_.rewards[step.label])
                                   : worth_of(step, graph_, solution_));
      }
      part.graph.chain.finish_node();
      part.graph.movers.push_back(graph_.movers[node]);
    }
    return part;
  }

  const DecisionGraph& graph_;
  WorkBudget& budget_;
  Components components_;
  std::vector<Node> places_;  // of each node, in its subgame
  Solution solution_;
};

}  // namespace

Solution solve_in_full_view(const DecisionGraph& graph, WorkBudget& budget,
                            const std::function<void(double)>& on_progress) {
  return FullViewSolver(graph, budget).solve(on_progress);
}

}  // namespace dicesim::chain
