#include <utility>

#include "games/script/compile/function_compiler.hpp"
#include "games/script/compile/print_checks.hpp"

namespace dicesim::script {

// What is left of a print's arguments when nobody listens.
std::vector<Node> FunctionCompiler::checks_in_print(const Node& call) {
  if (!facts_) facts_.emplace(input_, def_);
  facts_->inner.clear();
  for (const InnerVariable& inner : inner_) facts_->inner.emplace_back(inner.name, Fact{});
  const auto may_be_unbound = [&](const Node& name) {
    const Register variable = register_of(name);
    return variable == kNoRegister ? !constant(name) : is_draft_ || unsure_.contains(variable);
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
    for (Node& check :
         checks_for(is_named ? argument[0] : argument, *facts_, {may_be_unbound, just_appended_})) {
      checks.push_back(std::move(check));
    }
  }
  std::erase_if(checks, [&](const Node& check) {
    return check.is(Syntax::keyword) && check.word == "flush" && constant(check[0]);
  });
  return checks;
}

void FunctionCompiler::print(const Node& call) {
  const bool is_heard = compilation_.purpose == Purpose::shown;
  const std::vector<Node> checks = is_heard ? std::vector<Node>() : checks_in_print(call);
  if (!is_heard && checks.empty()) return;
  const Label skipped = out_.new_label();
  out_.emit_jump(call.at, {.op = Op::begin_print}, skipped);
  const bool outer = std::exchange(in_print_, true);
  Instruction in{.op = Op::print, .b = is_heard ? out_.take() : kNoRegister, .n = kNoRegister};
  if (is_heard) out_.make(call.at, in.b, Type::list);
  for (const Node& argument : is_heard ? std::span(call.children).subspan(1) : std::span(checks)) {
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
  out_.emit(call.at, in);
  in_print_ = outer;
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
      out_.builtin(piece.at, text, piece.word == "r" ? Builtin::repr : Builtin::str, text);
    }
    out_.builtin(piece.at, text, Builtin::format, text, value(piece[1]));
    out_.builtin(piece.at, text, Builtin::append, pieces, text);
  }
  out_.builtin(node.at, to, Builtin::join, loaded(node.at, input_.constants.string("")), pieces);
}

void FunctionCompiler::check_format_into(const Node& field, Register to) {
  const Register shown = value(field[0]), format = value(field[1]);
  out_.builtin(field.at, to, Builtin::check_format, shown, format,
               field.word == kSuitsNumbers ? format : kNoRegister);
}

}  // namespace dicesim::script
