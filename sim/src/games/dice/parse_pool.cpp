// Reads the sides and the modifiers of a dice term.

#include <algorithm>

#include "games/dice/dialects.hpp"
#include "games/dice/notes.hpp"
#include "games/dice/scanner.hpp"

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
  PoolParser(Scanner& scanner, std::size_t begin, Expression& expression)
      : in_(scanner),
        begin_(begin),
        notes_(expression.notes),
        idle_modifier_(expression.idle_modifier) {}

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
      refuse_foreign_sides(in_);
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
    refuse_foreign_modifier(in_, begin_, pool_);
    return std::nullopt;
  }

  Stage read_reroll() {
    pool_.reroll = in_.sees("ro") ? Reroll::once : Reroll::always;
    in_.skip(2);
    pool_.reroll_on = condition(pool_.reroll == Reroll::once ? "ro" : "rr");
    return Stage::reroll;
  }

  std::optional<Stage> read_explode() {
    if (in_.sees("!=")) {
      if (!modifiers_.empty()) return std::nullopt;  // nothing explodes there, so it compares
      refuse_explode_or_compare(in_, begin_, pool_);
    }
    in_.skip(1);
    pool_.explode = Explode::adds_die;
    if (in_.take("!")) {
      pool_.explode = Explode::compounds;
    } else if (in_.take("p")) {
      pool_.explode = Explode::penetrates;
    }
    // Only a dF has a face below 0, so after any other die a minus sign subtracts.
    if (pool_.offset < 0 && in_.sees("-") && is_digit(in_.peek(1))) refuse_face_or_subtraction(in_);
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
    const std::optional<Condition> found = condition_at(in_.rest());
    if (!found) {
      in_.skip(std::min(in_.rest().find_first_not_of("<>=-"), in_.rest().size()));
      if (is_digit(in_.peek())) in_.integer("a number");  // refuses one that is too large
      in_.refuse_here(fmt::format("expected a condition after {0}, such as {0}1 or {0}>=5", after));
    }
    if (found->is_strict) {
      notes_.push_back(strictness_note(in_.peek(), std::to_string(found->number)));
    }
    in_.skip(found->length);
    return found->values;
  }

  void check_pair(const Modifier& earlier, const Modifier& later) const {
    const auto [first, second] = std::minmax(earlier.stage, later.stage);
    const bool changes_exploding_dice = second == Stage::explode && first < Stage::explode;
    if (first != second && !changes_exploding_dice) return;
    std::string advice = "use one of them";
    if (first == Stage::select) advice = "use one keep or drop, or one dh and one dl";
    if (changes_exploding_dice) advice = beyond_notation("both at once");
    in_.refuse_from(later.begin,
                    fmt::format("{} can't follow {}: tools combine them in different ways; {}",
                                in_.typed(later.begin, later.end),
                                in_.typed(earlier.begin, earlier.end), advice));
  }

  void check_order() const {
    for (auto later = modifiers_.begin(); later != modifiers_.end(); ++later) {
      for (auto earlier = modifiers_.begin(); earlier != later; ++earlier)
        check_pair(*earlier, *later);
    }
    const auto misplaced = std::ranges::is_sorted_until(modifiers_, {}, &Modifier::stage);
    if (misplaced == modifiers_.end()) return;
    std::vector<Modifier> sorted = modifiers_;
    std::ranges::sort(sorted, {}, &Modifier::stage);
    std::string in_order;
    for (const Modifier& modifier : sorted) in_order += in_.typed(modifier.begin, modifier.end);
    in_.refuse_from(
        misplaced->begin, "tools apply these in different orders",
        {{in_.rewritten(modifiers_.front().begin, in_.at(), in_order), "for the order here"}},
        "the order here is " + in_order);
  }

  // A player who writes 4d6!!>=7 means dice that reach 7 by exploding. Only a compounding die can.
  [[nodiscard]] Refusal refusal_of_idle(const Modifier& idle) const {
    const std::string typed = in_.typed(idle.begin, idle.end);
    const auto with = [&](const std::string& text) {
      return in_.rewritten(idle.begin, idle.end, text);
    };
    Refusal refusal{idle.begin, fmt::format("no face of the die matches {}", typed)};
    if (pool_.explode != Explode::never && pool_.explode_on.low > pool_.faces().high &&
        !pool_.counts) {
      const std::size_t condition = typed.find_first_not_of("!pP");
      const std::string test = (is_digit(typed[condition]) ? "=" : "") + typed.substr(condition);
      const std::string rest = in_.typed(idle.end, in_.at());
      refusal.rewrites = {{in_.rewritten(idle.begin, in_.at(), "!!" + rest + "cs" + test),
                           "to count the dice that explode that far"},
                          {in_.rewritten(begin_, in_.at(),
                                         "(" + in_.typed(begin_, idle.begin) +
                                             typed.substr(0, condition) + rest + ")" + test),
                           "to test the total"}};
    } else {
      refusal.rewrites = {{with(""), "to leave it out"}};
    }
    refusal.advice = "give a condition that some face meets, or leave it out";
    return refusal;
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
      if (!idle_modifier_) idle_modifier_ = refusal_of_idle(modifiers_.front());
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
  std::optional<Refusal>& idle_modifier_;
  Pool pool_;
  std::vector<Modifier> modifiers_;
};

}  // namespace

std::optional<Condition> condition_at(std::string_view text) {
  const bool below = text.starts_with('<');
  const bool above = text.starts_with('>');
  std::size_t sign = below || above ? 1 : 0;
  const bool has_equals = text.substr(sign).starts_with('=');
  if (has_equals) ++sign;
  Value number = 0;
  const auto read = std::from_chars(text.data() + sign, text.data() + text.size(), number);
  if (read.ec != std::errc{} || number == kLowest) return std::nullopt;
  Condition condition{{below ? kLowest : number, above ? kHighest : number},
                      number,
                      (below || above) && !has_equals,
                      static_cast<std::size_t>(read.ptr - text.data())};
  if (condition.is_strict && below) --condition.values.high;
  if (condition.is_strict && above)
    condition.values = number == kHighest ? kNothing : Interval{number + 1, kHighest};
  return condition;
}

Pool parse_pool(Scanner& scanner, std::size_t begin, Expression& expression) {
  return PoolParser(scanner, begin, expression).parse();
}

}  // namespace dicesim::dice
