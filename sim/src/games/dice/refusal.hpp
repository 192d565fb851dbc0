// How dice notation is refused: at a column, with a reason, and with rewrites that would work.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "dicesim/core/error.hpp"

namespace dicesim::dice {

/// A whole expression to type in place of one that was refused.
struct Rewrite {
  std::string text;
  std::string purpose;  ///< What it is for: "to count", "for the total".
};

struct Refusal {
  std::size_t at = 0;  ///< The byte where the fault begins.
  std::string reason;
  std::vector<Rewrite> rewrites{};
  Message advice{};  ///< Given only where there is no rewrite.
};

/// Its message shows the text, with a mark under the fault.
class NotationError : public InputError {
 public:
  NotationError(std::string_view text, Refusal refusal);
  [[nodiscard]] const Refusal& refusal() const { return *refusal_; }

 private:
  std::shared_ptr<const Refusal> refusal_;  // shared, so that copying the error can't throw
};

[[noreturn]] void refuse_at(std::string_view text, std::size_t at, std::string_view reason,
                            std::vector<Rewrite> rewrites = {}, Message advice = {});

/// The clause that says where to turn for something that notation can't express.
std::string beyond_notation(std::string_view what);

/// The text with the part from `begin` to `end` replaced.
inline std::string rewritten(std::string text, std::size_t begin, std::size_t end,
                             std::string_view with) {
  return text.replace(begin, end - begin, with);
}

}  // namespace dicesim::dice
