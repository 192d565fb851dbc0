// A call of `given`. To every analysis it is an assert, as a game that fails it has no result.

#include "games/script/compile/function_compiler.hpp"

namespace dicesim::script {

void FunctionCompiler::given_into(const Node& call, Register to) {
  if (call.size() != 2 || call[1].is(Syntax::keyword) || call[1].is(Syntax::starred))
    refuse_at(call.at, "given() takes one condition, as in given(face > 2)");
  note_roll();  // no print or cache may stand between it and the game
  const Label holds = out_.new_label();
  branch(call[1], true, holds);
  out_.emit(call.at, with_detail({.op = Op::fail}, kSetAside));
  out_.place(holds);
  load(call.at, to, Value::none());
}

}  // namespace dicesim::script
