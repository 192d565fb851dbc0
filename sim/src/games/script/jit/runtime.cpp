#include "games/script/jit/runtime.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "games/script/vm/containers.hpp"
#include "games/script/vm/operators.hpp"
#include "games/script/vm/rounded.hpp"
#include "random/mixed_dice.hpp"

namespace dicesim::script::jit {
namespace {

// The interpreter's work between two dice is at most the fuel spent, and three times the heap's
// work, since it collects more often. These keep that below its limit.
constexpr auto kMostFuelPerRoll = static_cast<std::int64_t>(kMaxWorkPerRoll * 2 / 5);
constexpr std::uint64_t kMostHeapWorkPerRoll = kMaxWorkPerRoll / 6;
// With garbage. No more than these can be live, so the interpreter's limit isn't passed.
constexpr std::size_t kMostItemsHeld = kMaxItems - kMaxItems / 16;

constexpr std::size_t kStackBytes = 1'000'000, kBytesOfFrame = 256, kBytesOfRegister = 24;

std::size_t most_registers(const Program& program) {
  return std::ranges::max_element(program.functions, {}, &Function::registers)->registers + 1;
}

// Insertion without a branch, which suits a few dice.
template <std::size_t Count>
void sort_few(Value* items, std::int64_t flip) {
  std::array<std::int64_t, Count> row{};
#pragma GCC unroll 8
  for (std::size_t next = 0; next < Count; ++next) {
    std::int64_t carried = items[next].number ^ flip;
#pragma GCC unroll 8
    for (std::size_t at = 0; at < next; ++at) {
      const std::int64_t other = row[at];
      row[at] = other < carried ? other : carried;
      carried = other < carried ? carried : other;
    }
    row[next] = carried;
  }
#pragma GCC unroll 8
  for (std::size_t at = 0; at < Count; ++at) items[at].number = row[at] ^ flip;
}

}  // namespace

std::size_t deepest_call(const Program& program) {
  return std::min(kMaxCallDepth,
                  kStackBytes / (kBytesOfFrame + kBytesOfRegister * most_registers(program)));
}

bool has_plain_vectors() {
  std::vector<Value> items(1);
  items.reserve(2);
  const std::array expected{items.data(), items.data() + 1, items.data() + items.capacity()};
  return sizeof(std::vector<Value>) == sizeof expected &&
         std::memcmp(static_cast<const void*>(&items), static_cast<const void*>(&expected),
                     sizeof expected) == 0;
}

void sort_whole_numbers(Value* items, std::size_t count, std::int64_t falling) {
  const std::int64_t flip = falling != 0 ? -1 : 0;  // all bits, which reverses the order
  switch (count) {
    case 2: return sort_few<2>(items, flip);
    case 3: return sort_few<3>(items, flip);
    case 4: return sort_few<4>(items, flip);
    case 5: return sort_few<5>(items, flip);
    case 6: return sort_few<6>(items, flip);
    case 7: return sort_few<7>(items, flip);
    case 8: return sort_few<8>(items, flip);
    default:
      std::sort(items, items + count, [&](const Value& a, const Value& b) {
        return (a.number ^ flip) < (b.number ^ flip);
      });
  }
}

void reverse_items(Value* items, std::size_t count) { std::reverse(items, items + count); }

const std::uint8_t* byte_thresholds() {
  static constexpr auto kThresholds = [] {
    std::array<std::uint8_t, 257> all{};
    for (std::size_t sides = 1; sides < all.size(); ++sides)
      all[sides] = static_cast<std::uint8_t>(reject_below(sides));
    return all;
  }();
  return kThresholds.data();
}

Runtime::Runtime(const Program& program, StopToken stop, simd::ByteStreams& dice,
                 std::size_t items_between_collections)
    : program_(program),
      stop_(std::move(stop)),
      dice_(dice),
      items_between_collections_(items_between_collections),
      operands_(most_registers(program)),
      roots_(std::make_unique_for_overwrite<Object*[]>((deepest_call(program) + 1) *
                                                       most_registers(program))),
      state_{.operands = operands_.data(), .runtime = this} {
  renew_machine();
}

void Runtime::renew_machine() {
  Heap& heap = machine_.emplace(program_, stop_).heap();
  heap.limit_work(kMostHeapWorkPerRoll);
  heap.collect_after(items_between_collections_);
  state_.pool = &heap.pool();
}

std::optional<Value> Runtime::play(Entry entry, const std::int64_t* literals,
                                   const Value* arguments, std::uint64_t game) {
  machine_->clear();
  const std::span<const std::uint8_t> bytes = dice_.open(game);
  state_.next_die = bytes.data();
  state_.dice_end = bytes.data() + bytes.size();
  bytes_at_refuel_ = 0;
  fuel_since_roll_ = 0;
  const Exit exit = run(entry, literals, arguments);
  if (exit == Exit::gave_up) {
    renew_machine();  // the code may have been part of the way through a change to the heap
    return std::nullopt;
  }
  dice_.close(state_.next_die);
  return exit == Exit::set_aside ? Value{} : state_.result;
}

// Compiled code can't unwind, and holds nothing that needs it. Nor does any frame that calls
// leave(), so a plain jump is safe.
Runtime::Exit Runtime::run(Entry entry, const std::int64_t* literals, const Value* arguments) {
  switch (setjmp(exit_)) {
    case static_cast<int>(Exit::gave_up): return Exit::gave_up;
    case static_cast<int>(Exit::set_aside): return Exit::set_aside;
    default: break;
  }
  const std::int64_t fuel =
      entry(&state_, literals, roots_.get(), kFullTank, state_.next_die, arguments);
  check_fuel(fuel, state_.next_die);
  return Exit::none;
}

void Runtime::leave(Exit exit) { std::longjmp(exit_, static_cast<int>(exit)); }

template <class Work>
auto Runtime::guarded(GameState* state, Work work) {
  try {
    return work(*state->runtime, *state->runtime->machine_);
  } catch (...) {  // NOLINT(bugprone-empty-catch): the interpreter meets the same, and reports it
  }
  give_up(state);
}

void Runtime::check_items() {
  if (state_.pool->items > kMostItemsHeld) leave(Exit::gave_up);
}

void Runtime::check_fuel(std::int64_t fuel, const std::uint8_t* dice) {
  check_items();
  fuel_since_roll_ += kFullTank - fuel;
  if (fuel_since_roll_ > kMostFuelPerRoll) leave(Exit::gave_up);
  const std::uint64_t bytes = dice_.bytes_read(dice);
  if (std::exchange(bytes_at_refuel_, bytes) == bytes) return;
  fuel_since_roll_ = kFullTank - fuel;
  machine_->heap().note_roll();
}

void Runtime::give_up(GameState* state) { state->runtime->leave(Exit::gave_up); }

void Runtime::set_aside(GameState* state, std::int64_t fuel, const std::uint8_t* dice) {
  state->next_die = dice;
  state->runtime->check_fuel(fuel, dice);
  state->runtime->leave(Exit::set_aside);
}

std::int64_t Runtime::refuel(GameState* state, std::int64_t fuel, const std::uint8_t* dice) {
  if (state->runtime->stop_.reason() != 0) give_up(state);
  state->runtime->check_fuel(fuel, dice);
  return kFullTank;
}

const std::uint8_t* Runtime::refill(GameState* state, const std::uint8_t* dice) {
  const std::span<const std::uint8_t> bytes = state->runtime->dice_.more(dice);
  if (bytes.size() < sizeof(std::uint64_t)) give_up(state);
  state->runtime->machine_->heap().note_roll();
  state->dice_end = bytes.data() + bytes.size();
  return bytes.data();
}

std::uint64_t Runtime::roll(GameState* state, std::uint64_t sides) {
  const unsigned bits = unit_bits(sides);
  const std::ptrdiff_t width = bits / 8;
  while (true) {
    if (state->dice_end - state->next_die < width) state->next_die = refill(state, state->next_die);
    std::uint64_t unit = 0;
    std::memcpy(&unit, state->next_die, sizeof unit);
    state->next_die += width;
    if (const std::uint64_t face = face_of_unit(unit, sides, bits)) return face;
  }
}

void Runtime::collect(GameState* state, Object** roots_end) {
  state->runtime->check_items();
  guarded(state, [&](Runtime& runtime, Machine& machine) {
    runtime.live_.clear();
    for (Object* root : std::span(runtime.roots_.get(), roots_end)) {
      if (root != nullptr) runtime.live_.push_back(Value::of(*root));
    }
    machine.heap().collect(runtime.live_);
  });
}

Object** Runtime::stock_pool(GameState* state, std::size_t items) {
  state->runtime->check_items();
  guarded(state,
          [&](Runtime&, Machine& machine) { machine.heap().next_free().items.reserve(items); });
  return state->pool->next;
}

void Runtime::reserve(GameState* state, Object* object, std::size_t more) {
  state->runtime->check_items();
  guarded(state, [&](Runtime&, Machine&) {
    constexpr std::size_t kFewest = 8;
    object->items.reserve(
        std::max({object->items.size() + more, 2 * object->items.size(), kFewest}));
  });
}

std::int64_t Runtime::step(GameState* state, const Function* function, const Instruction* in) {
  return guarded(state, [&](Runtime&, Machine& machine) {
    return machine.step_alone(*function, *in, state->operands) ? 1 : 0;
  });
}

std::size_t Runtime::bind(GameState* state, const Instruction* in) {
  return guarded(state, [&](Runtime& runtime, Machine& machine) {
    return runtime.program_.index_of(machine.bind_alone(*in, state->operands));
  });
}

std::uint64_t Runtime::pick(GameState* state, Object* choice) {
  return guarded(state, [&](Runtime& runtime, Machine&) -> std::uint64_t {
    const Program& program = runtime.program_;
    return program.chooser ? program.chooser->pick(Value::of(*choice), program) : 0;
  });
}

std::int64_t Runtime::find(GameState* state, const Object* table, std::int64_t bits,
                           std::int64_t tag) {
  return guarded(state, [&](Runtime&, Machine& machine) {
    const Value key = Value::of(static_cast<Type>(tag), bits);
    const std::optional<std::size_t> place = find_key(machine.heap(), *table, key);
    return place ? static_cast<std::int64_t>(*place) : -1;
  });
}

std::size_t Runtime::add_new_key(GameState* state, Object* table, std::int64_t bits,
                                 std::int64_t tag) {
  return guarded(state, [&](Runtime&, Machine& machine) {
    return script::add_new_key(machine.heap(), *table, Value::of(static_cast<Type>(tag), bits));
  });
}

std::int64_t Runtime::equal_texts(GameState* state, Object* one, Object* other) {
  for (Object* text : {one, other}) {
    if (!text->frozen) text->fingerprint = fingerprint_of(*text);
  }
  // What the interpreter would count for a long string that differs only near its end.
  return guarded(state, [&](Runtime&, Machine& machine) {
    machine.heap().spend(one->items.size() / kCharactersInAStep);
    return one->fingerprint == other->fingerprint &&
                   (one->fingerprint >= 0 || script::equal_texts(machine.heap(), *one, *other))
               ? 1
               : 0;
  });
}

std::int64_t rounded_bits(std::int64_t function, std::int64_t bits) {
  return Value::real(rounded(static_cast<RealFunction>(function), std::bit_cast<double>(bits)))
      .number;
}

}  // namespace dicesim::script::jit
