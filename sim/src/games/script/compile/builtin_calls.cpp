#include <fmt/format.h>

#include <array>

#include "games/script/compile/advice.hpp"
#include "games/script/compile/function_compiler.hpp"
#include "games/script/reach/names.hpp"

namespace dicesim::script {
namespace {

bool takes_an_iterable(std::string_view name) {
  return is_among(name, {"all", "any", "list", "max", "min", "set", "sorted", "sum", "tuple"});
}

}  // namespace

bool FunctionCompiler::is_builtin(std::string_view name) {
  return find_native(name) != nullptr || is_among(name, {"enumerate", "zip", "reversed", "print"});
}

// Whether the built-in takes its items as they come. It must for a lazy argument. It may for a
// list comprehension where nobody could tell, which leaves far fewer states between the dice.
bool FunctionCompiler::folds(const Native& function, const Arguments& arguments) {
  if (!takes_an_iterable(function.name) || arguments.empty()) return false;
  const Node& source = *arguments[0];
  if (is_lazy(source)) return true;
  if (!source.is(Syntax::comprehension) || source.word != "[") return false;
  if (function.id == Builtin::sum) return arguments.size() == 1;
  return is_among(function.name, {"max", "min", "set", "sorted"}) && is_plain_roll(source[0]) &&
         (arguments.size() == 1 || constant(*arguments[1]));
}

void FunctionCompiler::search_into(const Walk& walk, bool wanted, Register to) {
  const Position at = walk.node->at;
  const Label found = out_.new_label(), done = out_.new_label();
  if (walk.kind == Walk::Kind::comprehension) {
    run_comprehension(walk, [&] { branch((*walk.node)[0], wanted, found); });
  } else {
    for_each_value(walk, [&](Register item) {
      out_.emit_jump(at, {.op = Op::jump_if, .flag = wanted, .b = item}, found);
    });
  }
  load(at, to, Value::boolean(!wanted));
  out_.jump(at, done);
  out_.place(found);
  load(at, to, Value::boolean(wanted));
  out_.place(done);
}

// Python works out a generator's first iterable, then the other arguments, and then its items.
void FunctionCompiler::fold_into(Position at, Builtin builtin, const Arguments& arguments,
                                 Register to) {
  const Node& source = *arguments[0];
  const bool comprehension = source.is(Syntax::comprehension);
  const Walk walk = comprehension ? open_comprehension(source) : open(source);
  const Register extra = arguments.size() > 1 ? value(*arguments[1]) : kNoRegister;
  const Register whole = out_.take();
  const auto fold_with = [&](Instruction in) {
    for_each_value(walk, [&](Register item) {
      in.c = item;
      out_.emit(at, in);
    });
  };
  if (builtin == Builtin::any || builtin == Builtin::all) {
    search_into(walk, builtin == Builtin::any, to);
  } else if (builtin == Builtin::sum) {
    extra == kNoRegister ? load(at, whole, Value::integer(0)) : out_.move(at, whole, extra);
    fold_with(with_detail({.op = Op::add, .a = whole, .b = whole}, Operator::add_to_sum));
    out_.emit(at, with_detail({.op = Op::add_number, .a = to, .b = whole}, Operator::end_sum));
  } else if (builtin == Builtin::max || builtin == Builtin::min) {
    load(at, whole, Value{});
    fold_with(with_detail({.op = Op::better, .a = whole, .b = whole}, builtin == Builtin::max));
    out_.builtin(at, to, Builtin::found_or, whole, extra);
  } else if (builtin == Builtin::sorted && comprehension && is_plain_roll(source[0])) {
    out_.make(at, whole, Type::list);
    fold_with({.op = Op::add_to_pool, .b = whole});
    out_.builtin(at, to, builtin, whole, extra);
  } else if (builtin == Builtin::list || builtin == Builtin::set) {
    out_.move(at, to, gather(walk, builtin == Builtin::set ? Type::set : Type::list));
  } else {
    out_.builtin(at, to, builtin, gather(walk, Type::list), extra);
  }
}

// max(a, b, ...). All are worked out before any is compared, since a later one may change a list.
void FunctionCompiler::extreme_into(const Node& call, bool greatest, Register to) {
  std::vector<Register> values;
  for (const Node* argument : arguments_of(call, {call[0].word, 2, call.size()})) {
    values.push_back(value(*argument));
  }
  const Register partial = out_.take();
  for (std::size_t at = 1; at < values.size(); ++at) {
    const Instruction in{.op = Op::better,
                         .a = at + 1 == values.size() ? to : partial,
                         .b = at == 1 ? values[0] : partial,
                         .c = values[at]};
    out_.emit(call.at, with_detail(in, greatest));
  }
}

void FunctionCompiler::call_builtin_into(const Node& call, Register to) {
  const std::string_view name = call[0].word;
  if (is_lazy(call)) {
    refuse_at(call.at,
              fmt::format("{0}() can only be looped over, or given to a built-in; move it into "
                          "the one loop that uses it",
                          name));
  }
  const Native* function = find_native(name);
  if (function == nullptr) refuse_at(call.at, advice_on_name(name));
  if (is_among(name, {"max", "min"}) && call.size() > 2 && !call[2].is(Syntax::keyword)) {
    extreme_into(call, name == "max", to);
  } else {
    call_native_into(call, *function, kNoRegister, to);
  }
}

void FunctionCompiler::call_method(const Node& call, Register to) {
  const Node& method = call[0];
  const Register object = value(method[0]);
  const Native* function = find_native("." + std::string(method.word));
  if (function == nullptr) refuse_at(method.at, advice_on_method(method.word));
  if (function->changes) note_effect(method.at, &method[0]);
  if (function->id != Builtin::extend || call.size() != 2 || !is_lazy(call[1])) {
    call_native_into(call, *function, object, to);
    return;
  }
  // The list grows as the items come. Extending it by nothing then checks that it is a list.
  for_each_value(open(call[1]), [&](Register item) {
    out_.builtin(method.at, out_.take(), Builtin::append, object, item);
  });
  out_.builtin(method.at, to, Builtin::extend, object,
               loaded(method.at, input_.constants.tuple({})));
}

void FunctionCompiler::call_native_into(const Node& call, const Native& function, Register object,
                                        Register to) {
  const Position at = function.is_method() ? call[0].at : call.at;
  const std::size_t self = function.is_method() ? 1 : 0;
  Arguments arguments;
  std::vector<std::string_view> keywords;
  for (const Node& argument : std::span(call.children).subspan(1)) {
    if (argument.is(Syntax::starred)) refuse_syntax(argument);
    if (argument.is(Syntax::keyword) && argument.word == "key" &&
        function.operands.named == Operands::kMost) {
      refuse_at(argument.at, advice_on_keyword(function.short_name(), argument.word));
    }
    if (argument.is(Syntax::keyword)) keywords.push_back(argument.word);
    arguments.push_back(argument.is(Syntax::keyword) ? &argument[0] : &argument);
  }
  const Placement placement =
      place_arguments(function, self + arguments.size() - keywords.size(), keywords);
  if (!placement.problem.empty()) refuse_at(call.at, placement.problem);
  if (folds(function, arguments)) {
    fold_into(at, function.id, arguments, to);
    return;
  }
  const Operands& takes = function.operands;
  std::array<Register, Operands::kMost> operands{object, kNoRegister, kNoRegister};
  for (std::size_t next = 0; next < arguments.size(); ++next) {
    const std::uint8_t place = placement.operands[self + next];
    const Register given =
        (takes.iterates >> place & 1U) != 0 ? container(*arguments[next]) : value(*arguments[next]);
    Register& operand = operands[place];
    if (place != takes.rest && place != takes.named) {
      operand = given;
      continue;
    }
    if (operand == kNoRegister)
      out_.make(at, operand = out_.take(), place == takes.rest ? Type::list : Type::dict);
    if (place == takes.rest) {
      out_.builtin(at, out_.take(), Builtin::append, operand, given);
    } else {
      const Register key = loaded(at, input_.constants.string(call[next + 1].word));
      out_.emit(at, {.op = Op::set_item, .b = operand, .c = key, .n = given});
    }
  }
  if (function.id == Builtin::len) {
    out_.emit(at, {.op = Op::length, .a = to, .b = operands[0]});
  } else {
    out_.builtin(at, to, function.id, operands[0], operands[1], operands[2]);
  }
}

}  // namespace dicesim::script
