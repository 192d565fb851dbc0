// A script's compiled form: a register machine, after Lua 5's (Ierusalimschy, de Figueiredo and
// Celes, 2005). A function's variables and temporary values are its registers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "games/script/vm/classes.hpp"
#include "games/script/vm/value.hpp"

namespace dicesim::script {

using Register = std::uint16_t;
inline constexpr Register kNoRegister = 0xFFFF;
/// So that a register's offset in bytes fits 16 bits.
inline constexpr std::size_t kMaxRegisters = 4000;

// X(name) for each operation. a, b and c are registers, and n is the instruction's number. An
// operation whose name ends in _number has n in the place of c.
// clang-format off
#define DICESIM_SCRIPT_OPS(X)                                                                      \
  X(load)                /* a = n, as a value of the Type `detail` */                              \
  X(load_constant)       /* a = constants[n] */                                                    \
  X(load_global)         /* a = globals[n], or with `flag` the register n of the first frame */    \
  X(store_global)        /* globals[n] = b */                                                      \
  X(check_bound)         /* a fault that quotes names[n] if b is unbound */                        \
  X(move)                /* a = b */                                                               \
  X(operate)             /* a = b op c, for the Operator `detail`; so are the next nine */         \
  X(add) X(subtract) X(multiply) X(modulo)                                                         \
  X(add_number) X(subtract_number) X(multiply_number)                                              \
  X(modulo_number) X(floor_divide_number) /* for n above 0 */                                      \
  X(better)              /* a = the greater of b and c if `detail`, or else the lesser */          \
  X(length)              /* a = len(b) */                                                          \
  X(builtin)             /* a = builtin_of(it) of b, c and the register n */                       \
  X(make)                /* a = an object of the Type `detail`, of n registers from b on */        \
  X(construct)           /* a = an object of classes[n], with c registers from b on as slots */    \
  X(make_function)       /* a = the definition n, with c registers from b on as its captures */    \
  X(unpack)              /* n registers from a on = the items of b; the c-th may be starred */     \
  X(get_item)            /* a = b[c] */                                                            \
  X(set_item)            /* b[c] = the register n */                                               \
  X(delete_item)         /* del b[c] */                                                            \
  X(get_attribute)       /* a = b.attributes[n]; with `flag`, unbound if it has no value */        \
  X(set_attribute)       /* b.attributes[n] = c; with `flag`, even of a frozen dataclass */        \
  X(open)                /* a = b, a + 1 = a cursor in the Order `detail`; `flag`: see below */    \
  X(jump)                /* forward */                                                             \
  X(loop)                /* back; `flag` for a `while` */                                          \
  X(jump_if)             /* if b's truth is `flag` */                                              \
  X(jump_is)             /* if the Test `detail` of b and n gives `flag` */                        \
  X(jump_compare)        /* if the truth of b op c is `flag`; so are the rest, where the name */   \
  X(jump_eq) X(jump_ne) X(jump_lt) X(jump_ge) X(jump_gt) X(jump_le) /* is what numbers do */       \
  X(jump_eq_number) X(jump_ne_number) X(jump_lt_number)                                            \
  X(jump_ge_number) X(jump_gt_number) X(jump_le_number)                                            \
  X(next_item)           /* unless b and b + 1 are at the end: a = the item, and jump */           \
  X(next_numbered)       /* the same, and c = its index */                                         \
  X(next_in_range)       /* the same, where b, b + 1 and b + 2 are a number, stop and step */      \
  X(count_down)          /* unless b is 0: b -= 1, and jump */                                     \
  X(begin_print)         /* jumps only past what is unheard, and never with `flag` */              \
  X(roll)                /* a = a die of b sides, or of n without b; the machine pauses */         \
  X(add_to_pool)         /* puts c in the list b, which stays sorted while it is short */          \
  X(call)                /* a = functions[n] of c registers from b on, where its own begin */      \
  X(invoke)              /* the same, where the c registers are as call_forms[n] says */           \
  X(resume)              /* a = the generator b's next item, or unbound; its registers begin at b */\
  X(yield)               /* saves the live registers in the generator c, and returns b; see below */\
  X(return_value)        /* b */                                                                   \
  X(print)               /* the list b, with sep=c and end=the register n */                       \
  X(fail)                /* with names[n], and any message in b; `flag` if Python might go on */   \
  X(watch)               /* shows an instruction to a Watcher; no program holds it */              \
  X(pause)               /* leaves the interpreter; no program holds it */
// clang-format on

enum class Op : std::uint8_t {
#define DICESIM_SCRIPT_NAME(name) name,
  DICESIM_SCRIPT_OPS(DICESIM_SCRIPT_NAME)
#undef DICESIM_SCRIPT_NAME
};

// A generator function begins with a `yield` that has `flag`, which makes the generator and returns
// it, and ends with one that has no b. When it is resumed after any, a is the generator again.
// Only an `open` with `flag` takes a generator. To next_item it has no items: `resume` follows
// that.

/// What jump_is asks of a value.
enum class Test : std::uint8_t {
  type,  ///< Its Type is in the bit mask n.

