// How values flow through a function's instructions.
#pragma once

#include "games/script/vm/bytecode.hpp"

namespace dicesim::script {

inline bool falls_through(const Instruction& in) {
  const bool ends_generator = in.op == Op::yield && in.a == kNoRegister;
  return in.op != Op::jump && in.op != Op::loop && in.op != Op::return_value && in.op != Op::fail &&
         !ends_generator;
}

inline bool steps_a_loop(Op op) { return op >= Op::next_item && op <= Op::count_down; }

template <class Visit>
void for_each_register_from(Register first, std::int32_t count, Visit visit) {
  for (std::int32_t at = 0; at < count; ++at) visit(static_cast<Register>(first + at));
}

template <class Visit>
void for_each_read(const Instruction& in, Visit visit) {
  switch (in.op) {
    case Op::make: for_each_register_from(in.b, in.n, visit); return;
    case Op::construct:
    case Op::make_function:
    case Op::invoke:
    case Op::call: for_each_register_from(in.b, in.c, visit); return;
    case Op::unpack: visit(in.b); return;
    case Op::next_item:
    case Op::next_numbered: for_each_register_from(in.b, 2, visit); return;
    case Op::next_in_range: for_each_register_from(in.b, 3, visit); return;
    case Op::builtin:
    case Op::set_item:
    case Op::print:
      if (in.n != kNoRegister) visit(static_cast<Register>(in.n));
      break;
    default: break;
  }
  if (in.b != kNoRegister) visit(in.b);
  if (in.c != kNoRegister) visit(in.c);
}

/// The registers that it overwrites on its way to the next instruction, or else as it jumps.
template <class Visit>
void for_each_written(const Instruction& in, bool jumping, Visit visit) {
  if (in.a == kNoRegister || jumping != steps_a_loop(in.op)) return;
  for_each_register_from(in.a, in.op == Op::unpack ? in.n : in.op == Op::open ? 2 : 1, visit);
  if (in.op == Op::next_numbered) visit(in.c);
}

/// Calls visit(index, jumping) for each instruction that may follow.
template <class Visit>
void for_each_successor(const Function& function, std::size_t at, Visit visit) {
  const Instruction& in = function.code[at];
  if (falls_through(in)) visit(at + 1, false);
  if (may_jump(in.op)) visit(function.index_of(&in + in.jump), true);
}

/// The classic backward analysis, repeated until nothing changes.
LiveRegisters find_live_registers(const Function& function);

}  // namespace dicesim::script
