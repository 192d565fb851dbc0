// What a class statement does as the top level runs, and the functions that are made for a class.

#include <fmt/format.h>

#include "games/script/compile/class_builder.hpp"
#include "games/script/compile/function_compiler.hpp"
#include "games/script/reach/names.hpp"
#include "util/text.hpp"

namespace dicesim::script {

void FunctionCompiler::store_fields(const ClassDefinition& made) {
  for (const Field& field : made.fields) {
    const Temporaries temporaries(out_);
    if (field.initial != nullptr) store_global(field.at, *field.global, value(*field.initial));
  }
}

void FunctionCompiler::class_assignment(const Node& line, const ClassDefinition& made) {
  const Class& table = *made.table;
  const auto attribute_of = [&](const Node& name) {
    return table[definitions_.attribute(made.mangled(name.word))];
  };
  const auto field = std::ranges::find(made.fields, line.at, &Field::at);
  const bool is_field = made.has_own_fields && field != made.fields.end();
  const Node* source = is_field ? field->initial : &line.children.back();
  if (source == nullptr || !source->present()) return;
  if (is_field && field->has_factory) return store_global(line.at, *field->global, value(*source));
  if (line[0].is(Syntax::name) && attribute_of(line[0]).kind != Attribute::Kind::variable) return;

  const bool is_member = table.is_enum && line[0].is(Syntax::name) && names_a_member(line[0].word);
  if (table.is_enum && (line.size() != 2 || !line[0].is(Syntax::name))) {
    refuse_at(line.at, "each member of an Enum must have a line of its own in scripts");
  }
  const Register result = out_.take();
  if (is_member) {
    const bool is_auto = path_called(*source) == "enum.auto" && source->size() == 1;
    call_library(
        line.at, library_function("enum._add"),
        {loaded(line.at, table.object), loaded(line.at, input_.constants.string(line[0].word)),
         is_auto ? kNoRegister : value(*source)},
        result);
    return store_global(line.at, attribute_of(line[0]).global, result);
  }
  value_into(*source, result);
  for_each_binder(line, [&](const Node& name) {
    if (attribute_of(name).kind != Attribute::Kind::variable)
      refuse_at(name.at, "this name is a method's too; use another one here");
    class_names_[name.word] = {.global = attribute_of(name).global};
  });
  for (const Node& target : targets_of(line)) store(target, result);
}

void FunctionCompiler::class_statement(const Node& node) {
  const ClassDefinition& made = definitions_.class_of({&node, &module_});
  const ClassDefinition* outer = std::exchange(owner_, &made);
  const Meanings outer_names = std::exchange(class_names_, {});
  if (made.base != nullptr && made.base->node->is(Syntax::call)) store_fields(*made.base);
  for (const Node& line : node[1].children) {
    const Temporaries temporaries(out_);
    attempt([&] {
      if (line.is(Syntax::assign)) class_assignment(line, made);
      if (line.is(Syntax::def))
        store_defaults(line, definitions_.function({&line, &module_}, &made));
      if (line.is(Syntax::class_)) class_statement(line);
      if (line.is(Syntax::def) || line.is(Syntax::class_)) class_names_[line.word] = {.def = &line};
    });
  }
  class_names_ = outer_names;
  owner_ = outer;
}

void FunctionCompiler::compile_constructor() {
  const Class& table = *owner_->table;
  const Position at = definition_.position();
  const std::size_t given = definition_.formals.size();
  compilation_.use_class(table);
  if (owner_->is_abc && !owner_->abstract_methods.empty()) {
    return failure(at,
                   fmt::format("{} has no instances, since its {} is abstract",
                               in_quotes(table.name), in_quotes(*owner_->abstract_methods.begin())),
                   {});
  }
  if (owner_->is_error) return failure(at, "an error can only be raised in scripts", {}, true);
  const Register made = out_.take();
  if (table.is_enum) {
    call_library(at, library_function("enum._with_value"), {loaded(at, table.object), 0}, made);
    return emit_return(at, made);
  }
  out_.emit(at, {.op = Op::construct,
                 .a = made,
                 .b = 0,
                 .c = static_cast<Register>(table.type == Type::tuple ? given : 0),
                 .n = static_cast<std::int32_t>(table.number)});
  if (definition_.init != nullptr) {
    const Register result = out_.take(), first = out_.take(given + 1);
    out_.move(at, first, made);
    for (std::size_t next = 0; next < given; ++next)
      out_.move(at, after(first, next + 1), static_cast<Register>(next));
    emit_call(at, *definition_.init, first, given + 1, result);
    const Label is_none = out_.new_label();
    branch_on_guards(at, {{Test::type, result, type_set(Type::none)}}, true, is_none);
    failure(at, "__init__ must return None", {});
    out_.place(is_none);
  }
  emit_return(at, made);
}

void FunctionCompiler::compile_fields() {
  const Position at = definition_.position();
  for (const Field& field : owner_->fields) {
    const Temporaries temporaries(out_);
    if (!field.is_given && !field.global) continue;
    const Node name{Syntax::name, at, field.name};
    const Register given = field.is_given ? register_of(name) : loaded(at, Value{});
    const Label known = out_.new_label();
    if (field.has_factory || !field.is_given) {
      branch_on_guards(at, {{Test::type, given, type_set(Type::unbound)}}, false, known);
      load_global(name, given, *field.global);
      if (field.has_factory) invoke_into(bare_call(at), given, "", {}, given);
    }
    out_.place(known);
    set_attribute(at, 0, field.name, given, true);
  }
  const Register result = out_.take();
  if ((*owner_->table)[definitions_.attribute("__post_init__")].kind != Attribute::Kind::none) {
    invoke_into(bare_call(at), 0, "__post_init__", {}, result);
  }
  emit_return(at, loaded(at, Value::none()));
}

}  // namespace dicesim::script
