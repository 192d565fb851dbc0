#include "games/script/entry/choice.hpp"

#include "games/script/entry/arrays.hpp"
#include "games/script/entry/forms.hpp"
#include "games/script/entry/functions.hpp"
#include "games/script/entry/nodes.hpp"
#include "games/script/entry/trial_body.hpp"
#include "games/script/reach/names.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::script {
namespace {

// Each costs a pass over the file. The others can still be chosen by their lines.
constexpr std::size_t kMostLoopsWeighed = 40;
constexpr std::size_t kMostChoicesListed = 10;

using Likelihood = TrialLoop::Likelihood;

// "--loop 8, --loop 12 or --loop 20"
Message any_of(std::string_view rule, std::vector<RuleValue> values) {
  values.resize(std::min(values.size(), kMostChoicesListed));
  Message all;
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (at > 0) all += at + 1 == values.size() ? " or " : ", ";
    all += option(std::string(rule), values[at]);
  }
  return all;
}

// Whether the block can't run off its end, as far as its last statement shows.
bool always_returns(const Node& block) {
  if (block.size() == 0) return false;
  const Node& last = block.children.back();
  if (last.is(Syntax::while_)) return is_literal(last[0]);
  if (!last.is(Syntax::if_)) return last.is(Syntax::return_) || last.is(Syntax::foreign);
  return std::ranges::all_of(last.children, [](const Node& part) {
    return !part.is(Syntax::block) || always_returns(part);
  });
}

bool has_play(const Node& file) {
  bool found = false;
  for_each_binder(file, [&](const Node& binder) {
    found = found || (binder.word == "play" && !binder.is(Syntax::name));
  });
  return found;
}

class GameFinder {
 public:
  GameFinder(const Source& source, const Node& file, const Selection& asked)
      : source_(source), outline_(file), asked_(asked) {}

  GameFile find() {
    if (asked_.loop != 0) return take_loop(loop_on_line());
    const std::string function = nfkc(asked_.function);
    if (function != "play" || has_play(outline_.file())) return take_named(asked_.function);

    const std::vector<TrialLoop> loops = outermost_loops();
    std::vector<std::string> functions = functions_played_by(loops);
    if (loops.empty() || loops[0].likelihood == Likelihood::part_of_a_game)
      functions = possible_games(outline_);
    if (functions.empty() && !loops.empty()) {
      try {
        return guess_loop(loops);
      } catch (const NoTrials&) {
        if (keeps_nothing_) functions = possible_games(outline_);
        if (functions.empty()) throw;
      }
    }
    return guess_function(functions, loops);
  }

 private:
  [[nodiscard]] std::size_t line_of(const TrialLoop& loop) const {
    return source_.line_number(loop.node().at);
  }

  [[nodiscard]] std::vector<RuleValue> lines_of(std::span<const TrialLoop> loops) const {
    std::vector<RuleValue> lines;
    for (const TrialLoop& loop : loops) lines.emplace_back(line_of(loop));
    return lines;
  }

  // A comprehension may be chosen by the line of its `for` too.
  TrialLoop loop_on_line() {
    if (!asked_.function.empty() && asked_.function != "play")
      refuse("give {} or {}, not both", option("function"), option("loop"));
    std::vector<RuleValue> lines;
    for (const Site& site : outline_.loop_sites()) {
      const Node& node = site.node();
      const std::size_t line = source_.line_number(node.at);
      const std::size_t line_of_for =
          node.is(Syntax::comprehension) ? source_.line_number(node[1].at) : line;
      if (line != asked_.loop && line_of_for != asked_.loop) {
        if (lines.empty() || lines.back() != RuleValue(line)) lines.emplace_back(line);
      } else if (std::optional<TrialLoop> loop = outline_.loop_at(site)) {
        return *std::move(loop);
      }
    }
    const std::string text =
        fmt::format("{}: no trial loop begins on line {}", source_.name(), asked_.loop);
    refuse_and_advise(text, lines.empty() ? "that would be a `for` over a range, or a `while` with "
                                            "a counter, whose body rolls, and the file has none"
                                          : worded("choose {}", any_of("loop", lines)));
  }

  [[nodiscard]] GameFile take_loop(const TrialLoop& loop) const {
    GameFile game;
    game.is_rewritten = true;
    game.selection = {.function = "", .loop = line_of(loop)};
    add_game_of_loop(source_, hoist_set_up(outline_.file(), loop, game), game);
    return game;
  }

