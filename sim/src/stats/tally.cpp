// A tally begins as a histogram of whole numbers. Its first float makes it real: the histogram is
// rounded, and exact sums keep what that loses. Words that games compute are counted by their text,
// and get outcomes only when they are read. Each of those gives the same whenever it happens, so a
// tally depends on its games alone, and not on which thread or shard first met a float or a word.

#include "dicesim/stats/tally.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "stats/rounding.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

[[noreturn]] void pass_most(std::size_t most, std::string_view what, std::string_view advice) {
  throw std::length_error(
      fmt::format("the games have more than {} distinct {}, the most a histogram holds; play fewer "
                  "games, or {}",
                  with_commas(most), what, advice));
}

[[noreturn]] void pass_most_bins() {
  pass_most(Tally::kMaxBins, "outcomes", "divide the outcome to make it coarser");
}

std::uint64_t game_of(Bin bin, const Extremes& extremes) {
  if (bin.value == extremes.min.value) return extremes.min.game;
  return bin.value == extremes.max.value ? extremes.max.game : Tally::kAnyGame;
}

void merge_paired(PairedSums& sums, const PairedSums& more) {
  sums.base_kept += more.base_kept;
  sums.both_kept += more.both_kept;
  for (const auto sum : {&PairedSums::base_values, &PairedSums::base_squares, &PairedSums::own,
                         &PairedSums::base, &PairedSums::products})
    (sums.*sum).merge(more.*sum);
}

}  // namespace

Tally Tally::restore(const std::vector<Bin>& histogram, std::uint64_t min_game,
                     std::uint64_t max_game, std::vector<std::int64_t> counters) {
  Tally tally;
  tally.counters_ = std::move(counters);
  if (histogram.empty()) return tally;
  tally.extremes_.add({histogram.front().value, min_game});
  tally.extremes_.add({histogram.back().value, max_game});
  for (const Bin& bin : histogram) tally.extremes_.add({bin.value, kAnyGame});
  tally.histogram_.add(histogram);
  return tally;
}

void Tally::add_far_off(Outcome outcome, std::uint64_t game, std::uint64_t count) {
  if (is_recorder()) return record(outcome, count == 1 ? game : kAnyGame);
  if (is_real()) return add_number(outcome, static_cast<double>(outcome), game, count);
  extremes_.add({outcome, game});
  histogram_.add(Bin{outcome, count});
  if (histogram_.surely_has_more_than(kMaxBins)) pass_most_bins();
}

void Tally::merge(const Tally& other) {
  if (other.games() == 0) return;
  set_aside_ += other.set_aside_;
  for (std::size_t index = 0; index < other.counters_.size(); ++index) {
    count(index, other.counters_[index]);
  }
  for (const auto& [word, label] : other.labels_) {
    if (label.count > 0) add_label(word, other.listed_, label.first_game, label.count);
  }
  for (const auto& [pair, games] : other.pairs_) add_pair(pair, games);
  if (other.paired_) merge_paired(paired_ ? *paired_ : paired_.emplace(), *other.paired_);
  if (is_real() || other.is_real()) return merge_reals(other);
  extremes_.merge(other.extremes_);
  histogram_.merge(other.histogram_);
  if (histogram_.surely_has_more_than(kMaxBins)) pass_most_bins();
}

std::vector<Bin> Tally::histogram() const {
  if (is_real()) return rounded_.bins();
  std::vector<Bin> bins = histogram_.bins();
  if (bins.size() > kMaxBins) pass_most_bins();
  auto outcome = static_cast<Outcome>(listed_);
  for (const auto& [word, label] : labels_) {
    if (label.count > 0) bins.push_back({outcome, label.count});
    ++outcome;
  }
  return bins;
}

void Tally::add_pair(ResultOrder::Pair pair, std::uint64_t count) {
  pairs_[{rounded_result(std::move(pair.first)), rounded_result(std::move(pair.second))}] += count;
  if (pairs_.size() > kMaxPairs) pass_most(kMaxPairs, "pairs of results", "round the results");
}

// Floats

void Tally::add_real(double real, std::uint64_t game, std::uint64_t count) {
  if (is_recorder()) return record(real, count == 1 ? game : kAnyGame);
  make_real();
  add_number(real, real, game, count);
}

