#include "games/script/choices/situation.hpp"

#include <algorithm>

#include "games/script/vm/containers.hpp"
#include "games/script/vm/operators.hpp"
#include "games/script/vm/packing.hpp"
#include "games/script/vm/text.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

constexpr int kDeepestSeen = 100;
constexpr std::size_t kMostSeenBytes = 10'000'000;

void write_seen(Value value, std::string& bytes, int depth);

void write_seen_items(Value value, std::string& bytes, int depth) {
  const std::vector<Value>& items = value.items();
  write_count(bytes, items.size());
  if (value.is(Type::text)) {
    for (const Value item : items) write_count(bytes, static_cast<std::uint64_t>(item.number));
  } else if (value.is(Type::set)) {
    std::vector<std::string> members(items.size());
    for (std::size_t at = 0; at < items.size(); ++at) write_seen(items[at], members[at], depth + 1);
    std::ranges::sort(members);
    for (const std::string& member : members) bytes += member;
  } else {
    for (const Value item : items) write_seen(item, bytes, depth + 1);
  }
}

void write_seen(Value value, std::string& bytes, int depth) {
  if (depth > kDeepestSeen || bytes.size() > kMostSeenBytes) {
    fault("choose() is given a value that contains itself, or is too large; give it what matters");
  }
  write_byte(bytes, static_cast<std::uint64_t>(value.type));
  value.is_object() ? write_seen_items(value, bytes, depth) : write_signed(bytes, value.number);
}

Value read_seen(const char*& next, Heap& heap) {
  const auto type = static_cast<Type>(read_byte(next));
  if (!Value::of(type, 0).is_object()) return Value::of(type, read_signed(next));
  Object& object = heap.make(type);
  for (std::size_t left = read_count(next); left > 0; --left) {
    heap.append(object, type == Type::text
                            ? Value::integer(static_cast<std::int64_t>(read_count(next)))
                            : read_seen(next, heap));
  }
  if (type == Type::dict || type == Type::set) index_keys(heap, object);
  return Value::of(object);
}

}  // namespace

void write_situation(Value choice, std::string& bytes) {
  const std::vector<Value>& parts = choice.items();
  write_seen(parts[kChoiceHeading], bytes, 0);
  // A list of constants may be compiled as a tuple, so the two aren't told apart.
  const Value options = parts[kChoiceOptions];
  if (options.is_list_or_tuple()) {
    write_byte(bytes, static_cast<std::uint64_t>(Type::tuple));
    write_seen_items(options, bytes, 0);
  } else {
    write_seen(options, bytes, 0);
  }
  for (std::size_t at = kChoiceSeen; at < parts.size(); ++at) write_seen(parts[at], bytes, 0);
}

bool is_minimizing(Value choice) { return is_true(choice.items()[kChoiceMinimize]); }

SeenSituation read_situation(std::string_view bytes, Heap& heap) {
  const char* next = bytes.data();
  const std::string heading = plain_text(read_seen(next, heap));
  const auto words = split(heading, ' ');
  SeenSituation situation{std::stoul(heading), {}, {words.begin() + 1, words.end()}, {}};
  for_each_item(heap, read_seen(next, heap), Order::forward,
                [&](Value option) { situation.options.push_back(option); });
  while (situation.seen.size() < situation.names.size()) {
    situation.seen.push_back(read_seen(next, heap));
  }
  return situation;
}

}  // namespace dicesim::script
