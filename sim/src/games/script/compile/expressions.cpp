#include <limits>

#include "games/script/compile/advice.hpp"
#include "games/script/compile/function_compiler.hpp"
#include "games/script/syntax/literals.hpp"
#include "games/script/vm/number_text.hpp"
#include "games/script/vm/text.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// A longer display is built an item at a time, and not in registers.
constexpr std::size_t kLongestDisplayInRegisters = 64;

Type type_of_display(Syntax kind) {
  switch (kind) {
    case Syntax::tuple: return Type::tuple;
    case Syntax::set: return Type::set;
    case Syntax::dict: return Type::dict;
    case Syntax::slice: return Type::slice;
    default: return Type::list;
  }
}

Op short_cut_for(Operator op, std::optional<std::int32_t> number) {
  const bool positive = number && *number > 0;
  switch (op) {
    case Operator::add: return number ? Op::add_number : Op::add;
    case Operator::subtract: return number ? Op::subtract_number : Op::subtract;
    case Operator::multiply: return number ? Op::multiply_number : Op::multiply;
    case Operator::modulo: return positive ? Op::modulo_number : Op::modulo;
    case Operator::floor_divide: return positive ? Op::floor_divide_number : Op::operate;
    default: return Op::operate;
  }
}

}  // namespace

Register FunctionCompiler::register_of(const Node& node) const {
  if (!node.is(Syntax::name)) return kNoRegister;
  for (std::size_t at = inner_.size(); at-- > 0;) {
    if (inner_[at].name == node.word) return inner_[at].where;
  }
  const auto variable = variables_.find(node.word);
  return variable == variables_.end() ? kNoRegister : variable->second;
}

const Meaning* FunctionCompiler::meaning_of(const Node& node) const {
  if (!node.is(Syntax::name) || register_of(node) != kNoRegister) return nullptr;
  for (const auto* meanings : {&own_imports_, &input_.reach.meanings}) {
    if (const auto found = meanings->find(node.word); found != meanings->end()) {
      return &found->second;
    }
  }
  return nullptr;
}

std::optional<Value> FunctionCompiler::constant(const Node& node) {
  const bool negative = node.is(Syntax::unary) && node.word == "-";
  if (const Node& digits = negative ? node[0] : node; digits.is(Syntax::integer)) {
    const std::uint64_t size = *integer_value(digits.word);
    if (size > (std::uint64_t{1} << 63U) - (negative ? 0 : 1)) {
      refuse_at(node.at, "this number passes 64 bits");
    }
    return Value::integer(static_cast<std::int64_t>(negative ? 0 - size : size));
  }
  if (const Node& digits = negative ? node[0] : node; digits.is(Syntax::real)) {
    const auto size = real_written(digits.word);
    return size ? std::optional(Value::real(negative ? -*size : *size)) : std::nullopt;
  }
  if (const auto known = find_native_constant(imported_name(node))) return known;
  if (node.is(Syntax::constant)) {
    return node.word == "None" ? Value::none() : Value::boolean(node.word == "True");
  }
  if (node.is(Syntax::string)) return input_.constants.string(node.text);
  const Meaning* meaning = meaning_of(node);
  if (meaning == nullptr || !meaning->is_variable() || input_.globals.empty()) return std::nullopt;
  const Value known = input_.globals[meaning->global];
  return known.is(Type::unbound) ? std::nullopt : std::optional(known);
}

// As a tuple.
std::optional<Value> FunctionCompiler::constant_items(const Node& display) {
  std::vector<Value> items;
  for (const Node& part : display.children) {
    const auto item = constant(part);
    if (!item) return std::nullopt;
    items.push_back(*item);
  }
  return input_.constants.tuple(std::move(items));
}

std::optional<std::int32_t> FunctionCompiler::small_number(const Node& node) {
  const auto known = constant(node);
  if (!known || !known->is(Type::integer)) return std::nullopt;
  const auto number = static_cast<std::int32_t>(known->number);
  return number == known->number ? std::optional(number) : std::nullopt;
}

