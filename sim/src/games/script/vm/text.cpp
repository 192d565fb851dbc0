#include "games/script/vm/text.hpp"

#include <fmt/format.h>
#include <unicode/uchar.h>

#include "games/script/vm/classes.hpp"
#include "games/script/vm/number_text.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::script {
namespace {

constexpr std::size_t kBriefBytes = 60;
constexpr std::size_t kMostTextBytes = 4 * kMaxItems;

bool is_shown_by_repr(char32_t code) {
  return code == ' ' ||
         (U_GET_GC_MASK(static_cast<UChar32>(code)) & (U_GC_C_MASK | U_GC_Z_MASK)) == 0;
}

class LiteralWriter {
 public:
  explicit LiteralWriter(std::size_t room) : room_(room) {}

  std::string text_of(Value value) {
    write(value);
    return text_.size() > room_ ? text_ + "..." : text_;
  }

  [[nodiscard]] bool is_as_in_python() const { return is_as_in_python_; }

 private:
  void write(Value value) {
    if (class_of(value) != nullptr) return write_object(value, *class_of(value));
    switch (value.type) {
      case Type::integer: text_ += std::to_string(value.number); break;
      case Type::real: text_ += real_text(value.as_real()); break;
      case Type::fraction:
        text_ += fmt::format("Fraction({}, {})", value.items()[0].number, value.items()[1].number);
        break;
      case Type::text: write_string(value); break;
      case Type::list: write_items(value, "[", "]"); break;
      case Type::tuple: write_items(value, "(", value.items().size() == 1 ? ",)" : ")"); break;
      case Type::dict: write_items(value, "{", "}"); break;
      case Type::set:
      case Type::frozenset: write_set(value); break;
      case Type::range: write_range(value.items()); break;
      case Type::keys: write_items(value, "dict_keys([", "])"); break;
      case Type::values: write_items(value, "dict_values([", "])"); break;
      case Type::items: write_items(value, "dict_items([", "])"); break;
      case Type::boolean:
      case Type::none: text_ += type_in_words(value); break;
      default: is_as_in_python_ = false; text_ += fmt::format("<{}>", type_in_words(value));
    }
  }

  void write_object(Value value, const Class& kind) {
    const bool is_open =
        open_.size() > kMaxNesting || std::ranges::find(open_, value.object) != open_.end();
    const bool has_fields =
        kind.text == Class::Way::fields ||
        (kind.text == Class::Way::method && !kind.shown.empty() && !kind.is_enum);
    is_as_in_python_ = is_as_in_python_ && (kind.text == Class::Way::fields ||
                                            (kind.is_enum && kind.text == Class::Way::plain));
    if (is_open || text_.size() > room_) {
      text_ += "...";
      return;
    }
    open_.push_back(value.object);
    if (kind.is_enum) {
      text_ += fmt::format("<{}.{}: ", kind.name, plain_text(name_of_member(value)));
      write(value.items()[1]);
      text_ += '>';
    } else if (has_fields) {
      text_ += kind.name + "(";
      for (const std::uint16_t& slot : kind.shown) {
        text_ += (&slot == kind.shown.data() ? "" : ", ") + kind.slots[slot] + "=";
        write(value.items()[slot]);
      }
      text_ += ')';
    } else {
      text_ += fmt::format("<{} object>", kind.name);
    }
    open_.pop_back();
  }

  void write_set(Value value) {
    const bool is_plain = value.is(Type::set);
    is_as_in_python_ = is_as_in_python_ && value.items().size() <= 1;
    if (value.items().empty()) {
      text_ += is_plain ? "set()" : "frozenset()";
    } else {
      write_items(value, is_plain ? "{" : "frozenset({", is_plain ? "}" : "})");
    }
  }

  void write_range(const std::vector<Value>& parts) {
    text_ += fmt::format("range({}, {}", parts[0].number, parts[1].number);
    text_ += parts[2].number == 1 ? ")" : fmt::format(", {})", parts[2].number);
  }

  void write_string(Value value) {
    const std::string plain = plain_text(value);
    const bool has_only_single =
        plain.find('\'') != std::string::npos && plain.find('"') == std::string::npos;
    const char quote = has_only_single ? '"' : '\'';
    text_ += quote;
    for (const Value character : value.items()) {
      if (text_.size() > room_) return;
      const auto code = static_cast<char32_t>(character.number);
      if (const std::size_t at = std::u32string_view(U"\n\r\t").find(code); at < 3) {
        text_ += {'\\', "nrt"[at]};
      } else if (!is_shown_by_repr(code)) {
        const std::size_t size = code < 0x100 ? 0 : code < 0x10000 ? 1 : 2;
        text_ += fmt::format("\\{}{:0{}x}", "xuU"[size], character.number, 2U << size);
      } else {
        if (character.number == quote || code == '\\') text_ += '\\';
        append_code_point(text_, code);
      }
    }
    text_ += quote;
  }

