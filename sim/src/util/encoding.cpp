#include "util/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include <algorithm>
#include <cstdint>

#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// A noncharacter, which Unicode keeps for such private use, since a file may hold a true U+FFFD.
constexpr UChar kInvalidMark = 0xFFFF;
constexpr std::string_view kInvalidMarkInUtf8 = "\xEF\xBF\xBF";
constexpr std::string_view kByteOrderMark = "\uFEFF";
constexpr char kEndOfDosFile = '\x1A';
// ICU counts in 32 bits, so it is given a block at a time.
constexpr std::size_t kDecodedBlock = 8192;

void mark_invalid(const void* /*context*/, UConverterToUnicodeArgs* conversion,
                  const char* /*bytes*/, std::int32_t /*length*/, UConverterCallbackReason reason,
                  UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;  // the converter is only being reset or closed
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(conversion, &kInvalidMark, 1, 0, status);
}

std::string marked_utf8(std::string_view bytes) {
  if (bytes.empty()) return {};
  UErrorCode status = U_ZERO_ERROR;
  const std::string_view head = bytes.substr(0, kDecodedBlock);
  const char* encoding = ucnv_detectUnicodeSignature(
      head.data(), static_cast<std::int32_t>(head.size()), nullptr, &status);
  const icu::LocalUConverterPointer from(
      ucnv_open(encoding != nullptr ? encoding : "UTF-8", &status));
  const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(from.getAlias(), mark_invalid, nullptr, nullptr, nullptr, &status);
  std::u16string pivot(kDecodedBlock, u'\0');
  UChar* pivot_read = pivot.data();
  UChar* pivot_written = pivot.data();
  std::string block(4 * kDecodedBlock,
                    '\0');  // a byte can become three, and a few may be held over
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const char* read = bytes.data();
    const char* end = read + std::min(bytes.size(), kDecodedBlock);
    bytes.remove_prefix(std::min(bytes.size(), kDecodedBlock));
    char* written = block.data();
    ucnv_convertEx(to.getAlias(), from.getAlias(), &written, block.data() + block.size(), &read,
                   end, pivot.data(), &pivot_read, &pivot_written, pivot.data() + pivot.size(),
                   /*reset=*/0, /*flush=*/static_cast<UBool>(bytes.empty()), &status);
    if (U_FAILURE(status) != 0) fail("ICU can't decode text: {}", u_errorName(status));
    text.append(block.data(), written);
  }
  return text;
}

[[noreturn]] void refuse_encoding(Place place, Message text, Message advice) {
  Diagnostic error{.text = std::move(text), .advice = std::move(advice)};
  if (!place.file.empty() || place.line > 0) error.place = std::move(place);
  throw InputError(std::move(error));
}

// Whether a byte is copied as it is, as nearly all are.
bool needs_no_look(char byte) { return static_cast<unsigned char>(byte) >= ' ' && byte != '\xEF'; }

}  // namespace

DecodedText decode_text(std::string_view bytes, const std::string& file) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    refuse_encoding({file}, "it is a workbook or an archive", "save the sheet as CSV");
  }
  const std::string marked = marked_utf8(bytes);
  std::string_view rest = marked;
  if (rest.ends_with(kEndOfDosFile)) rest.remove_suffix(1);
  DecodedText decoded;
  std::string& text = decoded.text;
  text.reserve(rest.size());
  for (std::size_t line = 1; !rest.empty();) {
    std::size_t taken = 1;
    if (needs_no_look(rest[0])) {
      while (taken < rest.size() && needs_no_look(rest[taken])) ++taken;
      text += rest.substr(0, taken);
    } else if (rest[0] == '\n' || rest[0] == '\r') {
      taken = rest.starts_with("\r\n") ? 2 : 1;
      text += '\n';
      ++line;
    } else if (rest.starts_with(kByteOrderMark) && (text.empty() || text.back() == '\n')) {
      taken = kByteOrderMark.size();  // files that were joined have one each
    } else if (rest.starts_with(kInvalidMarkInUtf8)) {
      taken = kInvalidMarkInUtf8.size();
      decoded.invalid.push_back({text.size(), line});
      text += kReplacementCharacter;
    } else if (rest[0] == '\xEF' || is_space(rest[0])) {
      text += rest[0];
    } else {
      refuse_encoding({file, line}, "it is not text", "save it as UTF-8");
    }
    rest.remove_prefix(taken);
  }
  return decoded;
}

Diagnostic invalid_bytes_note(Place place) {
  return {.place = std::move(place),
          .text = "a byte here isn't valid text, but no number depends on it",
          .advice = "save it as UTF-8"};
}

void refuse_invalid_bytes(Place place) {
  refuse_encoding(std::move(place), "a byte here isn't valid text", "save it as UTF-8");
}

}  // namespace dicesim
