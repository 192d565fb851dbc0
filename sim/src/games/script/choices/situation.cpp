#include "games/script/choices/situation.hpp"

#include <algorithm>

#include "games/script/vm/classes.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/packing.hpp"
#include "games/script/vm/text.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

constexpr std::size_t kMostSeenBytes = 10'000'000;
/// In a value's first byte, beside its type: the name of its class follows.
constexpr std::uint8_t kHasClass = 0x80;

// Classes and functions go by their names, since their numbers depend on what else was compiled.
class SeenWriter {
 public:
  SeenWriter(const Program& program, std::string& bytes) : program_(program), bytes_(bytes) {}

  void write(Value value, int depth = 0) {
    const auto type = static_cast<std::uint64_t>(value.type);
    if (!value.is_object()) {
      write_byte(bytes_, type);
      write_signed(bytes_, value.number);
      return;
    }
    if (depth > kMaxNesting || bytes_.size() > kMostSeenBytes || value.is(Type::generator)) {
      fault(
          "choose() is given an iterator, or a value that contains itself or is too large; give "
          "it just what the player sees");
    }
    const Class* kind = value.object->of_class;
    write_byte(bytes_, type | (kind != nullptr ? kHasClass : 0U));
    if (kind != nullptr) write_name(kind->name);
    std::span<const Value> items = value.items();
    if (value.is(Type::class_)) items = {};
    if (value.is(Type::function)) {
      const std::uint32_t place = program_.numbers[static_cast<std::size_t>(items[0].number)];
      write_name(place == kNotCompiled ? "" : program_.functions[place].name);
      items = items.subspan(1);
    }
    write_count(bytes_, items.size());
    if (value.is(Type::text)) {
      write_letters(items);
    } else if (value.is_set()) {
      write_in_order(items, depth + 1);
    } else {
      for (const Value item : items) write(item, depth + 1);
    }
  }

 private:
  void write_name(const std::string& name) {
    write_count(bytes_, name.size());
    bytes_ += name;
  }

  // Headings and options are most of a situation's bytes, and nearly always ASCII.
  void write_letters(std::span<const Value> letters) {
    if (std::ranges::any_of(letters, [](Value letter) { return letter.number >= 0x80; })) {
      for (const Value letter : letters)
        write_count(bytes_, static_cast<std::uint64_t>(letter.number));
      return;
    }
    bytes_.resize(bytes_.size() + letters.size());
    std::ranges::transform(letters, bytes_.end() - std::ssize(letters),
                           [](Value letter) { return static_cast<char>(letter.number); });
  }

  void write_in_order(std::span<const Value> members, int depth) {
    std::vector<std::string> written(members.size());
    for (std::size_t at = 0; at < members.size(); ++at) {
      SeenWriter(program_, written[at]).write(members[at], depth);
    }
    std::ranges::sort(written);
    for (const std::string& member : written) bytes_ += member;
  }

  const Program& program_;
  std::string& bytes_;
};

class SeenReader {
 public:
  SeenReader(const char* bytes, const Program& program, Heap& heap)
      : next_(bytes), program_(program), heap_(heap) {}

  std::size_t count() { return read_count(next_); }

  SeenValue read() {
    const char* first = next_;
    const Value value = read_value();
    return {value, {first, next_}};
  }

 private:
  std::string_view read_name() {
    const std::size_t size = count();
    return {std::exchange(next_, next_ + size), size};
  }

  Value read_value() {
    const std::uint8_t first = read_byte(next_);
    const auto type = static_cast<Type>(first & ~kHasClass);
    if (!Value::of(type, 0).is_object()) return Value::of(type, read_signed(next_));
    Object& object = heap_.make(type);
    if ((first & kHasClass) != 0) {
      const auto& classes = program_.classes->all;
      const auto found = std::ranges::find(classes, read_name(), &Class::name);
      object.of_class = &classes[found != classes.end() ? found->number : Classes::kCell];
    }
    if (type == Type::function) heap_.append(object, make_text(heap_, read_name()));
    for (std::size_t left = count(); left > 0; --left) {
      heap_.append(object, type == Type::text ? Value::integer(static_cast<std::int64_t>(count()))
                                              : read_value());
    }
    if (Value::of(object).is_set()) put_in_order(object.items);
    return Value::of(object);
  }

