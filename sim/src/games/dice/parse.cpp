// Reads the arithmetic around dice terms, by recursive descent, into nodes in postfix order.

#include <algorithm>

#include "core/limits.hpp"
#include "games/dice/dialects.hpp"
#include "games/dice/notes.hpp"
#include "games/dice/scanner.hpp"
#include "util/fail.hpp"
#include "util/unicode.hpp"

namespace dicesim::dice {
namespace {

constexpr std::size_t kMaxLength = 10'000;

struct Named {
  std::string_view name;
  Op op;
};

constexpr Named kComparisons[] = {{"<=", Op::at_most}, {">=", Op::at_least}, {"==", Op::equal},
                                  {"!=", Op::unequal}, {"<", Op::less},      {">", Op::greater},
                                  {"=", Op::equal}};
constexpr Named kFunctions[] = {{"floor", Op::floor}, {"ceil", Op::ceil}, {"round", Op::round},
                                {"abs", Op::abs},     {"min", Op::min},   {"max", Op::max}};

class Parser {
 public:
  explicit Parser(Expression& expression) : out_(expression), in_(expression.text) {}

  void parse_all() {
    comparison();
    if (!in_.rest().empty()) refuse_leftover(in_, operand_end_);
  }

 private:
  template <std::size_t kSize>
  const Named* seen(const Named (&names)[kSize]) const {
    const auto* found =
        std::ranges::find_if(names, [&](const Named& named) { return in_.sees(named.name); });
    return found == std::end(names) ? nullptr : found;
  }

  Node& push(Op op, std::size_t begin) {
    const std::size_t index = out_.nodes.size();
    Node node{.op = op, .first = index, .begin = begin, .end = operand_end_};
    if (op != Op::constant)
      node.first = out_.nodes[is_binary(op) ? out_.left(index) : index - 1].first;
    return out_.nodes.emplace_back(node);
  }

  // Each of these leaves the scanner after any spaces and labels that follow what it read.
  void comparison() {
    in_.skip_spaces();
    const std::size_t begin = in_.at();
    const std::uint32_t earlier_terms = streams_;
    sum();
    const Named* found = seen(kComparisons);
    if (found == nullptr) return;
    check_compares_a_total();
    // A total in brackets is how this notation spells a plain test, so that needs no note.
    const bool tests_dice = streams_ > earlier_terms && out_.text[operand_end_ - 1] != ')';
    in_.skip(found->name.size());
    in_.skip_spaces();
    const std::size_t target = in_.at();
    sum();
    if (tests_dice && (found->op == Op::less || found->op == Op::greater))
      out_.notes.push_back(strictness_note(found->name[0], in_.typed(target, operand_end_)));
    push(found->op, begin);
  }

  void sum() {
    const std::size_t begin = in_.at();
    for (product(); in_.sees("+") || in_.sees("-");) {
      const Op op = in_.sees("+") ? Op::add : Op::subtract;
      in_.skip(1);
      in_.skip_spaces();
      product();
      push(op, begin);
    }
  }

  void product() {
    const std::size_t begin = in_.at();
    for (unary(); in_.sees("*") || in_.sees("/");) {
      if (in_.sees("//")) refuse_double_slash(in_);
      const Op op = in_.sees("*") ? Op::multiply : Op::divide;
      in_.skip(1);
      unary();
      push(op, begin);
    }
  }

  void unary() {
    in_.skip_spaces();
    const std::size_t begin = in_.at();
    if (depth_++ > kMaxNesting)
      in_.refuse_here(fmt::format("this is nested more than {} deep", kMaxNesting));
    if (in_.take("+")) {
      unary();
    } else if (in_.take("-")) {
      unary();
      push(Op::negate, begin);
    } else if (const Named* function = seen(kFunctions)) {
      call(*function);
    } else {
      number_or_dice();
    }
    --depth_;
    skip_spaces_and_labels();
  }

  // A label, as in 3d8[cold], means nothing to the roll.
  void skip_spaces_and_labels() {
    for (in_.skip_spaces(); in_.sees("["); in_.skip_spaces()) {
      const std::size_t end = in_.rest().find_first_of("[]", 1);
      if (end == std::string_view::npos) in_.refuse_here("this label is never closed");
      if (in_.peek(end) == '[') in_.refuse_here("a label can't hold another square bracket");
      in_.skip(end + 1);
    }
  }

  void bracketed() {
    const std::size_t bracket = in_.at();
    in_.skip(1);
    comparison();
    close_bracket(bracket);
  }

