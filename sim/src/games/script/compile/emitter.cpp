#include "games/script/compile/emitter.hpp"

#include "games/script/compile/flow.hpp"

namespace dicesim::script {
namespace {

// It bounds the analysis of live registers, which has a bit for each pair.
constexpr std::size_t kMaxRegistersTimesInstructions = 200'000'000;

}  // namespace

void Emitter::refuse_size() const {
  source_.refuse_at(at_, "this has too many variables for its length; split it into functions");
}

Register Emitter::take(std::size_t count) {
  const auto first = static_cast<Register>(top_);
  top_ += count;
  if (top_ > kMaxRegisters) refuse_size();
  function_.registers = std::max(function_.registers, top_);
  return first;
}

void Emitter::release(std::size_t top) {
  top_ = top;
  for (; !open_cursors_.empty() && function_.cursors[open_cursors_.back()].container >= top;
       open_cursors_.pop_back()) {
    function_.cursors[open_cursors_.back()].end = function_.code.size();
  }
}

void Emitter::emit(Position at, Instruction instruction) {
  if (instruction.op == Op::open) {
    open_cursors_.push_back(function_.cursors.size());
    function_.cursors.push_back({instruction.a, function_.code.size() + 1});
  }
  function_.code.push_back(instruction);
  function_.positions.push_back(at);
  if (kept_ && (enters_frame(instruction.op) || instruction.op == Op::load_global)) {
    builtin(at, kept_->second, Builtin::is_frozen, kept_->first);
  }
}

void Emitter::move(Position at, Register to, Register from) {
  if (to != from) emit(at, {.op = Op::move, .a = to, .b = from});
}

void Emitter::make(Position at, Register to, Type type, Register first, std::size_t count) {
  emit(at, with_detail({.op = Op::make, .a = to, .b = first, .n = static_cast<std::int32_t>(count)},
                       type));
}

void Emitter::builtin(Position at, Register to, Builtin which, Register first, Register second,
                      Register third) {
  emit(at, {.op = Op::builtin,
            .a = to,
            .b = first,
            .c = second,
            .n = third,
            .jump = static_cast<std::int32_t>(which)});
}

void Emitter::note_literal_keys(std::vector<std::string> keys) {
  function_.literal_keys[function_.code.size()] = std::move(keys);
}

Label Emitter::new_label() {
  places_.push_back(0);
  return static_cast<Label>(places_.size() - 1);
}

void Emitter::place(Label label) {
  places_[static_cast<std::size_t>(label)] = static_cast<std::int32_t>(function_.code.size());
}

void Emitter::emit_jump(Position at, Instruction instruction, Label to) {
  instruction.jump = static_cast<std::int32_t>(to);
  emit(at, instruction);
}

Function Emitter::finish() {
  if (function_.code.size() * function_.registers > kMaxRegistersTimesInstructions) refuse_size();
  std::int32_t at = 0;
  for (Instruction& in : function_.code) {
    if (may_jump(in.op)) in.jump = places_[static_cast<std::size_t>(in.jump)] - at;
    if (in.op == Op::loop || steps_a_loop(in.op)) in.n = std::max(1, 1 - in.jump);
    ++at;
  }
  function_.live = find_live_registers(function_);
  prepare_for_dispatch(function_);
  return std::move(function_);
}

}  // namespace dicesim::script
