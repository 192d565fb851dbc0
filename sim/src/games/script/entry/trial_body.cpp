#include "games/script/entry/trial_body.hpp"

#include "games/script/entry/forms.hpp"
#include "games/script/entry/nodes.hpp"
#include "games/script/reach/names.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// The analysis walks the body once for each score, and for each variable. These keep it quick.
constexpr std::size_t kMostScores = 500;
constexpr std::size_t kMostNodesInBody = 20'000;

Node with_last(Node block, const Node& statement) {
  block.children.push_back(statement);
  return block;
}

// Visits each statement of the block's own scope, and those inside it unless `edit` says it is
// done.
void edit_statements(Node& code, const std::function<bool(Node& statement)>& edit) {
  if (opens_scope(code)) return;
  for (Node& part : code.children) {
    if (!code.is(Syntax::block) || !edit(part)) edit_statements(part, edit);
  }
}

// The places that the code sets or changes.
std::set<std::string> places_changed_in(const Node& code) {
  std::set<std::string> places;
  for_each_binder(code, [&](const Node& binder) { places.emplace(binder.word); });
  for_each_node(code, [&](const Node& part) {
    if (part.is(Syntax::attribute) && is_changing_method(part.word))
      places.insert(text_of_place(part[0]));
    for (const Node& target : targets_of(part)) {
      if (target.is(Syntax::attribute) || target.is(Syntax::index))
        places.insert(text_of_place(target));
      if (target.is(Syntax::index)) places.insert(text_of_place(target[0]));
    }
  });
  return places;
}

bool is_within(const Node& place, const std::set<std::string>& places) {
  return places.contains(text_of_place(place)) ||
         (!place.is(Syntax::name) && is_within(place[0], places));
}

// The places whose keys are a game's outcomes. With `counts["heads"] += 1` that is so only if each
// trial counts just one thing there; otherwise each key is a counter of its own.
std::set<std::string> places_of_outcomes(const std::vector<Score>& scores, const Node& body,
                                         std::string_view index) {
  std::set<std::string> outcomes, with_fixed_keys, with_counters;
  for (const Score& score : scores) {
    if (score.kind == Score::Kind::count)
      (is_literal(score.value) ? with_fixed_keys : outcomes).insert(text_of_place(score.place));
    if (score.place.is(Syntax::index)) with_counters.insert(text_of_place(score.place[0]));
  }
  for (const std::string& place : with_fixed_keys) {
    const auto is_counted = [&](const Node& statement) {
      const std::optional<Score> score = as_score(statement, index);
      return score && text_of_place(score->place) == place;
    };
    if (!with_counters.contains(place) && times_run(body, is_counted) == kOnce)
      outcomes.insert(place);
  }
  return outcomes;
}

// "wins" for "self.wins" or "results[wins]", but "results[0]" as it is.
std::string brief_name(const std::string& place) {
  const std::size_t key = place.rfind('[');
  if (key == std::string::npos || !place.ends_with(']')) return std::string(name_as_written(place));
  if (key + 2 < place.size() && !is_digit(place[key + 1]))
    return place.substr(key + 1, place.size() - key - 2);
  return std::string(name_as_written(std::string_view(place).substr(0, key))) + place.substr(key);
}

}  // namespace

TrialBody::TrialBody(const Source& source, LoopBody body, GameFile& game)
    : source_(source),
      game_(game),
      block_(std::move(body.block)),
      index_(body.index),
      at_(body.at),
      line_(source.line_number(body.at)),
      whole_(with_last(game.tree, block_)),
      outline_(whole_) {
  for_each_binder(game.tree, [&](const Node& binder) { bound_before_.insert(binder.word); });
}

Node TrialBody::make_def() {
  std::size_t nodes = 0;
  if (any_part(block_, [&](const Node& /*part*/) { return ++nodes > kMostNodesInBody; }))
    refuse_too_long();
  refuse_exits();
  remove_displays(block_, outline_);
  start_afresh();
  open_objects();

  take_scores();
  remove_bookkeeping();
  refuse_carried_variables();

  Results results = results_;
  for (const bool may_check : {false, true}) {
    if (may_check && !results.empty()) break;
    for (auto& [place, score] : kept_) add_results(place, score, may_check, results);
  }
  if (kept_.empty() && results.empty())
    results = shown_results(block_, whole_.children.back(), outline_);
  if (results.empty()) refuse_without_results();
  write_scores();
  std::multiset<std::string> brief_names;
  for (const auto& result : results) brief_names.insert(brief_name(result.first));
  for (auto& result : results) {
    if (brief_names.count(brief_name(result.first)) == 1) result.first = brief_name(result.first);
  }

  last_lines_.push_back(return_of(results, at_));
  // `if True` makes one statement of them.
  const Node ending = last_lines_.size() == 1
                          ? last_lines_[0]
                          : Node{Syntax::if_,
                                 at_,
                                 "",
                                 {Node{Syntax::constant, at_, "True"},
                                  Node{Syntax::block, at_, "", last_lines_}, Node{Syntax::block}}};
  edit_jumps(block_, "continue", [&](Node& jump) { jump = ending; });
  block_.children.insert(block_.children.begin(), first_lines_.begin(), first_lines_.end());
  block_.children.insert(block_.children.end(), last_lines_.begin(), last_lines_.end());

  Names variables = bound_;
  std::erase_if(variables, [&](std::string_view name) {
    return renewed_.contains(name) || running_.contains(name);
  });
  nest_helpers(block_, variables, outline_);
  game_.own_names.insert(bound_.begin(), bound_.end());
  for (const auto& figure : running_) game_.own_names.insert(game_.keep(figure.first));
  return def_node("the loop", {}, std::move(block_.children), at_);
}

