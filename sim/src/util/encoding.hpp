// Bytes become text here, for every reader. ICU decodes them by their byte-order mark, and as UTF-8
// if they have none. Nothing is guessed.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "dicesim/core/diagnostic.hpp"

namespace dicesim {

/// U+FFFD, which stands in decoded text for bytes that weren't valid.
inline constexpr std::string_view kReplacementCharacter = "\uFFFD";

struct InvalidBytes {
  std::size_t offset = 0;  ///< Of their kReplacementCharacter, in the decoded text.
  std::size_t line = 0;    ///< From 1.
};

struct DecodedText {
  std::string text;                   ///< Valid UTF-8, with "\n" for every kind of line end.
  std::vector<InvalidBytes> invalid;  ///< In order. The reader must note or refuse them.
};

/// Refuses what is no text at all, such as a workbook. `file` names the bytes in that error.
DecodedText decode_text(std::string_view bytes, const std::string& file = {});

/// For invalid bytes that can't change a result, as in a comment.
Diagnostic invalid_bytes_note(Place place);
/// For those anywhere else.
[[noreturn]] void refuse_invalid_bytes(Place place);

}  // namespace dicesim
