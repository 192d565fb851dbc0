// The sides and the modifiers of a dice term. Where tools disagree, it refuses and offers rewrites.

#include <algorithm>

#include "dicesim/dice/scanner.hpp"

namespace dicesim::dice {
namespace {

// In the order in which they are written and applied.
enum class Stage : std::uint8_t { reroll, clamp_low, clamp_high, explode, select, count };

struct Modifier {
  Stage stage;
  std::size_t begin;
  std::size_t end;
};

class PoolParser {
 public:
  PoolParser(Scanner& scanner, std::size_t begin, std::vector<std::string>& notes)
      : in_(scanner), begin_(begin), notes_(notes) {}

  Pool parse() {
    read_sides();
    for (std::size_t at = in_.at(); const std::optional<Stage> stage = read_modifier();
         at = in_.at()) {
      modifiers_.push_back({*stage, at, in_.at()});
    }
    check_order();
    check_effects();
    return pool_;
  }

 private:
  void read_sides() {
    const std::size_t at = in_.at();
    if (in_.take("%")) {
      pool_.sides = 100;
    } else if (in_.take("f")) {
      pool_.sides = 3;
      pool_.offset = -2;
    } else {
      pool_.sides = in_.integer("the number of sides straight after the d, as in 2d6, d% or 4dF");
    }
    if (pool_.sides < 1 || pool_.sides > kMaxSides)
      in_.refuse_from(at, "a die has from 1 to 10^18 sides");
    if (pool_.sides == 66)
      notes_.emplace_back(
          "d66 is one die with 66 sides; for two d6 read as digits, write 1d6*10+1d6");
  }

  std::optional<Stage> read_modifier() {
    if (in_.sees("ro") || in_.sees("rr")) return read_reroll();
    if (in_.sees("!")) return read_explode();
    if (in_.take("min")) {
      pool_.clamp.low = in_.integer("a number after min");
      return Stage::clamp_low;
    }
    if (in_.take("max")) {
      pool_.clamp.high = in_.integer("a number after max");
      return Stage::clamp_high;
    }
    if (in_.sees("k") || in_.sees("d")) return read_selection();
    if (in_.take("cs")) {
      pool_.counts = true;
      pool_.success = condition("cs");
      if (in_.take("f")) pool_.failure = condition("f");
      return Stage::count;
    }
    refuse_other_dialects();
    return std::nullopt;
  }

  void refuse_other_dialects() const {
    const auto swapping = [&](std::string_view with) {
      return in_.rewritten(in_.at(), in_.at() + 1, with);
    };
    if (in_.sees("r")) {
      in_.refuse_here(
          fmt::format("r rerolls again and again in Roll20, but once in Foundry; write "
                      "{} to repeat, or {} for once",
                      swapping("rr"), swapping("ro")));
    }
    if (in_.sees("x")) {
      in_.refuse_here(fmt::format(
          "x means different things in different tools; write {} to explode{}", swapping("!"),
          is_digit(in_.peek(1)) ? ", or " + swapping("*") + " to multiply" : ""));
    }
  }

  Stage read_reroll() {
    pool_.reroll = in_.sees("ro") ? Reroll::once : Reroll::always;
    in_.skip(2);
    pool_.reroll_on = condition(pool_.reroll == Reroll::once ? "ro" : "rr");
    return Stage::reroll;
  }

  std::optional<Stage> read_explode() {
    const std::size_t at = in_.at();
    if (in_.sees("!=")) {
      if (!modifiers_.empty()) return std::nullopt;  // nothing explodes there, so it compares
      in_.refuse_here(
          fmt::format("!= could explode or compare; write {} to explode, or {} to compare",
                      in_.rewritten(at, at + 2, "!"),
                      in_.rewritten(begin_, at, "(" + in_.typed(begin_, at) + ")")));
    }
    in_.skip(1);
    pool_.explode = Explode::adds_die;
    if (in_.take("!")) {
      pool_.explode = Explode::compounds;
    } else if (in_.take("p")) {
      pool_.explode = Explode::penetrates;
    }
    // Only a dF has a face below 0, so after any other die a minus sign subtracts.
    if (pool_.offset < 0 && in_.sees("-") && is_digit(in_.peek(1))) {
      in_.refuse_here(fmt::format("this could explode on a face, or subtract; write {} or {}",
                                  in_.rewritten(in_.at(), in_.at(), "<="),
                                  in_.rewritten(in_.at(), in_.at(), " ")));
    }
    const bool has_condition =
        is_digit(in_.peek()) || in_.sees("<") || in_.sees(">") || in_.sees("=");
    pool_.explode_on =
        has_condition ? condition("!") : Interval{pool_.faces().high, pool_.faces().high};
    return Stage::explode;
  }

