#include <utility>

#include "games/script/compile/function_compiler.hpp"
#include "games/script/reach/names.hpp"
#include "util/assert.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

bool makes_iterator(std::string_view called) {
  return called.starts_with("itertools.") || is_among(called, {"filter", "iter", "map", "zip"});
}

}  // namespace

bool is_plain_group(const Node& node) {
  return (node.is(Syntax::tuple) || node.is(Syntax::list)) &&
         std::ranges::none_of(node.children,
                              [](const Node& part) { return part.is(Syntax::starred); });
}

void FunctionCompiler::block(const Node& node) {
  std::string_view appended;
  for (const Node& line : node.children) {
    const Node& call = line.is(Syntax::expression) ? line[0] : line;
    const bool prints = path_called(call) == "print";
    just_appended_ = prints ? appended : "";
    attempt([&] { statement(line); });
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
      if (node[0].is(Syntax::foreign) && node[0].word == "yield" && generator_ != kNoRegister) {
        yield_statement(node[0]);
      } else if (path_called(node[0]) == "input" && node[0].size() <= 2) {
        print(node[0]);  // it only waits for the reader
      } else if (!node[0].is(Syntax::string) && node[0].word != "...") {
        value_into(node[0], out_.take());
      }
      break;
    case Syntax::assign: assignment(node); break;
    case Syntax::augmented: augmented(node); break;
    case Syntax::if_: if_statement(node); break;
    case Syntax::while_:
    case Syntax::for_: loop_statement(node); break;
    case Syntax::jump:
      if (const auto target = jump_target(node)) out_.jump(node.at, *target);
      break;
    case Syntax::return_: emit_return(node.at, value(node[0])); break;
    case Syntax::assert_: {
      const Label holds = out_.new_label();
      branch(node[0], true, holds);
      failure(node.at, "the assertion failed", node[1]);
      out_.place(holds);
      break;
    }
    case Syntax::del: deletion(node[0]); break;
    default: other_statement(node);
  }
}

void FunctionCompiler::other_statement(const Node& node) {
  const bool is_top_level = definition_.kind == Definition::Kind::statement;
  if (node.is(Syntax::def)) {
    define_function(node);
  } else if (node.is(Syntax::class_) && is_top_level && &node == definition_.node) {
    class_statement(node);
  } else if (node.is(Syntax::foreign) && node.word == "match") {
    match_statement(node);
  } else if (node.is(Syntax::foreign) && node.word == "raise") {
    raise_statement(node);
  } else if (is_top_level || (!node.is(Syntax::import) && node.word != "nonlocal")) {
    for (const Node& part : node.children) {
      if (part.is(Syntax::block) && !node.is(Syntax::class_)) block(part);  // for its own refusals
    }
    refuse_syntax(node);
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
    store(node[0], unpacks && is_lazy(source) ? container(source) : value(source));
  } else {
    const Register shared = out_.take();
    value_into(source, shared);
    for (std::size_t at = 0; at + 1 < node.size(); ++at) store(node[at], shared);
  }
}

void FunctionCompiler::augmented(const Node& node) {
  const Node& target = node[0];
  if (node[1].joiner == "+" && (is_lazy(node[1]) || makes_iterator(path_called(node[1])))) {
    extend_by(node[1].joiner_at, value(target), node[1], out_.take());  // only a list takes that
    note_effect(&target);
    return;
  }
  if (target.is(Syntax::name)) {
    // Only `*=` changes a list when a number follows it.
    if (!small_number(node[1]) || node[1].joiner == "*") note_effect(&target);
    const Register old = value(target);
    const Register to = register_of(target) != kNoRegister ? old : out_.take();
    operate_into(to, old, node[1], true);
    store(target, to);
    return;
  }
  note_effect();
  const Register object = value(target[0]);
  if (target.is(Syntax::attribute)) {
    const Register member = out_.take();
    const std::string name = attribute_name(target);
    get_attribute(target.at, member, object, name);
    operate_into(member, member, node[1], true);
    set_attribute(target.at, object, name, member);
    return;
  }
  const Register index = value(target[1]);
  const Register item = out_.take();
  emit(target.at, {.op = Op::get_item, .a = item, .b = object, .c = index});
  operate_into(item, item, node[1], true);
  emit(target.at, {.op = Op::set_item, .b = object, .c = index, .n = item});
}

