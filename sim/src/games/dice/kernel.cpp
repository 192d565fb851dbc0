// Plays a group of formulas, a batch of games at a time; one formula is a group of one. Each random
// part is evaluated a node at a time, on columns. Its values are counted, and at the end each row
// applies its own constants to the few values that came up. group_plan.hpp says what is shared.

#include "games/dice/kernel.hpp"

#include "dicesim/core/error.hpp"
#include "games/dice/group_plan.hpp"
#include "games/dice/reference.hpp"
#include "simd/config.hpp"
#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/dice/kernel.cpp"
#include <hwy/foreach_target.h>

#include "games/dice/columns-inl.hpp"
#include "games/dice/frequencies-inl.hpp"
#include "games/dice/term_roller-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dicesim::dice::HWY_NAMESPACE {
namespace {

#if DICESIM_VECTOR_TARGET

// Values are counted only while their run is short beside the games, since each value costs as much
// as a game. The second limit is for the whole group, and bounds its memory.
constexpr std::size_t kGamesPerCountedValue = 4;
constexpr std::size_t kMostCountedValues = std::size_t{1} << 18U;
constexpr std::size_t kAlwaysCounted = 256;

// The columns of one width.
template <class T>
struct Workspace {
  std::vector<simd::Column<T>> stack;
  std::vector<simd::Column<T>> shared_totals;  // for each term; empty until it is rolled in a batch
};

class VectorGroupWorker final : public GroupWorker {
 public:
  explicit VectorGroupWorker(std::span<const Formula* const> formulas)
      : stop_(formulas.front()->context.stop()),
        roller_(kGamesPerBatch, stop_),
        plan_(plan_group(formulas)),
        frequencies_(plan_.parts.size()) {
    narrow_.shared_totals.resize(plan_.terms.size());
    wide_.shared_totals.resize(plan_.terms.size());
  }

  void play(std::uint64_t seed, GameRange games, std::span<Tally* const> tallies) override {
    tallies_ = tallies;
    const std::size_t widest = std::min<std::uint64_t>(games.count / kGamesPerCountedValue,
                                                       kMostCountedValues / plan_.parts.size());
    for (Frequencies& frequencies : frequencies_)
      frequencies.reset(std::max(widest, kAlwaysCounted));
    simd::for_each_batch(
        games.first, games.count, kGamesPerBatch,
        [&](std::uint64_t first, std::size_t count) { play_batch(seed, {first, count}); });
    for (std::size_t part = 0; part < plan_.parts.size(); ++part) tally_frequencies(part);
  }

 private:
  void play_batch(std::uint64_t seed, GameRange batch) {
    batch_ = batch;
    roller_.start_batch(seed, batch);
    for (auto& totals : narrow_.shared_totals) totals.clear();
    for (auto& totals : wide_.shared_totals) totals.clear();
    for (std::size_t part = 0; part < plan_.parts.size(); ++part) {
      stop_.throw_if_stopped();
      const std::vector<GroupPlan::Step>& steps = plan_.parts[part].steps;
      const bool is_lone_term =
          steps.size() == 2 && steps[1].op == Op::dice && !plan_.terms[steps[1].term].is_shared;
      if (is_lone_term) {
        // Its totals can be counted in whatever order the games finish.
        roller_.roll(
            plan_.terms[steps[1].term].plan, {&steps[0].constant, 1},
            [&](auto totals, const std::uint16_t* offsets) { record(part, totals, offsets); });
      } else if (plan_.parts[part].fits_16_bits) {
        record(part, evaluate(steps, narrow_), roller_.in_order());
      } else {
        record(part, evaluate(steps, wide_), roller_.in_order());
      }
    }
  }

  template <class T>
  std::span<const T> evaluate(const std::vector<GroupPlan::Step>& steps, Workspace<T>& workspace) {
    std::vector<simd::Column<T>>& stack = workspace.stack;
    std::size_t depth = 0;
    for (const GroupPlan::Step& step : steps) {
      if (step.op == Op::constant) {
        stack.resize(std::max(stack.size(), ++depth));
        stack[depth - 1].assign(1, static_cast<T>(step.constant));
      } else if (step.op == Op::dice) {
        roll_term(plan_.terms[step.term], stack[depth - 1], workspace.shared_totals[step.term]);
      } else {
        simd::Column<T>& right = stack[depth - 1];
        if (is_binary(step.op)) --depth;
        apply_to_columns(step.op, step.may_overflow, stack[depth - 1], right);
      }
    }
    spread(stack[0], batch_.count);
    return stack[0];
  }

