// The methods that search strings, take them apart and put them together.

#include <fmt/format.h>

#include <array>

#include "games/script/vm/containers.hpp"
#include "games/script/vm/natives/natives.hpp"
#include "games/script/vm/text.hpp"

namespace dicesim::script::natives {
namespace {

using Letters = std::u32string;
using LettersView = std::u32string_view;
constexpr std::size_t kNowhere = Letters::npos;

Letters text_argument(Heap& heap, Value value) {
  return letters_of(heap, value, "this method's argument");
}

// A part to look for. The search is paid for, as its worst case.
Letters part_sought(Heap& heap, Value self, Value part) {
  Letters letters = text_argument(heap, part);
  heap.spend(self.items().size() * letters.size() / 16);
  return letters;
}

Letters separator_sought(Heap& heap, Value self, Value separator) {
  Letters letters = part_sought(heap, self, separator);
  if (letters.empty()) fault("a separator can't be empty; for the characters, write list(text)");
  return letters;
}

// The part of a string between `start` and `end`, unless the first is past the second.
struct Window {
  Letters text;
  std::int64_t start = 0;
};

std::optional<Window> window_of(Heap& heap, Value self, Value bounds) {
  const std::span<const Value> ends = rest_of(bounds);
  if (ends.size() > 2) fault("this method takes at most 3 arguments");
  const std::int64_t length = length_of(self);
  const auto end_at = [&](std::size_t at, std::int64_t otherwise) {
    if (at >= ends.size() || ends[at].is(Type::none)) return otherwise;
    const std::int64_t number = whole_number(ends[at], "an index");
    return number < 0 ? std::max<std::int64_t>(number + length, 0) : number;
  };
  const std::int64_t start = end_at(0, 0), end = std::min(end_at(1, length), length);
  if (start > end) return std::nullopt;
  return Window{text_argument(heap, self)
                    .substr(static_cast<std::size_t>(start), static_cast<std::size_t>(end - start)),
                start};
}

Value place_of(Heap& heap, Value self, Value part, Value bounds, bool last) {
  const Letters sought = part_sought(heap, self, part);
  const auto window = window_of(heap, self, bounds);
  const std::size_t at = !window ? kNowhere
                         : last  ? window->text.rfind(sought)
                                 : window->text.find(sought);
  return Value::integer(at == kNowhere ? -1 : window->start + static_cast<std::int64_t>(at));
}

Value required_place(Value place, Value self, Value part) {
  if (place.number < 0) fault(fmt::format("{} is not in {}", brief_text(part), brief_text(self)));
  return place;
}

Value has_end(Heap& heap, Value self, Value ends, Value bounds, bool last) {
  const auto window = window_of(heap, self, bounds);
  const auto is_there = [&](Value end) {
    const Letters part = text_argument(heap, end);
    return window && (last ? window->text.ends_with(part) : window->text.starts_with(part));
  };
  return Value::boolean(ends.is(Type::tuple) ? std::ranges::any_of(ends.items(), is_there)
                                             : is_there(ends));
}

std::size_t gap_to(Value self, Value width) {
  const std::int64_t wanted =
      std::clamp<std::int64_t>(whole_number(width, "a width"), 0, kMaxItems + 1);
  return static_cast<std::size_t>(std::max<std::int64_t>(wanted - length_of(self), 0));
}

Value filled_out(Heap& heap, Value self, Value fill, std::size_t before, std::size_t after) {
  const auto filler = given(fill) ? static_cast<char32_t>(ord(heap, fill).number) : U' ';
  return make_text(heap,
                   Letters(before, filler) + text_argument(heap, self) + Letters(after, filler));
}

Value three_parts(Heap& heap, Value self, Value separator, bool last) {
  const Letters text = text_argument(heap, self), sought = separator_sought(heap, self, separator);
  const std::size_t at = last ? text.rfind(sought) : text.find(sought);
  const Value empty = make_text(heap, "");
  if (at == kNowhere)
    return heap.make(Type::tuple, std::array{last ? empty : self, empty, last ? self : empty});
  return heap.make(Type::tuple, std::array{make_text(heap, text.substr(0, at)), separator,
                                           make_text(heap, text.substr(at + sought.size()))});
}

LettersView without_leading_spaces(LettersView text) {
  while (!text.empty() && is_white_space(text[0])) text.remove_prefix(1);
  return text;
}

// A split from the right is one from the left, of the text in reverse.
Value pieces_of(Heap& heap, Value self, Value separator, Value most, bool from_right) {
  const bool by_spaces = !given_and_not_none(separator);
  Letters text = text_argument(heap, self),
          sought = by_spaces ? U"" : separator_sought(heap, self, separator);
  if (from_right) std::ranges::reverse(text);
  if (from_right) std::ranges::reverse(sought);
  Object& pieces = heap.make(Type::list);
  const std::int64_t cuts = given(most) ? whole_number(most, "maxsplit") : -1;
  for (LettersView rest = text;;) {
    if (by_spaces) rest = without_leading_spaces(rest);
    if (by_spaces && rest.empty()) break;
    std::size_t end =
        by_spaces
            ? static_cast<std::size_t>(std::ranges::find_if(rest, is_white_space) - rest.begin())
            : rest.find(sought);
    if (std::ssize(pieces.items) == cuts) end = kNowhere;
    heap.append(pieces, make_text(heap, rest.substr(0, end)));
    if (from_right) std::ranges::reverse(pieces.items.back().items());
    if (end == kNowhere) break;
    rest.remove_prefix(end + sought.size());
  }
  if (from_right) std::ranges::reverse(pieces.items);
  return Value::of(pieces);
}

Value stripped(Heap& heap, Value self, Value characters, bool left, bool right) {
  const bool of_spaces = !given_and_not_none(characters);
  const Letters text = text_argument(heap, self),
                unwanted = of_spaces ? U"" : part_sought(heap, self, characters);
  const auto is_unwanted = [&](char32_t code) {
    return of_spaces ? is_white_space(code) : unwanted.find(code) != kNowhere;
  };
  LettersView rest = text;
  while (left && !rest.empty() && is_unwanted(rest.front())) rest.remove_prefix(1);
  while (right && !rest.empty() && is_unwanted(rest.back())) rest.remove_suffix(1);
  return make_text(heap, rest);
}

}  // namespace

Value center(Heap& heap, Value self, Value width, Value fill) {
  const std::size_t gap = gap_to(self, width);
  const std::size_t before = gap / 2 + (gap & static_cast<std::size_t>(width.number) & 1U);
  return filled_out(heap, self, fill, before, gap - before);
}

Value ljust(Heap& heap, Value self, Value width, Value fill) {
  return filled_out(heap, self, fill, 0, gap_to(self, width));
}

Value rjust(Heap& heap, Value self, Value width, Value fill) {
  return filled_out(heap, self, fill, gap_to(self, width), 0);
}

Value zfill(Heap& heap, Value self, Value width) {
  Letters text = text_argument(heap, self);
  text.insert(text.find_first_of(U"+-") == 0 ? 1 : 0, gap_to(self, width), U'0');
  return make_text(heap, text);
}

Value endswith(Heap& heap, Value self, Value suffix, Value bounds) {
  return has_end(heap, self, suffix, bounds, true);
}
Value startswith(Heap& heap, Value self, Value prefix, Value bounds) {
  return has_end(heap, self, prefix, bounds, false);
}
Value find(Heap& heap, Value self, Value part, Value bounds) {
  return place_of(heap, self, part, bounds, false);
}
Value rfind(Heap& heap, Value self, Value part, Value bounds) {
  return place_of(heap, self, part, bounds, true);
}

Value index_in_text(Heap& heap, Value text, Value part, Value bounds) {
  return required_place(find(heap, text, part, bounds), text, part);
}

Value rindex(Heap& heap, Value self, Value part, Value bounds) {
  return required_place(rfind(heap, self, part, bounds), self, part);
}

Value count_in_text(Heap& heap, Value text, Value part, Value bounds) {
  const Letters sought = part_sought(heap, text, part);
  const auto window = window_of(heap, text, bounds);
  std::int64_t found = 0;
  for (std::size_t at = window ? window->text.find(sought) : kNowhere; at != kNowhere; ++found) {
    at = window->text.find(sought, at + std::max<std::size_t>(sought.size(), 1));
  }
  return Value::integer(found);
}

Value join(Heap& heap, Value self, Value pieces) {
  Object& text = heap.make(Type::text);
  bool is_first = true;
  for_each_item(heap, pieces, Order::forward, [&](Value piece) {
    if (!piece.is(Type::text)) fault("join() takes only strings; write str(x) for x in ...");
    if (!std::exchange(is_first, false)) append_items(heap, text, self.items());
    append_items(heap, text, piece.items());
  });
  return Value::of(text);
}

Value partition(Heap& heap, Value self, Value separator) {
  return three_parts(heap, self, separator, false);
}
Value rpartition(Heap& heap, Value self, Value separator) {
  return three_parts(heap, self, separator, true);
}

Value removeprefix(Heap& heap, Value self, Value prefix) {
  const Letters text = text_argument(heap, self), part = text_argument(heap, prefix);
  return text.starts_with(part) ? make_text(heap, text.substr(part.size())) : self;
}

Value removesuffix(Heap& heap, Value self, Value suffix) {
  const Letters text = text_argument(heap, self), part = text_argument(heap, suffix);
  return text.ends_with(part) ? make_text(heap, text.substr(0, text.size() - part.size())) : self;
}

Value replace(Heap& heap, Value self, Value old, Value new_and_count) {
  const std::span<const Value> rest = rest_of(new_and_count);
  if (rest.empty() || rest.size() > 2) fault("replace() takes 2 or 3 arguments");
  const Letters text = text_argument(heap, self), sought = part_sought(heap, self, old);
  const Letters replacement = text_argument(heap, rest[0]);
  const std::int64_t most = rest.size() > 1 ? whole_number(rest[1], "a count") : -1;
  Letters result;
  std::size_t kept_from = 0;
  std::int64_t done = 0;
  for (std::size_t at = text.find(sought); at != kNowhere && done != most; ++done) {
    result.append(text, kept_from, at - kept_from).append(replacement);
    check_text_size(result.size());
    kept_from = at + sought.size();
    at = text.find(sought, std::max(kept_from, at + 1));
  }
  return make_text(heap, result.append(text, kept_from));
}

Value split(Heap& heap, Value self, Value separator, Value most) {
  return pieces_of(heap, self, separator, most, false);
}
Value rsplit(Heap& heap, Value self, Value separator, Value most) {
  return pieces_of(heap, self, separator, most, true);
}

Value splitlines(Heap& heap, Value self) {
  constexpr LettersView kLineEnds = U"\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029";
  const Letters text = text_argument(heap, self);
  Object& lines = heap.make(Type::list);
  for (LettersView rest = text; !rest.empty();) {
    const LettersView line = rest.substr(0, rest.find_first_of(kLineEnds));
    heap.append(lines, make_text(heap, line));
    rest.remove_prefix(line.size());
    rest.remove_prefix(rest.starts_with(U"\r\n") ? 2 : rest.empty() ? 0 : 1);
  }
  return Value::of(lines);
}

Value strip(Heap& heap, Value self, Value characters) {
  return stripped(heap, self, characters, true, true);
}
Value lstrip(Heap& heap, Value self, Value characters) {
  return stripped(heap, self, characters, true, false);
}
Value rstrip(Heap& heap, Value self, Value characters) {
  return stripped(heap, self, characters, false, true);
}

}  // namespace dicesim::script::natives
