// The methods of strings that depend on what Unicode says of each character, from ICU.

#include <unicode/locid.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "games/script/vm/natives/natives.hpp"
#include "games/script/vm/text.hpp"

namespace dicesim::script::natives {
namespace {

enum class LetterCase : std::uint8_t { lower, upper, title, folded };

constexpr UChar32 kCapitalSigma = 0x3A3;

UChar32 code_of(Value character) { return static_cast<UChar32>(character.number); }
bool has_property(UChar32 code, UProperty property) {
  return u_hasBinaryProperty(code, property) != 0;
}

Value text_value(Heap& heap, const icu::UnicodeString& text) {
  std::string bytes;
  return make_text(heap, text.toUTF8String(bytes));
}

icu::UnicodeString in_case(icu::UnicodeString text, LetterCase wanted) {
  if (wanted == LetterCase::folded) return text.foldCase();
  const icu::Locale& neutral = icu::Locale::getRoot();
  return wanted == LetterCase::lower ? text.toLower(neutral) : text.toUpper(neutral);
}

Value all_in_case(Heap& heap, Value self, LetterCase wanted) {
  return text_value(heap, in_case(icu::UnicodeString::fromUTF8(plain_text(self)), wanted));
}

// `case_of` is given each character, and the one before it or -1.
template <class CaseOf>
Value each_in_case(Heap& heap, Value self, CaseOf case_of) {
  heap.spend(16 * self.items().size());
  icu::UnicodeString text;
  UChar32 before = -1;
  for (const Value character : self.items()) {
    const UChar32 code = code_of(character);
    const LetterCase wanted = case_of(code, std::exchange(before, code));
    const icu::UnicodeString changed = in_case(icu::UnicodeString(code), wanted);
    // These depend on their neighbours, or on tables that ICU gives only for whole words.
    if (wanted == LetterCase::title ? changed.countChar32() > 1 : code == kCapitalSigma) {
      leave_subset("this letter's case can be changed only by upper() and lower() in scripts");
    }
    wanted == LetterCase::title ? text.append(u_totitle(code)) : text.append(changed);
  }
  return text_value(heap, text);
}

template <class Test>
Value is_each(Heap& heap, Value self, Test test) {
  heap.spend(self.items().size());
  return Value::boolean(!self.items().empty() && std::ranges::all_of(self.items(), test, code_of));
}

std::int32_t numeric_type(UChar32 code) { return u_getIntPropertyValue(code, UCHAR_NUMERIC_TYPE); }

Value is_only_in_case(Heap& heap, Value self, UProperty wanted) {
  const auto is_wanted = [&](UChar32 code) { return has_property(code, wanted); };
  const auto is_allowed = [&](UChar32 code) {
    return is_wanted(code) || !has_property(code, UCHAR_CASED);
  };
  return Value::boolean(is_each(heap, self, is_allowed).number != 0 &&
                        std::ranges::any_of(self.items(), is_wanted, code_of));
}

}  // namespace

Value casefold(Heap& heap, Value self) { return all_in_case(heap, self, LetterCase::folded); }
Value lower(Heap& heap, Value self) { return all_in_case(heap, self, LetterCase::lower); }
Value upper(Heap& heap, Value self) { return all_in_case(heap, self, LetterCase::upper); }

Value capitalize(Heap& heap, Value self) {
  return each_in_case(heap, self, [](UChar32 /*code*/, UChar32 before) {
    return before < 0 ? LetterCase::title : LetterCase::lower;
  });
}

Value swapcase(Heap& heap, Value self) {
  return each_in_case(heap, self, [](UChar32 code, UChar32 /*before*/) {
    if (u_istitle(code) != 0) return LetterCase::title;
    return has_property(code, UCHAR_UPPERCASE) ? LetterCase::lower : LetterCase::upper;
  });
}

Value title(Heap& heap, Value self) {
  return each_in_case(heap, self, [](UChar32 /*code*/, UChar32 before) {
    return before >= 0 && has_property(before, UCHAR_CASED) ? LetterCase::lower : LetterCase::title;
  });
}

Value is_alphanumeric(Heap& heap, Value self) {
  return is_each(heap, self, [](UChar32 code) {
    return u_isalpha(code) != 0 || numeric_type(code) != U_NT_NONE;
  });
}

Value is_alphabetic(Heap& heap, Value self) {
  return is_each(heap, self, [](UChar32 code) { return u_isalpha(code) != 0; });
}

Value is_decimal(Heap& heap, Value self) {
  return is_each(heap, self, [](UChar32 code) { return numeric_type(code) == U_NT_DECIMAL; });
}

Value is_digits(Heap& heap, Value self) {
  return is_each(heap, self, [](UChar32 code) {
    return numeric_type(code) == U_NT_DECIMAL || numeric_type(code) == U_NT_DIGIT;
  });
}

Value is_numeral(Heap& heap, Value self) {
  return is_each(heap, self, [](UChar32 code) { return numeric_type(code) != U_NT_NONE; });
}

Value is_spaces(Heap& heap, Value self) {
  return is_each(heap, self,
                 [](UChar32 code) { return is_white_space(static_cast<char32_t>(code)); });
}

Value is_lower(Heap& heap, Value self) { return is_only_in_case(heap, self, UCHAR_LOWERCASE); }
Value is_upper(Heap& heap, Value self) { return is_only_in_case(heap, self, UCHAR_UPPERCASE); }

}  // namespace dicesim::script::natives
