

#include "games/script/compile/advice.hpp"
#include "games/script/compile/function_compiler.hpp"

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

std::optional<Value> FunctionCompiler::constant_at(const Declaration& declared) {
  if (declared.node == nullptr) return std::nullopt;
  if (declared.is(Syntax::def)) return definitions_.function(declared).value;
  if (declared.is(Syntax::class_)) return definitions_.class_of(declared).table->object;
  return definitions_.literal(*declared.node, *declared.module);
}

std::optional<Value> FunctionCompiler::constant(const Node& node) {
  if (const auto known = definitions_.literal(node, module_)) return known;
  if (!node.is(Syntax::name) && !node.is(Syntax::attribute)) return std::nullopt;
  const auto global = [&](std::size_t number) -> std::optional<Value> {
    if (number >= input_.globals.size() || input_.globals[number].is(Type::unbound))
      return std::nullopt;
    return input_.globals[number];
  };
  if (const std::string path = path_of(node); !path.empty()) {
    if (const auto known = find_native_constant(path)) return known;
    if (path == "_native.IS_IN_GAME") return Value::boolean(compilation_.purpose >= Purpose::shown);
    const bool may_be_declared =
        !path.starts_with('.') && (path.find('.') != std::string::npos || path == "NotImplemented");
    return may_be_declared ? constant_at(definitions_.library.find(path)) : std::nullopt;
  }
  if (node.is(Syntax::name)) {
    const Meaning* meaning = meaning_of(node);
    if (meaning == nullptr) return std::nullopt;
    return meaning->is_variable() ? global(meaning->global) : constant_at({meaning->def, &module_});
  }
  const auto owner = constant(node[0]);
  if (!owner || !owner->is(Type::class_) || node.word.starts_with("__")) return std::nullopt;
  const Attribute& found = (*owner->object->of_class)[definitions_.attribute(node.word)];
  if (found.kind == Attribute::Kind::variable) return global(found.global);
  const bool is_plain =
      found.kind == Attribute::Kind::constant || found.kind == Attribute::Kind::method;
  return is_plain ? std::optional(found.value) : std::nullopt;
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
  if (known.is_object() && !known.is(Type::text)) note_use(compilation_.use_value(known));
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

void FunctionCompiler::value_into(const Node& node, Register to) {
  const std::size_t before = ++values_compiled_;
  if (attempt([&] { expression_into(node, to); }) || !node.is(Syntax::call) ||
      values_compiled_ != before)
    return;
  // The call is refused, but its arguments may have refusals of their own.
  for (const Node& argument : std::span(node.children).subspan(1)) {
    value_into(
        argument.is(Syntax::keyword) || argument.is(Syntax::starred) ? argument[0] : argument, to);
  }
}

void FunctionCompiler::index_into(const Node& node, Register to) {
  const auto known = constant(node[0]);
  const Register object = node[1].is(Syntax::integer) ? read_only(node[0]) : value(node[0]);
  if (known && known->is(Type::class_) && known->object->of_class->is_enum) {
    call_library(node.at, library_function("enum._with_name"), {object, value(node[1])}, to);
  } else {
    emit(node.at, {.op = Op::get_item, .a = to, .b = object, .c = value(node[1])});
  }
}

void FunctionCompiler::expression_into(const Node& node, Register to) {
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
    case Syntax::index: index_into(node, to); break;
    case Syntax::attribute: attribute_into(node, to); break;
    case Syntax::lambda: closure_into(node, to); break;
    case Syntax::binding: {
      const Register bound = value(node[1]);
      store_name(node[0], bound);
      out_.move(node.at, to, bound);
      break;
    }
    case Syntax::comprehension: {
      if (is_generator(node)) return closure_into(node, to);
      const Type keyed = node[0].is(Syntax::pair) ? Type::dict : Type::set;
      const Type type = node.word == "[" ? Type::list : keyed;
      out_.move(
          node.at, to,
          gather(open_comprehension(node, type == Type::set ? Order::any : Order::forward), type));
      break;
    }
    default: refuse_syntax(node);
  }
}

void FunctionCompiler::add_to_display(Type type, Register whole, const Node& item) {
  const Temporaries temporaries(out_);
  const Register ignored = out_.take();
  if (item.is(Syntax::pair)) {
    const Register key = value(item[0]);
    out_.emit(item.at, {.op = Op::set_item, .b = whole, .c = key, .n = value(item[1])});
  } else if (item.is(Syntax::starred) && type == Type::list) {
    out_.builtin(item.at, ignored, Builtin::extend, whole, container(item[0]));
  } else if (item.is(Syntax::starred)) {
    const Register others = container(item[0], type == Type::dict);
    if (type == Type::dict) {
      const Label is_mapping = out_.new_label();
      branch_on_guards(item.at, {{Test::type, others, type_set(Type::dict)}}, true, is_mapping);
      failure(item.at, "what follows ** must be a dict", {});
      out_.place(is_mapping);
    }
    out_.make(item.at, ignored, Type::list, others, 1);
    out_.builtin(item.at, ignored, Builtin::update, whole, ignored);
  } else {
    out_.builtin(item.at, ignored, type == Type::set ? Builtin::add : Builtin::append, whole,
                 value(item));
  }
}

void FunctionCompiler::display_into(const Node& node, Register to) {
  const Type type = type_of_display(node.kind);
  if (node.size() > kLongestDisplayInRegisters || has_star(node)) {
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
  if (in.c != kNoRegister && *op <= Operator::multiply)
    refuse_numpy_booleans(right.joiner_at, left, in.c);
  emit_arithmetic(right.joiner_at, with_detail(in, *op), &right);
}

void FunctionCompiler::chain_into(const Node& node, Register to) {
  const Register partial = out_.take();
  Register left = kNoRegister;
  std::size_t next = 1;
  if (const auto factor = node[1].joiner == "*" && !compilation_.has_any({"__mul__", "__rmul__"})
                              ? small_number(node[0])
                              : std::nullopt) {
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
