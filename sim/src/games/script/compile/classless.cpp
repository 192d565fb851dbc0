// Finds the values that are surely numbers, strings or built-in containers, and so need no guards.
// Besides the time, a guard would keep a counter such as `turns` in the states of any game that
// also has a Counter.

#include <fmt/format.h>

#include "games/script/compile/function_compiler.hpp"
#include "games/script/reach/names.hpp"

namespace dicesim::script {

// With a built-in value on the left, only a method such as __radd__ could give anything else.
bool FunctionCompiler::keeps_classless(const Node& right) {
  const auto op = operator_spelled(right.joiner);
  return op && (is_classless(right) ||
                !compilation_.has(fmt::format("__r{}__", method_word_of(right.joiner))));
}

bool FunctionCompiler::is_classless(const Node& value) {
  const auto are_all = [&](std::size_t first) {
    return std::ranges::all_of(std::span(value.children).subspan(first),
                               [&](const Node& part) { return is_classless(part); });
  };
  switch (value.kind) {
    case Syntax::integer:
    case Syntax::real:
    case Syntax::constant: return true;
    case Syntax::name: return is_classless(register_of(value));
    case Syntax::unary: return value.word == "not" || are_all(0);
    case Syntax::boolean: return are_all(0);
    case Syntax::conditional: return is_classless(value[0]) && is_classless(value[2]);
    case Syntax::binary:
      return is_classless(value[0]) &&
             std::ranges::all_of(std::span(value.children).subspan(1),
                                 [&](const Node& right) { return keeps_classless(right); });
    case Syntax::call: {
      const std::string called = path_called(value);
      if (is_among(called, {"min", "max"})) return value.size() > 2 && are_all(1);
      return is_plain_roll(value) ||
             is_among(called, {"dicesim.pool", "random.random", "bool", "dict", "len", "list",
                               "range", "set", "sorted", "str"});
    }
    default: return is_display(value);
  }
}

void FunctionCompiler::rule_out_classless(const Node& code) {
  const auto rule_out = [&](const Node& name) {
    classless_->erase(register_of({Syntax::name, name.at, name.word}));
  };
  const auto assign = [&](const auto& again, const Node& target, const Node& value) -> void {
    if (is_plain_group(target) && is_plain_group(value) && target.size() == value.size()) {
      for (std::size_t at = 0; at < target.size(); ++at) again(again, target[at], value[at]);
    } else if (!target.is(Syntax::name) || !is_classless(value)) {
      for_each_target_name(target, rule_out);
    } else if (any_part(value, is_display) ||
               is_among(path_called(value), {"dicesim.pool", "list", "sorted"})) {
      lists_.insert(register_of(target));
    }
  };
  if (code.is(Syntax::def) || code.is(Syntax::class_)) rule_out(code);
  if (opens_scope(code)) return;
  for (const Node& target : targets_of(code)) {
    if (code.is(Syntax::assign)) {
      if (code.children.back().present()) assign(assign, target, code.children.back());
    } else if (code.is(Syntax::augmented)
                   ? !keeps_classless(code[1])
                   : !code.is(Syntax::for_) || path_called(code[1]) != "range") {
      for_each_target_name(target, rule_out);
    }
  }
  for (const Node& part : code.children) rule_out_classless(part);
}

// It starts from all of the function's own variables, and drops each that is given anything else.
bool FunctionCompiler::is_classless(Register variable) {
  constexpr int kMostPasses = 10;
  if (!classless_) {
    classless_.emplace();
    if (definition_.kind != Definition::Kind::def) return false;
    for (const auto& [name, known] : variables_) {
      const bool is_given = known.where < definition_.captures.size() + definition_.formals.size();
      if (!is_given && !known.is_cell && !known.is_volatile) classless_->insert(known.where);
    }
    std::vector<Variable> inner = std::exchange(inner_, {});
    for (int pass = 0; !classless_->empty(); ++pass) {
      const std::size_t before = classless_->size();
      rule_out_classless((*definition_.node)[1]);
      if (classless_->size() == before) break;
      if (pass == kMostPasses) classless_->clear();
    }
    inner_ = std::move(inner);
  }
  return classless_->contains(variable);
}

}  // namespace dicesim::script
