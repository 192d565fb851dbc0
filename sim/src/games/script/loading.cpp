#include "games/script/loading.hpp"

#include <filesystem>

#include "games/script/bundled/bundled.hpp"
#include "games/script/game.hpp"
#include "util/fail.hpp"
#include "util/files.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// Rows that share a script are neighbours, so a few are enough.
constexpr std::size_t kMostPreparedKept = 4;

}  // namespace

std::string read_script(const std::string& name) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(name, ignored);
  const bool is_file = std::filesystem::exists(status) && !std::filesystem::is_directory(status);
  if (name == "-" || is_file || name.find_first_of("./") != std::string::npos) {
    return read_file(name, 1);
  }
  const std::string wanted = replace_all(lower_case(name), "-", "_");
  if (const EmbeddedFile* game = find_bundled_game(wanted)) return std::string(game->source);
  std::vector<std::string> names;
  for (const EmbeddedFile& game : bundled_games()) names.emplace_back(game.name);
  const std::string nearest = nearest_name(wanted, names);
  throw InputError(Diagnostic{.text = in_quotes(name) + " is neither a file nor a bundled game",
                              .advice = nearest.empty()
                                            ? worded("{} shows those", Call{"script", "list"})
                                            : worded("did you mean {}?", nearest),
                              .about = option("script", name)});
}

Selection selection_in(const RuleSet& rules, RuleSet variables) {
  Selection selection{.variables = std::move(variables)};
  if (!rules["function"].is_none()) selection.function = rules["function"].text();
  if (!rules["loop"].is_none()) selection.loop = static_cast<std::size_t>(rules["loop"].integer());
  if (!rules["strategy"].is_none()) selection.strategy = rules["strategy"].text();
  if (!rules["opponent"].is_none()) selection.opponent = rules["opponent"].text();
  return selection;
}

Selection parse_selection(
    const std::function<std::optional<std::string>(const std::string& rule)>& given,
    RuleSet variables) {
  RuleSet rules;
  for (const char* rule : {"function", "strategy", "opponent"}) {
    if (const auto text = given(rule)) rules.set(rule, *text);
  }
  if (const auto loop = given("loop"))
    rules.set("loop", parse_whole(option("loop"), *loop, 1, kMaxScriptBytes));
  return selection_in(rules, std::move(variables));
}

RuleSet without_defaults(const CompiledScript& script, const RuleSet& arguments) {
  RuleSet changed = arguments;
  for (const Parameter& parameter : script.parameters()) {
    if (!parameter.default_value.is(Type::unbound) &&
        arguments[parameter.name] == rule_value_of(parameter.default_value)) {
      changed.erase(parameter.name);
    }
  }
  return changed;
}

Arguments arguments_from(const RuleSet& values) {
  Arguments arguments;
  for (const auto& [name, value] : values) arguments[name] = value;
  return arguments;
}

std::shared_ptr<const CompiledScript> ScriptCache::compiled(const std::string& name,
                                                            const std::string& text,
                                                            const Selection& asked,
                                                            const RunContext& context) {
  const std::lock_guard lock(mutex_);
  for (const Compiled& known : scripts_) {
    if (known.name == name && known.script->is_for(asked) && known.script->source().text() == text)
      return known.script;
  }
  auto script =
      std::make_shared<CompiledScript>(name == "-" ? "<stdin>" : name, text, asked, context.stop());
  if (scripts_.size() == kMostPreparedKept) {
    std::erase_if(slots_, [&](const auto& slot) { return slot->of == scripts_[0].script.get(); });
    scripts_.pop_front();
  }
  scripts_.push_back({name, script});
  return script;
}

std::shared_ptr<const PreparedScript> ScriptCache::prepared(
    const std::shared_ptr<const CompiledScript>& script, const Arguments& arguments,
    const RunContext& context) {
  std::unique_lock lock(mutex_);
  const auto known = std::ranges::find(scripts_, script, &Compiled::script);
  if (known == scripts_.end()) {
    lock.unlock();
    return std::make_shared<PreparedScript>(script, arguments, context);
  }
  auto found = std::ranges::find_if(slots_, [&](const auto& slot) {
    return slot->of == script.get() && slot->arguments == arguments;
  });
  if (found == slots_.end()) {
    if (slots_.size() == kMostPreparedKept) slots_.pop_front();
    slots_.emplace_back(std::make_shared<Slot>())->arguments = arguments;
    slots_.back()->of = script.get();
    found = slots_.end() - 1;
  }
  const std::shared_ptr<Slot> slot = *found;
  const std::shared_ptr<SharedWork> shared = known->shared;
  lock.unlock();
  // Other arguments are prepared meanwhile, and a row with the same ones waits here.
  const std::lock_guard own_lock(slot->mutex);
  if (!slot->script)
    slot->script = std::make_shared<PreparedScript>(script, arguments, context, shared);
  return slot->script;
}

}  // namespace dicesim::script
