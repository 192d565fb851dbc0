#include "games/script/strategy/study.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "chain/decisions/option_values.hpp"
#include "games/script/choices/best_play.hpp"
#include "games/script/choices/situation.hpp"
#include "games/script/loading.hpp"
#include "games/script/strategy/facts.hpp"
#include "run/session.hpp"
#include "run/sweep.hpp"
#include "run/watched.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

constexpr std::uint32_t kNoRow = 0xFFFFFFFF;

class Study {
 public:
  Study(const StrategyRequest& request, const RunContext& context)
      : conditions_(parse_conditions(request.at)) {
    const RunPlan plan = plan_of({request.type, Verb::analyze, request.rules}, context);
    const Setup& setup = plan.header.request.setup;
    const RuleSet rules = plan.rules_at(0);
    script_ = context.cache<ScriptCache>().compiled(
        setup.source_name, setup.sources.begin()->second,
        selection_in(rules, rules["arguments"].map()), context);
    arguments_ = arguments_from(without_defaults(*script_, rules["arguments"].map()));
    if (!script_->silent().choices.any()) {
      refuse_and_advise(fmt::format("{}: {} has no strategy, since it never calls choose()",
                                    setup.source_name, script_->game_in_words()),
                        worded("{} has an example", Call{"script", "show", {"three_rolls"}}));
    }
    table_.title = "Best play: " + request.type->subject(rules, setup).name;
    table_.file = setup.source_name;
    table_.sentences = request.type->describe(rules);
    table_.rules = rules;
    table_.against = printable(request.against);
    if (!request.against.empty()) judged_with(request.against);  // refuses a wrong name at once
  }

  StrategyTable finish(const RunContext& context) && {
    script_ = with_sides_known(script_, arguments_, context);
    if (!script_->silent().choices.are_open) {
      refuse_and_advise(
          "no side is left to find the best play of",
          worded("leave out {}, or judge it with {}", option("strategy"), option("against")));
    }
    const chain::SolvedGame game = solve_script(script_, arguments_, context);
    table_.mean = game.mean();
    add_rows(*game.strategy, context);
    if (!table_.against.empty()) judge(game, context);
    add_values(chain::OptionValues(game, !table_.against.empty(), context));
    if (!conditions_.empty() && table_.listed_rows().empty()) add_values({game, true, context});
    put_in_order();
    return std::move(table_);
  }

 private:
  [[nodiscard]] bool is_wanted(const SeenSituation& situation, const StrategyRow& row) const {
    return std::ranges::all_of(conditions_, [&](const Condition& condition) {
      const auto name = std::ranges::find(situation.names, condition.name);
      if (name == situation.names.end()) {
        return condition.name == "line" && condition.text == std::to_string(situation.line);
      }
      return condition.holds_for(
          facts_[row.seen[static_cast<std::size_t>(name - situation.names.begin())]]);
    });
  }

  void add_rows(const chain::Strategy& strategy, const RunContext& context) {
    Heap heap(context.stop());
    row_of_.assign(strategy.options.size(), kNoRow);
    for (std::uint32_t at = 0; at < strategy.options.size(); ++at) {
      context.throw_if_stopped();
      heap.reset();
      const auto key = chain::SituationKey::from_bytes(strategy.situations[at]);
      const SeenSituation situation = read_situation(key.seen, script_->silent(), heap);
      const auto asked = questions_.try_emplace({situation.line, key.minimize, situation.names},
                                                static_cast<std::uint32_t>(questions_.size()));
      StrategyRow row{asked.first->second, {}, {}, strategy.options[at]};
      row.seen.reserve(situation.seen.size());
      for (const SeenValue& value : situation.seen) row.seen.push_back(facts_.id_of(value));
      if (!is_wanted(situation, row)) continue;
      row.options.reserve(situation.options.size());
      for (const SeenValue& value : situation.options) row.options.push_back(facts_.id_of(value));
      row_of_[at] = static_cast<std::uint32_t>(table_.rows.size());
      table_.rows.push_back(std::move(row));
    }
    std::vector<std::string> parts;
    for (const Condition& condition : conditions_)
      parts.push_back(condition.name + "=" + condition.text);
    table_.at = printable(join(parts, ", "));
    if (table_.rows.empty() && !conditions_.empty()) refuse_conditions();
  }

