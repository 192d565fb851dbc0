#include <array>

#include "games/script/compile/function_compiler.hpp"
#include "games/script/vm/number_text.hpp"

namespace dicesim::script {
namespace {

bool takes_an_iterable(std::string_view name) {
  return is_among(name, {"all", "any", "list", "max", "min", "set", "sorted", "sum", "tuple"});
}

}  // namespace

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
    for_each_value(walk, [&](Register item) { branch_on_value(at, item, wanted, found); });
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
  const bool keeps_order = builtin == Builtin::list || builtin == Builtin::tuple ||
                           (builtin == Builtin::sum && arguments.size() > 1);
  const Walk walk = comprehension
                        ? open_comprehension(source, keeps_order ? Order::forward : Order::any)
                        : open(source);
  const Register extra = arguments.size() > 1 ? value(*arguments[1]) : kNoRegister;
  const Register whole = out_.take();
  const bool adds_plainly =
      builtin == Builtin::sum && extra == kNoRegister && !compilation_.has("__radd__");
  const auto fold_with = [&](Instruction in) {
    for_each_value(walk, [&](Register item) {
      in.c = item;
      if (in.op == Op::add) return emit_arithmetic(at, in, nullptr, adds_plainly);
      in.op == Op::better ? emit(at, in) : out_.emit(at, in);
    });
  };
  if (builtin == Builtin::any || builtin == Builtin::all) {
    search_into(walk, builtin == Builtin::any, to);
  } else if (builtin == Builtin::sum) {
    extra == kNoRegister ? load(at, whole, Value::integer(0)) : out_.move(at, whole, extra);
    // CPython doesn't compensate a sum that starts from True or False. Testing for that as the game
    // runs would put every start among the states.
    if (extra != kNoRegister && constant(*arguments[1]).value_or(Value{}).is(Type::boolean)) {
      fold_with(with_detail({.op = Op::add, .a = whole, .b = whole}, Operator::add));
      return out_.move(at, to, whole);
    }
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
    emit_native(at, to, builtin, {gather(walk, Type::list), extra, kNoRegister});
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
    emit(call.at, with_detail(in, greatest));
  }
}

// max(items, key=lambda ...), where the items are lazy and so needn't become a generator.
bool FunctionCompiler::keyed_extreme_into(const Node& call, bool greatest, Register to) {
  if (call.size() != 3 || !is_lazy(call[1]) || !call[2][0].is(Syntax::lambda)) return false;
  const Position at = call.at;
  const Walk walk = open_whole(call[1]);
  const Register key = value(call[2][0]);
  const Register best = loaded(at, Value{}), best_score = loaded(at, Value{});
  for_each_value(walk, [&](Register item) {
    const Register score = out_.take();
    const Label takes = out_.new_label(), done = out_.new_label();
    invoke_into(bare_call(at), key, "", {item}, score);
    branch_on_guards(at, {{Test::type, best_score, type_set(Type::unbound)}}, true, takes);
    emit_comparison(
        at, jump_for(greatest ? Operator::greater : Operator::less, false, score, best_score),
        done);
    out_.place(takes);
    out_.move(at, best, item);
    out_.move(at, best_score, score);
    out_.place(done);
  });
  out_.builtin(at, to, Builtin::found_or, best);
  return true;
}

void FunctionCompiler::extend_by(Position at, Register list, const Node& iterable, Register to) {
  Guards is_iterator;
  const auto as_they_come = [&](const Node& source) {
    for_each_value(open_whole(source), [&](Register item) {
      out_.builtin(at, out_.take(), Builtin::append, list, item);
    });
    // Extending it by nothing checks that it is a list.
    out_.builtin(at, to, Builtin::extend, list, loaded(at, input_.constants.tuple({})));
  };
  if (is_lazy(iterable)) return as_they_come(iterable);
  const Node items = held(iterable.at, value(iterable));
  if (!is_display(iterable)) guard_iterator(is_iterator, register_of(items));
  either(
      at, is_iterator, [&] { as_they_come(items); },
      [&] { out_.builtin(at, to, Builtin::extend, list, register_of(items)); });
}

// Adds an argument to the list for `*rest`, or the dict for `**named`.
void FunctionCompiler::add_operand(const Node& argument, const Native& function, std::uint8_t place,
                                   Register& operand) {
  const bool is_rest = place == function.operands.rest;
  const bool iterates = (function.operands.iterates >> place & 1U) != 0;
  if (operand == kNoRegister)
    out_.make(argument.at, operand = out_.take(), is_rest ? Type::list : Type::dict);
  const Temporaries temporaries(out_);
  if (argument.is(Syntax::starred))
    return add_to_display(is_rest ? Type::list : Type::dict, operand, argument);
  if (is_rest) {
    const Register given =
        iterates ? container(argument, function.id == Builtin::update) : value(argument);
    return out_.builtin(argument.at, out_.take(), Builtin::append, operand, given);
  }
  const Register key = loaded(argument.at, input_.constants.string(argument.word));
  out_.emit(argument.at, {.op = Op::set_item, .b = operand, .c = key, .n = value(argument[0])});
}

void FunctionCompiler::call_native_into(const Node& call, const Native& function, Register object,
                                        Register to) {
  const Position at = function.is_method() ? call[0].at : call.at;
  const Operands& takes = function.operands;
  const std::size_t self = function.is_method() ? 1 : 0;
  Arguments arguments;
  std::vector<std::string_view> keywords;
  for (const Node& argument : std::span(call.children).subspan(1)) {
    if (argument.is(Syntax::keyword) || (argument.is(Syntax::starred) && argument.word == "**"))
      keywords.push_back(argument.word);
    arguments.push_back(argument.is(Syntax::keyword) ? &argument[0] : &argument);
  }
  const Placement placement =
      place_arguments(function, self + arguments.size() - keywords.size(), keywords);
  if (!placement.problem.empty()) refuse_at(call.at, placement.problem);
  if (folds(function, arguments)) return fold_into(at, function.id, arguments, to);
  // float("inf") is how most people write that constant.
  if (function.id == Builtin::float_ && arguments.size() == 1 && arguments[0]->is(Syntax::string)) {
    if (const std::optional<double> real = real_written(arguments[0]->text))
      return load(at, to, Value::real(*real));
  }
  NativeOperands operands{object, kNoRegister, kNoRegister};
  const bool takes_iterators = is_among(function.name, {"all", "any", "max", "min", "sum"});
  for (std::size_t next = 0; next < arguments.size(); ++next) {
    const std::uint8_t place = placement.operands[self + next];
    const Node& argument = *arguments[next];
    if (place == takes.rest || place == takes.named) {
      if (place == takes.rest && call[next + 1].is(Syntax::keyword))
        refuse_at(call.at, "a star must come before the keywords here");
      add_operand(call[next + 1], function, place, operands[place]);
    } else if ((takes.iterates >> place & 1U) != 0 && !takes_iterators) {
      operands[place] = container(argument, function.id == Builtin::dict);
    } else {
      operands[place] = value(argument);
    }
  }
  emit_native(at, to, function.id, operands);
}

}  // namespace dicesim::script
