#include "core/limits.hpp"

#include <stdexcept>

#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {

void check_game_range(std::uint64_t first, std::uint64_t count) {
  if (count < 1 || count > kMaxGames) {
    refuse("the number of games must be from 1 to {}, not {}", with_commas(kMaxGames), count);
  }
  if (first > kMaxGameIndex - (count - 1)) {
    refuse("{} from game {} would pass the last game index, {}", counted(count, "game"), first,
           kMaxGameIndex);
  }
}

std::exception_ptr current_failure() {
  try {
    throw;
  } catch (const std::length_error& error) {
    return std::make_exception_ptr(RunError(error.what()));
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace dicesim