  needs_method,  ///< It, or anything in it, has a method for one of the Class::Jobs in n.
  attribute,     ///< It has a class, or is one, and has attributes[n].
  instance_of,   ///< It is of classes[n], or of a subclass.
};

/// Whether a frame that waits at it has another above it.
inline bool enters_frame(Op op) { return op >= Op::call && op <= Op::resume; }
inline bool may_jump(Op op) { return op >= Op::jump && op <= Op::begin_print; }

struct Instruction {
  Op op = Op::pause;
  std::uint8_t detail : 7 = 0;
  bool flag : 1 = false;  ///< Of an operator: it is in place, as in `+=`.
  Register a = kNoRegister, b = kNoRegister, c = kNoRegister;
  std::int32_t n = 0;
  /// From this instruction to the one that it may jump to. A loop has its length, as work, in n.
  /// Op::builtin has its Builtin here, since there are too many for `detail`.
  std::int32_t jump = 0;

  /// What the interpreter's loop reads, filled in by prepare_for_dispatch().
  struct Decoded {
    std::uint16_t routine = 0;          ///< The operation, or a pair that begins with it.
    std::uint16_t a = 0, b = 0, c = 0;  ///< In bytes.
    std::ptrdiff_t jump = 0;
  } decoded{};
};

enum class Builtin : std::uint16_t;
inline Builtin builtin_of(const Instruction& in) { return static_cast<Builtin>(in.jump); }

/// The `detail` of a roll.
enum class Draw : std::uint8_t {
  die,
  uniform,  ///< For random(): the next instruction makes a float of the face.
};

/// A false `given` is a failure with this detail. It ends the game, which returns no value at all.
inline constexpr std::uint8_t kSetAside = 1;
inline bool sets_aside(const Instruction& in) {
  return in.op == Op::fail && in.detail == kSetAside;
}

/// A call of `choose` is a roll of a die with a side for each option, and with a tuple in c that
/// choices/situation.hpp describes. It is no chance: a player picks the face.
inline bool is_choice(const Instruction& in) { return in.op == Op::roll && in.c != kNoRegister; }

/// What the calls of `choose` in a program may do.
struct ChoiceKinds {
  bool may_maximize = false, may_minimize = false;
  bool are_open = false;  ///< Some are left to best play.

  [[nodiscard]] bool any() const { return may_maximize || may_minimize; }
};

struct Program;

/// Makes a program's choices, on any thread.
class Chooser {
 public:
  virtual ~Chooser() = default;
  /// Which option, from 1; or 0, to let the machine pause. It may throw a Fault.
  [[nodiscard]] virtual std::uint64_t pick(Value choice, const Program& program) const = 0;
};

/// Which registers hold a value that is yet to be read, before each instruction of a function.
class LiveRegisters {
 public:
  LiveRegisters() = default;
  LiveRegisters(std::size_t instructions, std::size_t registers)
      : words_(registers / 64 + 1), bits_(instructions * words_) {}

