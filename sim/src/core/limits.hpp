#pragma once

#include <cstdint>
#include <exception>
#include <limits>

namespace dicesim {

inline constexpr std::uint64_t kMaxGames = 1'000'000'000'000'000;
inline constexpr std::uint64_t kMaxGameIndex = std::numeric_limits<std::int64_t>::max();
inline constexpr std::uint64_t kMaxRuleSets = 100'000;
inline constexpr std::uint64_t kMaxThreads = 4096;

/// Refuses a range of games that is empty, or passes a limit.
void check_game_range(std::uint64_t first, std::uint64_t count);

/// The exception that is being handled, as a run reports it: the std::length_error of a full
/// histogram becomes a RunError, like any other limit.
std::exception_ptr current_failure();

}  // namespace dicesim
