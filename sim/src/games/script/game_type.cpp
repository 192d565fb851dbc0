#include "games/script/game_type.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "core/combinations.hpp"
#include "core/schema.hpp"
#include "games/script/game.hpp"
#include "games/script/loading.hpp"

#include "games/script/arguments.hpp"
#include "games/script/choices/best_play.hpp"
#include "games/script/choices/players.hpp"
#include "games/script/jit/native_game.hpp"
#include "result/joint.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// A sweep takes its results' names from the first of so many rule sets that can be played.
constexpr std::size_t kMostRowsTried = 32;

std::vector<Rule> script_rules() {
  std::vector<Rule> rules{
      {.name = "script",
       .kind = Rule::Kind::text,
       .noun = "a file or a bundled game",
       .placeholder = "FILE",
       .role = Rule::Role::shorthand},
      {.name = "function",
       .kind = Rule::Kind::text,
       .default_value = "play",
       .help = "the function that plays one game, or Class.method; default play, or else the "
               "file's own game",
       .placeholder = "NAME"},
      {.name = "loop",
       .low = 1,
       .help = "take the body of the trial loop on this line as the game",
       .placeholder = "LINE",
       .if_absent = RuleValue(),
       .is_optional = true},
      derived_rule("arguments", RuleValue::map_of({})),
      {.name = "result",
       .kind = Rule::Kind::text,
       .help = "of several results, keep this one: a dict's key, or a position in a tuple, from 1",
       .placeholder = "NAME"},
      derived_rule("labels", RuleValue::list_of({})),
      derived_rule("code", ""),
      {.name = "max_rolls",
       .default_value = kDefaultMaxRolls,
       .low = 1,
       .help = "stop with an error if a game rolls more dice than this",
       .placeholder = "N",
       .role = Rule::Role::limit}};
  const std::vector<Rule> players = player_rules();
  rules.insert(rules.end() - 1, players.begin(), players.end());
  return rules;
}

std::vector<Axis>::iterator rule_axis(std::vector<Axis>& axes, std::string_view name) {
  return std::ranges::find_if(
      axes, [&](const Axis& axis) { return !axis.is_variable && axis.name == name; });
}

// Takes a rule that must be the same in every row out of the axes.
RuleValue take_single(std::vector<Axis>& axes, std::string_view name) {
  const auto axis = rule_axis(axes, name);
  if (axis == axes.end()) return {};
  if (axis->values.size() > 1) refuse("give one {} at a time, not {}", name, axis->values.size());
  RuleValue value = axis->values[0];
  axes.erase(axis);
  return value;
}

Selection stored_selection(const RuleSet& rules) {
  return selection_in(rules, rules["arguments"].is_map() ? rules["arguments"].map() : RuleSet());
}

// The options that choose this game of its file again.
RuleSet choosing_options(const RuleSet& rules) {
  RuleSet options;
  if (!rules["loop"].is_none()) {
    options.set("loop", rules["loop"]);
  } else if (rules["function"] != "play") {
    options.set("function", rules["function"]);
  }
  for (const char* player : {"strategy", "opponent"}) {
    if (!rules[player].is_none() && rules[player] != "optimal") options.set(player, rules[player]);
  }
  return options;
}

std::string call_in_words(const RuleSet& shared) {
  const Selection selection = selection_in(shared, {});
  const bool is_call = selection.loop == 0 && selection.function != kWholeProgram;
  const std::string game = fmt::format("Each game is {} of {}",
                                       is_call               ? "a call"
                                       : selection.loop == 0 ? "a run"
                                                             : "a pass",
                                       in_words(selection));
  if (!shared["arguments"].is_map()) {
    return game + (is_call ? ". Arguments that aren't named here keep their defaults." : ".");
  }
  std::vector<std::string> arguments;
  for (const auto& [name, value] : shared["arguments"].map()) {
    const std::string text = value.as_typed();
    const std::string shown = value.is_text()   ? in_quotes(text)
                              : value.is_list() ? value.as_argument()
                                                : capitalised(text);
    arguments.push_back(printable(name) + "=" + shown);
  }
  if (!is_call) return game + (arguments.empty() ? "" : ", with " + listed(arguments, "and")) + ".";
  return fmt::format("Each game is a call of {}({}).", shared["function"].as_typed(),
                     join(arguments, ", "));
}