  // As sorted() has them, if they are all whole numbers or all strings.
  static void put_in_order(std::vector<Value>& members) {
    std::ranges::stable_sort(members, {}, [](Value member) {
      return std::pair(member.is_object() ? plain_text(member) : "",
                       member.is_object() ? 0 : member.number);
    });
  }

  const char* next_;
  const Program& program_;
  Heap& heap_;
};

std::string described_object(Value object, const Class& kind) {
  if (kind.is_enum) return plain_text(name_of_member(object));
  std::vector<std::string> parts;
  for (std::size_t slot = 0; slot < std::min(object.items().size(), kind.slots.size()); ++slot) {
    const Value held = object.items()[slot];
    if (!held.is(Type::unbound)) parts.push_back(kind.slots[slot] + "=" + described(held));
  }
  return kind.name + "(" + join(parts, ", ") + ")";
}

}  // namespace

void write_situation(Value choice, const Program& program, std::string& bytes) {
  const std::vector<Value>& parts = choice.items();
  SeenWriter writer(program, bytes);
  write_count(bytes, picked_in(choice));
  writer.write(parts[kChoiceHeading]);
  write_count(bytes, parts[kChoiceOptions].items().size());
  for (const Value option : parts[kChoiceOptions].items()) writer.write(option);
  for (const Value seen : std::span(parts).subspan(kChoiceSeen)) writer.write(seen);
}

std::string without_pick(std::string_view bytes) {
  const char* rest = bytes.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
  read_count(rest);
  return '\0' + std::string(bytes.substr(static_cast<std::size_t>(rest - bytes.data())));
}

SeenSituation read_situation(std::string_view bytes, const Program& program, Heap& heap) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the bytes hold their own counts
  SeenReader reader(bytes.data(), program, heap);
  SeenSituation situation{reader.count()};
  const std::string heading = plain_text(reader.read().value);
  const std::vector<std::string_view> words = split(heading, ' ');
  situation.line = std::stoul(heading);
  situation.names.assign(words.begin() + 1, words.end());
  situation.options.resize(reader.count());
  situation.seen.resize(situation.names.size());
  for (SeenValue& option : situation.options) option = reader.read();
  for (SeenValue& seen : situation.seen) seen = reader.read();
  return situation;
}

std::string described(Value seen) {
  if (seen.is(Type::function)) return plain_text(seen.items()[0]);
  if (seen.is(Type::class_)) return seen.object->of_class->name;
  if (const Class* kind = class_of(seen)) return described_object(seen, *kind);
  if (seen.is(Type::dict)) {
    std::vector<std::string> pairs;
    for (std::size_t at = 0; at < seen.items().size(); at += 2) {
      pairs.push_back(described(seen.items()[at]) + ": " + described(seen.items()[at + 1]));
    }
    return "{" + join(pairs, ", ") + "}";
  }
  if (!seen.is_list_or_tuple()) return literal_text(seen);
  std::vector<std::string> parts;
  for (const Value item : seen.items()) parts.push_back(described(item));
  if (seen.is(Type::list)) return "[" + join(parts, ", ") + "]";
  return "(" + join(parts, ", ") + (parts.size() == 1 ? ",)" : ")");
}

std::string shown_text(Value seen) {
  return printable(seen.is(Type::text) && !seen.items().empty() ? plain_text(seen)
                                                                : described(seen));
}

std::string seen_in_words(const SeenSituation& situation) {
  std::vector<std::string> parts;
  for (std::size_t at = 0; at < situation.names.size(); ++at) {
    parts.push_back(situation.names[at] + "=" + shown_text(situation.seen[at].value));
  }
  return join(parts, ", ");
}

}  // namespace dicesim::script
