// The interpreter's loop. The code is threaded (Bell, 1973): every operation ends in a jump of its
// own to the next, which the processor predicts far better than one shared `switch`.

#include <algorithm>
#include <utility>

#include "games/script/vm/operations.hpp"

namespace dicesim::script {
namespace {

// Neighbours that are common in dice games run as one routine, a superinstruction (Proebsting,
// 1995), which saves a jump through the table.
// clang-format off
#define DICESIM_SCRIPT_PAIRS(X)                                                                \
  X(multiply_number, add) X(add, modulo_number) X(add_number, modulo) X(add_number, modulo_number) \
  X(modulo_number, jump_eq) X(modulo_number, jump_ne) X(modulo_number, jump_ne_number)         \
  X(jump_lt_number, jump_ge_number) X(jump_lt_number, jump_gt_number)                          \
  X(get_item, open) X(open, load) X(move, move) X(move, call) X(load, return_value)
// clang-format on

#define DICESIM_PAIR(one, other) {Op::one, Op::other},
constexpr std::pair<Op, Op> kPairs[] = {DICESIM_SCRIPT_PAIRS(DICESIM_PAIR)};
#undef DICESIM_PAIR

}  // namespace

void prepare_for_dispatch(Function& function) {
  const auto offset = [](Register which) {
    return static_cast<std::uint16_t>(which * sizeof(Value));
  };
  for (Instruction& in : function.code) {
    in.decoded = {static_cast<std::uint16_t>(in.op), offset(in.a), offset(in.b), offset(in.c),
                  in.jump * std::ptrdiff_t{sizeof in}};
    if (&in == &function.code.back()) break;
    const auto* pair = std::ranges::find(kPairs, std::pair(in.op, (&in + 1)->op));
    if (pair != std::end(kPairs)) {
      in.decoded.routine = static_cast<std::uint16_t>(kPauseRoutine + 1 + (pair - kPairs));
    }
  }
}

void add_watch(Function& function, std::size_t at) {
  constexpr auto kWatchRoutine = static_cast<std::uint16_t>(Op::watch);
  function.code[at].decoded.routine = kWatchRoutine;
  if (at == 0) return;
  Instruction& earlier = function.code[at - 1];  // a pair would run past the watch
  if (earlier.decoded.routine > kPauseRoutine) {
    earlier.decoded.routine = static_cast<std::uint16_t>(earlier.op);
  }
}

std::uint64_t Machine::resume(std::uint64_t face) {
  const Frame& frame = frames_.back();
  put(stack_[frame.base + frame.at->a], Type::integer, static_cast<std::int64_t>(face));
  heap_.note_roll();
  return run(frame.at + 1);
}

// Labels as values are an extension that g++ and clang share.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"

// The empty statement differs in each routine, or g++ would merge their jumps into one again.
#define DICESIM_NEXT(unique)                        \
  target = kRoutines[dispatch.in->decoded.routine]; \
  asm volatile("" : "+r"(target) : "i"(unique));    \
  goto* target;
// A branch has a jump for each way that it goes, so that each jump has fewer targets.
#define DICESIM_LAST(name, unique)                 \
  next = dispatch.in + 1;                          \
  dispatch.name();                                 \
  if (may_jump(Op::name) && dispatch.in == next) { \
    DICESIM_NEXT(3 * (unique))                     \
  }                                                \
  DICESIM_NEXT(3 * (unique) + 1)
#define DICESIM_SINGLE(name)                                    \
  do_##name : if (Op::name == Op::pause) return sides_;         \
  if (Op::name == Op::watch && dispatch.passes_watcher()) {     \
    goto* kRoutines[static_cast<std::size_t>(dispatch.in->op)]; \
  }                                                             \
  DICESIM_LAST(name, __COUNTER__)
#define DICESIM_PAIR(one, other)                    \
  do_##one##_then_##other : next = dispatch.in + 1; \
  dispatch.one();                                   \
  if (dispatch.in != next) {                        \
    DICESIM_NEXT(3 * __COUNTER__ + 2)               \
  }                                                 \
  DICESIM_LAST(other, __COUNTER__)
#define DICESIM_SINGLE_ADDRESS(name) &&do_##name,
#define DICESIM_PAIR_ADDRESS(one, other) &&do_##one##_then_##other,

std::uint64_t Machine::run(const Instruction* next) {
  static const void* const kRoutines[] = {DICESIM_SCRIPT_OPS(DICESIM_SINGLE_ADDRESS)
                                              DICESIM_SCRIPT_PAIRS(DICESIM_PAIR_ADDRESS)};
  while (true) {
    Dispatch dispatch{*this, next, &stack_[frames_.back().base]};
    try {
      const void* target = nullptr;
      DICESIM_NEXT(-1)
      DICESIM_SCRIPT_OPS(DICESIM_SINGLE)
      DICESIM_SCRIPT_PAIRS(DICESIM_PAIR)
    } catch (Fault& failure) {
      failure.at = position();
      next = failure.is_beyond_subset ? leave_unheard_print() : nullptr;
      if (next == nullptr) throw;
    }
  }
}

#pragma GCC diagnostic pop

}  // namespace dicesim::script

#undef DICESIM_NEXT
#undef DICESIM_LAST
#undef DICESIM_SINGLE
#undef DICESIM_PAIR
#undef DICESIM_SINGLE_ADDRESS
#undef DICESIM_PAIR_ADDRESS
#undef DICESIM_SCRIPT_PAIRS
