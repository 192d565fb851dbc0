// Functions as values: closures, generators, and the built-ins.

#include <fmt/format.h>

#include "games/script/compile/function_compiler.hpp"
#include "games/script/reach/names.hpp"

namespace dicesim::script {
namespace {

// A built-in that takes any number of arguments takes so many through a value, or after a star.
constexpr std::size_t kMostForwarded = 12;

bool is_yield(const Node& node) { return node.is(Syntax::foreign) && node.word == "yield"; }

bool yields(const Node& code) {
  return is_yield(code) || (!opens_scope(code) && std::ranges::any_of(code.children, yields));
}

}  // namespace

void FunctionCompiler::compile_def() {
  const Node& node = *definition_.node;
  const Position at = node.at;
  const Register parameters = static_cast<Register>(variable_names_.size());
  if (definition_.cache != nullptr) {
    variable_names_.emplace_back();
    cache_key_ = out_.take();
    const Temporaries temporaries(out_);
    const Register known = loaded(at, definition_.value);
    const Label unknown = out_.new_label();
    out_.make(at, cache_key_, Type::tuple, 0, parameters);
    out_.builtin(at, known, Builtin::recall, known, cache_key_);
    branch_on_guards(at, {{Test::type, known, type_set(Type::unbound)}}, true, unknown);
    out_.emit(at, {.op = Op::return_value, .b = known});
    out_.place(unknown);
  }
  declare_variables(node);
  if (&node == input_.reach.entry) begin_scratch();
  if (node.is(Syntax::lambda)) return emit_return(at, value(node[1]));
  if (module_.is_library() && yields(node[1])) begin_generator();
  block(node[1]);
  emit_return(at, loaded(at, Value::none()));
}

void FunctionCompiler::emit_return(Position at, Register result) {
  if (generator_ != kNoRegister) {
    out_.emit(at, {.op = Op::yield, .c = generator_});
    return;
  }
  if (cache_key_ != kNoRegister) {
    const Register function = loaded(at, definition_.value);
    out_.builtin(at, function, Builtin::remember, function, cache_key_, result);
  }
  out_.emit(at, {.op = Op::return_value, .b = result});
}

void FunctionCompiler::begin_generator() {
  compilation_.note(Compilation::kGenerators);
  compilation_.effects.note_use(CallGraph::kAnyValue, definition_.number);
  generator_ = out_.take();
  out_.emit(definition_.position(), {.op = Op::yield,
                                     .flag = true,
                                     .a = generator_,
                                     .n = static_cast<std::int32_t>(definition_.number)});
}

void FunctionCompiler::yield_statement(const Node& node) {
  const auto give = [&](Register item) {
    out_.emit(node.at, {.op = Op::yield, .a = generator_, .b = item, .c = generator_});
  };
  node.text == "from" ? for_each_value(open_whole(node[0]), give) : give(value(node[0]));
}

// Python opens the first iterable at once. It is the last of the captures.
void FunctionCompiler::compile_generator() {
  const Node& node = *definition_.node;
  const Node source = held(node[1][1].at, static_cast<Register>(definition_.captures.size() - 1));
  Node as_list = node;
  as_list.word = "[";
  find_cells(as_list);
  const Temporaries temporaries(out_);
  const Walk walk{.kind = Walk::Kind::comprehension, .node = &node, .parts = {open(source)}};
  begin_generator();
  for_each_value(walk, [&](Register item) {
    out_.emit(node.at, {.op = Op::yield, .a = generator_, .b = item, .c = generator_});
  });
  emit_return(node.at, kNoRegister);
}

// It has a call of the built-in for each number of arguments.
void FunctionCompiler::compile_forwarder() {
  definition_.shared.emplace();
  const std::string& path = definition_.name;
  const Native* native = find_native(path);
  const Signature* roll = roll_named(path);
  const std::size_t least = roll != nullptr ? roll->least : native->operands.required;
  const std::size_t most = roll != nullptr                            ? roll->most
                           : native->operands.rest != Operands::kMost ? kMostForwarded
                                                                      : native->operands.unnamed;
  const Register count = out_.take(), result = out_.take();
  out_.emit(0, {.op = Op::length, .a = count, .b = 0});
  for (std::size_t given = least; given <= most; ++given) {
    const Temporaries temporaries(out_);
    const Label other = out_.new_label();
    const auto n = static_cast<std::int32_t>(given);
    out_.emit_jump(0,
                   with_detail({.op = Op::jump_ne_number, .flag = true, .b = count, .n = n},
                               Operator::not_equal),
                   other);
    const Register first = out_.take(given);
    if (given > 0) out_.emit(0, {.op = Op::unpack, .a = first, .b = 0, .n = n});
    const bool is_method = roll == nullptr && native->is_method();
    Node call = bare_call(0);
    for (std::size_t at = is_method ? 1 : 0; at < given; ++at)
      call.children.push_back(held(0, after(first, at)));
    roll != nullptr ? roll_into(call, path, result)
                    : call_native_into(call, *native, is_method ? first : kNoRegister, result);
    emit_return(0, result);
    out_.place(other);
  }
  failure(0,
          fmt::format("{}() can't take this number of arguments here",
                      path.substr(path.rfind('.') + 1)),
          {}, true);
}

std::optional<Value> FunctionCompiler::function_at(const std::string& path) {
  if (path.empty() || path.starts_with('.')) return std::nullopt;
  if (const auto known = constant_at(definitions_.library.find(path))) return known;
  if (find_native(path) != nullptr || roll_named(path) != nullptr)
    return definitions_.forwarder(path).value;
  // str.upper and the like
  const std::size_t dot = path.find('.');
  const bool is_method =
      dot != std::string::npos && find_native(path.substr(dot)) != nullptr &&
      is_among(path.substr(0, dot), {"str", "list", "tuple", "dict", "set", "frozenset", "int"});
  return is_method ? std::optional(definitions_.forwarder(path.substr(dot)).value) : std::nullopt;
}

void FunctionCompiler::store_defaults(const Node& def, const Definition& function) {
  for (std::size_t at = 0; at < function.formals.size(); ++at) {
    const Temporaries temporaries(out_);
    const Formal& formal = function.formals[at];
    if (formal.fallback == Formal::Default::global)
      store_global(def[0][at].at, formal.place, value(def[0][at][0]));
  }
}

void FunctionCompiler::define_function(const Node& def) {
  if (definition_.kind == Definition::Kind::statement) {
    if (&def != definition_.node) refuse_syntax(def);
    store_defaults(def, definitions_.function({&def, &module_}));
    return;
  }
  Registers decorators;
  for (const Node& decorator : def[2].children) decorators.push_back(value(decorator));
  const Register function = out_.take();
  closure_into(def, function);
  for (std::size_t at = decorators.size(); at-- > 0;) {
    invoke_into(bare_call(def[2][at].at), decorators[at], "", {function}, function);
  }
  store_name(def, function);
}

// After the variables, it captures each default that isn't a literal, or a generator's iterable.
const Definition& FunctionCompiler::inner_definition(const Node& node) {
  return definitions_.inner(definition_, node, [&] {
    using Kind = Definition::Kind;
    const Kind kind = node.is(Syntax::def)      ? Kind::def
                      : node.is(Syntax::lambda) ? Kind::lambda
                                                : Kind::generator;
    Definition made{kind,
                    kind == Kind::def      ? std::string(node.word)
                    : kind == Kind::lambda ? "lambda"
                                           : "generator",
                    &node, &module_, owner_};
    for (const std::string_view name : free_names(node)) {
      if (const Variable* variable = variable_of({Syntax::name, node.at, name})) {
        made.captures.push_back({name, variable->is_cell});
      } else if (const auto imported = own_imports_.find(name); imported != own_imports_.end()) {
        made.imports.insert(*imported);
      }
    }
    if (kind == Kind::generator) {
      made.captures.emplace_back();
      return made;
    }
    made.formals = definitions_.formals_of(node[0], module_);
    for (std::size_t at = 0; at < made.formals.size(); ++at) {
      Formal& formal = made.formals[at];
      if (!node[0][at][0].present() || formal.fallback != Formal::Default::none) continue;
      formal.fallback = Formal::Default::capture;
      formal.place = made.captures.size();
      made.captures.emplace_back();
    }
    return made;
  });
}

void FunctionCompiler::closure_into(const Node& node, Register to) {
  const Temporaries temporaries(out_);
  const Definition& inner = inner_definition(node);
  const std::size_t count = inner.captures.size();
  if (count == 0) return load(node.at, to, inner.value);
  const Register first = out_.take(count);
  if (is_generator(node)) value_into(node[1][1], after(first, count - 1));
  for (std::size_t at = 0; at < inner.formals.size(); ++at) {
    const Formal& formal = inner.formals[at];
    if (formal.fallback == Formal::Default::capture)
      value_into(node[0][at][0], after(first, formal.place));
  }
  for (std::size_t at = 0; at < count && !inner.captures[at].name.empty(); ++at) {
    const Variable& variable = *variable_of({Syntax::name, node.at, inner.captures[at].name});
    variable.bound || variable.is_cell ? out_.move(node.at, after(first, at), variable.where)
                                       : load(node.at, after(first, at), Value{});
  }
  if (is_generator(node)) return emit_call(node.at, inner, first, count, to);
  note_use(compilation_.use_value(inner.value));
  out_.emit(node.at, {.op = Op::make_function,
                      .a = to,
                      .b = first,
                      .c = static_cast<Register>(count),
                      .n = static_cast<std::int32_t>(inner.number)});
}

}  // namespace dicesim::script
