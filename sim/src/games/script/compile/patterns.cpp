// `match`. As in Python, a case binds its names only once its whole pattern has matched.

#include "games/script/compile/function_compiler.hpp"
#include "games/script/reach/names.hpp"

namespace dicesim::script {
namespace {

Node compared(Register subject, std::string_view op, Node other) {
  other.joiner = op;
  other.joiner_at = other.at;
  return {Syntax::comparison, other.at, "", {held(other.at, subject), std::move(other)}};
}

}  // namespace

void FunctionCompiler::match_sequence(const Node& pattern, Register subject,
                                      const Bindings& bindings, Label failed) {
  const Position at = pattern.at;
  Guards is_sequence{{Test::type, subject, type_set(Type::list, Type::tuple, Type::range)}};
  guard_attribute(is_sequence, subject, "_is_sequence_");
  branch_on_guards(at, is_sequence, false, failed);
  const Register items = listed(at, subject), length = out_.take();
  const bool is_open = has_star(pattern);
  Instruction unpack{.op = Op::unpack,
                     .a = out_.take(pattern.size()),
                     .b = items,
                     .n = static_cast<std::int32_t>(pattern.size())};
  out_.emit(at, {.op = Op::length, .a = length, .b = items});
  const Instruction misfits{.op = is_open ? Op::jump_lt_number : Op::jump_ne_number,
                            .flag = true,
                            .b = length,
                            .n = unpack.n - (is_open ? 1 : 0)};
  out_.emit_jump(at, with_detail(misfits, is_open ? Operator::less : Operator::not_equal), failed);
  if (pattern.size() == 0) return;
  if (is_open)
    unpack.c =
        static_cast<Register>(std::ranges::find(pattern.children, Syntax::starred, &Node::kind) -
                              pattern.children.begin());
  out_.emit(at, unpack);
  for (std::size_t next = 0; next < pattern.size(); ++next) {
    const Node& part = pattern[next];
    match(part.is(Syntax::starred) ? part[0] : part, after(unpack.a, next), bindings, failed);
  }
}

void FunctionCompiler::match_class(const Node& pattern, Register subject, const Bindings& bindings,
                                   Label failed) {
  Guards guards;
  if (!add_type_guards(guards, subject, pattern[0]))
    refuse_at(pattern[0].at, "this must be the name of a class");
  branch_on_guards(pattern.at, guards, false, failed);
  std::vector<std::string> fields;
  const bool is_built_in = guards[0].test != Test::instance_of;
  if (!is_built_in) {
    for (const Field& field :
         definitions_.class_of(definitions_.classes->all[guards[0].n]).fields) {
      if (field.is_given && !field.is_keyword_only) fields.push_back(field.name);
    }
  }
  for (std::size_t at = 1; at < pattern.size(); ++at) {
    const Node& part = pattern[at];
    const bool is_named = part.is(Syntax::keyword);
    if (is_built_in && !is_named && pattern.size() == 2)
      return match(part, subject, bindings, failed);
    if (is_built_in || (!is_named && at > fields.size()))
      refuse_at(pattern.at, "this class doesn't have so many fields to match");
    const std::string name = is_named ? std::string(part.word) : fields[at - 1];
    const Register member = out_.take();
    branch_on_guards(pattern.at, {{Test::attribute, subject, definitions_.attribute(name)}}, false,
                     failed);
    get_attribute(pattern.at, member, subject, name);
    match(is_named ? part[0] : part, member, bindings, failed);
  }
}

void FunctionCompiler::match(const Node& pattern, Register subject, const Bindings& bindings,
                             Label failed) {
  const Temporaries temporaries(out_);
  switch (pattern.kind) {
    case Syntax::absent: break;
    case Syntax::binding:
      match(pattern[1], subject, bindings, failed);
      out_.move(pattern.at, bindings.at(pattern[0].word), subject);
      break;
    case Syntax::boolean: {
      const Label matched = out_.new_label();
      for (const Node& option : pattern.children) {
        const Label next = out_.new_label();
        match(option, subject, bindings, next);
        out_.jump(pattern.at, matched);
        out_.place(next);
      }
      out_.jump(pattern.at, failed);
      out_.place(matched);
      break;
    }
    case Syntax::list: match_sequence(pattern, subject, bindings, failed); break;
    case Syntax::call: match_class(pattern, subject, bindings, failed); break;
    case Syntax::dict:
      refuse_at(pattern.at, "a `case` can't match a dict in scripts; test its keys with `if`");
    default:
      branch(compared(subject, pattern.is(Syntax::constant) ? "is" : "==", pattern), false, failed);
  }
}

void FunctionCompiler::match_statement(const Node& node) {
  const Register subject = out_.take();
  value_into(node[0], subject);
  const Label done = out_.new_label();
  for (const Node& one : std::span(node.children).subspan(1)) {
    const Temporaries temporaries(out_);
    const Label next = out_.new_label();
    Bindings bindings;
    for_each_binder(one[0], [&](const Node& name) { bindings.emplace(name.word, out_.take()); });
    attempt([&] { match(one[0], subject, bindings, next); });
    for (const auto& [name, where] : bindings) store_name({Syntax::name, one.at, name}, where);
    if (one[1].present()) branch(one[1], false, next);
    block(one[2]);
    out_.jump(one.at, done);
    out_.place(next);
  }
  out_.place(done);
}

}  // namespace dicesim::script
