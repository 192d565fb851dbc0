#include <utility>

#include "games/script/compile/function_compiler.hpp"
#include "games/script/compile/print_checks.hpp"

namespace dicesim::script {

// What is left of a print's arguments when nobody listens.
std::vector<Node> FunctionCompiler::checks_in_print(const Node& call) {
  if (!facts_) {
    NameSet opaque = definition_.shared->captured;
    for (const auto& [name, variable] : variables_) {
      if (variable.is_cell || variable.is_captured || variable.is_volatile) opaque.insert(name);
    }
    const bool is_function =
        definition_.kind == Definition::Kind::def || definition_.kind == Definition::Kind::lambda;
    facts_.emplace(input_, is_function ? definition_.node : nullptr, opaque);
  }
  facts_->inner.clear();
  for (const Variable& inner : inner_) facts_->inner.emplace_back(inner.name, Fact{});
  const auto may_be_unbound = [&](const Node& name) {
    const Variable* variable = variable_of(name);
    if (variable == nullptr) return !constant(name);
    return is_draft_ || variable->is_cell || variable->is_captured ||
           unsure_.contains(variable->where);
  };
  std::vector<Node> checks;
  for (std::size_t at = 1; at < call.size(); ++at) {
    const Node& argument = call[at];
    const bool is_named = argument.is(Syntax::keyword);
    if (is_named &&
        (!is_among(argument.word, {"sep", "end"}) || !facts_->of(argument[0]).is_text())) {
      checks.push_back(argument);
      continue;
    }
    const PrintSurroundings around{may_be_unbound, just_appended_,
                                   compilation_.has_special_methods(),
                                   compilation_.has(Compilation::kRiskyText)};
    for (Node& check : checks_for(is_named ? argument[0] : argument, *facts_, around)) {
      checks.push_back(std::move(check));
    }
  }
  std::erase_if(checks, [&](const Node& check) {
    return check.is(Syntax::keyword) && check.word == "flush" && constant(check[0]);
  });
  return checks;
}

// A print that nobody hears is left if it meets the edge of the subset. That can't be where its
// arguments roll or change anything, so those are worked out before it begins.
void FunctionCompiler::print(const Node& call) {
  for (const Node& argument : call.children) {
    if (argument.is(Syntax::starred) && argument.word == "**") refuse_syntax(argument);
  }
  const bool is_heard = compilation_.purpose == Purpose::shown;
  const Node& wanted =
      is_heard ? call : definitions_.keep({Syntax::call, call.at, "", checks_in_print(call)});
  if (wanted.size() == 0) return;
  const Label skipped = out_.new_label();
  const bool acts = compilation_.has(Compilation::effect_in_print(call.at));
  if (!acts) out_.emit_jump(call.at, {.op = Op::begin_print}, skipped);
  const CallGraph::User own =
      compilation_.prints.try_emplace(call.at, compilation_.effects.new_user()).first->second;
  note_use(own);
  const CallGraph::User outer = std::exchange(user_, own);
  Instruction in{.op = Op::print, .b = is_heard ? out_.take() : kNoRegister, .n = kNoRegister};
  if (is_heard) out_.make(call.at, in.b, Type::list);
  for (const Node& argument : std::span(wanted.children).subspan(is_heard ? 1 : 0)) {
    if (!argument.is(Syntax::keyword)) {
      const Temporaries temporaries(out_);
      is_heard ? add_to_display(Type::list, in.b, argument) : value_into(argument, out_.take());
    } else if (argument.word == "sep") {
      in.c = value(argument[0]);
    } else if (argument.word == "end") {
      in.n = value(argument[0]);
    } else if (argument.word != "flush" || !constant(argument[0])) {
      refuse_at(argument.at, "print takes only sep= and end= in scripts; remove this");
    }
  }
  Guards has_own_text;
  guard_jobs(has_own_text, in.b, Class::kText);
  if (acts) out_.emit_jump(call.at, {.op = Op::begin_print}, skipped);
  either(
      call.at, has_own_text,
      [&] { call_library(call.at, library_function("_special.texts"), {in.b}, in.b); }, [] {});
  out_.emit(call.at, in);
  user_ = outer;
  out_.place(skipped);
}

void FunctionCompiler::format_into(const Node& node, Register to) {
  const Register pieces = out_.take();
  out_.make(node.at, pieces, Type::list);
  for (const Node& piece : node.children) {
    if (!piece.is(Syntax::field)) {
      add_to_display(Type::list, pieces, piece);
      continue;
    }
    const Temporaries temporaries(out_);
    if (!is_among(piece.word, {"", "s", "r"})) refuse_at(piece.at, "write !r, !s or neither");
    const Register text = out_.take();
    value_into(piece[0], text);
    if (!piece.word.empty()) {
      emit_native(piece.at, text, piece.word == "r" ? Builtin::repr : Builtin::str,
                  {text, kNoRegister, kNoRegister});
    }
    emit_native(piece.at, text, Builtin::format, {text, value(piece[1]), kNoRegister});
    out_.builtin(piece.at, text, Builtin::append, pieces, text);
  }
  out_.builtin(node.at, to, Builtin::join, loaded(node.at, input_.constants.string("")), pieces);
}

void FunctionCompiler::check_format_into(const Node& field, Register to) {
  const Register shown = value(field[0]);
  if (!field[1].present()) {
    Guards has_own_text;
    guard_jobs(has_own_text, shown, Class::kText);
    const std::string_view stand_in = field.word == "r"   ? "_special.repr"
                                      : field.word == "s" ? "_special.str"
                                      : field.word == "*" ? "_special.texts"
                                                          : "_special.format";
    either(
        field.at, has_own_text,
        [&] { call_library(field.at, library_function(stand_in), {shown}, to); }, [] {});
    load(field.at, to, Value::none());
    return;
  }
  const Register format = value(field[1]);
  emit_native(field.at, to, Builtin::check_format,
              {shown, format, field.word == kSuitsNumbers ? format : kNoRegister});
}

}  // namespace dicesim::script
