#include "games.hpp"

#include "core/lists.hpp"
#include "core/rules_json.hpp"
#include "core/schema.hpp"
#include "dicesim/catalog.hpp"
#include "dicesim/random/stream.hpp"
#include "games/script/bundled/bundled.hpp"
#include "games/script/game_type.hpp"
#include "games/script/loading.hpp"
#include "games/script/transcript.hpp"
#include "option_values.hpp"
#include "report/plot/plots.hpp"
#include "run/session.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::python {
namespace {

// A list has no declared words, but its parser may take "none".
std::vector<std::string> words_of(const Rule& rule) try {
  if (rule.kind == Rule::Kind::list && parse_value(rule, "none").is_none()) return {"none"};
  return rule.words;
} catch (const RuleError&) {
  return rule.words;
}

Json rule_json(const Rule& rule) {
  // In the order of Rule::Kind.
  constexpr const char* kKinds[] = {"integer", "word", "text", "list"};
  return {{"name", rule.name},
          {"kind", kKinds[static_cast<std::size_t>(rule.kind)]},
          {"words", words_of(rule)},
          {"help", help_of(rule)},
          {"placeholder", placeholder_of(rule)},
          {"is_limit", rule.role == Rule::Role::limit}};
}

RuleValue parse_one_argument(const std::string& what, std::string_view text) {
  const auto parse = [&](std::string_view one) { return script::parse_argument(what, one); };
  return parse_list(what, text, false, parse)[0];
}

script::ShownGame shown_game(const Options& options) {
  const auto seed = option(options, "seed");
  const auto replay = option(options, "replay");
  const auto rolls = option(options, "rolls");
  if (rolls && seed) refuse("--rolls gives the dice, so it can't go with --seed");
  if (replay && !seed) refuse("--replay needs --seed, since games are numbered within one seed");
  script::ShownGame game{.seed = seed ? option_values::parse_seed(*seed) : fresh_seed(),
                         .game = option_values::parse_game_index("--replay", replay.value_or("0"))};
  if (rolls) game.faces = option_values::parse_rolls(*rolls);
  if (const auto limit = option(options, "max_rolls")) {
    const Rule& rule = *find_rule(game_type("script")->rules(), "max_rolls");
    game.max_rolls = static_cast<std::uint64_t>(parse_value(rule, *limit).integer());
  }
  return game;
}

}  // namespace

std::string catalog_json() {
  Json games;
  for (const std::shared_ptr<const GameType>& type : built_in_games()) {
    const GameHooks::Manner& manner = type->declaration();
    Json& game = games[type->name()];
    game["operand"] = manner.operand;
    game["has_variables"] = !manner.variables_help.empty();
    game["variables_in_every_verb"] = manner.variables_in_every_verb;
    for (const GameType::VerbDeclaration& help : manner.verbs)
      game["verbs"][name_of(help.verb)] = help.summary;
    for (const Rule& rule : type->rules()) {
      if (!rule.is_derived) game["rules"].push_back(rule_json(rule));
    }
  }
  return games.dump();
}

std::pair<Result, std::string> run_experiment(const Control& control, const std::string& game,
                                              const std::string& verb,
                                              const std::vector<TextAxis>& axes,
                                              const Options& options,
                                              const std::vector<std::string>& figures) {
  const auto source = option(options, "source");
  Experiment experiment{.game = source ? script::make_type(*source) : game_type(game),
                        .verb = static_cast<Verb>(choose_name("the verb", verb, verb_names())),
                        .rules = axes_of(axes),
                        .exact = option(options, "exact") != "false",
                        .figures = figures};
  if (const auto text = option(options, "games"))
    experiment.games = option_values::parse_games(*text);
  if (const auto text = option(options, "seed")) experiment.seed = option_values::parse_seed(*text);
  if (const auto text = option(options, "first_game"))
    experiment.first_game = option_values::parse_game_index("--first-game", *text);
  if (const auto text = option(options, "margin"))
    experiment.margin = option_values::parse_margin(*text);
  if (const auto text = option(options, "shard"))
    experiment.shard = option_values::parse_shard(*text);
  Session session(experiment, control.run_options());
  check_chart(session.plan().header,
              option_values::parse_chart(option(options, "chart").value_or("auto")));
  Document document;
  std::string failure;
  try {
    run_into(document, session, *make_thread_pool(control.run_options()));
  } catch (const RunError& error) {
    if (document.rows.empty()) throw;
    failure = error.what();
  }
  // The type that had the text also holds the game's tables, which a result doesn't need.
  document.header.game = game_type(game);
  return {Result(std::move(document)), failure};
}

std::map<std::string, std::string> bundled_scripts() {
  std::map<std::string, std::string> titles;
  for (const script::BundledGame& game : script::bundled_games())
    titles.emplace(game.name, script::CompiledScript(game.name, game.source, "play").title());
  return titles;
}

bool is_word(const std::string& text) try {
  return parse_one_argument("", text) == RuleValue(text);
} catch (const InputError&) {
  return false;
}

std::string play_script(const Control& control, const Options& options, const Options& arguments) {
  const script::ShownGame game = shown_game(options);
  const std::string& name = options.at("script");
  const auto source = option(options, "source");
  const auto compiled =
      script::ScriptCache().compiled(name, source ? *source : script::read_script(name),
                                     option(options, "function").value_or("play"));
  const Notify& note = control.run_options().on_note;
  for (const std::string& remark : compiled->notes()) note(remark);
  RuleSet values;
  for (const auto& [argument, text] : arguments)
    values.set(argument, parse_one_argument("--var " + printable(argument), text));
  script::Invocation invocation(compiled, script::arguments_from(values));
  if (!game.faces && !option(options, "seed")) note(fmt::format("seed {}", game.seed));

  std::string transcript;
  const auto write = [&](std::string_view text) {
    if (control.run_options().stop.reason() != 0) fail("stopped");
    transcript += text;
  };
  try {
    if (const std::size_t unused = script::write_transcript(invocation, game, write); unused > 0)
      note(fmt::format("the game ended with {} left over", counted(unused, "roll")));
  } catch (const RunError& error) {
    transcript += fmt::format("{}\n", error.what());
  }
  return transcript;
}

}  // namespace dicesim::python