  [[nodiscard]] GameFile take_named(const std::string& function) const {
    GameFile game;
    game.selection = {.function = function};
    take_function(source_, outline_, nfkc(function), game);
    if (game.is_rewritten && function.find('.') == std::string::npos) {
      game.notes.push_back(
          remark("{} returns nothing, so its results are the variables that it prints, as they are "
                 "when it ends",
                 in_words(game.selection)));
    }
    return game;
  }

  // The likeliest loops that lie in no other. One over a game's parameters gives way to those in
  // it.
  std::vector<TrialLoop> outermost_loops() {
    std::vector<TrialLoop> all;
    for (const Site& site : outline_.loop_sites()) {
      if (all.size() == kMostLoopsWeighed) break;
      if (std::optional<TrialLoop> loop = outline_.loop_at(site)) all.push_back(*std::move(loop));
    }
    std::set<const Node*> inner;
    std::vector<TrialLoop> loops;
    for (TrialLoop outer : all) {
      const std::set<const Node*> called = outline_.defs_called_by(outer.node());
      std::set<const Node*> within;
      bool holds_trials = false;
      for (const TrialLoop& other : all) {
        const Site& site = other.route.back();
        if (&site.node() == &outer.node() || (std::ranges::count(site.path, &outer.node()) == 0 &&
                                              !called.contains(site.function())))
          continue;
        within.insert(&site.node());
        holds_trials = holds_trials || other.likelihood == Likelihood::likely;
      }
      if (holds_trials && is_over_parameters(outer)) continue;
      if (holds_trials) outer.likelihood = Likelihood::likely;
      inner.merge(within);
      loops.push_back(std::move(outer));
    }
    std::erase_if(loops, [&](const TrialLoop& loop) { return inner.contains(&loop.node()); });
    if (loops.empty()) return loops;
    const Likelihood best = std::ranges::max(loops, {}, &TrialLoop::likelihood).likelihood;
    std::erase_if(loops, [&](const TrialLoop& loop) { return loop.likelihood != best; });
    std::ranges::stable_partition(loops, &TrialLoop::is_reached);
    return loops;
  }

  [[nodiscard]] bool is_over_parameters(const TrialLoop& loop) const try {
    std::ignore = take_loop(loop);
    if (loop.likelihood == Likelihood::likely) return false;
    return any_part(loop.node(), [](const Node& part) { return name_called(part) == "print"; });
  } catch (const NoTrials&) {
    return true;
  } catch (const InputError&) {
    return loop.likelihood != Likelihood::likely;
  }

