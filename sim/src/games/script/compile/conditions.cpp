#include "games/script/compile/function_compiler.hpp"

namespace dicesim::script {
namespace {

// `a < b` is `b > a`.
Operator mirrored(Operator op) {
  switch (op) {
    case Operator::less: return Operator::greater;
    case Operator::greater: return Operator::less;
    case Operator::less_equal: return Operator::greater_equal;
    case Operator::greater_equal: return Operator::less_equal;
    default: return op;
  }
}

// The comparisons are in the same order as their jumps, and each is beside its opposite.
Instruction jump_for(Operator op, bool when, Register left, Register right, std::int32_t number) {
  Instruction in{.op = Op::jump_compare, .flag = when, .b = left, .c = right, .n = number};
  if (op < Operator::in) {
    const int which = (static_cast<int>(op) - static_cast<int>(Operator::equal)) ^ (when ? 0 : 1);
    const Op first = right == kNoRegister ? Op::jump_eq_number : Op::jump_eq;
    in.op = static_cast<Op>(static_cast<int>(first) + which);
  }
  return with_detail(in, op);
}

bool tests_membership(Operator op) { return op == Operator::in || op == Operator::not_in; }

}  // namespace

Operator FunctionCompiler::comparison_before(const Node& node, std::size_t right) const {
  const Operator op = *operator_spelled(node[right].joiner);
  if (op >= Operator::is && !node[right].is(Syntax::constant) &&
      !node[right - 1].is(Syntax::constant)) {
    refuse_at(node[right].joiner_at,
              "`is` is only for None, True and False; for numbers and labels, write == or !=");
  }
  return op;
}

void FunctionCompiler::branch_on_comparison(const Node& node, bool when, Label to) {
  const Label failed = when ? out_.new_label() : to;
  const Register spare = out_.take(2);
  const auto operand = [&](std::size_t at) {
    const Register variable = register_of(node[at]);
    const Register where = variable != kNoRegister ? variable : after(spare, at % 2);
    value_into(node[at], where);
    return where;
  };
  const auto first_number =
      comparison_before(node, 1) < Operator::in ? small_number(node[0]) : std::nullopt;
  Register left = first_number ? kNoRegister : operand(0);
  for (std::size_t at = 1; at < node.size(); ++at) {
    const Operator op = comparison_before(node, at);
    const bool last = at + 1 == node.size();
    const bool truth = last && when;
    const auto number = last && op < Operator::in ? small_number(node[at]) : std::nullopt;
    Instruction in;
    if (left == kNoRegister) {
      left = operand(at);
      in = jump_for(mirrored(op), truth, left, kNoRegister, *first_number);
    } else if (number) {
      in = jump_for(op, truth, left, kNoRegister, *number);
    } else {
      const Register right = last && tests_membership(op) ? read_only(node[at]) : operand(at);
      in = jump_for(op, truth, left, right, 0);
      left = right;
    }
    out_.emit_jump(node[at].joiner_at, in, last ? to : failed);
  }
  if (when) out_.place(failed);
}

void FunctionCompiler::branch(const Node& condition, bool when, Label to) {
  const Temporaries temporaries(out_);
  if (const auto known = constant(condition)) {
    if (is_true(*known) == when) out_.jump(condition.at, to);
  } else if (condition.is(Syntax::unary) && condition.word == "not") {
    branch(condition[0], !when, to);
  } else if (condition.is(Syntax::comparison)) {
    branch_on_comparison(condition, when, to);
  } else if (condition.is(Syntax::boolean)) {
    const bool decisive = condition[1].joiner == "or";
    const Label decided = decisive == when ? to : out_.new_label();
    for (std::size_t at = 0; at + 1 < condition.size(); ++at) {
      branch(condition[at], decisive, decided);
    }
    branch(condition.children.back(), when, to);
    if (decided != to) out_.place(decided);
  } else {
    out_.emit_jump(condition.at, {.op = Op::jump_if, .flag = when, .b = value(condition)}, to);
  }
}

// Unary operators, `and`, `or`, comparisons and `a if c else b`.
void FunctionCompiler::choice_into(const Node& node, Register to) {
  if (node.is(Syntax::unary) && node.word != "not") {
    const Builtin sign = node.word == "-" ? Builtin::negate : Builtin::plus;
    out_.builtin(node.at, to, node.word == "~" ? Builtin::invert : sign, value(node[0]));
    return;
  }
  const Label done = out_.new_label();
  if (node.is(Syntax::boolean)) {
    const Register operand = out_.take();
    for (const Node& part : node.children) {
      value_into(part, operand);
      if (&part == &node.children.back()) break;
      out_.emit_jump(part.at, {.op = Op::jump_if, .flag = node[1].joiner == "or", .b = operand},
                     done);
    }
    out_.place(done);
    out_.move(node.at, to, operand);
    return;
  }
  const bool conditional = node.is(Syntax::conditional);
  const auto outcome = [&](bool truth) {
    conditional ? value_into(node[truth ? 0 : 2], to) : load(node.at, to, Value::boolean(truth));
  };
  const Label otherwise = out_.new_label();
  branch(conditional ? node[1] : node, false, otherwise);
  outcome(true);
  out_.jump(node.at, done);
  out_.place(otherwise);
  outcome(false);
  out_.place(done);
}

}  // namespace dicesim::script
