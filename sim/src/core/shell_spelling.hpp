#pragma once

#include <string>
#include <string_view>

#include "dicesim/core/diagnostic.hpp"

namespace dicesim {

/// Slots as they are typed to the dicesim program. Saved results use it too, so that their bytes
/// don't depend on which front end wrote them.
class ShellSpelling final : public Spelling {
 protected:
  [[nodiscard]] std::string spell_setting(const Setting& setting) const override;
  [[nodiscard]] std::string spell_call(const Call& call) const override;
};

/// "trap_every" becomes "trap-every".
std::string option_name(std::string_view setting);

/// In quotes, if a shell would read it as anything else.
std::string shell_word(const std::string& word);

/// What follows the verb in a command.
std::string shell_arguments(const Call& call);

}  // namespace dicesim
