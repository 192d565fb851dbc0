// Loops and comprehensions. A Walk takes its items one at a time, as Python's iterators do, so a
// loop sees changes to its list, and `any` rolls no die that it doesn't need.

#include "games/script/compile/function_compiler.hpp"
#include "games/script/reach/names.hpp"

namespace dicesim::script {

bool FunctionCompiler::is_lazy(const Node& node) const {
  return is_generator(node) || is_among(builtin_called(node), {"enumerate", "zip", "reversed"});
}

FunctionCompiler::Walk FunctionCompiler::open_comprehension(const Node& node) {
  return {.kind = Walk::Kind::comprehension,
          .node = &node,
          .parts = {open(node[1][1])},
          .inner_variables = inner_.size()};
}

FunctionCompiler::Walk FunctionCompiler::open_range(const Node& call) {
  const Arguments arguments = arguments_of(call, {"range", 1, 3});
  const Register state = out_.take(3);
  const std::size_t first = arguments.size() == 1 ? 1 : 0;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    const Register part = after(state, first + at);
    value_into(*arguments[at], part);
    const auto number = small_number(*arguments[at]);
    if (number && (at < 2 || *number != 0)) continue;
    out_.builtin(arguments[at]->at, part, Builtin::range_part, part, at == 2 ? part : kNoRegister);
  }
  if (first == 1) load(call.at, state, Value::integer(0));
  if (arguments.size() < 3) load(call.at, after(state, 2), Value::integer(1));
  return {Walk::Kind::range, &call, state};
}

FunctionCompiler::Walk FunctionCompiler::open(const Node& iterable) {
  if (is_generator(iterable)) return open_comprehension(iterable);
  const std::string_view called = builtin_called(iterable);
  if (called == "range") return open_range(iterable);
  Walk walk{.node = &iterable};
  if (called == "zip") {
    walk.kind = Walk::Kind::zip;
    for (const Node* part : arguments_of(iterable, {called, 1, 100})) {
      walk.parts.push_back(open(*part));
    }
    return walk;
  }
  if (called == "enumerate") {
    const Arguments arguments = arguments_of(iterable, {called, 1, 2, "start"});
    walk = {Walk::Kind::enumerate, &iterable, out_.take(), Order::forward, {open(*arguments[0])}};
    if (arguments.size() == 1) {
      load(iterable.at, walk.state, Value::integer(0));
    } else {
      out_.builtin(iterable.at, walk.state, Builtin::range_part, value(*arguments[1]));
    }
    return walk;
  }
  const Node& source = called == "reversed" ? *arguments_of(iterable, {called})[0] : iterable;

  walk.order = called == "reversed" ? Order::backward : Order::forward;
  walk.state = out_.take(2);
  const Temporaries temporaries(out_);
  out_.emit(source.at,
            with_detail({.op = Op::open, .a = walk.state, .b = read_only(source)}, walk.order));
  return walk;
}

Instruction FunctionCompiler::step_of(const Walk& walk, Register item) {
  const Op op = walk.kind == Walk::Kind::range ? Op::next_in_range : Op::next_item;
  return with_detail({.op = op, .a = item, .b = walk.state}, walk.order);
}

// The next items of a zip, or the count and the item of an enumerate, in neighbouring registers.
Register FunctionCompiler::pull_members(const Walk& walk, Label done) {
  if (walk.kind == Walk::Kind::zip) {
    const Register first = out_.take(walk.parts.size());
    for (std::size_t at = 0; at < walk.parts.size(); ++at) {
      pull(walk.parts[at], after(first, at), done);
    }
    return first;
  }
  const Register first = out_.take(2);
  pull(walk.parts[0], after(first, 1), done);
  out_.move(walk.node->at, first, walk.state);
  out_.emit(
      walk.node->at,
      with_detail({.op = Op::add_number, .a = walk.state, .b = walk.state, .n = 1}, Operator::add));
  return first;
}

void FunctionCompiler::pull(const Walk& walk, Register item, Label done) {
  const Temporaries temporaries(out_);
  const Node& node = *walk.node;
  if (walk.kind == Walk::Kind::zip || walk.kind == Walk::Kind::enumerate) {
    const std::size_t count = walk.kind == Walk::Kind::zip ? walk.parts.size() : 2;
    out_.make(node.at, item, Type::tuple, pull_members(walk, done), count);
    return;
  }
  const Label found = out_.new_label();
  if (walk.kind != Walk::Kind::comprehension) {
    out_.emit_jump(node.at, step_of(walk, item), found);
  } else if (node.size() == 2) {
    // Leaving the loop and entering it again goes on from the same item.
    run_comprehension(walk, [&] {
      value_into(node[0], item);
      out_.jump(node.at, found);
    });
  } else {
    refuse_at(node.at,
              "a generator with several `for`s can't be used here; write nested `for` loops");
  }
  out_.jump(node.at, done);
  out_.place(found);
}