GameType::Declaration script_declaration() {
  const auto game = [](const char* name) { return option("script", name); };
  return {
      .name = "script",
      .title = "Script",
      .unit = "result",
      .rules = script_rules(),
      .verbs = {{Verb::analyze,
                 "Simulate a game written as a Python function, and show its distribution",
                 {{game("risk"), variable("attackers", {12})},
                  {game("death_saves"), option("games", "10M")}}},
                {Verb::sweep,
                 "Simulate a script's game for each value of its arguments",
                 {{game("risk"), variable("attackers", {"2..6"}), variable("defenders", {3, 5})},
                  {game("attack"), variable("armour", {"10..20"}),
                   variable("advantage", {true, false}), option("plot", "damage.svg")}}},
                {Verb::solve,
                 "Give the exact distribution of a script's game",
                 {{game("craps")},
                  {game("tenzi"), variable("dice", {5})},
                  {game("risk"), variable("attackers", {"2..12"}), option("figure", "mean")}}}},
      .operand = "script",
      .variables = {{.help = "an argument of the function: a number, true, false, none, a word, or "
                             "a list in brackets; sweep and solve take several, such as n=3..10 or "
                             "p=0.1..0.9:0.1; may be repeated",
                     .in_every_verb = true,
                     .parse = parse_argument,
                     .takes_literals = true}},
      .replay = Call{"script", "play"},
      .labels_rule = "labels",
      .may_give_floats = true,
      .result_rule = "result",
      .least = "lowest result",
      .why_scalar = "the game has too many states for a table, and couldn't be compiled"};
}

// So that a sweep's rows read their script once.
struct IdentityCache {
  std::mutex mutex;
  struct Known {
    std::shared_ptr<const CompiledScript> script;  // null if it is refused
    std::string identity;
  };
  std::map<std::pair<std::string, std::string>, Known> latest;  // by code and function
};

class ScriptType final : public GameType {
 public:
  explicit ScriptType(std::optional<std::string> text = {})
      : GameType(script_declaration()), text_(std::move(text)) {}

  [[nodiscard]] RuleResolver prepare(Choices& choices, const RunContext& context) const override {
    const std::string name = text_or_empty(take_single(choices.axes, "script"));
    if (name.empty()) refuse("a script is needed: a file, or a bundled game such as risk");
    const RuleSet asked{{"function", take_single(choices.axes, "function")},
                        {"loop", take_single(choices.axes, "loop")}};
    split_players(choices);
    for (const Axis& axis : choices.axes) {
      if (axis.is_variable && axis.values.size() > 1)
        context.cache<jit::CodeCache>().note_swept(axis.name);
    }
    const auto [script, first] = first_playable(name, asked, choices.axes, context);
    choices.setup.source_name = printable(name);
    const LineUps line_ups(*script, choices.axes);
    for (const std::string& code : line_ups.codes())
      choices.setup.sources[code] = script->source().text();

    choices.setup.is_conditional = first.shape().is_conditional;
    const std::vector<Member> members = first.shape().members;
    if (const auto chosen = rule_axis(choices.axes, "result"); chosen != choices.axes.end()) {
      for (const RuleValue& result : chosen->values)
        std::ignore = first.member_named(result.text());
    } else if (!members[0].name.empty()) {
      Axis& results = choices.axes.emplace_back(Axis{"result"});
      for (const Member& member : members) results.values.emplace_back(printable(member.name));
    }
    return [script = script, members, line_ups](const Combination& combination) {
      const std::string result = text_or_empty(combination.rules["result"]);
      const auto member = std::ranges::find_if(
          members, [&](const Member& one) { return printable(one.name) == result; });
      RuleSet rules = rules_of(Invocation(script, arguments_from(combination.variables)),
                               member != members.end() ? *member : Member{result});
      RuleSet arguments = rules["arguments"].map();
      for (const auto& constant : script->selection().variables)
        arguments.set(constant.name, combination.variables[constant.name]);
      rules.set("arguments", RuleValue::map_of(std::move(arguments)));
      if (script->selection().loop != 0) rules.set("loop", script->selection().loop);
      rules.update(line_ups.rules_for(combination.rules));
      return rules;
    };
  }

