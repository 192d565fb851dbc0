#include "games/script/compiled_script.hpp"

#include "dicesim/core/error.hpp"
#include "games/script/compile/definitions.hpp"
#include "games/script/compile/validity.hpp"
#include "games/script/entry/entry.hpp"
#include "games/script/reach/identity.hpp"
#include "games/script/syntax/encoding_check.hpp"
#include "games/script/syntax/parser.hpp"
#include "games/script/top_level.hpp"
#include "games/script/vm/text.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

std::string title_in(const Node* docstring) {
  if (docstring == nullptr) return "";
  const std::string_view text = trim((*docstring)[0].text);
  return printable(trim(text.substr(0, text.find('\n'))));
}

// The file's docstring, or else the function's. It may be null.
const Node* titling_docstring(const Node& file, std::string_view function) {
  const Node* docstring = docstring_of(file);
  if (!title_in(docstring).empty()) return docstring;
  for (const Node& line : file.children) {
    if (line.is(Syntax::def) && line.word == function) docstring = docstring_of(line[1]);
  }
  return docstring;
}

}  // namespace

CompiledScript::CompiledScript(std::string_view file_name, std::string_view bytes,
                               const Selection& asked, StopToken stop, Origin origin)
    : stop_(std::move(stop)), source_(file_name, bytes), asked_(asked) {
  const bool is_file = origin == Origin::file;
  if (is_file) check_coding_line(source_);
  const std::vector<Token> tokens = tokenize(source_);
  const Node file = parse(source_, tokens);
  check_validity(source_, file);
  GameFile game = find_game(source_, file, asked);
  selection_ = game.selection;
  const Node* docstring = titling_docstring(file, game.entry);
  title_ = title_in(docstring);
  if (game.guess) notes_.push_back(*game.guess);
  if (auto note = is_file ? check_doubtful_bytes(source_, tokens, docstring) : std::nullopt)
    notes_.push_back(std::move(*note));
  try {
    compile_game(game, tokens, is_file);
  } catch (const InputError& refusal) {
    if (!game.guess) throw;
    Diagnostic problem = refusal.diagnostic();
    problem.sequel += worded("{}{}", problem.sequel.empty() ? "" : "\n", *game.guess);
    throw InputError(std::move(problem));
  }
}

void CompiledScript::compile_game(GameFile& game, std::span<const Token> tokens,
                                  bool checks_the_rest) {
  const Reach reach = reach_of_game(source_, game);
  code_ = game.is_rewritten ? checksum_of(game_in_words(), tokens) : checksum_of(reach, tokens);
  labels_ = labels_of_game(source_, game);
  notes_.insert(notes_.end(), game.notes.begin(), game.notes.end());

  Notes notes;
  Definitions definitions(source_, reach, constants_);
  definitions.refusals = reach.refusals;

  top_level_ = std::make_unique<TopLevel>(
      CompilerInput{source_, reach, constants_, notes, definitions}, Purpose::top_level, stop_);
  run_top_level(reach);
  const std::vector<Value>& globals = top_level_->machine().globals();
  const CompilerInput input{source_, reach, constants_, notes, definitions, globals, selection_};
  if (checks_the_rest) {
    definitions.refusals.attempt(
        [&] { check_skipped_code(source_, game.tree, reach, top_level_->shared()); });
  }
  shown_ = compile(input, Purpose::shown);
  silent_ = compile(input, Purpose::silent);
  if (checks_the_rest) {
    run_checks_of_file(source_, game.tree, reach, top_level_->machine().heap().work(), stop_);
  }

  for (auto& note : notes) notes_.push_back(std::move(note.second));
  for (const auto& [name, meaning] : reach.meanings) {
    if (meaning.is_variable()) variables_.emplace(name, globals[meaning.global]);
  }
  for (const Node& parameter : (*reach.entry)[0].children) {
    const auto token = std::ranges::lower_bound(tokens, parameter.at, {}, &Token::at);
    parameters_.push_back(
        {std::string(token->written),
         parameter[0].present() ? globals[reach.global_of_default.at(&parameter)] : Value{}});
  }
}

CompiledScript::~CompiledScript() = default;

void CompiledScript::run_top_level(const Reach& reach) {
  try {
    if (const auto roll = top_level_->run(reach)) {
      source_.refuse_at(*roll,
                        selection_.loop != 0
                            ? "this rolls before the trial loop, so all games would share the "
                              "roll; if each should have its own, move it into the loop"
                            : "this rolls at the top level, or in a default, which all games would "
                              "share; if each should have its own roll, roll inside the function");
    }
  } catch (const Fault& failure) {
    source_.refuse_at(failure.at, failure.message);
  }
  constants_.freeze(top_level_->machine().heap(), top_level_->machine().globals());
}

std::shared_ptr<const CompiledScript> CompiledScript::again(
    const Selection& players, std::shared_ptr<const Chooser> chooser) const {
  Selection selection = selection_;
  selection.strategy = players.strategy;
  selection.opponent = players.opponent;
  selection.told = players.told;
  // A function that is new to the game may read what skipped code changes.
  const bool needs_more =
      !strategies_of(selection).empty() && strategies_of(selection) != strategies_of(selection_);
  const auto script =
      std::make_shared<CompiledScript>(source_.name(), source_.text(), selection, stop_,
                                       needs_more ? Origin::file : Origin::stored_result);
  script->silent_.chooser = std::move(chooser);
  return script;
}

bool CompiledScript::is_for(const Selection& asked) const {
  const auto names_game = [&](const Selection& known) {
    return asked.function == known.function && asked.loop == known.loop;
  };
  const auto is_taken = [&](const RuleSet::Entry& given) {
    return selection_.variables.has(given.name)
               ? selection_.variables[given.name] == given.value
               : std::ranges::count(parameters_, given.name, &Parameter::name) > 0;
  };
  const auto is_given = [&](const RuleSet::Entry& known) {
    return asked.variables.has(known.name);
  };
  return (names_game(asked_) || names_game(selection_)) && asked.strategy == selection_.strategy &&
         asked.opponent == selection_.opponent && std::ranges::all_of(asked.variables, is_taken) &&
         std::ranges::all_of(selection_.variables, is_given);
}

std::string CompiledScript::identity() const {
  const std::vector<Token> tokens = tokenize(source_);
  const GameFile game = find_game(source_, parse(source_, tokens), selection_);
  std::set<Position> acting_prints = top_level_->machine().program().acting_prints;
  acting_prints.insert(shown_.acting_prints.begin(), shown_.acting_prints.end());
  return identity_of(source_, game.tree, game.entry, strategies_of(selection_), acting_prints,
                     [&](std::string_view name) {
                       const auto found = variables_.find(name);
                       return found == variables_.end() ? "" : literal_text(found->second);
                     });
}

}  // namespace dicesim::script
