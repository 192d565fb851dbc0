// A trial loop often shows how it is getting on: it prints its progress, keeps the best game so
// far, or logs a running mean. Those lines read earlier trials, but no game reads them, so they can
// go.

#include "games/script/entry/nodes.hpp"
#include "games/script/entry/trial_body.hpp"
#include "games/script/reach/names.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// A figure that is worked out from another lower down takes a pass of its own.
constexpr int kMostBookkeepingPasses = 5;

bool may_change_something(const Node& code) {
  return any_part(code, [](const Node& part) {
    const auto is_item = [](const Node& target) {
      return !target.is(Syntax::name) && !target.is(Syntax::tuple);
    };
    return part.is(Syntax::global) || part.is(Syntax::binding) || name_called(part) == "next" ||
           (part.is(Syntax::attribute) && is_changing_method(part.word)) ||
           std::ranges::any_of(targets_of(part), is_item);
  });
}

bool has_no_effect(const Node& code, const Outline& outline) {
  return !outline.effects().rolls(code) && !may_change_something(code) &&
         std::ranges::none_of(outline.defs_called_by(code),
                              [](const Node* def) { return may_change_something(*def); });
}

// The names that the statement sets to a new best, as `best = max(best, score)` does.
std::vector<std::string_view> records_set_by(const Node& statement) {
  std::vector<std::string_view> names;
  for (const auto& [name, value] : assigned_values(statement)) {
    if (is_among(name_called(*value), {"max", "min"}) && mentions(*value, name->word))
      names.push_back(name->word);
  }
  const auto compares = [](const Node& part) {
    return is_among(part.joiner, {"<", ">", "<=", ">="});
  };
  if (!statement.is(Syntax::if_)) return names;
  for (std::size_t at = 0; at + 1 < statement.size(); at += 2) {
    if (!any_part(statement[at], compares)) continue;
    for (const Node& line : statement[at + 1].children) {
      for (const auto& [name, value] : assigned_values(line)) {
        if (mentions(statement[at], name->word) && !mentions(*value, name->word))
          names.push_back(name->word);
      }
    }
  }
  return names;
}

bool has_blocks(const Node& statement) { return is_loop(statement) || statement.is(Syntax::if_); }

}  // namespace

void remove_displays(Node& block, const Outline& outline) {
  std::set<std::string_view> displays{"input"};
  for_each_node(outline.file(), [&](const Node& part) {
    const std::string_view module = std::string_view(part.text).substr(0, part.text.find('.'));
    if (part.is(Syntax::alias) &&
        is_among(module, {"logging", "matplotlib", "pylab", "seaborn", "time", "tqdm"}))
      displays.insert(part.word);
    if (part.is(Syntax::def)) displays.erase(part.word);
  });
  edit_each_node(block, [&](Node& statement) {
    if (!statement.is(Syntax::expression) || !statement[0].is(Syntax::call)) return;
    const Node& call = statement[0];
    const Node* root = root_of(call[0]);
    const bool shows = root != nullptr && (displays.contains(root->word) ||
                                           text_of_place(call[0]).starts_with("sys.stdout."));
    if (shows && has_no_effect(call, outline)) statement = {Syntax::jump, statement.at, "pass"};
  });
}

bool TrialBody::is_inert(const Node& code) const { return has_no_effect(code, outline_); }

void TrialBody::remove_bookkeeping() {
  if (!bound_.contains(index_)) running_.emplace(index_, index_);
  find_records();
  for (int pass = 0; pass < kMostBookkeepingPasses; ++pass) {
    const std::size_t known = running_.size();
    remove_from(block_);
    if (running_.size() == known) return;
  }
  source_.refuse_at(at_, "the running figures of this loop are too tangled to tell from its game");
}