  [[nodiscard]] std::unique_ptr<Game> make_game(const RuleSet& rules) const override {
    return make_game_in({}, {}, rules);
  }
  [[nodiscard]] std::unique_ptr<Game> make_game_in(const RunContext& context, const Setup& setup,
                                                   const RuleSet& rules) const override {
    const auto script = script_of(rules, setup, context);
    const RuleSet given = without_defaults(*script, rules["arguments"].map());
    const auto prepared =
        context.cache<ScriptCache>().prepared(script, arguments_from(given), context);
    const std::size_t member = prepared->invocation().member_named(text_or_empty(rules["result"]));
    const Invocation& invocation = prepared->invocation();
    const RuleSet found = rules_of(invocation, invocation.shape().members[member]);
    if (found["labels"] != rules["labels"]) {
      refuse("{} returns labels for some arguments and numbers for others; run those separately",
             script->game_in_words());
    }
    const RuleValue& limit = rules["max_rolls"];
    const auto max_rolls =
        limit.is_none() ? kDefaultMaxRolls : static_cast<std::uint64_t>(limit.integer());
    GameSettings settings{member, max_rolls, play_call(rules, setup, given, max_rolls), context};
    if (counts_pairs(*this, setup, rules))
      settings.partner = invocation.member_named(setup.joint[1]);
    return script::make_game(prepared, std::move(settings));
  }

  [[nodiscard]] std::vector<Counter> counters(const RuleSet& /*rules*/) const override {
    return {};
  }

  [[nodiscard]] RuleSet identity(RuleSet rules, const Setup& setup,
                                 const RunContext& context) const override {
    if (!rules["code"].is_text() || !rules["function"].is_text()) return rules;
    auto& cache = context.cache<IdentityCache>();
    const std::lock_guard lock(cache.mutex);
    const auto [entry, is_new] =
        cache.latest.try_emplace({rules["code"].text(), rules["function"].text()});
    auto& [script, identity] = entry->second;
    if (is_new || (script && !script->is_for(stored_selection(rules)))) {
      script = script_if_sound(rules, setup);
      identity = script ? script->identity() : rules["code"].text();
    }
    rules.set("code", identity);
    if (script) rules.set("loop", {});  // an edit may move it
    return rules;
  }

  [[nodiscard]] std::optional<bool> is_yes_or_no(const RuleSet& /*rules*/) const override {
    return std::nullopt;
  }

  [[nodiscard]] Subject subject(const RuleSet& shared, const Setup& setup) const override {
    const auto script = script_if_sound(shared, setup);
    std::string title = script ? script->title() : "";
    if (title.ends_with('.')) title.pop_back();
    Subject subject{.name = title.empty() ? setup.source_name : title, .is_own_game = true};
    if (!script || !shared["arguments"].is_map()) return subject;
    for (const auto& [name, value] : without_defaults(*script, shared["arguments"].map())) {
      subject.rules.push_back(printable(name) + " " + value.as_argument());
    }
    for (const char* player : {"strategy", "opponent"}) {
      if (shared.has(player))
        subject.rules.push_back(fmt::format("{} {}", player, printable(shared[player].as_typed())));
    }
    return subject;
  }

  [[nodiscard]] std::string unit(const RuleSet& shared) const override {
    const std::string result = shared["result"].is_none() ? "" : shared["result"].as_typed();
    return result.empty() || is_digit(result[0]) ? std::string(trim("result " + result)) : result;
  }

  [[nodiscard]] std::vector<std::string> describe(const RuleSet& shared) const override {
    const std::string players = players_in_words(shared);
    return {call_in_words(shared) + (players.empty() ? "" : " " + players)};
  }

  [[nodiscard]] RuleSet implied_rules(const Combination& combination, const RuleSet& row,
                                      const std::vector<std::string>& /*varying*/) const override {
    RuleSet arguments = row["arguments"].map();
    arguments.update(combination.variables);
    RuleSet rules = combination.rules;
    rules.set("arguments", RuleValue::map_of(std::move(arguments)));
    return rules;
  }

  [[nodiscard]] RuleSet options_for(RuleSet shared, const std::vector<Axis>& axes,
                                    const Setup& setup) const override {
    RuleSet options{{"script", setup.source_name}};
    options.update(choosing_options(shared));
    if (!shared["result"].is_none()) options.set("result", shared["result"]);
    const auto script = script_if_sound(shared, setup);
    if (!script || !shared["arguments"].is_map()) return options;
    RuleSet given = without_defaults(*script, shared["arguments"].map());
    for (const Axis& axis : axes) {
      if (axis.is_variable) given.erase(axis.name);
    }
    options.set("arguments", RuleValue::map_of(std::move(given)));
    return options;
  }

