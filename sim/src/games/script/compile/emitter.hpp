#pragma once

#include <optional>
#include <vector>

#include "games/script/vm/builtins.hpp"
#include "games/script/vm/bytecode.hpp"

namespace dicesim::script {

/// A place in the code, which may be jumped to before it is known.
enum class Label : std::uint32_t {};

/// Writes one function's instructions, and hands out its registers as a stack.
class Emitter {
 public:
  /// Gives back, when it ends, the registers that were taken while it lived.
  class Temporaries {
   public:
    explicit Temporaries(Emitter& emitter) : emitter_(emitter), top_(emitter.top_) {}
    ~Temporaries() { emitter_.release(top_); }
    Temporaries(const Temporaries&) = delete;
    Temporaries& operator=(const Temporaries&) = delete;

   private:
    Emitter& emitter_;
    std::size_t top_;
  };

  Emitter(const Source& source, Position at) : source_(source), at_(at) {}

  /// The first of `count` neighbouring registers.
  Register take(std::size_t count = 1);

  void emit(Position at, Instruction instruction);
  void move(Position at, Register to, Register from);
  void make(Position at, Register to, Type type, Register first = 0, std::size_t count = 0);
  void builtin(Position at, Register to, Builtin which, Register first,
               Register second = kNoRegister, Register third = kNoRegister);
  /// Of the dict that the next instruction makes.
  void note_literal_keys(std::vector<std::string> keys);

  /// From here on a built-in looks at the register after every call and load_global, so that no
  /// analysis takes it for dead.
  void keep_across_calls(Register which) { kept_ = {which, take()}; }

  Label new_label();
  void place(Label label);
  void emit_jump(Position at, Instruction instruction, Label to);
  void jump(Position at, Label to) { emit_jump(at, {.op = Op::jump}, to); }

  /// The code, with its jumps and its live registers worked out.
  Function finish();

 private:
  [[noreturn]] void refuse_size() const;
  void release(std::size_t top);

  const Source& source_;
  Position at_;
  Function function_;
  std::optional<std::pair<Register, Register>> kept_;  // and one for the answer
  std::size_t top_ = 0;
  std::vector<std::int32_t> places_;
  std::vector<std::size_t> open_cursors_;
};

/// An enumeration's value, as an instruction's `detail`.
template <class Enum>
Instruction with_detail(Instruction instruction, Enum detail) {
  instruction.detail = static_cast<std::uint8_t>(detail) & 0x7FU;
  return instruction;
}

inline Register after(Register first, std::size_t count) {
  return static_cast<Register>(first + count);
}

}  // namespace dicesim::script
