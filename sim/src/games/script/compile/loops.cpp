// Loops. A Walk takes its items one at a time, as Python's iterators do, so a
// loop sees changes to its list, and `any` rolls no die that it doesn't need.

#include "games/script/compile/function_compiler.hpp"

namespace dicesim::script {

bool FunctionCompiler::is_lazy(const Node& node) const {
  return is_generator(node) || is_fused_into_loops(node, path_called(node));
}

FunctionCompiler::Walk FunctionCompiler::open_comprehension(const Node& node, Order order) {
  return {.kind = Walk::Kind::comprehension,
          .node = &node,
          .parts = {open(node[1][1], order)},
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

FunctionCompiler::Walk FunctionCompiler::open_items(const Node& iterable, const Node& source,
                                                    Order order) {
  Walk walk{.node = &iterable, .state = out_.take(2), .order = order};
  const Temporaries temporaries(out_);
  Register items = read_only(source);
  Guards guards;
  if (!is_display(source)) {
    for (const char* method : {"__iter__", "_indexed_"}) guard_attribute(guards, items, method);
    if (order == Order::backward) {
      for (const char* method : {"__reversed__", "__getitem__"})
        guard_attribute(guards, items, method);
    }
    walk.may_be_generator =
        !guards.empty() || (order != Order::backward &&
                            compilation_.has(Compilation::kGenerators) && !is_classless(source));
  }
  const Instruction opening{.op = Op::open,
                            .flag = order != Order::backward && walk.may_be_generator,
                            .a = walk.state,
                            .b = items};
  either(
      source.at, guards,
      [&] {
        items = out_.take();
        call_library(
            source.at,
            library_function(order == Order::backward ? "builtins.reversed" : "_special.iterator"),
            {opening.b}, items);
        out_.emit(source.at,
                  with_detail({.op = Op::open, .flag = true, .a = walk.state, .b = items},
                              Order::forward));
      },
      [&] { out_.emit(source.at, with_detail(opening, order)); });
  return walk;
}

FunctionCompiler::Walk FunctionCompiler::open_whole(const Node& iterable) {
  return is_generator(iterable) ? open_comprehension(iterable) : open(iterable);
}

FunctionCompiler::Walk FunctionCompiler::open(const Node& iterable, Order order) {
  const std::string called = path_called(iterable);
  if (called == "range" && !has_star(iterable)) return open_range(iterable);
  if (!is_fused_into_loops(iterable, called)) return open_items(iterable, iterable, order);
  if (is_generator(iterable)) return open_comprehension(iterable);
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
  return open_items(iterable, *arguments_of(iterable, {called})[0], Order::backward);
}

// It follows the step that has found no item.
void FunctionCompiler::step_generator(const Walk& walk, Register item, Label found,
                                      bool goes_back) {
  if (!walk.may_be_generator) return;
  const Temporaries temporaries(out_);
  const Position at = walk.node->at;
  const Label done = out_.new_label();
  const Register next = out_.take(), generator = out_.take();
  note_effect();
  note_use(CallGraph::kAnyValue);
  branch_on_guards(at, {{Test::type, walk.state, type_set(Type::generator)}}, false, done);
  out_.move(at, generator, walk.state);
  out_.emit(at, {.op = Op::resume, .a = next, .b = generator});
  branch_on_guards(at, {{Test::type, next, type_set(Type::unbound)}}, true, done);
  out_.move(at, item, next);
  out_.emit_jump(at, {.op = goes_back ? Op::loop : Op::jump}, found);
  out_.place(done);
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
    step_generator(walk, item, found, false);
  } else {
    // Leaving the loop and entering it again goes on from the same item.
    run_comprehension(walk, [&] {
      value_into(node[0], item);
      out_.jump(node.at, found);
    });
  }
  out_.jump(node.at, done);
  out_.place(found);
}

// The step is at the top and again at the bottom, so that each item costs one instruction.
void FunctionCompiler::run_loop(Position at, Instruction step, const Body& body, const Walk* walk) {
  const Label top = out_.new_label(), next = out_.new_label(), done = out_.new_label();
  out_.emit_jump(at, step, top);
  out_.jump(at, done);
  out_.place(top);
  body(next);
  out_.place(next);
  out_.emit_jump(at, step, top);
  out_.place(done);
  if (walk != nullptr) step_generator(*walk, step.a, top, true);
}

// `for i, x in enumerate(values)`, where the cursor is the count.
bool FunctionCompiler::run_numbered(const Walk& walk, const Node& target, const Body& body) {
  const Walk& inner = walk.parts[0];
  if (walk.node->size() != 2 || inner.kind != Walk::Kind::items || inner.order != Order::forward ||
      inner.may_be_generator) {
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
    run_loop(at, step_of(walk, item), with_item, &walk);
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

}  // namespace dicesim::script
