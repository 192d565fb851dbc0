#include <fmt/format.h>

#include <array>

#include "games/script/compile/advice.hpp"
#include "games/script/compile/function_compiler.hpp"
#include "games/script/reach/names.hpp"

namespace dicesim::script {
namespace {

constexpr Signature kFunctions[] = {
    {"abs", Builtin::abs},
    {"all", Builtin::all},
    {"any", Builtin::any},
    {"bool", Builtin::bool_, 0, 1},
    {"divmod", Builtin::divmod, 2, 2},
    {"int", Builtin::int_, 0, 1},
    {"len", Builtin::len},
    {"list", Builtin::list, 0, 1},
    {"max", Builtin::max, 1, 1, "default"},
    {"min", Builtin::min, 1, 1, "default"},
    {"range", Builtin::range, 1, 3},
    {"set", Builtin::set, 0, 1},
    {"sorted", Builtin::sorted, 1, 1, "reverse"},
    {"str", Builtin::str, 0, 1},
    {"sum", Builtin::sum, 1, 2, "start"},
    {"tuple", Builtin::tuple, 0, 1},
};

constexpr Signature kMethods[] = {
    {"add", Builtin::add},
    {"append", Builtin::append},
    {"clear", Builtin::clear, 0, 0},
    {"copy", Builtin::copy, 0, 0},
    {"count", Builtin::count},
    {"discard", Builtin::discard},
    {"extend", Builtin::extend},
    {"get", Builtin::get, 1, 2},
    {"index", Builtin::index, 1, 2},
    {"insert", Builtin::insert, 2, 2},
    {"items", Builtin::items, 0, 0},
    {"join", Builtin::join},
    {"keys", Builtin::keys, 0, 0},
    {"pop", Builtin::pop, 0, 2},
    {"remove", Builtin::remove},
    {"reverse", Builtin::reverse, 0, 0},
    {"sort", Builtin::sort, 0, 0, "reverse", 0},
    {"values", Builtin::values, 0, 0},
};

const Signature* signature_named(std::span<const Signature> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Signature::name);
  return found == table.end() ? nullptr : &*found;
}

bool takes_an_iterable(std::string_view name) {
  return is_among(name, {"all", "any", "list", "max", "min", "set", "sorted", "sum", "tuple"});
}

}  // namespace

bool FunctionCompiler::is_builtin(std::string_view name) {
  return signature_named(kFunctions, name) != nullptr ||
         is_among(name, {"enumerate", "zip", "reversed", "print"});
}

// Whether the built-in takes its items as they come. It must for a lazy argument. It may for a
// list comprehension where nobody could tell, which leaves far fewer states between the dice.
bool FunctionCompiler::folds(const Signature& signature, const Arguments& arguments) {
  if (!takes_an_iterable(signature.name) || arguments.empty()) return false;
  const Node& source = *arguments[0];
  if (is_lazy(source)) return true;
  if (!source.is(Syntax::comprehension) || source.word != "[") return false;
  if (signature.builtin == Builtin::sum) return arguments.size() == 1;
  return is_among(signature.name, {"max", "min", "set", "sorted"}) && is_plain_roll(source[0]) &&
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
    fold_with(with_detail({.op = Op::add, .a = whole, .b = whole}, Operator::add));
    out_.move(at, to, whole);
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
  for (const Node* argument : arguments_of(call, {call[0].word, {}, 2, call.size()})) {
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
  const Signature* signature = signature_named(kFunctions, name);
  if (signature == nullptr) refuse_at(call.at, advice_on_name(name));
  if (name == "str" && !in_print_) refuse_at(call.at, kAdviceOnStrings);
  if (is_among(name, {"max", "min"}) && call.size() > 2 && !call[2].is(Syntax::keyword)) {
    extreme_into(call, name == "max", to);
    return;
  }
  const Arguments arguments = arguments_of(call, *signature);
  if (folds(*signature, arguments)) {
    fold_into(call.at, signature->builtin, arguments, to);
    return;
  }
  std::array<Register, 3> values{kNoRegister, kNoRegister, kNoRegister};
  for (std::size_t at = 0; at < arguments.size(); ++at) values[at] = value(*arguments[at]);
  if (signature->builtin == Builtin::len) {
    out_.emit(call.at, {.op = Op::length, .a = to, .b = values[0]});
  } else {
    out_.builtin(call.at, to, signature->builtin, values[0], values[1], values[2]);
  }
}

void FunctionCompiler::call_method(const Node& call, Register to) {
  const Node& method = call[0];
  const Register object = value(method[0]);
  const Signature* signature = signature_named(kMethods, method.word);
  if (signature == nullptr) refuse_at(method.at, advice_on_method(method.word));
  const Builtin builtin = signature->builtin;
  if (builtin == Builtin::join && !in_print_) refuse_at(method.at, kAdviceOnStrings);
  if (is_changing_method(method.word)) note_effect(method.at, &method[0]);
  const Arguments arguments = arguments_of(call, *signature);
  std::array<Register, 2> values{kNoRegister, kNoRegister};
  if (builtin == Builtin::extend && is_lazy(*arguments[0])) {
    // The list grows as the items come. Extending it by nothing then checks that it is a list.
    for_each_value(open(*arguments[0]), [&](Register item) {
      out_.builtin(method.at, out_.take(), Builtin::append, object, item);
    });
    values[0] = loaded(method.at, input_.constants.tuple({}));
  } else {
    for (std::size_t at = 0; at < arguments.size(); ++at) {
      values[at] = builtin == Builtin::join ? container(*arguments[at]) : value(*arguments[at]);
    }
  }
  out_.builtin(method.at, to, builtin, object, values[0], values[1]);
}

}  // namespace dicesim::script
