#pragma once

#include <string>
#include <utility>
#include <vector>

#include "dicesim/core/diagnostic.hpp"

namespace dicesim::python {

/// Slots as they are typed in Python: `--max-turns 50` is `max_turns=50`.
class PythonSpelling final : public Spelling {
 public:
  /// What is particular to one call of the package.
  struct Terms {
    std::string game{};
    std::string function{};        ///< The name of a script that was made from a function.
    std::vector<Place> origins{};  ///< Where each line of that script was written.
  };

  explicit PythonSpelling(Terms terms) : terms_(std::move(terms)) {}

  [[nodiscard]] const Terms& terms() const { return terms_; }
  /// The place in the user's own file or cell.
  [[nodiscard]] const Place& origin_of(const Place& place) const;

 protected:
  [[nodiscard]] std::string spell_setting(const Setting& setting) const override;
  [[nodiscard]] std::string spell_call(const Call& call) const override;
  [[nodiscard]] std::string spell_place(const Place& place) const override;

 private:
  Terms terms_;
};

/// The keyword that takes a game's variables, as a dict.
std::string variables_keyword(const std::string& game);

}  // namespace dicesim::python