  [[nodiscard]] std::size_t words() const { return words_; }
  [[nodiscard]] std::uint64_t* row(std::size_t at) { return &bits_[at * words_]; }
  [[nodiscard]] bool has(std::size_t at, Register which) const {
    return (bits_[at * words_ + which / 64U] >> (which % 64U) & 1U) != 0;
  }
  template <class Visit>
  void for_each(std::size_t at, Visit visit) const {
    for (std::size_t word = 0; word < words_; ++word) {
      for (std::uint64_t bits = bits_[at * words_ + word]; bits != 0; bits &= bits - 1) {
        visit(static_cast<Register>(64 * word + static_cast<std::size_t>(__builtin_ctzll(bits))));
      }
    }
  }

 private:
  std::size_t words_ = 0;
  std::vector<std::uint64_t> bits_;
};

/// A parameter, as `invoke` needs to know it. A plain `call` has had its arguments arranged.
struct Formal {
  enum class Kind : std::uint8_t { position_only, either, keyword_only, rest, other_keywords };
  /// Where its default is: `constant`, or the global or the capture with the number `place`.
  enum class Default : std::uint8_t { none, constant, global, capture };

  std::string name;
  Kind kind = Kind::either;
  Default fallback = Default::none;
  Value constant{};
  std::size_t place = 0;
};

struct Function {
  std::string name;  ///< "play", "Fighter.strike", "random.shuffle"
  /// It has no lines of the script's, so what happens in it is shown at its caller's.
  bool is_library = false;
  /// Its last parameters. Those before them are what it has captured.
  std::vector<Formal> formals;
  std::vector<Instruction> code;
  std::vector<Position> positions;     ///< Of each instruction.
  std::vector<std::string> variables;  ///< The names of the first registers; parameters first.
  std::size_t parameters = 0;
  std::size_t registers = 0;
  LiveRegisters live;
  /// The registers that hold a loop's container, with its cursor next, and from where to where.
  struct Cursor {
    Register container = 0;
    std::size_t first = 0, end = 0;
  };
  std::vector<Cursor> cursors;
  /// For each instruction that makes a dict with literal keys, those keys as text.
  std::map<std::size_t, std::vector<std::string>> literal_keys;

  [[nodiscard]] std::size_t index_of(const Instruction* instruction) const {
    return static_cast<std::size_t>(instruction - code.data());
  }
};

/// The last step in making a function.
void prepare_for_dispatch(Function& function);
/// Has the machine's Watcher see this instruction before it runs.
void add_watch(Function& function, std::size_t at);

/// The registers of an `invoke` hold what is called, and then its arguments.
struct CallForm {
  /// With this attribute, the first register holds the object that has the method.
  std::optional<std::size_t> method{};
  std::vector<std::string> keywords{};  ///< Of the last arguments.
  bool spreads = false;  ///< The arguments are one list, and one dict of those with names.
};

inline constexpr std::uint32_t kNotCompiled = 0xFFFFFFFF;

struct Program {
  std::vector<Function>
      functions;  ///< A game starts in the first. The top level has one a statement.
  std::vector<Value> constants;
  std::vector<std::string>
      names;  ///< Of variables that may have no value, and the words of failures.
  std::vector<CallForm> call_forms;
  bool has_generators = false;
  std::set<Position> acting_prints;  ///< Those whose arguments may roll or change anything.
  /// A function value or a generator holds the number of its definition, which is the same in all
  /// of a script's programs. This gives its place among `functions`.
  std::vector<std::uint32_t> numbers;
  std::shared_ptr<const Classes> classes;
  /// For a game their values, of which it reads defaults and class attributes; or else unbound.
  std::vector<Value> globals;
  ChoiceKinds choices;
  std::shared_ptr<const Chooser> chooser;  ///< Without one, the machine pauses at each choice.

  [[nodiscard]] std::size_t index_of(const Function& function) const {
    return static_cast<std::size_t>(&function - functions.data());
  }
};

template <class Test>
bool has_instruction(const Program& program, Test test) {
  return std::ranges::any_of(program.functions, [&](const Function& function) {
    return std::ranges::any_of(function.code, test);
  });
}

}  // namespace dicesim::script