  // Replaces the numbers of dice in `column` with the totals.
  template <class T>
  void roll_term(const GroupPlan::Term& term, simd::Column<T>& column, simd::Column<T>& shared) {
    if (!shared.empty()) {
      column = shared;
      return;
    }
    dice_counts_.assign(column.begin(), column.end());
    column.resize(batch_.count);
    roller_.roll(term.plan, dice_counts_, [&](auto totals, const std::uint16_t* offsets) {
      T* const to = column.data();
      if (offsets == roller_.in_order()) {
        for (std::size_t i = 0; i < totals.size(); ++i) to[i] = static_cast<T>(totals[i]);
      } else {
        for (std::size_t i = 0; i < totals.size(); ++i) to[offsets[i]] = static_cast<T>(totals[i]);
      }
    });
    if (term.is_shared) shared = column;
  }

  template <class T>
  HWY_NOINLINE void record(std::size_t part, std::span<const T> values,
                           const std::uint16_t* offsets) {
    if (!tallies_[0]->is_recorder() && frequencies_[part].add(values, offsets, batch_.first))
      return;
    for (const GroupPlan::Row& row : plan_.parts[part].rows) {
      if (row.steps.empty()) {
        tally_batch(values, offsets, batch_.first, *tallies_[row.index]);
        continue;
      }
      outcomes_.assign(values.begin(), values.end());
      apply_constants(row);
      tally_batch(std::span<const Value>(outcomes_), offsets, batch_.first, *tallies_[row.index]);
    }
  }

  void tally_frequencies(std::size_t part) {
    frequencies_[part].list(values_, entries_);
    if (values_.empty()) return;
    for (const GroupPlan::Row& row : plan_.parts[part].rows) {
      outcomes_ = values_;
      apply_constants(row);
      for (std::size_t i = 0; i < entries_.size(); ++i)
        tallies_[row.index]->add(outcomes_[i], entries_[i].first_game, entries_[i].count);
    }
  }

  // Turns the values of the random part in `outcomes_` into the row's outcomes.
  void apply_constants(const GroupPlan::Row& row) {
    for (const GroupPlan::Step& step : row.steps) {
      constant_.assign(1, step.constant);
      if (step.constant_is_left) std::swap(outcomes_, constant_);
      apply_to_columns(step.op, step.may_overflow, outcomes_,
                       is_binary(step.op) ? constant_ : outcomes_);
    }
  }

  StopToken stop_;
  TermRoller roller_;
  GroupPlan plan_;
  std::vector<Frequencies> frequencies_;  // for each random part
  std::span<Tally* const> tallies_;
  GameRange batch_;

  // Scratch space.
  Workspace<std::int16_t> narrow_;
  Workspace<Value> wide_;
  std::vector<Value> dice_counts_;
  simd::Column<Value> values_, outcomes_, constant_;
  std::vector<Frequencies::Entry> entries_;
};

class VectorWorker final : public Worker {
 public:
  explicit VectorWorker(const Formula& formula) : group_(std::array{&formula}), formula_(formula) {}

  [[nodiscard]] std::string kernel() const override { return simd::kernel_name(HWY_TARGET); }

  void play(std::uint64_t seed, GameRange games, Tally& tally) override {
    try {
      group_.play(seed, games, std::array{&tally});
    } catch (const RunError&) {
      simd::for_each_batch(
          games.first, games.count, kGamesPerBatch,
          [&](std::uint64_t first, std::size_t count) { name_any_failure(seed, {first, count}); });
      throw;
    }
  }

 private:
  // The reference's error names the lowest game that has no value.
  void name_any_failure(std::uint64_t seed, GameRange batch) {
    try {
      Tally unwanted;
      group_.play(seed, batch, std::array{&unwanted});
    } catch (const RunError&) {
      for (std::uint64_t game = batch.first; game < batch.end(); ++game)
        roll_seeded(formula_, seed, game);
    }
  }

  VectorGroupWorker group_;
  const Formula& formula_;
};

std::unique_ptr<Worker> make_worker(const Formula& formula) {
  return std::make_unique<VectorWorker>(formula);
}

std::unique_ptr<GroupWorker> make_group_worker(std::span<const Formula* const> formulas) {
  return std::make_unique<VectorGroupWorker>(formulas);
}

#else

std::unique_ptr<Worker> make_worker(const Formula& /*formula*/) { return nullptr; }

std::unique_ptr<GroupWorker> make_group_worker(std::span<const Formula* const> /*formulas*/) {
  return nullptr;
}

#endif

}  // namespace
}  // namespace dicesim::dice::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicesim::dice {

HWY_EXPORT(make_worker);
HWY_EXPORT(make_group_worker);

std::unique_ptr<Worker> make_vector_worker(const Formula& formula, std::int64_t target) {
  if (target == 0 || is_all_scalar(formula)) return nullptr;
  return simd::for_target(HWY_DISPATCH_TABLE(make_worker), target)(formula);
}

std::unique_ptr<GroupWorker> make_vector_group_worker(std::span<const Formula* const> formulas,
                                                      std::int64_t target) {
  if (target == 0) return nullptr;
  return simd::for_target(HWY_DISPATCH_TABLE(make_group_worker), target)(formulas);
}

}  // namespace dicesim::dice
#endif