void Tally::add_number(ExactSum::Term term, double real, std::uint64_t game, std::uint64_t count) {
  extremes_.add({outcome_of_real(real), game});
  sums_->values.add(term, count);
  sums_->squares.add_product(term, term, count);
  rounded_.add(Bin{bin_of_real(real, sums_->digits), count});
  if (rounded_.surely_has_more_than(kMaxBins)) lose_a_digit();
}

void Tally::make_real() {
  if (is_real()) return;
  sums_.emplace();
  const Extremes whole = std::exchange(extremes_, {});
  for (const Bin& bin : std::exchange(histogram_, {}).bins()) {
    add_number(bin.value, static_cast<double>(bin.value), game_of(bin, whole), bin.count);
  }
}

void Tally::lose_a_digit() {
  const int digits = --sums_->digits;
  std::vector<Bin> bins = std::exchange(rounded_, {}).bins();
  for (Bin& bin : bins) bin.value = outcome_of_real(round_to_digits(real_of(bin.value), digits));
  rounded_.add(bins);
}

void Tally::merge_reals(const Tally& other) {
  make_real();
  while (other.is_real() && sums_->digits > other.sums_->digits) lose_a_digit();
  if (!other.is_real() || other.sums_->digits > sums_->digits) {
    Tally alike = other;
    alike.make_real();
    while (alike.sums_->digits > sums_->digits) alike.lose_a_digit();
    return merge_reals(alike);
  }
  extremes_.merge(other.extremes_);
  sums_->values.merge(other.sums_->values);
  sums_->squares.merge(other.sums_->squares);
  rounded_.merge(other.rounded_);
  while (rounded_.has_more_than(kMaxBins)) lose_a_digit();
}

void Tally::restore_reals(RealSums sums, Extremes extremes) {
  sums_ = std::move(sums);
  rounded_ = std::exchange(histogram_, {});
  extremes_ = extremes;
}

// Words

void Tally::add_label(const std::string& word, std::size_t listed, std::uint64_t game,
                      std::uint64_t count) {
  if (is_recorder()) return record(word, count == 1 ? game : kAnyGame);
  listed_ = listed;
  labelled_ += count;
  Label& label = labels_[word];
  label = {label.count + count, std::min(label.first_game, game)};
  if (labels_.size() > kMaxLabels) pass_most(kMaxLabels, "labels", "return a number");
}

Extremes Tally::with_labels() const {
  Extremes all = extremes_;
  auto outcome = static_cast<Outcome>(listed_);
  for (const auto& [word, label] : labels_) {
    if (label.count > 0) all.add({outcome, label.first_game});
    ++outcome;
  }
  return all;
}

std::vector<std::string> Tally::labels() const {
  std::vector<std::string> words;
  words.reserve(labels_.size());
  for (const auto& [word, label] : labels_) words.push_back(word);
  return words;
}

void Tally::reserve_labels(std::span<const std::string> words, std::size_t listed) {
  listed_ = listed;
  std::erase_if(labels_, [](const auto& entry) { return entry.second.count == 0; });
  for (const std::string& word : words) labels_.try_emplace(word);
}

void Tally::restore_labels(std::span<const std::string> words, std::size_t listed) {
  const Extremes all = std::exchange(extremes_, {});
  for (const Bin& bin : std::exchange(histogram_, {}).bins()) {
    const std::uint64_t game = game_of(bin, all);
    const auto place = static_cast<std::size_t>(bin.value);
    place < listed ? add(bin.value, game, bin.count)
                   : add_label(words[place - listed], listed, game, bin.count);
  }
  reserve_labels(words, listed);
}

// Each game by itself

Tally Tally::recorder(std::uint64_t first_game, std::size_t games) {
  Tally tally;
  tally.first_recorded_ = first_game;
  tally.records_.resize(games);
  return tally;
}

void Tally::record(GameResult result, std::uint64_t game) {
  if (game - first_recorded_ >= records_.size()) return;
  records_[game - first_recorded_] = std::move(result);
  ++recorded_;
}

}  // namespace dicesim