  void write_entry(Type type, const Value* entry) {
    if (type == Type::items) text_ += '(';
    write(entry[type == Type::values ? 1 : 0]);
    if (type != Type::dict && type != Type::items) return;
    text_ += type == Type::dict ? ": " : ", ";
    write(entry[1]);
    if (type == Type::items) text_ += ')';
  }

  void write_items(Value value, std::string_view opening, std::string_view closing) {
    text_ += opening;
    if (open_.size() > kMaxNesting || std::ranges::find(open_, value.object) != open_.end()) {
      text_ += "...";
      is_as_in_python_ = is_as_in_python_ && open_.size() <= kMaxNesting;
    } else {
      open_.push_back(value.object);
      const Value holder = value.is_view() ? value.items()[0] : value;
      const std::size_t stride = holder.is(Type::dict) ? 2 : 1;
      for (std::size_t at = 0; at < holder.items().size() && text_.size() <= room_; at += stride) {
        if (at > 0) text_ += ", ";
        write_entry(value.type, &holder.items()[at]);
      }
      open_.pop_back();
    }
    if (text_.size() <= room_) text_ += closing;
  }

  std::size_t room_;
  std::string text_;
  std::vector<const Object*> open_;
  bool is_as_in_python_ = true;
};

}  // namespace

std::string plain_text(Value value) {
  if (is_enum_member(value)) {
    const Class& kind = *class_of(value);
    return kind.shown.empty() ? kind.name + "." + plain_text(name_of_member(value))
                              : plain_text(value.items()[1]);
  }
  if (value.is(Type::fraction)) {
    const std::int64_t top = value.items()[0].number, bottom = value.items()[1].number;
    return bottom == 1 ? std::to_string(top) : fmt::format("{}/{}", top, bottom);
  }
  if (!value.is(Type::text)) return literal_text(value);
  std::string text;
  for (const Value character : value.items()) {
    append_code_point(text, static_cast<char32_t>(character.number));
  }
  return text;
}

std::string literal_text(Value value) { return LiteralWriter(kMaxItems).text_of(value); }

std::string brief_text(Value value) { return printable(LiteralWriter(kBriefBytes).text_of(value)); }

std::string str_of(Heap& heap, Value value) {
  const bool is_member = is_enum_member(value) && class_of(value)->text == Class::Way::plain;
  if (!value.is(Type::text) && !value.is(Type::fraction) && !is_member) return repr_of(heap, value);
  heap.spend(value.items().size());
  return plain_text(value);
}

std::string repr_of(Heap& heap, Value value) {
  LiteralWriter writer(kMostTextBytes);
  std::string text = writer.text_of(value);
  check_text_size(text.size());
  heap.spend(text.size());
  if (!writer.is_as_in_python() && !heap.is_printing()) {
    leave_subset(
        "Python doesn't fix this text, which shows a set's order or an object's address; "
        "put a set in sorted() first");
  }
  return text;
}

std::vector<Value> characters_of(std::string_view text) {
  std::vector<Value> characters;
  for (const char32_t code : to_code_points(text)) characters.push_back(Value::integer(code));
  return characters;
}

Value make_text(Heap& heap, std::string_view text) { return make_text(heap, to_code_points(text)); }

Value make_text(Heap& heap, std::u32string_view text) {
  Object& object = heap.make(Type::text);
  heap.grow(object, text.size());
  for (const char32_t code : text) object.items.push_back(Value::integer(code));
  return Value::of(object);
}

std::u32string letters_of(Heap& heap, Value value, std::string_view what) {
  if (!value.is(Type::text))
    fault(fmt::format("{} must be a string, not {}", what, type_in_words(value)));
  heap.spend(value.items().size());
  std::u32string letters;
  for (const Value character : value.items()) letters += static_cast<char32_t>(character.number);
  return letters;
}

void check_text_size(std::size_t bytes) {
  if (bytes > kMostTextBytes) pass_limit("this text has more than 1,000,000 characters");
}

std::string character_text(std::int64_t code) {
  if (code < 0 || code > UCHAR_MAX_VALUE) fault(fmt::format("no character has the code {}", code));
  if (U_IS_SURROGATE(code)) leave_subset("this is half of a surrogate pair");
  std::string text;
  append_code_point(text, static_cast<char32_t>(code));
  return text;
}

bool is_white_space(char32_t code) { return u_isspace(static_cast<UChar32>(code)) != 0; }

}  // namespace dicesim::script