void FunctionCompiler::load(Position at, Register to, Value known) {
  const auto number = static_cast<std::int32_t>(known.number);
  if (!known.is_object() && number == known.number) {
    out_.emit(at, with_detail({.op = Op::load, .a = to, .n = number}, known.type));
    return;
  }
  std::vector<Value>& constants = compilation_.program.constants;
  out_.emit(at,
            {.op = Op::load_constant, .a = to, .n = static_cast<std::int32_t>(constants.size())});
  constants.push_back(known);
}

Register FunctionCompiler::loaded(Position at, Value known) {
  const Register to = out_.take();
  load(at, to, known);
  return to;
}

void FunctionCompiler::check_bound(const Node& name, Register where) {
  std::vector<std::string>& names = compilation_.program.names;
  out_.emit(name.at,
            {.op = Op::check_bound, .b = where, .n = static_cast<std::int32_t>(names.size())});
  names.emplace_back(name.word);
}

void FunctionCompiler::load_global(const Node& name, Register to, std::size_t global) {
  if (input_.globals.empty()) {
    out_.emit(name.at, {.op = Op::load_global, .a = to, .n = static_cast<std::int32_t>(global)});
  } else {
    load(name.at, to, input_.globals[global]);
    if (!input_.globals[global].is(Type::unbound)) return;
  }
  check_bound(name, to);
}

Register FunctionCompiler::value(const Node& node) {
  const Register variable = register_of(node);
  const Register to = variable != kNoRegister ? variable : out_.take();
  value_into(node, to);
  return to;
}

Register FunctionCompiler::read_only(const Node& node) {
  const auto items = node.is(Syntax::list) ? constant_items(node) : std::nullopt;
  return items ? loaded(node.at, *items) : value(node);
}

void FunctionCompiler::name_into(const Node& node, Register to) {
  if (const Register variable = register_of(node); variable != kNoRegister) {
    for (const InnerVariable& inner : inner_) {
      if (inner.where != variable || inner.bound) continue;
      refuse_at(node.at, "this is used before its `for`; put that `for` earlier");
    }
    if (unsure_.contains(variable)) check_bound(node, variable);
    out_.move(node.at, to, variable);
    return;
  }
  const Meaning* meaning = meaning_of(node);
  if (meaning != nullptr && meaning->is_variable()) {
    load_global(node, to, meaning->global);
  } else if (meaning == nullptr && !is_builtin(node.word)) {
    refuse_at(node.at, advice_on_name(node.word));
  } else {
    refuse_at(node.at, in_quotes(node.word) +
                           " can only be called, since a function is no value in a script; call "
                           "it here, or pass a label and choose with `if`");
  }
}

void FunctionCompiler::value_into(const Node& node, Register to) {
  const Temporaries temporaries(out_);
  if (const auto known = node.is(Syntax::tuple) ? constant_items(node) : constant(node)) {
    load(node.at, to, *known);
    return;
  }
  switch (node.kind) {
    case Syntax::absent: load(node.at, to, Value::none()); break;
    case Syntax::name: name_into(node, to); break;
    case Syntax::tuple:
    case Syntax::list:
    case Syntax::set:
    case Syntax::dict:
    case Syntax::slice: display_into(node, to); break;
    case Syntax::binary: chain_into(node, to); break;
    case Syntax::unary:
    case Syntax::boolean:
    case Syntax::comparison:
    case Syntax::conditional: choice_into(node, to); break;
    case Syntax::call: call_into(node, to); break;
    case Syntax::formatted: format_into(node, to); break;
    case Syntax::field: check_format_into(node, to); break;
    case Syntax::index: {
      const Register object = node[1].is(Syntax::integer) ? read_only(node[0]) : value(node[0]);
      out_.emit(node.at, {.op = Op::get_item, .a = to, .b = object, .c = value(node[1])});
      break;
    }
    case Syntax::comprehension: {
      if (is_generator(node)) refuse_syntax(node);
      const Type keyed = node[0].is(Syntax::pair) ? Type::dict : Type::set;
      out_.move(node.at, to,
                gather(open_comprehension(node), node.word == "[" ? Type::list : keyed));
      break;
    }
    case Syntax::attribute:
      if (const std::string imported = imported_name(node); !imported.empty()) {
        refuse_at(node.at, advice_on_import(imported));
      }
      [[fallthrough]];
    default: refuse_syntax(node);
  }
}