void TrialBody::refuse_too_long() const {
  source_.refuse_at(at_,
                    "this loop is too long to take apart; put its body in a `def play():` that "
                    "returns its results");
}

void TrialBody::refuse_exits() const {
  const std::vector<const Node*> returns = returns_in(block_);
  const Node* exit = returns.empty() ? find_jump(block_, "break") : returns[0];
  if (exit == nullptr) return;
  source_.refuse_at(
      exit->at,
      fmt::format("this leaves the loop on line {} early, so its passes aren't separate games",
                  line_));
}

TrialBody::Kept& TrialBody::kept(const std::string& place) {
  const auto found = std::ranges::find(kept_, place, &std::pair<std::string, Kept>::first);
  if (found != kept_.end()) return found->second;

  return kept_.emplace_back(place, Kept{}).second;
}

// A score is kept in a place that the body does nothing else to.
void TrialBody::take_scores() {
  Node rest = block_;
  std::vector<Score> scores;
  edit_statements(rest, [&](Node& statement) {
    const std::optional<Score> score = as_score(statement, index_);
    if (!score && place_made_ready_by(statement) == nullptr) return false;
    if (score) scores.push_back(*score);
    statement = {Syntax::expression, statement.at, "", {score ? score->value : Node{}}};
    return true;
  });
  if (scores.size() > kMostScores) refuse_too_long();
  const std::set<std::string> changed = places_changed_in(rest);
  const std::string_view index = changed.contains(std::string(index_)) ? "" : index_;
  const std::set<std::string> outcomes = places_of_outcomes(scores, block_, index);
  edit_statements(block_, [&](Node& statement) {
    // A method that the file defines may do more than keep what it is given.
    if (statement.is(Syntax::expression) &&
        outline_.def_named(name_called(statement[0])) != nullptr)
      return true;
    std::optional<Score> score = as_score(statement, index);
    const Node* place = score ? &score->place : place_made_ready_by(statement);
    if (place == nullptr || root_of(*place) == nullptr || is_within(*place, changed)) return false;
    if (score && text_of_place(*place) != index) {
      take_score(statement, std::move(*score), outcomes);
    } else if (is_inert(score ? score->value : statement[0][statement[0].size() - 1])) {
      statement = {Syntax::jump, statement.at, "pass"};
    }
    return true;
  });
  for_each_binder(block_, [&](const Node& binder) { bound_.insert(binder.word); });
}

void TrialBody::take_score(Node& statement, Score score, const std::set<std::string>& outcomes) {
  const Node* start =
      score.place.is(Syntax::name) ? last_value_of(score.place.word, game_.tree.children) : nullptr;
  if (score.kind == Score::Kind::count && !outcomes.contains(text_of_place(score.place))) {
    score = {Score::Kind::add,
             {Syntax::index, statement.at, "", {score.place, score.value}},
             joined("+", {Syntax::integer, statement.at, "1"})};
  } else if (score.kind == Score::Kind::add && start != nullptr && start->is(Syntax::string)) {
    score.kind = Score::Kind::append;
  } else if (score.kind == Score::Kind::add && start != nullptr &&
             !form_of(*start, game_.tree, outline_).is_single) {
    score.kind = Score::Kind::other;
  }
  const std::string place = text_of_place(score.place);
  Kept& entry = kept(place);
  if (entry.at == 0) entry = {score.kind, statement.at};
  if (entry.kind != score.kind) entry.kind = Score::Kind::other;

  const Node* holder = &score.place;
  while (holder->is(Syntax::index)) holder = holder->children.data();
  running_.emplace(text_of_place(*holder), text_of_place(*holder));
  if (holder->is(Syntax::attribute)) {
    game_.own_attributes.insert(holder->word);
  } else if (score.kind != Score::Kind::add || holder != &score.place) {
    for (const std::string_view name : with_aliases(holder->word))
      game_.own_containers.insert(name);
  }
  statement = {Syntax::foreign, statement.at, kScore, {std::move(score.value)}, place};
}