  Stage read_selection() {
    const auto number = [&] { return is_digit(in_.peek()) ? in_.integer("a number") : 1; };
    Selection& selection = pool_.selection;
    if (in_.take("k")) {
      selection.keeps_lowest = !in_.take("h") && in_.take("l");
      selection.keep = number();
    } else if (in_.take("dh")) {
      selection.drop_highest = number();
      if (in_.take("dl")) selection.drop_lowest = number();
    } else if (in_.take("dl")) {
      selection.drop_lowest = number();
      if (in_.take("dh")) selection.drop_highest = number();
    } else {
      in_.skip(1);
      selection.drop_lowest = in_.integer("the number of dice to drop, or dh or dl");
    }
    return Stage::select;
  }

  Interval condition(std::string_view after) {
    const std::size_t at = in_.at();
    const bool below = in_.take("<");
    const bool above = !below && in_.take(">");
    const bool strict = !in_.take("=") && (below || above);
    const bool negative = in_.take("-");
    const Value size =
        in_.integer(fmt::format("a condition after {0}, such as {0}1 or {0}>=5", after));
    const Value bound = negative ? -size : size;
    if (strict) {
      notes_.push_back(
          fmt::format("{} is strict here, and leaves out {}; Roll20 would read it as {}={}",
                      in_.typed(at, in_.at()), bound, below ? "<" : ">", bound));
    }
    if (below) return {kLowest, strict ? bound - 1 : bound};
    if (strict && bound == kHighest) return kNothing;
    return above ? Interval{strict ? bound + 1 : bound, kHighest} : Interval{bound, bound};
  }

  void check_order() const {
    for (auto later = modifiers_.begin(); later != modifiers_.end(); ++later) {
      for (auto earlier = modifiers_.begin(); earlier != later; ++earlier) {
        const auto [first, second] = std::minmax(earlier->stage, later->stage);
        if (first == second || (second == Stage::explode && first < Stage::explode)) {
          in_.refuse_from(
              later->begin,
              fmt::format("{} can't follow {}: tools combine them in different ways{}",
                          in_.typed(later->begin, later->end),
                          in_.typed(earlier->begin, earlier->end),
                          first == Stage::select ? "; use one keep or drop, or one dh and one dl"
                                                 : "; use one of them"));
        }
      }
    }
    const auto misplaced = std::ranges::is_sorted_until(modifiers_, {}, &Modifier::stage);
    if (misplaced == modifiers_.end()) return;
    std::vector<Modifier> sorted = modifiers_;
    std::ranges::sort(sorted, {}, &Modifier::stage);
    std::string in_order;
    for (const Modifier& modifier : sorted) in_order += in_.typed(modifier.begin, modifier.end);
    in_.refuse_from(misplaced->begin,
                    "tools apply these in different orders; the order here is " +
                        in_.rewritten(modifiers_.front().begin, in_.at(), in_order));
  }

  void check_effects() {
    const std::size_t at = modifiers_.empty() ? begin_ : modifiers_.front().begin;
    const Interval faces = pool_.faces();
    if (pool_.reroll == Reroll::always && faces.within(pool_.reroll_on) == faces) {
      in_.refuse_from(at, "every face is rerolled, so the roll would never end");
    }
    if (faces.within(pool_.explode_on) == faces) {
      in_.refuse_from(at, "every face explodes, so the roll would never end");
    }
    if (pool_.clamp.empty()) in_.refuse_from(at, "min is above max");
    if ((pool_.reroll != Reroll::never && faces.within(pool_.reroll_on).empty()) ||
        (pool_.explode != Explode::never && faces.within(pool_.explode_on).empty())) {
      notes_.push_back(fmt::format("no face matches {}, so it changes nothing",
                                   in_.typed(at, modifiers_.front().end)));
      pool_.reroll = Reroll::never;
      pool_.explode = Explode::never;
    }
    if (pool_.explode == Explode::adds_die && pool_.selection.any()) {
      notes_.emplace_back(
          "! adds separate dice, which are kept or dropped alone; to add into the die that "
          "exploded, write !!");
    }
  }

  Scanner& in_;
  std::size_t begin_;
  std::vector<std::string>& notes_;
  Pool pool_;
  std::vector<Modifier> modifiers_;
};

}  // namespace

Pool parse_pool(Scanner& scanner, std::size_t begin, std::vector<std::string>& notes) {
  return PoolParser(scanner, begin, notes).parse();
}

}  // namespace dicesim::dice