void FunctionCompiler::add_to_display(Type type, Register whole, const Node& item) {
  const Temporaries temporaries(out_);
  const Register ignored = out_.take();
  if (item.is(Syntax::pair)) {
    const Register key = value(item[0]);
    out_.emit(item.at, {.op = Op::set_item, .b = whole, .c = key, .n = value(item[1])});
  } else if (item.is(Syntax::starred) && item.word == "*" && type == Type::list) {
    out_.builtin(item.at, ignored, Builtin::extend, whole, container(item[0]));
  } else {
    out_.builtin(item.at, ignored, type == Type::set ? Builtin::add : Builtin::append, whole,
                 value(item));
  }
}

void FunctionCompiler::display_into(const Node& node, Register to) {
  const Type type = type_of_display(node.kind);
  if (node.size() > kLongestDisplayInRegisters ||
      std::ranges::any_of(node.children,
                          [](const Node& part) { return part.is(Syntax::starred); })) {
    const Type growing = type == Type::tuple ? Type::list : type;
    const Register whole = out_.take();
    out_.make(node.at, whole, growing);
    for (const Node& item : node.children) add_to_display(growing, whole, item);
    if (type == Type::tuple) out_.builtin(node.at, whole, Builtin::tuple, whole);
    out_.move(node.at, to, whole);
    return;
  }
  const std::size_t count = node.size() * (type == Type::dict ? 2 : 1);
  const Register first = out_.take(count);
  std::vector<std::string> keys;
  for (std::size_t at = 0; at < count; ++at) {
    const Node& part = type == Type::dict ? node[at / 2][at % 2] : node[at];
    value_into(part, after(first, at));
    if (type == Type::dict && at % 2 == 0 && part.is(Syntax::string)) keys.push_back(part.text);
  }
  if (type == Type::dict && keys.size() == node.size()) out_.note_literal_keys(std::move(keys));
  out_.make(node.at, to, type, first, count);
}

void FunctionCompiler::operate_into(Register to, Register left, const Node& right, bool in_place) {
  const Temporaries temporaries(out_);
  const auto op = operator_spelled(right.joiner);
  if (!op) refuse_at(right.joiner_at, advice_on_operator(right.joiner));

  const auto number = small_number(right);
  Instruction in{.op = short_cut_for(*op, number), .flag = in_place, .a = to, .b = left};
  if (in.op >= Op::add_number) {
    in.n = *number;
  } else {
    in.c = value(right);
  }
  out_.emit(right.joiner_at, with_detail(in, *op));
}

void FunctionCompiler::chain_into(const Node& node, Register to) {
  const Register partial = out_.take();
  Register left = kNoRegister;
  std::size_t next = 1;
  if (const auto factor = node[1].joiner == "*" ? small_number(node[0]) : std::nullopt) {
    // The order of a product doesn't matter, even for a list.
    left = node.size() == 2 ? to : partial;
    const Instruction in{.op = Op::multiply_number, .a = left, .b = value(node[1]), .n = *factor};
    ++next;
    out_.emit(node[1].joiner_at, with_detail(in, Operator::multiply));
  } else {
    left = value(node[0]);
  }
  for (; next < node.size(); ++next) {
    operate_into(next + 1 == node.size() ? to : partial, left, node[next], false);
    left = partial;
  }
}

}  // namespace dicesim::script