 private:
  static std::string text_or_empty(const RuleValue& value) {
    return value.is_none() ? "" : value.text();
  }

  static Call play_call(const RuleSet& rules, const Setup& setup, const RuleSet& given,
                        std::uint64_t max_rolls) {
    Call call{"script", "play", {setup.source_name}};
    for (const auto& [name, value] : choosing_options(rules))
      call.settings.push_back(option(name, value));
    for (const auto& [name, value] : given) call.settings.push_back(variable(name, {value}));
    if (max_rolls != kDefaultMaxRolls) call.settings.push_back(option("max_rolls", max_rolls));
    return call;
  }

  static std::shared_ptr<const CompiledScript> script_of(const RuleSet& rules, const Setup& setup,
                                                         const RunContext& context) {
    const std::string& code = rules["code"].text();
    const auto source = setup.sources.find(code);
    if (source == setup.sources.end())
      refuse("\"sources\" has no script with the code {}", in_quotes(code));
    const Selection selection = stored_selection(rules);
    std::shared_ptr<const CompiledScript> script;
    try {
      script = context.cache<ScriptCache>().compiled(setup.source_name, source->second, selection,
                                                     context);
    } catch (const InputError&) {
      // The rest of the file may be refused today, though its games were rightly played.
      script = std::make_shared<CompiledScript>(setup.source_name, source->second, selection,
                                                context.stop(), Origin::stored_result);
    }
    if (script->code() != code) {
      refuse("the script in \"sources\" has been edited: its code is {}, not {}", script->code(),
             in_quotes(code));
    }
    return script;
  }

  static std::shared_ptr<const CompiledScript> script_if_sound(const RuleSet& rules,
                                                               const Setup& setup) {
    try {
      // Rows whose strategies differ share no code, but they do share a text.
      if (!rules.has("code") && !setup.sources.empty()) {
        return std::make_shared<CompiledScript>(setup.source_name, setup.sources.begin()->second,
                                                stored_selection(rules), StopToken(),
                                                Origin::stored_result);
      }
      return script_of(rules, setup, {});
    } catch (const InputError&) {
      return nullptr;  // playing it says why
    }
  }

  // Passes on the notes of the first that compiles, since they may explain why it can't be played.
  [[nodiscard]] std::pair<std::shared_ptr<const CompiledScript>, Invocation> first_playable(
      const std::string& name, const RuleSet& asked, const std::vector<Axis>& axes,
      const RunContext& context) const {
    const std::string text = text_ ? *text_ : read_script(name);
    auto& cache = context.cache<ScriptCache>();
    bool has_compiled = false;
    const Combinations combinations(*this, axes);
    const std::size_t tried = std::min(combinations.size(), kMostRowsTried);
    std::exception_ptr first_error;
    for (std::size_t at = 0; at < tried; ++at) {
      // A file that is refused for its first and last values is nearly sure to be for the rest.
      if (!has_compiled && at > 0) at = tried - 1;
      const Combination combination =
          combinations.at(at * (combinations.size() - 1) / std::max<std::size_t>(tried - 1, 1));
      try {
        const auto script =
            cache.compiled(name, text, selection_in(asked, combination.variables), context);
        if (!std::exchange(has_compiled, true)) {
          for (const Diagnostic& found : script->notes()) context.note(found);
        }
        const Arguments arguments =
            arguments_from(without_defaults(*script, combination.variables));
        // Finding best play takes long, so it is left to the row's own threads.
        return {script, script->silent().choices.any()
                            ? tried_out(script, arguments)
                            : cache.prepared(script, arguments, context)->invocation()};
      } catch (const InputError&) {
        if (!first_error) first_error = std::current_exception();
      }
    }
    std::rethrow_exception(first_error);
  }

  std::optional<std::string> text_;
};

}  // namespace

std::shared_ptr<const GameType> make_type() { return std::make_shared<ScriptType>(); }

std::shared_ptr<const GameType> make_type(std::string text) {
  return std::make_shared<ScriptType>(std::move(text));
}

}  // namespace dicesim::script