  [[noreturn]] void refuse_conditions() const {
    std::vector<std::string> names;
    for (const auto& [question, number] : questions_) {
      for (const std::string& name : question.names) {
        if (std::ranges::count(names, name) == 0) names.push_back(name);
      }
    }
    for (const Condition& condition : conditions_) {
      if (condition.name == "line" || std::ranges::count(names, condition.name) > 0) continue;
      refuse("{} names {}, but choose() is given {}", option("at"), in_quotes(condition.name),
             names.empty() ? "nothing to see" : "only " + listed(names, "and"));
    }
    refuse("no game comes to a choice with {}, however it is played", table_.at);
  }

  void add_values(const chain::OptionValues& values) {
    for (std::uint32_t at = 0; at < row_of_.size(); ++at) {
      if (row_of_[at] == kNoRow) continue;
      StrategyRow& row = table_.rows[row_of_[at]];
      row.frequency = values.frequency(at);
      row.values.assign(values.of(at).begin(), values.of(at).end());
    }
  }

  // The judged strategy takes the place of best play, on the first side that has that.
  std::shared_ptr<const CompiledScript> judged_with(
      const std::string& name, std::shared_ptr<const Chooser> best = {}) const {
    if (name == "optimal")
      refuse("{} takes a function of the file, random or first", option("against"));
    Selection players = script_->selection();
    players.told =
        players.strategy == "optimal" ? Selection::Told::strategy : Selection::Told::opponent;
    (players.strategy == "optimal" ? players.strategy : players.opponent) = name;
    return script_->again(players, std::move(best));
  }

  // In that game each of its picks is a choice with one option, so the solver counts them.
  void judge(const chain::SolvedGame& game, const RunContext& context) {
    const chain::SolvedGame judged =
        solve_script(judged_with(table_.against, std::make_shared<StrategyChooser>(game.strategy)),
                     arguments_, context);
    table_.mean_against = judged.mean();
    const chain::OptionValues traffic(judged, false, context);
    Heap heap(context.stop());
    for (std::uint32_t at = 0; at < judged.strategy->options.size(); ++at) {
      heap.reset();
      const auto told = chain::SituationKey::from_bytes(judged.strategy->situations[at]);
      const SeenSituation situation = read_situation(told.seen, script_->silent(), heap);
      std::string key = without_pick(told.seen);
      chain::SituationKey{{}, situation.options.size(), told.minimize}.finish(key);
      const std::optional<std::uint32_t> found = game.strategy->situations.find(key);
      if (!found || row_of_[*found] == kNoRow) continue;
      StrategyRow& row = table_.rows[row_of_[*found]];
      row.taken.resize(row.options.size());
      row.taken[situation.picked - 1] += traffic.frequency(at);
    }
  }

  void put_in_order() {
    std::vector<std::uint32_t> numbers(questions_.size());
    for (const auto& [question, number] : questions_) {
      numbers[number] = static_cast<std::uint32_t>(table_.questions.size());
      table_.questions.push_back(question);
    }
    for (StrategyRow& row : table_.rows) row.question = numbers[row.question];
    std::move(facts_).hand_to(table_);
    std::ranges::stable_sort(table_.rows, {}, [](const StrategyRow& row) {
      return std::tie(row.question, row.seen, row.options);
    });
  }

  std::vector<Condition> conditions_;
  std::shared_ptr<const CompiledScript> script_;
  Arguments arguments_;
  StrategyTable table_;
  FactBook facts_;
  std::map<Question, std::uint32_t> questions_;  // numbered as they are met
  std::vector<std::uint32_t> row_of_;            // for each situation
};

}  // namespace

StrategyTable study_strategy(const StrategyRequest& request, const RunOptions& options) {
  Study study(request, context_of(options));
  StrategyTable table;
  solve_with_progress(options,
                      [&](const RunContext& context) { table = std::move(study).finish(context); });
  return table;
}

}  // namespace dicesim::script
