#include "dicesim/snake/chain.hpp"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <numeric>

#include "dicesim/snake/throws.hpp"

namespace dicesim::snake {

// Under `stay`, a move that overshoots returns to a square that its origins have forgotten. So the
// square decides whether the move will fit, and the origins' chances are conditional on that.
class ChainBuilder {
 public:
  ChainBuilder(const Board& board, const Reach& reach, Allowance& allowance, Chain& chain)
      : board_(board),
        reach_(reach),
        chain_(chain),
        farthest_(board.farthest_target()),
        throws_(throw_chances(board, allowance)) {
    constexpr double kMostEdges = 4e7;  // about a gigabyte, with the elimination
    const double edges = static_cast<double>(farthest_) * static_cast<double>(throws_.size() + 2);
    if (edges > kMostEdges) throw OverBudget();
    allowance.spend(80 * edges);
    chain_.edges_.reserve(static_cast<std::size_t>(edges));
  }

  void build() {
    find_fates();
    origin_nodes_.assign(index(farthest_) + 1, Chain::kNone);
    chain_.square_nodes_.assign(index(board_.size()) + 1, Chain::kNone);
    for_each_node([&](std::int64_t position, bool is_origin) {
      (is_origin ? origin_nodes_ : chain_.square_nodes_)[index(position)] =
          static_cast<std::uint32_t>(chain_.nodes());
      chain_.is_origin_.push_back(is_origin);
    });
    for_each_node([&](std::int64_t position, bool is_origin) {
      if (is_origin) {
        add_throws(position);
      } else {
        add_attempt(position);
      }
      chain_.first_edge_.push_back(static_cast<std::uint32_t>(chain_.edges_.size()));
    });
    chain_.start_ = chain_.node_of_square(board_.rules().start);
  }

 private:
  // How a move from an origin turns out.
  struct Fate {
    double fits = 0;
    double stays = 0;
    double stays_and_moves_again = 0;
  };

  static std::size_t index(std::int64_t position) { return static_cast<std::size_t>(position); }
  [[nodiscard]] std::int64_t target(std::int64_t origin, const Throw& thrown) const {
    return std::min(origin + thrown.value, farthest_);
  }
  [[nodiscard]] Fate fate(std::int64_t origin) const {
    return fates_.empty() ? Fate{.fits = 1} : fates_[index(origin)];
  }

  void find_fates() {
    if (board_.rules().overshoot != Overshoot::stay) return;
    fates_.resize(index(farthest_) + 1);
    for (std::int64_t origin = farthest_; origin >= 0; --origin) {
      Fate sum;
      for (const Throw& thrown : throws_) {
        const double chance = thrown.probability;
        if (thrown.kind == Throw::Kind::adding) {
          const Fate later = fate(target(origin, thrown));
          sum.fits += chance * later.fits;
          sum.stays += chance * later.stays;
          sum.stays_and_moves_again += chance * later.stays_and_moves_again;
        } else if (target(origin, thrown) < farthest_) {
          sum.fits += chance;
        } else {
          (thrown.kind == Throw::Kind::plain ? sum.stays : sum.stays_and_moves_again) += chance;
        }
      }
      // Dividing by the total accounts for the farthest origin, whose added throw leads to itself.
      const double total = sum.fits + sum.stays + sum.stays_and_moves_again;
      const auto share = [&](double part) { return part < kSmallestChance ? 0 : part / total; };
      fates_[index(origin)] = {sum.fits / total, share(sum.stays),
                               share(sum.stays_and_moves_again)};
    }
  }

  // An origin past the end goes beside the square it bounces to, which keeps the elimination
  // sparse.
  template <class Visit>
  void for_each_node(Visit visit) const {
    for (std::int64_t square = board_.size(); square >= 0; --square) {
      const std::int64_t mirrored = 2 * board_.size() - square;
      if (mirrored > square && mirrored <= farthest_ && reach_.origins[index(mirrored)]) {
        visit(mirrored, true);
      }
      if (reach_.origins[index(square)]) visit(square, true);
      if (square < board_.size() && reach_.squares[index(square)]) visit(square, false);
    }
  }

  void add_edge(double probability, std::uint32_t to, bool ends_turn,
                std::int64_t landing = Chain::kNone) {
    chain_.edges_.push_back(
        {probability, to, static_cast<std::uint32_t>(landing) & Chain::kNone, ends_turn});
  }

  void add_attempt(std::int64_t square) {
    const Fate move = fate(square);
    const std::uint32_t self = chain_.node_of_square(square);
    add_edge(move.fits, origin_nodes_[index(square)], false);
    if (move.stays > 0) add_edge(move.stays, self, true);
    if (move.stays_and_moves_again > 0) add_edge(move.stays_and_moves_again, self, false);
  }

  void add_throws(std::int64_t origin) {
    for (const Throw& thrown : throws_) {
      const std::int64_t to = target(origin, thrown);
      const double chance = thrown.probability / fate(origin).fits;
      if (thrown.kind == Throw::Kind::adding) {
        if (reach_.origins[index(to)])
          add_edge(chance * fate(to).fits, origin_nodes_[index(to)], false);
      } else if (const auto landing = board_.landing(to)) {
        const std::uint32_t node = chain_.node_of_square(board_.destination(*landing));
        add_edge(chance, node, thrown.kind == Throw::Kind::plain || node == Chain::kNone, *landing);
      }
    }
  }

  const Board& board_;
  const Reach& reach_;
  Chain& chain_;
  std::int64_t farthest_;
  std::vector<Throw> throws_;
  std::vector<Fate> fates_;
  std::vector<std::uint32_t> origin_nodes_;
};

Chain::Chain(const Board& board, const Reach& reach, Allowance& allowance) {
  ChainBuilder(board, reach, allowance, *this).build();
}

// A cycle of extra moves takes no turns, so only a cycle through the end of a turn is unbounded.
std::optional<std::int64_t> Chain::most_turns() const {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> arcs;
  for (std::uint32_t node = 0; node < nodes(); ++node) {
    for (const Edge& edge : edges(node)) {
      if (edge.to == node && edge.ends_turn != 0) return std::nullopt;
      if (edge.to != kNone) arcs.emplace_back(node, edge.to);
    }
  }
  using Graph =
      boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                         boost::no_property, std::uint32_t, std::uint32_t>;
  const Graph graph(boost::edges_are_sorted, arcs.begin(), arcs.end(),
                    static_cast<std::uint32_t>(nodes()));
  // Components are numbered so that every edge leads to the same one or a lower one.
  std::vector<std::uint32_t> component(nodes());
  std::vector<std::int64_t> most(boost::strong_components(
      graph,
      boost::make_iterator_property_map(component.begin(), get(boost::vertex_index, graph))));
  std::vector<std::uint32_t> order(nodes());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t node) { return component[node]; });
  for (const std::uint32_t node : order) {
    for (const Edge& edge : edges(node)) {
      const bool ends = edge.to == kNone;
      if (!ends && component[edge.to] == component[node] && edge.ends_turn != 0)
        return std::nullopt;
      const std::int64_t later = ends ? 0 : most[component[edge.to]];
      most[component[node]] = std::max(most[component[node]], later + edge.ends_turn);
    }
  }
  return most[component[start_]];
}

}  // namespace dicesim::snake
