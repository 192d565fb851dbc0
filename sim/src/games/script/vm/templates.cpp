// Fills in the fields of str.format(), and those of a string's % operator.

#include <fmt/format.h>

#include "games/script/vm/builtins.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/format.hpp"
#include "games/script/vm/numbers.hpp"
#include "games/script/vm/text.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// Takes the text before any of the marks, or all of it.
std::string_view take_until(std::string_view& text, std::string_view marks) {
  const std::string_view taken = text.substr(0, text.find_first_of(marks));
  text.remove_prefix(taken.size());
  return taken;
}

bool takes_mark(std::string_view& text, char mark) {
  const bool is_next = text.starts_with(mark);
  text.remove_prefix(is_next ? 1 : 0);
  return is_next;
}

class FieldFiller {
 public:
  FieldFiller(Heap& heap, std::span<const Value> values, Value named)
      : heap_(heap), values_(values), named_(named) {}

  std::string filled(std::string_view rest, int depth) {
    std::string text;
    while (true) {
      text += take_until(rest, "{}");
      check_text_size(text.size());
      if (rest.empty()) return text;
      const char brace = rest[0];
      rest.remove_prefix(1);
      if (takes_mark(rest, brace)) {
        text += brace;
      } else if (brace == '}' || depth > 1) {
        refuse_braces();
      } else {
        text += field(rest, depth);
      }
    }
  }

 private:
  [[noreturn]] static void refuse_braces() { fault("the braces of this format don't match"); }

  // name[key]!conversion:format}
  std::string field(std::string_view& rest, int depth) {
    Value value = argument(take_until(rest, ".[!:{}"));
    while (takes_mark(rest, '[')) {
      value = get_item(heap_, value, key_written(take_until(rest, "]")));
      takes_mark(rest, ']');
    }
    if (rest.starts_with('.')) leave_subset("format() reads no attributes; write an f-string");
    if (takes_mark(rest, '!')) {
      const std::string_view conversion = take_until(rest, ":}");
      if (conversion != "r" && conversion != "s")
        fault("write !r, !s or neither", conversion == "a");
      value = make_text(heap_, conversion == "r" ? repr_of(heap_, value) : str_of(heap_, value));
    }
    std::size_t length = 0;
    if (takes_mark(rest, ':')) {
      for (int open = 0; length < rest.size() && (open > 0 || rest[length] != '}'); ++length) {
        open += rest[length] == '{' ? 1 : rest[length] == '}' ? -1 : 0;
      }
    }
    const std::string format =
        filled(std::exchange(rest, rest.substr(length)).substr(0, length), depth + 1);
    if (!takes_mark(rest, '}')) refuse_braces();
    return formatted_text(heap_, value, format);
  }

  Value key_written(std::string_view word) {
    std::string_view rest = word;
    const std::optional<std::size_t> number = take_count(rest);
    if (!number || !rest.empty()) return make_text(heap_, word);
    return call_builtin(heap_, Builtin::int_, make_text(heap_, word), {}, {});
  }

  Value argument(std::string_view word) {
    const Value key = word.empty() ? Value::integer(next_++) : key_written(word);
    if (key.is(Type::text)) {
      if (named_.is(Type::dict) && contains(heap_, named_, key))
        return get_item(heap_, named_, key);
    } else {
      is_numbered_ = is_numbered_ || !word.empty();
      if (is_numbered_ && next_ > 0) fault("number all of this format's fields, or none");
      if (key.number < std::ssize(values_)) return values_[static_cast<std::size_t>(key.number)];
    }
    fault(fmt::format("format() has no value for the field {}", brief_text(key)));
  }

  Heap& heap_;
  std::span<const Value> values_;
  Value named_;
  std::int64_t next_ = 0;
  bool is_numbered_ = false;
};

class PercentFiller {
 public:
  PercentFiller(Heap& heap, const Value& values)
      : heap_(heap),
        whole_(values),
        left_(values.is(Type::tuple) ? std::span<const Value>(values.items())
                                     : std::span(&values, 1)) {}

  std::string filled(std::string_view rest) {
    std::string text(take_until(rest, "%"));
    while (takes_mark(rest, '%')) {
      text += takes_mark(rest, '%') ? "%" : field(rest);
      text += take_until(rest, "%");
      check_text_size(text.size());
    }
    // Whatever can be indexed might have been meant for %(name)s.
    if (!left_.empty() && !whole_.is_in(type_set(Type::dict, Type::list, Type::range))) {
      fault("this has more values than its format has fields");
    }
    return text;
  }

 private:
  Value next_value() {
    if (left_.empty()) fault("this has fewer values than its format has fields");
    return std::exchange(left_, left_.subspan(1))[0];
  }

  // (key) flags width .precision type
  std::string field(std::string_view& rest) {
    if (takes_mark(rest, '(')) {
      if (!whole_.is(Type::dict)) fault("%(name) needs a dict");
      keyed_ = get_item(heap_, whole_, make_text(heap_, take_until(rest, ")")));
      left_ = {&keyed_, 1};
      takes_mark(rest, ')');
    }
    const std::string_view flags = rest.substr(0, rest.find_first_not_of("-+ #0"));
    rest.remove_prefix(flags.size());
    const auto has = [&](char flag) { return flags.find(flag) != std::string_view::npos; };
    FormatSpec format{.align = has('-') ? '<' : '\0',
                      .sign = has('+')   ? '+'
                              : has(' ') ? ' '
                                         : '\0',
                      .zeros = has('0') && !has('-'),
                      .alternate = has('#'),
                      .width = take_count(rest).value_or(0)};
    if (takes_mark(rest, '.')) format.precision = take_count(rest).value_or(0);
    if (rest.find_first_of("hlL") == 0) rest.remove_prefix(1);
    if (rest.empty()) fault("this format ends in the middle of a field");
    format.type = std::exchange(rest, rest.substr(1))[0];
    return converted(next_value(), format);
  }

  std::string converted(Value value, FormatSpec format) {
    const auto is_among = [&](std::string_view types) {
      return types.find(format.type) != std::string_view::npos;
    };
    if (is_among("eEfFgG"))
      return formatted_number(Value::real(real_of(value, "what %f shows")), format);
    if (is_among("oxX"))
      return formatted_number(Value::integer(whole_number(value, "what %x shows")), format);
    if (is_among("diu")) {
      real_of(value, "what %d shows");
      return formatted_number(call_builtin(heap_, Builtin::trunc, value, {}, {}), format);
    }
    if (!is_among("src")) {
      fault(fmt::format("{} isn't a format in scripts", in_quotes(std::string{'%', format.type})),
            is_among("a*"));
    }
    format.zeros = false;
    format.align = format.align != 0 ? format.align : '>';
    if (format.type != 'c') {
      return formatted_string(format.type == 's' ? str_of(heap_, value) : repr_of(heap_, value),
                              format);
    }
    if (value.is(Type::text)) value = call_builtin(heap_, Builtin::ord, value, {}, {});
    format.precision.reset();
    return formatted_string(character_text(whole_number(value, "what %c shows")), format);
  }

  Heap& heap_;
  Value whole_, keyed_;
  std::span<const Value> left_;
};

}  // namespace

std::string filled_fields(Heap& heap, std::string_view text, std::span<const Value> values,
                          Value named) {
  heap.spend(text.size());
  return FieldFiller(heap, values, named).filled(text, 0);
}

std::string filled_percents(Heap& heap, std::string_view text, Value values) {
  heap.spend(text.size());
  return PercentFiller(heap, values).filled(text);
}

}  // namespace dicesim::script