void TrialBody::find_records() {
  std::map<std::string_view, int> other_bindings;
  for_each_binder(block_, [&](const Node& binder) { ++other_bindings[binder.word]; });
  for_each_node(block_, [&](const Node& statement) {
    for (const std::string_view name : records_set_by(statement)) --other_bindings[name];
  });
  for (const auto& [name, others] : other_bindings) {
    if (others == 0 && bound_before_.contains(name)) running_.emplace(name, name);
  }
}

std::optional<TrialBody::Figure> TrialBody::running_figure_in(const Node& code) const {
  std::optional<Figure> found;
  const auto look_up = [&](std::string_view place, Position at) {
    const auto entry = running_.find(place);
    if (entry != running_.end() && !found) found = {entry->second, at};
  };
  const NameUses uses = uses_of_statement(code);
  for (const NameUse& read : uses.reads) look_up(read.name, read.at);
  for (const NameUse& read : uses.later_reads) look_up(read.name, read.at);
  for_each_node(code, [&](const Node& part) {
    if (part.is(Syntax::attribute)) look_up(text_of_place(part), part.at);
  });
  return found;
}

// A record of the trial loses its number, and keeps the rest.
void TrialBody::remove_running_members(Node& score) {
  Node& value = score.children[0];
  if (kept(score.text).kind != Score::Kind::append ||
      (!value.is(Syntax::tuple) && !value.is(Syntax::dict)))
    return;
  for (Node& part : value.children) {
    Node& member = part.is(Syntax::pair) ? part.children[1] : part;
    if (running_figure_in(member) && is_inert(member))
      member = {Syntax::constant, member.at, "None"};
  }
}

// In what the statement itself works out, apart from its blocks.
std::optional<TrialBody::Figure> TrialBody::running_figure_of(const Node& statement) const {
  if (!has_blocks(statement)) return running_figure_in(statement);
  for (const Node& part :
       std::span(statement.children).subspan(statement.is(Syntax::for_) ? 1 : 0)) {
    if (part.is(Syntax::block)) continue;
    if (std::optional<Figure> figure = running_figure_in(part)) return figure;
  }
  return std::nullopt;
}

void TrialBody::remove_from(Node& block) {
  for (Node& statement : block.children) {
    if (statement.is(Syntax::foreign) && statement.word == kScore)
      remove_running_members(statement);
    if (const std::optional<Figure> figure = running_figure_of(statement)) {
      const bool had_lost = first_lost_.has_value();
      if (!drop(statement, figure->cause)) refuse_reading(figure->cause, figure->at);
      if (first_lost_ && !had_lost) first_lost_ = figure;
      statement = {Syntax::jump, statement.at, "pass"};
    } else if (has_blocks(statement)) {
      for (Node& part : statement.children) {
        if (part.is(Syntax::block)) remove_from(part);
      }
    }
  }
}

// Whether the statement can go. What it would have set is then a running figure too.
bool TrialBody::drop(Node& statement, const std::string& cause) {
  if (statement.is(Syntax::jump)) return statement.word == "pass";
  if (statement.is(Syntax::foreign) && statement.word == kScore) {
    Kept& score = kept(statement.text);
    score.is_running = true;
    score.why_left_out =
        fmt::format("it depends on earlier trials, through {}", in_quotes(name_as_written(cause)));
    if (!first_lost_) first_lost_ = {cause, statement.at};
    return (score.kind == Score::Kind::append || score.kind == Score::Kind::other) &&
           is_inert(statement[0]);
  }
  for_each_binder(statement, [&](const Node& binder) { running_.emplace(binder.word, cause); });
  if (!has_blocks(statement) && !statement.is(Syntax::block)) {
    const bool is_plain = statement.is(Syntax::expression) || statement.is(Syntax::assign) ||
                          statement.is(Syntax::augmented) || statement.is(Syntax::assert_);
    return is_plain && is_inert(statement);
  }
  return std::ranges::all_of(statement.children, [&](Node& part) {
    return statement.is(Syntax::block) || part.is(Syntax::block) ? drop(part, cause)
                                                                 : is_inert(part);
  });
}

}  // namespace dicesim::script
