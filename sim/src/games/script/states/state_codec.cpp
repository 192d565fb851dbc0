#include "games/script/states/state_codec.hpp"

#include "games/script/vm/containers.hpp"
#include "games/script/vm/operators.hpp"
#include "games/script/vm/packing.hpp"

namespace dicesim::script {
namespace {

// A value's first byte. One below these is a small number, plus kSmallBias.
enum Mark : std::uint8_t {
  kLargeNumber = 240,
  kReal,
  kFalse,
  kTrue,
  kNone,
  kUnbound,
  kFrozenObject,
  kKnownObject,
  kNewObject,
  kNewInstance
};
constexpr std::int64_t kSmallBias = 40;
constexpr std::size_t kLongestCopiedTuple = 16;

// Nobody can tell whether two equal tuples are one, so a small one is written wherever it is met.
bool has_identity(Value value) {
  return (!value.is(Type::tuple) && !value.is(Type::range)) ||
         value.items().size() > kLongestCopiedTuple ||
         std::ranges::any_of(value.items(),
                             [](Value item) { return item.is_object() && !item.object->frozen; });
}

}  // namespace

void StateCodec::write_value(Value value, std::uint64_t visit, std::string& bytes) {
  const auto bits = static_cast<std::uint64_t>(value.number);
  if (value.is(Type::integer) && bits + kSmallBias < kLargeNumber) {
    write_byte(bytes, bits + kSmallBias);
  } else if (value.is(Type::integer)) {
    write_byte(bytes, kLargeNumber);
    write_signed(bytes, value.number);
  } else if (value.is(Type::real)) {
    write_byte(bytes, kReal);
    write_count(bytes, bits);
  } else if (!value.is_object()) {
    write_byte(bytes, value.is(Type::boolean) ? kFalse + bits
                      : value.is(Type::none)  ? 0U + kNone
                                              : 0U + kUnbound);
  } else if (value.object->frozen || value.object->visit == visit) {
    write_byte(bytes, value.object->frozen ? kFrozenObject : kKnownObject);
    write_count(bytes, value.object->id);
  } else {
    const Class* kind = class_of(value);
    write_byte(bytes, kind != nullptr ? kNewInstance : kNewObject);
    write_count(bytes, kind != nullptr ? kind->number : static_cast<std::uint64_t>(value.type));
    if (has_identity(value)) value.object->visit = visit;
    value.object->id = static_cast<std::uint32_t>(objects_.size());
    objects_.push_back(value.object);
  }
}

Value StateCodec::read_value(const char*& next, Heap& heap) {
  const std::uint8_t mark = read_byte(next);
  if (mark < kLargeNumber) return Value::integer(mark - kSmallBias);
  switch (mark) {
    case kLargeNumber: return Value::integer(read_signed(next));
    case kReal: return Value::of(Type::real, static_cast<std::int64_t>(read_count(next)));
    case kNone: return Value::none();
    case kUnbound: return {};
    case kFrozenObject: return Value::of(invocation_.constants().with_id(read_count(next)));
    case kKnownObject: return Value::of(*objects_[read_count(next)]);
    case kNewObject:
      return Value::of(*objects_.emplace_back(&heap.make(static_cast<Type>(read_byte(next)))));
    case kNewInstance: {
      const Class& kind = invocation_.script().silent().classes->all[read_count(next)];
      objects_.emplace_back(&heap.make(kind.type))->of_class = &kind;
      return Value::of(*objects_.back());
    }
    default: return Value::boolean(mark == kTrue);
  }
}

void StateCodec::save(Machine& machine, std::string& bytes) {
  Heap& heap = machine.heap();
  const std::uint64_t visit = heap.new_visit();
  objects_.clear();
  for (const Frame& frame : machine.frames()) {
    if (&frame != machine.frames().data() && (&frame - 1)->at->op != Op::call) {
      write_count(bytes,
                  static_cast<std::size_t>(frame.function - machine.program().functions.data()));
    }
    write_count(bytes, frame.function->index_of(frame.at));
    const Value* registers = machine.registers(frame);
    frame.for_each_kept([&](Register which) { write_value(registers[which], visit, bytes); });
  }
  for (std::size_t done = 0; done < objects_.size();) {
    Object& object = *objects_[done++];
    if (Value::of(object).is_set()) {
      std::ranges::sort(object.items, {}, [&](Value item) { return hash_of(heap, item); });
    }
    write_count(bytes, object.items.size());
    for (const Value item : object.items) write_value(item, visit, bytes);
  }
  // Games that wait for different dice differ, even if nothing reads the number of sides again.
  const Frame& last = machine.frames().back();
  if (last.at->b != kNoRegister) {
    write_count(bytes, static_cast<std::uint64_t>(machine.registers(last)[last.at->b].number));
  }
}

void StateCodec::restore(std::string_view bytes, Machine& machine) {
  const Program& program = invocation_.script().silent();
  Heap& heap = machine.heap();
  const char* next = bytes.data();
  machine.clear();
  objects_.clear();
  // Each frame but the last waits at a call, which tells the next one's base, and if it is a plain
  // one its function.
  for (std::size_t function = 0, base = 0;;) {
    const Frame& frame = machine.push_frame(program.functions[function], read_count(next), base);
    Value* registers = machine.registers(frame);
    frame.for_each_kept([&](Register which) { registers[which] = read_value(next, heap); });
    if (!enters_frame(frame.at->op)) break;
    function = frame.at->op == Op::call ? static_cast<std::size_t>(frame.at->n) : read_count(next);
    base += frame.at->b;
  }
  for (std::size_t done = 0; done < objects_.size();) {
    Object& object = *objects_[done++];
    const std::size_t count = read_count(next);
    heap.grow(object, count);
    for (std::size_t at = 0; at < count; ++at) object.items.push_back(read_value(next, heap));
  }
  for (Object* object : objects_) {
    if (object->type == Type::dict || Value::of(*object).is_set()) index_keys(heap, *object);
  }
}

}  // namespace dicesim::script
