#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "dicesim/stats/exact_sum.hpp"
#include "dicesim/stats/histogram.hpp"

namespace dicesim {

/// What a histogram of floats rounds away.
struct RealSums {
  ExactSum values{}, squares{};
  /// Of the histogram. It loses one whenever it would have more than Tally::kMaxBins.
  int digits = kRealDigits;
};

/// How many games had each pair of two results. Floats have kRealDigits.
using PairCounts = std::map<ResultOrder::Pair, std::uint64_t, ResultOrder>;

/// A row's games beside the same games of the row that it is compared with, its base.
struct PairedSums {
  std::uint64_t base_kept = 0;
  ExactSum base_values{}, base_squares{};
  /// The rest are of the games that both kept.
  std::uint64_t both_kept = 0;
  ExactSum own{}, base{}, products{};
};

/// All that is kept of a set of games. It holds only integers, so tallies merge in any order.
class Tally {
 public:
  /// Stands for a game index that is known not to be the lowest with an extreme outcome.
  static constexpr std::uint64_t kAnyGame = std::numeric_limits<std::uint64_t>::max();
  /// More distinct outcomes, words or pairs than these make a function throw std::length_error.
  static constexpr std::size_t kMaxBins = 10'000'000;
  static constexpr std::size_t kMaxLabels = 100'000;
  static constexpr std::size_t kMaxPairs = 1'000'000;

  /// The tally that has this histogram, these games at its extremes, and these counters.
  static Tally restore(const std::vector<Bin>& histogram, std::uint64_t min_game,
                       std::uint64_t max_game, std::vector<std::int64_t> counters);

  /// Records `count` games with this outcome, of which `game` has the lowest index.
  void add(Outcome outcome, std::uint64_t game, std::uint64_t count = 1) {
    if (!histogram_.add_nearby({outcome, count})) return add_far_off(outcome, game, count);
    extremes_.add({outcome, game});
  }
  /// The same for a finite float. From then on the tally is real, for its whole numbers too.
  void add_real(double real, std::uint64_t game, std::uint64_t count = 1);
  /// The same for a word that isn't among the `listed` ones, which are outcomes 0, 1, ...
  void add_label(const std::string& word, std::size_t listed, std::uint64_t game,
                 std::uint64_t count = 1);
  /// Games that were played, but are no part of any figure.
  void set_aside(std::uint64_t count = 1) { set_aside_ += count; }

  /// Adds to a counter. They are numbered through the values of Game::counters(), from 0.
  void count(std::size_t counter, std::int64_t amount = 1) {
    if (counter >= counters_.size()) counters_.resize(counter + 1);
    counters_[counter] += amount;
  }
  void add_pair(ResultOrder::Pair pair, std::uint64_t count = 1);

  void merge(const Tally& other);

  /// Those played, and those of them that weren't set aside.
  [[nodiscard]] std::uint64_t games() const { return kept() + set_aside_; }
  [[nodiscard]] std::uint64_t kept() const {
    return histogram_.games() + rounded_.games() + labelled_;
  }
  /// The true ones, though a histogram of floats is rounded.
  [[nodiscard]] Extreme min() const { return (labelled_ == 0 ? extremes_ : with_labels()).min; }
  [[nodiscard]] Extreme max() const { return (labelled_ == 0 ? extremes_ : with_labels()).max; }
  [[nodiscard]] std::int64_t counter(std::size_t index) const {
    return index < counters_.size() ? counters_[index] : 0;
  }
  /// Every outcome that occurred, in rising order.
  [[nodiscard]] std::vector<Bin> histogram() const;
  [[nodiscard]] const PairCounts& pairs() const { return pairs_; }
  /// Absent unless the row is compared with another.
  [[nodiscard]] const std::optional<PairedSums>& paired() const { return paired_; }
  std::optional<PairedSums>& paired() { return paired_; }

  // Floats

  /// Whether its outcomes stand for floats.
  [[nodiscard]] bool is_real() const { return sums_.has_value(); }
  /// It has them if it is real.
  [[nodiscard]] const std::optional<RealSums>& sums() const { return sums_; }
  void make_real();
  /// Makes a tally from restore() real, where its outcomes already stand for floats.
  void restore_reals(RealSums sums, Extremes extremes);

  // Words that games have computed

  /// In order. Their outcomes follow those of the listed words.
  [[nodiscard]] std::vector<std::string> labels() const;
  [[nodiscard]] std::size_t listed_labels() const { return listed_; }
  [[nodiscard]] bool has_labelled_games() const { return labelled_ > 0; }
  /// Gives these words outcomes too, in place of any others that no game had.
  void reserve_labels(std::span<const std::string> words, std::size_t listed);
  /// For a tally from restore(), whose outcomes from `listed` on stand for these words.
  void restore_labels(std::span<const std::string> words, std::size_t listed);

  // Each game by itself

  /// A tally that keeps only the counters, and the result of each of these games.
  static Tally recorder(std::uint64_t first_game, std::size_t games);
  /// Then a worker should add each game alone, with its index.
  [[nodiscard]] bool is_recorder() const { return !records_.empty(); }
  /// Nothing for a game that was set aside. They are all there if has_every_record().
  [[nodiscard]] std::span<const std::optional<GameResult>> records() const { return records_; }
  [[nodiscard]] bool has_every_record() const { return recorded_ + set_aside_ == records_.size(); }

 private:
  struct Label {
    std::uint64_t count = 0;
    std::uint64_t first_game = kAnyGame;
  };

  void add_far_off(Outcome outcome, std::uint64_t game, std::uint64_t count);
  void add_number(ExactSum::Term term, double real, std::uint64_t game, std::uint64_t count);
  void record(GameResult result, std::uint64_t game);
  void merge_reals(const Tally& other);
  void lose_a_digit();
  [[nodiscard]] Extremes with_labels() const;

  Histogram histogram_;  // empty if it is real
  Extremes extremes_;
  std::vector<std::int64_t> counters_;
  std::uint64_t set_aside_ = 0;

  Histogram rounded_;
  std::optional<RealSums> sums_;

  std::map<std::string, Label, ResultOrder> labels_;
  std::size_t listed_ = 0;
  std::uint64_t labelled_ = 0;  // games

  PairCounts pairs_;
  std::optional<PairedSums> paired_;

  std::vector<std::optional<GameResult>> records_;
  std::uint64_t first_recorded_ = 0;
  std::uint64_t recorded_ = 0;
};

}  // namespace dicesim
