// What a state holds, by name: for messages, and to say what makes a game's states so many.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "chain/random_games.hpp"
#include "games/script/states/process.hpp"
#include "games/script/vm/text.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

constexpr int kDeepestAttribute = 3;
constexpr std::size_t kMostStatesSampled = 1200, kLongestGameSampled = 400;
constexpr double kMostSamplingSteps = 1e7;
constexpr std::size_t kMostCausesNamed = 3;
/// A variable with fewer values is no cause worth naming.
constexpr std::size_t kFewestValuesOfCause = 4;

using VariableVisitor = std::function<void(const std::string&, Value)>;

void visit_with_attributes(const std::string& name, Value value, const VariableVisitor& visit,
                           std::set<const Object*>& met, int depth) {
  if (value.is(Type::unbound) ||
      (value.is_object() && !value.object->frozen && !met.insert(value.object).second)) {
    return;
  }
  if (!value.is(Type::instance) || value.object->frozen || depth == kDeepestAttribute) {
    visit(name, value);
    return;
  }
  // A cell, or a class of the library that wraps a list, is what it holds.
  const Class& kind = *value.object->of_class;
  for (std::size_t slot = 0; slot < kind.slots.size(); ++slot) {
    const bool is_own = kind.number != Classes::kCell && kind.slots[slot] != "_held";
    visit_with_attributes(is_own ? name + "." + kind.slots[slot] : name, value.items()[slot], visit,
                          met, depth + 1);
  }
}

bool holds_secret(Heap& heap, Value value) {
  const auto is_secret = [](Value item) { return item.is(Type::hidden); };
  return is_secret(value) ||
         std::ranges::any_of(heap.reach({&value, 1}), [&](const Object* object) {
           return std::ranges::any_of(object->items, is_secret);
         });
}

std::string_view advice_for(Type type) {
  if (type == Type::integer) {
    return "stop a number at the bound that it is compared with, as in min(total, goal), or play a "
           "smaller game";
  }
  if (type == Type::real || type == Type::fraction) return "count in whole numbers, or round it";
  if (type == Type::text) return "keep a count, or only the last few letters";
  return "keep only what later lines need, such as a total, a count or the last few items, or sort "
         "a list whose order doesn't matter";
}

}  // namespace

void ScriptProcess::for_each_variable(chain::StateView state, bool with_unnamed,
                                      const VariableVisitor& visit) {
  codec_.restore(state);
  // An amount's value in a state is always 0, and would only mislead.
  std::vector<std::int64_t> amounts(results());
  const std::span<const Value* const> extracted = extractor_.extract(amounts);
  std::set<const Object*> met;
  hidden::for_each_held(secrets_, [&](const Frame& frame, Register which) {
    const Value& value = machine_.registers(frame)[which];
    const Function& function = *frame.function;
    if (std::ranges::count(extracted, &value) > 0) return;
    if (which < function.variables.size() && !function.is_library) {
      visit_with_attributes(function.variables[which], value, visit, met, 0);
    } else if (with_unnamed && (!value.is_object() || met.insert(value.object).second)) {
      visit("", value);
    }
  });
}

std::vector<std::pair<std::string, std::string>> ScriptProcess::variables(chain::StateView state) {
  std::vector<std::pair<std::string, std::string>> found;
  for_each_variable(state, false, [&](const std::string& name, Value value) {
    if (!holds_secret(machine_.heap(), value)) found.emplace_back(name, brief_text(value));
  });
  return found;
}

ScriptProcess::Description ScriptProcess::describe(chain::StateView state) {
  constexpr std::size_t kMostVariablesShown = 12;
  std::vector<std::string> shown;
  for (const auto& [name, text] : variables(state)) {
    if (shown.size() < kMostVariablesShown) shown.push_back(name + " = " + text);
  }
  return {machine_.position(), join(shown, ", ")};
}

std::vector<ScriptProcess::Part> ScriptProcess::parts(chain::StateView state) {
  std::vector<Part> found;
  for_each_variable(state, true, [&](const std::string& name, Value value) {
    const std::string words =
        !name.empty() ? "`" + printable(name) + "`"
                      : fmt::format("what line {} is working out",
                                    invocation_.script().source().place(machine_.position()).line);
    Part& part =
        found.emplace_back(Part{words, "", value.is(Type::hidden) ? Type::integer : value.type});
    codec_.save_value(value, part.bytes);
  });
  return found;
}

std::string causes_of_states(ScriptProcess& process, std::span<const chain::StateView> states) {
  struct Cause {
    std::set<std::size_t> values;
    Type type = Type::integer;
  };
  std::map<std::string, Cause> by_name;
  const std::size_t stride = states.size() / kMostStatesSampled + 1;
  for (std::size_t at = 0; at < states.size(); at += stride) {
    for (const ScriptProcess::Part& part : process.parts(states[at])) {
      Cause& cause = by_name[part.name];
      const bool is_new = cause.values.insert(std::hash<std::string>()(part.bytes)).second;
      if (is_new && part.type != Type::none) cause.type = part.type;
    }
  }
  std::vector<std::pair<std::string, Cause>> causes(by_name.begin(), by_name.end());
  std::ranges::sort(causes, {}, [](const auto& cause) {
    return std::pair(-std::ssize(cause.second.values), cause.first);
  });
  std::vector<std::string> names;
  for (const auto& [name, cause] : causes) {
    // On a scale of logarithms, each does at least half as much as the first.
    const std::size_t values = cause.values.size();
    if (names.size() < kMostCausesNamed && values >= kFewestValuesOfCause &&
        values * values >= causes[0].second.values.size()) {
      names.push_back(name);
    }
  }
  if (names.empty()) return "";
  return fmt::format(". Most of them come from {}: {}", listed(names, "and"),
                     advice_for(causes[0].second.type));
}

std::string causes_of_states(ScriptProcess& process) {
  std::vector<chain::State> states;
  chain::RandomGames games(process, kLongestGameSampled);
  while (games.spent() < kMostSamplingSteps && states.size() < kMostStatesSampled) {
    if (const chain::Step& step = games.next(); step.sides != 0) states.push_back(step.state);
  }
  return causes_of_states(process, std::vector<chain::StateView>(states.begin(), states.end()));
}

}  // namespace dicesim::script
