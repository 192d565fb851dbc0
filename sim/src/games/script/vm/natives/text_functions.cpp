// The built-in functions that turn values into strings, and back.

#include <fmt/format.h>

#include "games/script/vm/format.hpp"
#include "games/script/vm/natives/natives.hpp"
#include "games/script/vm/text.hpp"

namespace dicesim::script::natives {
namespace {

Value in_base(Heap& heap, Value x, char type) {
  whole_number(x, "this function's argument");
  return make_text(heap, formatted_number(x, {.type = type, .alternate = true}));
}

}  // namespace

Value bin(Heap& heap, Value x) { return in_base(heap, x, 'b'); }
Value hex(Heap& heap, Value x) { return in_base(heap, x, 'x'); }
Value oct(Heap& heap, Value x) { return in_base(heap, x, 'o'); }

Value chr(Heap& heap, Value code) {
  return make_text(heap, character_text(whole_number(code, "chr()'s argument")));
}

Value ord(Heap& /*heap*/, Value character) {
  if (!character.is(Type::text) || character.items().size() != 1) {
    fault(fmt::format("this must be one character, not {}", brief_text(character)));
  }
  return character.items()[0];
}

Value format(Heap& heap, Value value, Value spec) {
  if (given(spec) && !spec.is(Type::text)) fault("a format must be a string");
  return make_text(heap, formatted_text(heap, value, given(spec) ? plain_text(spec) : ""));
}

Value repr(Heap& heap, Value value) { return make_text(heap, repr_of(heap, value)); }

Value str(Heap& heap, Value value) {
  return value.is(Type::text) ? value : make_text(heap, given(value) ? str_of(heap, value) : "");
}

Value check_format(Heap& /*heap*/, Value value, Value spec, Value suits_numbers) {
  if (!given(suits_numbers) || !value.is_number()) script::check_format(value, plain_text(spec));
  return Value::none();
}

Value format_fields(Heap& heap, Value self, Value unnamed, Value named) {
  return make_text(heap, filled_fields(heap, plain_text(self), rest_of(unnamed), named));
}

}  // namespace dicesim::script::natives
