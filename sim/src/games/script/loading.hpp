// From a file's name, or from stored rules, to a script that is ready to play.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "dicesim/core/rules.hpp"
#include "games/script/prepared_script.hpp"

namespace dicesim::script {

/// The bytes of a file, of standard input for "-", or else of the bundled game with that name.
std::string read_script(const std::string& name);

/// The game that the rules `function`, `loop`, `strategy` and `opponent` name.
Selection selection_in(const RuleSet& rules, RuleSet variables);

/// The same from the text of each rule that was given.
Selection parse_selection(
    const std::function<std::optional<std::string>(const std::string& rule)>& given,
    RuleSet variables);

/// Those of the values that differ from the function's defaults.
RuleSet without_defaults(const CompiledScript& script, const RuleSet& arguments);
Arguments arguments_from(const RuleSet& values);

/// Remembers the latest scripts, so that a sweep compiles its script once, and the rows of several
/// results share one table. It is one of a run's caches.
class ScriptCache {
 public:
  std::shared_ptr<const CompiledScript> compiled(const std::string& name, const std::string& text,
                                                 const Selection& asked, const RunContext& context);
  std::shared_ptr<const PreparedScript> prepared(
      const std::shared_ptr<const CompiledScript>& script, const Arguments& arguments,
      const RunContext& context);

 private:
  struct Slot {
    const CompiledScript* of = nullptr;
    Arguments arguments;
    std::mutex mutex;
    std::shared_ptr<const PreparedScript> script;
  };

  struct Compiled {
    std::string name;
    std::shared_ptr<const CompiledScript> script;
    std::shared_ptr<SharedWork> shared = std::make_shared<SharedWork>();
  };

  std::mutex mutex_;
  std::deque<Compiled> scripts_;  // one for each set of top-level variables
  std::deque<std::shared_ptr<Slot>> slots_;
};

}  // namespace dicesim::script