  // The functions that the loops play, if each does nothing random but call one.
  [[nodiscard]] std::vector<std::string> functions_played_by(
      const std::vector<TrialLoop>& loops) const {
    std::vector<std::string> names;
    for (const TrialLoop& loop : loops) {
      std::vector<const Node*> rolls;
      bool repeats = false;
      for_each_node(loop.node(), [&](const Node& part) {
        if (outline_.effects().is_roll(part)) rolls.push_back(&part);
        const bool is_inner_loop =
            &part != &loop.node() && (is_loop(part) || part.is(Syntax::comprehension));
        repeats = repeats || (is_inner_loop && outline_.effects().rolls(part));
      });
      if (rolls.size() != 1 || repeats || !is_game_call(*rolls[0])) return {};
      const std::string name((*rolls[0])[0].word);
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    return names;
  }

  // A call with arguments is a part of the loop's own rules, unless the user gives those instead.
  [[nodiscard]] bool is_game_call(const Node& call) const {
    const Node* def = outline_.def_named(name_called(call));
    const std::vector<Node>& lines = outline_.file().children;
    if (!call[0].is(Syntax::name) ||
        std::ranges::none_of(lines, [&](const Node& line) { return &line == def; }))
      return false;
    const auto is_given = [&](const Node& parameter) {
      return asked_.variables.has(parameter.word);
    };
    const bool takes_variables =
        call.size() > 1 && call.size() - 1 <= (*def)[0].size() &&
        std::all_of((*def)[0].children.begin(),
                    (*def)[0].children.begin() + static_cast<std::ptrdiff_t>(call.size()) - 1,
                    is_given);
    return (call.size() == 1 || takes_variables) && !is_just_a_die(*def, outline_) &&
           is_whole_result(*def);
  }

  // Whether all that the def returns can be a result.
  [[nodiscard]] bool is_whole_result(const Node& def) const {
    if (!always_returns(def[1])) return false;
    const Form form = form_returned_by(def, outline_);
    return form.is_single ||
           (form.has_results() && std::ranges::all_of(returns_in(def[1]), [&](const Node* exit) {
              return !(*exit)[0].is(Syntax::call) && (*exit)[0].size() == form.keys.size();
            }));
  }

  GameFile guess_loop(const std::vector<TrialLoop>& loops) {
    const TrialLoop& loop = loops[0];
    Message others;
    if (loops.size() > 1)
      others =
          worded("{} takes another loop", any_of("loop", lines_of(std::span(loops).subspan(1))));
    try {
      GameFile game = take_loop(loop);
      Diagnostic note = remark("{} has no play(), so each pass of the loop on line {} is a game",
                               source_.name(), line_of(loop));
      if (const Node* call = last_call_with_arguments(loop))
        note.text +=
            fmt::format(", with the values of the call on line {}", source_.line_number(call->at));
      note.advice = others;
      game.guess = std::move(note);
      return game;
    } catch (const NoTrials& refusal) {
      keeps_nothing_ = !refusal.reads_index;
      throw NoTrials(with_other_choices(refusal.diagnostic(), loop, others), refusal.reads_index);
    } catch (const InputError& refusal) {
      throw InputError(with_other_choices(refusal.diagnostic(), loop, others));
    }
  }

  [[nodiscard]] static const Node* last_call_with_arguments(const TrialLoop& loop) {
    const Node* call = loop.route.size() > 1 ? &loop.route[loop.route.size() - 2].node() : nullptr;
    return call != nullptr && call->size() > 2 ? call : nullptr;
  }

  [[nodiscard]] Diagnostic with_other_choices(Diagnostic problem, const TrialLoop& loop,
                                              const Message& others) const {
    const Site& site = loop.route.back();
    std::string whole(site.function() != nullptr ? site.function()->word : kWholeProgram);
    if (site.owning_class() != nullptr)
      whole = fmt::format("{}.{}", site.owning_class()->word, whole);
    if (loop.could_be_one_game && has_results(whole, outline_))
      problem.sequel = worded("If the whole loop is one game, add {}", option("function", whole));
    if (!others.empty())
      problem.sequel += worded("{}{}", problem.sequel.empty() ? "" : "; ", others);
    return problem;
  }

  [[nodiscard]] GameFile guess_function(const std::vector<std::string>& functions,
                                        const std::vector<TrialLoop>& loops) const {
    const bool has_loops =
        !loops.empty() && loops[0].likelihood != Likelihood::part_of_a_game && !keeps_nothing_;
    const Message or_a_loop = has_loops ? worded("{} takes the loop that plays it instead",
                                                 any_of("loop", lines_of(loops)))
                                        : Message();
    if (functions.empty()) return take_named("play");  // find_reach() lists what there is
    if (functions.size() > 1) {
      refuse_and_advise(
          fmt::format("{}: there is no function 'play', and several others could be the game",
                      source_.name()),
          worded("add {}", any_of("function", {functions.begin(), functions.end()})));
    }
    GameFile game = take_named(functions[0]);
    game.guess =
        remark("{} has no play(), so {} is the game", source_.name(), in_words(game.selection));
    game.guess->advice = or_a_loop;
    const Node* def = outline_.def_named(name_as_written(functions[0]));
    for (const TrialLoop& loop : loops) {
      const auto is_count = [&](const Node& parameter) {
        return mentions(*loop.count, parameter.word);
      };
      if (!has_loops && def != nullptr && loop.route.back().function() == def &&
          std::ranges::any_of((*def)[0].children, is_count)) {
        game.guess->advice =
            worded("{} takes one pass of its loop instead", option("loop", line_of(loop)));
      }
    }
    return game;
  }

  const Source& source_;
  Outline outline_;
  const Selection& asked_;
  bool keeps_nothing_ = false;  // the loop that was tried
};

}  // namespace

GameFile choose_game(const Source& source, const Node& file, const Selection& asked) {
  const bool may_be_a_loop = asked.loop != 0 || (asked.function == "play" && !has_play(file));
  const std::optional<Node> looped = may_be_a_loop ? with_arrays_as_a_loop(file) : std::nullopt;
  const bool has_other_game = looped && !Outline(file).loop_sites().empty();
  return GameFinder(source, looped && !has_other_game ? *looped : file, asked).find();
}

}  // namespace dicesim::script