// The step is at the top and again at the bottom, so that each item costs one instruction.
void FunctionCompiler::run_loop(Position at, Instruction step, const Body& body) {
  const Label top = out_.new_label(), next = out_.new_label(), done = out_.new_label();
  out_.emit_jump(at, step, top);
  out_.jump(at, done);
  out_.place(top);
  body(next);
  out_.place(next);
  out_.emit_jump(at, step, top);
  out_.place(done);
}

// `for i, x in enumerate(values)`, where the cursor is the count.
bool FunctionCompiler::run_numbered(const Walk& walk, const Node& target, const Body& body) {
  const Walk& inner = walk.parts[0];
  if (walk.node->size() != 2 || inner.kind != Walk::Kind::items || inner.order != Order::forward) {
    return false;
  }
  const Register count = register_of(target[0]), item = register_of(target[1]);
  if (count == kNoRegister || item == kNoRegister || count == item) return false;
  run_loop(walk.node->at, {.op = Op::next_numbered, .a = item, .b = inner.state, .c = count},
           [&](Label next) {
             store(target[0], count);
             store(target[1], item);
             body(next);
           });
  return true;
}

void FunctionCompiler::run(const Walk& walk, const Node* target, Register item, const Body& body) {
  const Temporaries temporaries(out_);
  const Position at = walk.node->at;
  const std::size_t members = walk.kind == Walk::Kind::zip ? walk.parts.size() : 2;
  const bool spread = (walk.kind == Walk::Kind::zip || walk.kind == Walk::Kind::enumerate) &&
                      target != nullptr && is_plain_group(*target) && target->size() == members;
  if (spread && walk.kind == Walk::Kind::enumerate && run_numbered(walk, *target, body)) return;
  if (target != nullptr) {
    item = register_of(*target) != kNoRegister ? register_of(*target) : out_.take();
  }
  const auto with_item = [&](Label next) {
    if (target != nullptr) store(*target, item);
    body(next);
  };
  if (walk.kind == Walk::Kind::items || walk.kind == Walk::Kind::range) {
    run_loop(at, step_of(walk, item), with_item);
    return;
  }
  const Label top = out_.new_label(), next = out_.new_label(), done = out_.new_label();
  out_.place(top);
  if (spread) {
    store_each(*target, pull_members(walk, done));
    body(next);
  } else {
    pull(walk, item, done);
    with_item(next);
  }
  out_.place(next);
  out_.emit_jump(at, {.op = Op::loop}, top);
  out_.place(done);
}

void FunctionCompiler::declare_inner_variables(const Node& comprehension) {
  constexpr std::size_t kMaxInnerVariables = 1000;
  for (std::size_t at = 1; at < comprehension.size(); ++at) {
    for_each_target_name(comprehension[at][0], [&](const Node& name) {
      if (inner_.size() == kMaxInnerVariables) refuse_at(name.at, "there are too many names here");
      inner_.push_back({name.word, out_.take()});
    });
  }
}

void FunctionCompiler::run_clauses(const Walk& walk, std::size_t clause, const Node& node,
                                   const std::function<void()>& body) {
  const Node& parts = node[clause];
  run(walk, &parts[0], kNoRegister, [&](Label next) {
    const Temporaries temporaries(out_);
    for (std::size_t at = 2; at < parts.size(); ++at) branch(parts[at], false, next);
    if (clause + 1 == node.size()) {
      body();
    } else {
      run_clauses(open(node[clause + 1][1]), clause + 1, node, body);
    }
  });
}

void FunctionCompiler::run_comprehension(const Walk& walk, const std::function<void()>& body) {
  const Temporaries temporaries(out_);
  // A generator that another comprehension draws from doesn't see that one's variables.
  std::vector<InnerVariable> outer = inner_;
  inner_.resize(walk.inner_variables);
  declare_inner_variables(*walk.node);
  run_clauses(walk.parts[0], 1, *walk.node, body);
  inner_ = std::move(outer);
}

void FunctionCompiler::for_each_value(const Walk& walk, const std::function<void(Register)>& body) {
  if (walk.kind == Walk::Kind::comprehension) {
    run_comprehension(walk, [&] { body(value((*walk.node)[0])); });
  } else {
    const Register item = out_.take();
    run(walk, nullptr, item, [&](Label /*next*/) { body(item); });
  }
}

Register FunctionCompiler::gather(const Walk& walk, Type type) {
  const Position at = walk.node->at;
  const Register whole = out_.take();
  out_.make(at, whole, type);
  if (type == Type::dict) {
    run_comprehension(walk, [&] { add_to_display(type, whole, (*walk.node)[0]); });
    return whole;
  }
  for_each_value(walk, [&](Register item) {
    out_.builtin(at, out_.take(), type == Type::set ? Builtin::add : Builtin::append, whole, item);
  });
  return whole;
}

Register FunctionCompiler::container(const Node& iterable) {
  return is_lazy(iterable) ? gather(open(iterable), Type::list) : value(iterable);
}

}  // namespace dicesim::script