void FunctionCompiler::store_each(const Node& targets, Register first) {
  for (std::size_t at = 0; at < targets.size(); ++at) {
    store(targets[at].is(Syntax::starred) ? targets[at][0] : targets[at], after(first, at));
  }
}

void FunctionCompiler::store(const Node& target, Register value_held) {
  const Temporaries temporaries(out_);
  if (target.is(Syntax::name)) {
    store_name(target, value_held);
  } else if (target.is(Syntax::attribute)) {
    if (!path_of(target[0]).empty()) refuse_at(target.at, "a game can't change a module");
    const Register object = value(target[0]);
    const std::string name =
        owner_ != nullptr ? owner_->mangled(target.word) : std::string(target.word);
    note_write(target[0], name);
    set_attribute(target.at, object, name, value_held);
  } else if (target.is(Syntax::index)) {
    note_effect(&target[0]);
    const Register object = value(target[0]), index = value(target[1]);
    if (target[1].is(Syntax::slice)) value_held = listed(target.at, value_held);
    emit(target.at, {.op = Op::set_item, .b = object, .c = index, .n = value_held});
  } else if (target.is(Syntax::tuple) || target.is(Syntax::list)) {
    const Register items = listed(target.at, value_held);
    Instruction unpack{.op = Op::unpack, .a = out_.take(target.size()), .b = items};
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
  note_effect(&target[0]);
  const Register object = value(target[0]);
  emit(target.at, {.op = Op::delete_item, .b = object, .c = value(target[1])});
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
    Walk walk{.node = &node[1], .state = 0};
    attempt([&] { walk = open(node[1]); });
    run(walk, &node[0], kNoRegister, body);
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

// A game that nobody watches doesn't work a message out, since that would keep its variables alive.
void FunctionCompiler::failure(Position at, std::string_view words, const Node& message,
                               bool is_beyond_subset) {
  const bool is_heard = compilation_.purpose == Purpose::shown ||
                        compilation_.purpose == Purpose::top_level || module_.is_library();
  Register text = kNoRegister;
  if (message.present() && (is_heard || constant(message))) {
    const Label here = out_.new_label();
    out_.emit_jump(at, {.op = Op::begin_print, .flag = true}, here);
    out_.place(here);
    const CallGraph::User outer = std::exchange(user_, compilation_.effects.new_user());
    text = value(message);
    user_ = outer;
  }
  out_.emit(at, {.op = Op::fail, .flag = is_beyond_subset, .b = text, .n = add_name(words)});
}

// Nothing can catch the error, so it is never made.
void FunctionCompiler::raise_statement(const Node& node) {
  const bool is_called = node[0].is(Syntax::call);
  const Node& error = is_called ? node[0][0] : node[0];
  if (error.word == "SystemExit" && definition_.kind == Definition::Kind::statement)
    refuse_syntax(node);
  const bool has_message =
      is_called && node[0].size() > 1 && !has_star(node[0]) && !node[0][1].is(Syntax::keyword);
  const Node none;
  const Node& message = has_message ? node[0][1] : none;
  if (module_.is_library())
    return failure(node.at, "", message, error.word == "NotImplementedError");
  const bool is_named =
      (error.is(Syntax::name) && variable_of(error) == nullptr) || error.is(Syntax::attribute);
  failure(node.at, "this raises " + (is_named ? printable(error.word) : "an error"), message,
          error.word == "StopIteration");
}

}  // namespace dicesim::script
