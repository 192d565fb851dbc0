// Numbers as few bytes, for states and situations.
#pragma once

#include <cstdint>
#include <string>

namespace dicesim::script {

inline void write_byte(std::string& bytes, std::uint64_t byte) { bytes += static_cast<char>(byte); }
inline std::uint8_t read_byte(const char*& next) { return static_cast<std::uint8_t>(*next++); }

/// Seven bits to a byte, lowest first.
inline void write_count(std::string& bytes, std::uint64_t count) {
  for (; count >= 0x80; count >>= 7U) write_byte(bytes, count | 0x80U);
  write_byte(bytes, count);
}

inline std::uint64_t read_count(const char*& next) {
  std::uint64_t count = 0;
  for (unsigned shift = 0;; shift += 7) {
    const std::uint64_t byte = read_byte(next);
    count |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return count;
  }
}

/// The sign goes in the lowest bit.
inline void write_signed(std::string& bytes, std::int64_t number) {
  const auto bits = static_cast<std::uint64_t>(number);
  write_count(bytes, number < 0 ? ~(bits << 1U) : bits << 1U);
}

inline std::int64_t read_signed(const char*& next) {
  const std::uint64_t folded = read_count(next);
  return static_cast<std::int64_t>(folded % 2 != 0 ? ~(folded / 2) : folded / 2);
}

}  // namespace dicesim::script
