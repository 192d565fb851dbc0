#include "games/script/states/state_codec.hpp"

#include <array>
#include <ranges>

#include "games/script/vm/containers.hpp"
#include "games/script/vm/operators.hpp"
#include "games/script/vm/packing.hpp"

namespace dicesim::script {
namespace {

// A value's first byte. One below these is a small number, plus kSmallBias.
enum Mark : std::uint8_t {
  kLargeNumber = 240,
  kFalse,
  kTrue,
  kNone,
  kUnbound,
  kReal,
  kSecret,
  kFrozenObject,
  kKnownObject,
  kNewObject
};
// Beside a new object's type: what follows it.
constexpr unsigned kWithClass = 0x40, kWithMark = 0x80;
constexpr std::int64_t kSmallBias = 40;
constexpr std::size_t kLongestCopiedTuple = 16, kLongestCopiedText = 64;

// Nobody can tell whether two equal tuples are one, so a small one is written wherever it is met.
bool has_identity(Value value) {
  if (value.is(Type::text)) return value.items().size() > kLongestCopiedText;
  return !value.is_in(type_set(Type::tuple, Type::range, Type::fraction, Type::frozenset)) ||
         value.items().size() > kLongestCopiedTuple ||
         std::ranges::any_of(value.items(), [](Value item) {
           return item.is_object() && !item.object->frozen && !item.is(Type::text);
         });
}

bool is_small_number(const Value& value) {
  return value.is(Type::integer) &&
         static_cast<std::uint64_t>(value.number) + kSmallBias < kLargeNumber;
}

// Most items are. Gives how many it has written.
std::size_t write_small_numbers(std::span<const Value> values, std::string& bytes) {
  std::array<char, 64> run;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::size_t count = 0;
  for (const std::size_t most = std::min(values.size(), run.size());
       count < most && is_small_number(values[count]); ++count)
    run[count] = static_cast<char>(values[count].number + kSmallBias);
  bytes.append(run.data(), count);
  return count;
}

}  // namespace

StateCodec::StateCodec(const Constants& constants, hidden::Secrets& secrets, bool is_for_helper)
    : constants_(constants),
      secrets_(secrets),
      machine_(secrets.machine),
      secret_codec_(
          secrets, [this](Value value, std::string& bytes) { write_value(value, bytes); },
          [this](const char*& next) { return read_value(next); }),
      is_for_helper_(is_for_helper) {}

void StateCodec::begin(bool keeps_tallies) {
  visit_ = machine_.heap().new_visit();
  objects_.clear();
  secret_codec_.begin(keeps_tallies);
}

void StateCodec::write_value(Value value, std::string& bytes) {
  secrets_.update(value);
  const auto bits = static_cast<std::uint64_t>(value.number);
  if (is_small_number(value)) {
    write_byte(bytes, bits + kSmallBias);
  } else if (value.is(Type::integer)) {
    write_byte(bytes, kLargeNumber);
    write_signed(bytes, value.number);
  } else if (value.is(Type::real)) {
    write_byte(bytes, kReal);
    write_count(bytes, bits);
  } else if (value.is(Type::hidden)) {
    write_byte(bytes, kSecret);
    secret_codec_.write({&value, 1}, bytes);
  } else if (!value.is_object()) {
    write_byte(bytes, value.is(Type::boolean) ? kFalse + bits
                      : value.is(Type::none)  ? 0U + kNone
                                              : 0U + kUnbound);
  } else if (value.object->frozen || value.object->visit == visit_) {
    write_byte(bytes, value.object->frozen ? kFrozenObject : kKnownObject);
    write_count(bytes, value.object->id);
  } else {
    Object& object = *value.object;
    const Class* kind = class_of(value);
    write_byte(bytes, kNewObject);
    write_byte(bytes, static_cast<unsigned>(value.type) | (kind != nullptr ? kWithClass : 0) |
                          (object.mark != 0 ? kWithMark : 0));
    if (kind != nullptr) write_count(bytes, kind->number);
    if (object.mark != 0) write_count(bytes, object.mark);
    if (has_identity(value)) object.visit = visit_;
    object.id = static_cast<std::uint32_t>(objects_.size());
    objects_.push_back(&object);
  }
}

void StateCodec::write_objects(std::string& bytes) {
  Heap& heap = machine_.heap();
  for (std::size_t done = 0; done < objects_.size();) {
    Object& object = *objects_[done++];
    // With tokens, the simplifier has found a better order.
    if (Value::of(object).is_set() && secrets_.domains.empty()) {
      std::ranges::sort(object.items, {}, [&](Value item) { return hash_of(heap, item); });
      if (!object.slots.empty()) index_keys(heap, object);
    }
    write_count(bytes, object.items.size());
    for (std::span<Value> rest = object.items; !rest.empty();) {
      if (is_small_number(rest[0])) {
        rest = rest.subspan(write_small_numbers(rest, bytes));
        continue;
      }
      secrets_.update(rest[0]);
      if (rest[0].is(Type::hidden)) {
        write_byte(bytes, kSecret);
        rest = rest.subspan(secret_codec_.write(rest, bytes));
      } else {
        write_value(rest[0], bytes);
        rest = rest.subspan(1);
      }
    }
  }
}

// The place of a frame that waits before its instruction is written as if past the function's end.
void StateCodec::write_frame(const Frame& frame, bool names_function, bool is_early,
                             std::string& bytes) {
  const Function& function = *frame.function;
  if (names_function) write_count(bytes, machine_.program().index_of(function));
  write_count(bytes, function.index_of(frame.at) + (is_early ? function.code.size() : 0));
  if (is_early) write_count(bytes, secrets_.wait.helper);
  hidden::for_each_held(frame, is_early ? secrets_.wait : hidden::Wait{}, [&](Register which) {
    write_value(machine_.registers(frame)[which], bytes);
  });
  if (is_early) {
    write_count(bytes, secrets_.wait.die);
    write_value(secrets_.wait.card, bytes);
  } else if (frame.at->op == Op::roll && frame.at->b != kNoRegister) {
    // Games that wait for different dice differ, even if nothing reads the number of sides again.
    write_count(bytes, secrets_.wait.sides);
  }
}

void StateCodec::save(std::string& bytes) {
  begin(true);
  bool names_function = is_for_helper_;
  for (const Frame& frame : machine_.frames()) {
    write_frame(frame, names_function,
                secrets_.wait.is_early && &frame == &machine_.frames().back(), bytes);
    names_function = frame.at->op != Op::call;
  }
  write_objects(bytes);
}

void StateCodec::save_call(std::string& bytes) {
  begin(false);
  const hidden::Wait wait = std::exchange(secrets_.wait, {.is_early = true});
  write_frame(machine_.frames().back(), true, true, bytes);
  secrets_.wait = wait;
  write_objects(bytes);
}

void StateCodec::save_value(Value value, std::string& bytes) {
  begin(false);
  write_value(value, bytes);
  write_objects(bytes);
}

Value StateCodec::read_new_object(const char*& next) {
  const unsigned flags = read_byte(next);
  Object& object = machine_.heap().make(static_cast<Type>(flags % kWithClass));
  if ((flags & kWithClass) != 0)
    object.of_class = &machine_.program().classes->all[read_count(next)];
  if ((flags & kWithMark) != 0) {
    object.mark = static_cast<std::uint16_t>(read_count(next));
    secrets_.has_marks = true;
  }
  objects_.push_back(&object);
  return Value::of(object);
}

Value StateCodec::read_value(const char*& next) {
  const std::uint8_t mark = read_byte(next);
  if (mark < kLargeNumber) return Value::integer(mark - kSmallBias);
  switch (mark) {
    case kLargeNumber: return Value::integer(read_signed(next));
    case kReal: return Value::of(Type::real, static_cast<std::int64_t>(read_count(next)));
    case kNone: return Value::none();
    case kUnbound: return {};
    case kSecret:
      secret_.clear();
      secret_codec_.read(next, secret_);
      return secret_.back();
    case kFrozenObject: return Value::of(constants_.with_id(read_count(next)));
    case kKnownObject: return Value::of(*objects_[read_count(next)]);
    case kNewObject: return read_new_object(next);
    default: return Value::boolean(mark == kTrue);
  }
}

void StateCodec::read_objects(const char*& next) {
  Heap& heap = machine_.heap();
  for (std::size_t done = 0; done < objects_.size();) {
    Object& object = *objects_[done++];
    const std::size_t count = read_count(next);
    heap.grow(object, count);
    while (object.items.size() < count) {
      const auto mark = static_cast<std::uint8_t>(*next);
      if (mark < kLargeNumber) {
        Value& item = object.items.emplace_back();
        item.type = Type::integer;
        item.number = read_byte(next) - kSmallBias;
      } else if (mark == kSecret) {
        const bool has_no_order =
            Value::of(object).is_set() || (object.type == Type::list && object.mark != 0);
        secret_codec_.read(++next, object.items, has_no_order ? &object : nullptr);
      } else {
        object.items.push_back(read_value(next));
      }
    }
  }
  // A key may be hashed by a set that it holds, which was met later.
  for (Object* object : std::views::reverse(objects_)) {
    if (object->type == Type::dict || Value::of(*object).is_set()) index_keys(heap, *object);
  }
}

void StateCodec::restore(std::string_view bytes) {
  const Program& program = machine_.program();
  const char* next = bytes.data();
  machine_.clear();
  secrets_.clear();
  begin(true);
  hidden::Wait& wait = secrets_.wait;
  // Each frame but the last waits at a call, which tells where the next one's registers begin.
  for (std::size_t number = is_for_helper_ ? read_count(next) : 0, base = 0;;) {
    const Function& function = program.functions[number];
    const std::size_t place = read_count(next);
    wait.is_early = place >= function.code.size();
    if (wait.is_early) wait.helper = read_count(next);
    const Frame& frame =
        machine_.push_frame(function, place - (wait.is_early ? function.code.size() : 0), base);
    Value* registers = machine_.registers(frame);
    hidden::for_each_held(frame, wait,
                          [&](Register which) { registers[which] = read_value(next); });
    if (wait.is_early || frame.at->op == Op::roll) break;
    number = frame.at->op == Op::call ? static_cast<std::size_t>(frame.at->n) : read_count(next);
    base += frame.at->b;
  }
  const Instruction& last = *machine_.frames().back().at;
  if (wait.is_early) {
    wait.die = read_count(next);
    wait.card = read_value(next);
  } else {
    wait.sides = last.b != kNoRegister ? read_count(next) : static_cast<std::uint64_t>(last.n);
  }
  read_objects(next);
}

Value StateCodec::restore_value(std::string_view bytes) {
  const char* next = bytes.data();
  begin(true);
  const Value value = read_value(next);
  read_objects(next);
  return value;
}

}  // namespace dicesim::script
