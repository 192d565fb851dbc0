#include <utility>

#include "games/script/compile/function_compiler.hpp"
#include "games/script/reach/names.hpp"
#include "util/assert.hpp"

namespace dicesim::script {
namespace {

// Whether nothing else can hold the value of this expression, if it is one that can change.
bool makes_new_value(const Node& value) {
  switch (value.kind) {
    case Syntax::name:
    case Syntax::boolean:
    case Syntax::conditional: return false;
    case Syntax::index: return value[1].is(Syntax::slice);
    case Syntax::call: return is_among(value[0].word, {"list", "sorted", "set", "copy", "len"});
    default: return true;
  }
}

}  // namespace

bool is_plain_group(const Node& node) {
  return (node.is(Syntax::tuple) || node.is(Syntax::list)) &&
         std::ranges::none_of(node.children,
                              [](const Node& part) { return part.is(Syntax::starred); });
}

void FunctionCompiler::declare_variables(const Node& def) {
  if (def[2].size() > 0) refuse_at(def[2][0].at, "a game's def can't be decorated");
  for (const Node* declaration : declarations_in(def[1])) refuse_syntax(*declaration);
  const auto declare = [&](const Node& binder) {
    if (own_imports_.contains(binder.word) && !binder.is(Syntax::alias)) {
      refuse_at(binder.at, "this function imports that name too; use another one here");
    }
    if (binder.is(Syntax::alias) || variables_.contains(binder.word)) return;
    variables_[binder.word] = out_.take();
    variable_names_.emplace_back(binder.word);
  };
  for (const Node& line : def[1].children) {
    if (&line == docstring_of(def[1])) continue;
    if (!line.is(Syntax::import)) break;
    leading_imports_.insert(&line);
    for (const Node& alias : line.children) own_imports_[alias.word].imported = alias.text;
  }
  for (const Node& parameter : def[0].children) {
    if (!parameter.text.empty()) refuse_syntax({Syntax::starred, parameter.at});
    declare(parameter);
    shared_variables_.insert(parameter.word);
  }
  for_each_binder(def[1], declare);
  find_shared_variables(def[1]);
}

void FunctionCompiler::find_shared_variables(const Node& code) {
  const auto share = [&](const Node& name) { shared_variables_.insert(name.word); };
  if (code.is(Syntax::for_)) for_each_target_name(code[0], share);
  if (code.is(Syntax::assign) &&
      (code.size() != 2 || !code[0].is(Syntax::name) || !makes_new_value(code[1]))) {
    for_each_binder(code, share);
  }
  for (const Node& part : code.children) find_shared_variables(part);
}

void FunctionCompiler::top_level(const Node& line) {
  if (!line.is(Syntax::def)) return statement(line);
  for (const Node& parameter : line[0].children) {
    if (!parameter[0].present()) continue;
    const Temporaries temporaries(out_);
    const auto global = static_cast<std::int32_t>(input_.reach.global_of_default.at(&parameter));
    out_.emit(parameter.at, {.op = Op::store_global, .b = value(parameter[0]), .n = global});
  }
}

void FunctionCompiler::block(const Node& node) {
  std::string_view appended;
  for (const Node& line : node.children) {
    const Node& call = line.is(Syntax::expression) ? line[0] : line;
    const bool prints = builtin_called(call) == "print";
    just_appended_ = prints ? appended : "";
    statement(line);
    just_appended_ = "";
    const bool appends = call.is(Syntax::call) && call[0].is(Syntax::attribute) &&
                         call[0].word == "append" && call[0][0].is(Syntax::name);
    if (!prints) appended = appends ? call[0][0].word : "";
  }
}

void FunctionCompiler::statement(const Node& node) {
  const Temporaries temporaries(out_);
  switch (node.kind) {
    case Syntax::expression:
      if (!node[0].is(Syntax::string) && node[0].word != "...") value_into(node[0], out_.take());
      break;
    case Syntax::assign: assignment(node); break;
    case Syntax::augmented: augmented(node); break;
    case Syntax::if_: if_statement(node); break;
    case Syntax::while_:
    case Syntax::for_: loop_statement(node); break;
    case Syntax::jump:
      if (const auto target = jump_target(node)) out_.jump(node.at, *target);
      break;
    case Syntax::return_:

      out_.emit(node.at,
                {.op = Op::return_value,
                 .b = node[0].present() ? value(node[0]) : loaded(node.at, Value::none())});
      break;
    case Syntax::assert_: assertion(node); break;
    case Syntax::del: deletion(node[0]); break;
    default:
      if (compilation_.purpose == Purpose::check && node.word == "raise" &&
          node[0].word != "SystemExit") {
        out_.emit(node.at, {.op = Op::fail, .flag = true});
      } else if (!leading_imports_.contains(&node)) {
        refuse_syntax(node);
      }
  }
}

void FunctionCompiler::assignment(const Node& node) {
  const Node& source = node.children.back();
  if (!source.present()) return;
  const bool single = node.size() == 2;
  if (single && register_of(node[0]) != kNoRegister) {
    value_into(source, register_of(node[0]));
  } else if (single && is_plain_group(node[0]) && is_plain_group(source) &&
             node[0].size() == source.size()) {
    const Register first = out_.take(source.size());
    for (std::size_t at = 0; at < source.size(); ++at) value_into(source[at], after(first, at));
    store_each(node[0], first);
  } else if (single) {
    const bool unpacks = node[0].is(Syntax::tuple) || node[0].is(Syntax::list);
    store(node[0], unpacks ? container(source) : value(source));
  } else {
    const Register shared = out_.take();
    value_into(source, shared);
    for (std::size_t at = 0; at + 1 < node.size(); ++at) store(node[at], shared);
  }
}

void FunctionCompiler::augmented(const Node& node) {
  const Node& target = node[0];
  if (target.is(Syntax::name)) {
    // Only `*=` changes a list when a number follows it.
    if (!small_number(node[1]) || node[1].joiner == "*") note_effect(node.at, &target);
    const Register old = value(target);
    const Register to = register_of(target) != kNoRegister ? old : out_.take();
    operate_into(to, old, node[1], true);
    store(target, to);
    return;
  }
  if (!target.is(Syntax::index)) refuse_syntax({Syntax::attribute, target.at});
  note_effect(node.at);
  const Register object = value(target[0]);
  const Register index = value(target[1]);
  const Register item = out_.take();
  out_.emit(target.at, {.op = Op::get_item, .a = item, .b = object, .c = index});
  operate_into(item, item, node[1], true);
  out_.emit(target.at, {.op = Op::set_item, .b = object, .c = index, .n = item});
}

void FunctionCompiler::store_each(const Node& targets, Register first) {
  for (std::size_t at = 0; at < targets.size(); ++at) {
    store(targets[at].is(Syntax::starred) ? targets[at][0] : targets[at], after(first, at));
  }
}

void FunctionCompiler::store(const Node& target, Register value_held) {
  const Temporaries temporaries(out_);
  if (const Register variable = register_of(target); variable != kNoRegister) {
    out_.move(target.at, variable, value_held);
    for (InnerVariable& inner : inner_) inner.bound = inner.bound || inner.where == variable;
  } else if (target.is(Syntax::name)) {
    const Meaning* meaning = meaning_of(target);
    if (meaning == nullptr || !meaning->is_variable()) {
      refuse_at(target.at, "this name is a function's or a module's too; use another one here");
    }
    const auto global = static_cast<std::int32_t>(meaning->global);
    out_.emit(target.at, {.op = Op::store_global, .b = value_held, .n = global});
  } else if (target.is(Syntax::index)) {
    note_effect(target.at, &target[0]);
    const Register object = value(target[0]);
    out_.emit(target.at, {.op = Op::set_item, .b = object, .c = value(target[1]), .n = value_held});
  } else if (target.is(Syntax::tuple) || target.is(Syntax::list)) {
    Instruction unpack{.op = Op::unpack, .a = out_.take(target.size()), .b = value_held};
    for (const Node& part : target.children) {
      if (part.is(Syntax::starred)) unpack.c = static_cast<Register>(unpack.n);
      ++unpack.n;
    }
    out_.emit(target.at, unpack);
    store_each(target, unpack.a);
  } else {
    refuse_syntax(target);
  }
}

void FunctionCompiler::deletion(const Node& target) {
  const Temporaries temporaries(out_);
  if (is_plain_group(target)) {
    for (const Node& part : target.children) deletion(part);
    return;
  }
  if (!target.is(Syntax::index)) {
    refuse_at(target.at, "only an item can be deleted, as in `del values[0]`");
  }
  note_effect(target.at, &target[0]);
  const Register object = value(target[0]);
  out_.emit(target.at, {.op = Op::delete_item, .b = object, .c = value(target[1])});
}

std::optional<Label> FunctionCompiler::jump_target(const Node& node) const {
  if (!node.is(Syntax::jump) || node.word == "pass") return std::nullopt;
  DICESIM_EXPECT(!loops_.empty());
  return node.word == "break" ? loops_.back().done : loops_.back().next;
}

void FunctionCompiler::if_statement(const Node& node) {
  const Label done = out_.new_label();
  const Node& otherwise = node.children.back();
  for (std::size_t at = 0; at + 1 < node.size(); at += 2) {
    const Node& body = node[at + 1];
    if (const auto target = body.size() == 1 ? jump_target(body[0]) : std::nullopt) {
      branch(node[at], true, *target);
      continue;
    }
    const Label next = out_.new_label();
    branch(node[at], false, next);
    block(body);
    if (at + 3 < node.size() || otherwise.size() > 0) out_.jump(node.at, done);
    out_.place(next);
  }
  block(otherwise);
  out_.place(done);
}

void FunctionCompiler::loop_statement(const Node& node) {
  const Label done = out_.new_label();
  const auto body = [&](Label next) {
    loops_.push_back({next, done});
    block(node[node.size() - 2]);
    loops_.pop_back();
  };
  if (node.is(Syntax::for_)) {
    if (is_generator(node[1])) refuse_syntax(node[1]);
    run(open(node[1]), &node[0], kNoRegister, body);
  } else {
    const Label top = out_.new_label(), next = out_.new_label(), ended = out_.new_label();
    out_.place(top);
    branch(node[0], false, ended);
    body(next);
    out_.place(next);
    out_.emit_jump(node.at, {.op = Op::loop, .flag = true}, top);
    out_.place(ended);
  }
  block(node.children.back());
  out_.place(done);
}

void FunctionCompiler::assertion(const Node& node) {
  const Label holds = out_.new_label();
  branch(node[0], true, holds);
  Register message = kNoRegister;
  const bool is_heard =
      compilation_.purpose == Purpose::shown || compilation_.purpose == Purpose::top_level;
  if (node[1].present() && (is_heard || constant(node[1]))) {
    const Label here = out_.new_label();
    out_.emit_jump(node.at, {.op = Op::begin_print, .flag = true}, here);
    out_.place(here);
    in_print_ = true;
    message = value(node[1]);
    in_print_ = false;
  }
  out_.emit(node.at, {.op = Op::fail, .b = message});
  out_.place(holds);
}

}  // namespace dicesim::script