// With `may_check`, a value that may not be kept just once is taken all the same, and each game
// checks that it was.
void TrialBody::add_results(const std::string& place, Kept& kept, bool may_check,
                            Results& results) {
  const Node* value = nullptr;
  bool is_in_for = false;
  const auto is_counted = [&](const Node& statement) {
    const bool is_one =
        statement.is(Syntax::foreign) && statement.word == kScore && statement.text == place;
    if (is_one && value == nullptr) value = statement.children.data();
    return is_one;
  };
  const unsigned times = times_run(block_, is_counted);
  for_each_node(block_, [&](const Node& loop) {
    is_in_for = is_in_for || (loop.is(Syntax::for_) && (times_run(loop, is_counted) & kOften) != 0);
  });
  if (value == nullptr || kept.is_running) return;
  Node variable = name_node(game_.keep(place), kept.at);
  if (kept.kind == Score::Kind::add) {
    first_lines_.push_back(assign_node(variable, {Syntax::integer, kept.at, "0"}));
    results.emplace_back(place, variable);
    return;
  }
  const Form form = form_of(*value, block_, outline_);
  if (kept.kind == Score::Kind::other || !form.has_results()) {
    kept.why_left_out = "what a trial puts in it isn't one number or word";
    return;
  }
  if (times != kOnce && (!may_check || is_in_for)) {
    kept.why_left_out = "a trial doesn't always put just one value in it";
    return;
  }
  kept.why_left_out.clear();
  if (times != kOnce) {
    kept.kind = Score::Kind::other;
    first_lines_.push_back(assign_node(variable, {Syntax::list, kept.at}));
    const Node is_one{Syntax::comparison,
                      kept.at,
                      "",
                      {call_node("len", variable), joined("==", {Syntax::integer, kept.at, "1"})}};
    const std::string advice = fmt::format(
        "each trial must put just one value in {}; to count something, use `count += 1` instead",
        in_quotes(brief_name(place)));
    last_lines_.push_back({Syntax::assert_, kept.at, "", {is_one, string_node(advice, kept.at)}});
    variable = {Syntax::index, kept.at, "", {variable, Node{Syntax::integer, kept.at, "0"}}};
  }
  if (form.is_single) results.emplace_back(place, variable);
  for (const Node& key : form.keys) {
    Node member = member_of(name_node(game_.keep(place), kept.at), key);
    results.emplace_back(text_of_place(member), member_of(variable, key));
  }
}

// Each score becomes a variable of the game.
void TrialBody::write_scores() {
  edit_each_node(block_, [&](Node& statement) {
    if (!statement.is(Syntax::foreign) || statement.word != kScore) return;
    const Kept& score = kept(statement.text);
    const Position at = statement.at;
    const Node variable = name_node(game_.keep(statement.text), at);
    const Node value = joined("", statement[0]);
    if (!score.why_left_out.empty()) {
      statement = is_inert(value) ? Node{Syntax::jump, at, "pass"}
                                  : Node{Syntax::expression, at, "", {value}};
    } else if (score.kind == Score::Kind::add) {
      statement = {Syntax::augmented, at, "", {variable, statement[0]}};
    } else if (score.kind == Score::Kind::other) {
      statement = append_node(variable, value);
    } else {
      statement = assign_node(variable, value);
    }
  });
  for (const auto& [place, score] : kept_) {
    if (score.why_left_out.empty()) continue;
    game_.notes.push_back({.place = source_.place(score.at),
                           .text = fmt::format("{} gives no result, since {}",
                                               in_quotes(brief_name(place)), score.why_left_out)});
  }
}

void TrialBody::refuse_reading(std::string_view name, Position at) const {
  const std::string quoted = in_quotes(name_as_written(name));
  if (name == index_) {
    throw NoTrials(
        source_.point_at(at, fmt::format("this reads {}, the number of the trial, so the passes of "
                                         "the loop on line {} aren't all the same game",
                                         quoted, line_)),
        true);
  }
  Diagnostic problem =
      source_.point_at(at, fmt::format("this uses {}, which an earlier trial may have changed, so "
                                       "a pass of the loop on line {} isn't a game by itself",
                                       quoted, line_));
  problem.advice = fmt::format(
      "if each trial should start afresh, set {} at the start of the loop's body", quoted);
  throw InputError(std::move(problem));
}

void TrialBody::refuse_without_results() const {
  if (first_lost_) refuse_reading(first_lost_->cause, first_lost_->at);
  Diagnostic problem = source_.point_at(at_, "this loop keeps no result");
  if (!kept_.empty()) {
    const auto& [place, score] = kept_[0];
    problem =
        source_.point_at(score.at, fmt::format("{} gives no result, since {}",
                                               in_quotes(brief_name(place)), score.why_left_out));
  }
  problem.advice =
      "in each trial, add to a counter, as in `wins += 1`, or append one number to a list, as in "
      "`totals.append(sum(dice))`";
  throw NoTrials(std::move(problem), false);
}

void add_game_of_loop(const Source& source, LoopBody body, GameFile& game) {
  Node def = TrialBody(source, std::move(body), game).make_def();
  game.entry = def.word;
  game.tree.children.push_back(std::move(def));
}

}  // namespace dicesim::script