  // A rulebook's `13 (3d8)` is the dice alone. Whether 13 is their average is checked later.
  void dice_after_average(StatedAverage average) {
    in_.skip_spaces();
    average.bracket = in_.at();
    const std::uint32_t earlier_terms = streams_;
    bracketed();
    const std::string product = in_.rewritten(average.end, average.bracket, "*");
    if (streams_ == earlier_terms || in_.sees("d")) {
      in_.refuse_from(average.bracket, "expected an operator before this bracket",
                      {{product, "to multiply"}});
    }
    if (average.end == average.bracket) {
      out_.notes.push_back(
          fmt::format("{} is read as the average of the dice after it; to multiply, write {}",
                      average.value, product));
    }
    average.node = out_.root();
    out_.averages.push_back(average);
  }

  void number_or_dice() {
    const std::size_t begin = in_.at();
    if (in_.sees("(")) {
      bracketed();
    } else {
      if (!is_digit(in_.peek())) refuse_foreign_operand(in_);
      const Value value =
          in_.sees("d") ? 1 : in_.integer("a number, dice such as 2d6, a bracket or a function");
      if (trim(in_.rest()).starts_with('('))
        return dice_after_average({.value = value, .begin = begin, .end = in_.at()});
      operand_end_ = in_.at();
      push(Op::constant, begin).constant = value;
    }
    if (!in_.take("d")) return;
    last_sides_ = in_.at();
    Pool pool = parse_pool(in_, begin, out_);
    pool.stream = streams_++;
    operand_end_ = in_.at();
    last_dice_ = out_.nodes.size();
    push(Op::dice, begin).pool = pool;
  }

  void call(const Named& function) {
    const std::size_t begin = in_.at();
    in_.skip(function.name.size());
    in_.skip_spaces();
    const std::size_t bracket = in_.at();
    if (!in_.take("(")) in_.refuse_here(fmt::format("expected ( after {}", function.name));
    comparison();
    const bool has_several = in_.sees(",");
    while (in_.sees(",")) {
      if (!is_binary(function.op) || is_division(function.op)) {
        in_.refuse_here(fmt::format("{} takes one argument", function.name));
      }
      in_.skip(1);
      comparison();
      push(function.op, begin);
    }
    close_bracket(bracket);
    if (has_several) out_.nodes.back().end = operand_end_;
    if (function.op == Op::abs) push(Op::abs, begin);
    if (is_division(function.op)) round_division(function, begin);
  }

  void round_division(const Named& function, std::size_t begin) {
    Node& division = out_.nodes.back();
    const auto inside = out_.nodes.begin() + static_cast<std::ptrdiff_t>(division.first);
    if (division.op != Op::divide ||
        std::ranges::count(inside, out_.nodes.end(), Op::divide, &Node::op) != 1) {
      in_.refuse_from(begin, fmt::format("{0} takes exactly one division, as in {0}((1d6+1)/2), "
                                         "since every other value is whole already",
                                         function.name));
    }
    division.op = function.op;
    division.begin = begin;
    division.end = operand_end_;
  }

  void close_bracket(std::size_t opened_at) {
    if (in_.rest().empty()) in_.refuse_from(opened_at, "this bracket is never closed");
    if (!in_.take(")")) refuse_leftover(in_, operand_end_);
    operand_end_ = in_.at();
  }

  void check_compares_a_total() const {
    if (!last_dice_ || out_.nodes[*last_dice_].end != operand_end_) return;
    const Node& term = out_.nodes[*last_dice_];
    const Node& count = out_.nodes[*last_dice_ - 1];
    const Value most = count.op == Op::constant && !term.pool.grows() ? count.constant : kHighest;
    if (term.pool.selection.kept(most) > 1) refuse_count_or_total(in_, term, last_sides_);
  }

  Expression& out_;
  Scanner in_;
  int depth_ = 0;
  std::uint32_t streams_ = 0;
  std::size_t operand_end_ = 0;  // just after the last number, term or closing bracket
  std::optional<std::size_t> last_dice_;
  std::size_t last_sides_ = 0;  // just after that term's d
};

}  // namespace

Expression parse(std::string_view text) {
  if (character_count(text) > kMaxLength) {
    refuse("an expression has at most {} characters, and this one has {}", with_commas(kMaxLength),
           with_commas(character_count(text)));
  }
  Expression expression{plain_notation(text), {}, {}, {}};
  if (expression.text.empty()) refuse("the expression is empty; try one such as 2d6+3");
  Parser(expression).parse_all();
  finish_notes(expression);
  return expression;
}

}  // namespace dicesim::dice
