// Comprehensions, and the generator expressions that are compiled in place.

#include "games/script/compile/function_compiler.hpp"
#include "games/script/reach/names.hpp"

namespace dicesim::script {

void FunctionCompiler::declare_inner_variables(const Node& comprehension) {
  constexpr std::size_t kMaxVariables = 1000;
  for (std::size_t at = 1; at < comprehension.size(); ++at) {
    for_each_target_name(comprehension[at][0], [&](const Node& name) {
      if (inner_.size() == kMaxVariables) refuse_at(name.at, "there are too many names here");
      inner_.push_back(new_variable(name.word));
      inner_.back().bound = false;
      make_cell(name.at, inner_.back(), false);
    });
  }
}

void FunctionCompiler::run_clauses(const Walk& walk, std::size_t clause, const Node& node,
                                   const Step& body) {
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

void FunctionCompiler::run_comprehension(const Walk& walk, const Step& body) {
  const Temporaries temporaries(out_);
  // A generator that another comprehension draws from doesn't see that one's variables.
  std::vector<Variable> outer = inner_;
  inner_.resize(walk.inner_variables);
  declare_inner_variables(*walk.node);
  const CallGraph::User user = user_;
  if (walk.parts[0].order == Order::any) {
    const auto place = std::pair(&definition_, walk.parts[0].node->at);
    user_ = compilation_.unordered_loops.try_emplace(place, compilation_.effects.new_user())
                .first->second;
    compilation_.effects.note_use(user, user_);
  }
  run_clauses(walk.parts[0], 1, *walk.node, body);
  user_ = user;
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

Register FunctionCompiler::container(const Node& iterable, bool may_be_mapping) {
  if (is_lazy(iterable)) return gather(open_whole(iterable), Type::list);
  const Register given = value(iterable);
  return is_display(iterable) ? given : listed(iterable.at, given, may_be_mapping);
}

}  // namespace dicesim::script
