#include "games/script/vm/text.hpp"

#include <fmt/format.h>

#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::script {
namespace {

constexpr std::size_t kBriefBytes = 60;

class LiteralWriter {
 public:
  explicit LiteralWriter(std::size_t room) : room_(room) {}

  std::string text_of(Value value) {
    write(value);
    return text_.size() > room_ ? text_ + "..." : text_;
  }

 private:
  void write(Value value) {
    switch (value.type) {
      case Type::integer: text_ += std::to_string(value.number); break;
      case Type::text: write_string(value); break;
      case Type::list: write_items(value, "[", "]"); break;
      case Type::tuple: write_items(value, "(", value.items().size() == 1 ? ",)" : ")"); break;
      case Type::dict: write_items(value, "{", "}"); break;
      case Type::set:
        write_items(value, value.items().empty() ? "set(" : "{", value.items().empty() ? ")" : "}");
        break;
      case Type::range: write_range(value.items()); break;
      case Type::keys: write_items(value, "dict_keys([", "])"); break;
      case Type::values: write_items(value, "dict_values([", "])"); break;
      case Type::items: write_items(value, "dict_items([", "])"); break;
      default: text_ += type_in_words(value);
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
      } else if (code < ' ' || (code >= 0x7F && code <= 0xA0)) {
        text_ += fmt::format("\\x{:02x}", character.number);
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
};

// [[fill]align][sign][z][#][0][width][grouping][.precision][type]
struct Format {
  std::string fill;
  char align = 0, sign = 0, grouping = 0, type = 0;
  bool zeros = false, no_negative_zero = false, alternate = false, has_precision = false;
  bool is_valid = true;
  std::size_t width = 0;
};

Format read_format(std::string_view whole) {
  std::string_view rest = whole;
  const auto take = [&](std::string_view allowed) {
    if (rest.empty() || allowed.find(rest[0]) == std::string_view::npos) return '\0';
    return std::exchange(rest, rest.substr(1))[0];
  };
  Format format;
  const std::size_t first = utf8_length(rest);
  if (rest.find_first_of("<>^=", first) == first) {
    format.fill = std::exchange(rest, rest.substr(first)).substr(0, first);
  }
  format.align = take("<>^=");
  format.sign = take("+- ");
  format.no_negative_zero = take("z") != 0;
  format.alternate = take("#") != 0;
  format.zeros = take("0") != 0;
  while (const char digit = take("0123456789")) {
    format.width = std::min(10 * format.width + static_cast<std::size_t>(digit - '0'), kMaxItems);
  }
  format.grouping = take(",_");
  format.has_precision = take(".") != 0;
  if (format.has_precision) format.is_valid = take("0123456789") != 0;
  while (format.has_precision && take("0123456789") != 0) {
  }
  format.type = take("bcdeEfFgGnosxX%");
  format.is_valid = format.is_valid && rest.empty();
  return format;
}

std::string padded(const std::string& sign, const std::string& body, const Format& format,
                   char usual_align) {
  const std::size_t gap =
      format.width - std::min(format.width, sign.size() + character_count(body));
  const auto filler = [&](std::size_t count) {
    std::string text;
    while (count-- > 0) text += !format.fill.empty() ? format.fill : format.zeros ? "0" : " ";
    return text;
  };
  if (format.align == 0 && format.zeros && usual_align == '>') return sign + filler(gap) + body;
  const char align = format.align != 0 ? format.align : usual_align;
  const std::size_t before = align == '>' ? gap : align == '^' ? gap / 2 : 0;
  return filler(before) + sign + body + filler(gap - before);
}

}  // namespace

std::string plain_text(Value value) {
  if (!value.is(Type::text)) return literal_text(value);
  std::string text;
  for (const Value character : value.items()) {
    append_code_point(text, static_cast<char32_t>(character.number));
  }
  return text;
}

std::string literal_text(Value value) { return LiteralWriter(kMaxItems).text_of(value); }

std::string brief_text(Value value) { return printable(LiteralWriter(kBriefBytes).text_of(value)); }

bool suits_format(Type type, std::string_view format) {
  if (format.empty()) return true;
  const Format parts = read_format(format);
  const auto has_type = [&](std::string_view types) {
    return types.find(parts.type) != std::string_view::npos;
  };
  if (!parts.is_valid) return false;
  if (type == Type::text) {
    return (parts.type == 0 || parts.type == 's') && parts.align != '=' && parts.sign == 0 &&
           parts.grouping == 0 && !parts.alternate && !parts.no_negative_zero;
  }
  if (type > Type::boolean || parts.type == 's') return false;
  if (has_type("eEfFgG%")) return true;
  if (parts.has_precision || parts.no_negative_zero) return false;
  if (parts.type == 'c' && (parts.sign != 0 || parts.alternate)) return false;
  return parts.grouping == 0 || !has_type(parts.grouping == ',' ? "bcnoxX" : "cn");
}

void check_format(Value value, std::string_view format) {
  if (suits_format(value.type, format)) return;
  fault(fmt::format("{} can't take the format {}", type_in_words(value), in_quotes(format)));
}

std::string formatted_text(Value value, std::string_view format) {
  if (format.empty()) return plain_text(value);
  check_format(value, format);
  const Format parts = read_format(format);
  if (parts.align == '=' || parts.alternate || parts.has_precision || parts.grouping == '_' ||
      (parts.zeros && parts.grouping != 0) ||
      (parts.type != 0 && parts.type != 'd' && parts.type != 's')) {
    leave_subset(
        fmt::format("the format {} isn't in the subset, which has those like >5, 03d and +,",
                    in_quotes(format)));
  }
  if (value.is(Type::text)) return padded("", plain_text(value), parts, '<');
  const auto bits = static_cast<std::uint64_t>(value.number);
  const std::uint64_t size = value.number < 0 ? 0 - bits : bits;
  const bool marks_positive = parts.sign == '+' || parts.sign == ' ';
  const std::string sign = value.number < 0 ? "-" : std::string(marks_positive ? 1 : 0, parts.sign);
  return padded(sign, parts.grouping != 0 ? with_commas(size) : std::to_string(size), parts, '>');
}

std::vector<Value> characters_of(std::string_view text) {
  std::vector<Value> characters;
  for (const char32_t code : to_code_points(text)) characters.push_back(Value::integer(code));
  return characters;
}

}  // namespace dicesim::script
