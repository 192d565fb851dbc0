#include "games/script/prepared_script.hpp"

#include "chain/search.hpp"
#include "chain/solve.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// The short trial comes before the search, which needs the result's shape. The long one is for
// games that outlast it, once they are known not to be plainly endless.
constexpr std::uint64_t kLongTrialDice = 20'000'000;
constexpr std::size_t kMostDiceListed = 2000;

Message dice_in_words(const std::vector<chain::Roll>& dice) {
  if (dice.empty()) return "before any die is rolled";
  if (dice.size() > kMostDiceListed) return fmt::format("after {} dice", with_commas(dice.size()));
  RuleValue::List faces;
  for (const chain::Roll& roll : dice) faces.emplace_back(roll.face);
  const RuleValue rolls = RuleValue::list_of(std::move(faces));
  return worded("after the dice {}; {} shows it with {}", rolls.as_typed(), Call{"script", "play"},
                option("rolls", rolls));
}

[[noreturn]] void refuse_after(const std::vector<chain::Roll>& dice, Diagnostic problem) {
  problem.sequel = worded("That happens {}", dice_in_words(dice));
  throw InputError(std::move(problem));
}

}  // namespace

PreparedScript::PreparedScript(std::shared_ptr<const CompiledScript> script,
                               const Arguments& arguments, const RunContext& context,
                               std::shared_ptr<SharedRounds> rounds)
    : invocation_(std::move(script), arguments),
      size_(run_trial_games(invocation_, kShortTrialDice)),
      rounds_(std::move(rounds)) {
  refuse_defects(context);
  if (invocation_.shape().is_known || !size_.was_cut_short) return;
  size_ = run_trial_games(invocation_, kLongTrialDice);
  if (invocation_.shape().is_known) refuse_defects(context);
}

void PreparedScript::refuse_defects(const RunContext& context) const {
  ScriptProcess process(invocation_);
  const std::optional<chain::Defect> defect = chain::find_defect(process, context);
  if (!defect) return;
  if (defect->kind == chain::Defect::Kind::fault) {
    refuse_after(defect->dice, defect->problem);
  }
  const ScriptProcess::Description stuck = process.describe(defect->state);
  const std::string message =
      fmt::format("the game can go on for ever: no dice end it once it is here{}{}",
                  stuck.variables.empty() ? "" : " with ", stuck.variables);
  refuse_after(defect->dice, invocation_.script().source().point_at(stuck.at, message));
}

PreparedScript::Tabulated PreparedScript::table(const RunContext& context) const {
  const std::lock_guard lock(mutex_);
  if (!table_) {
    ScriptProcess process(invocation_);
    std::shared_ptr<const chain::Table> table = chain::make_table(process, context);
    const std::size_t dropped = process.most_items_dropped();
    has_table_ = table != nullptr;
    table_ = {std::move(table), dropped == 0 ? ~std::uint64_t{0} : kMaxItems / 2 / dropped};
  }
  return *table_;
}

Exact PreparedScript::solve(std::size_t member, Budget budget, const RunContext& context) const {
  const std::shared_ptr<RoundCache> cache = rounds_->cache_for(invocation_);
  if (RoundProcess rounds(invocation_, *cache); rounds.is_worthwhile()) {
    Exact exact = chain::solve(rounds, {.outcome = member}, budget, context);
    if (!rounds.met_unknown_round()) return exact;
  }
  ScriptProcess process(invocation_);
  return chain::solve(process, {.outcome = member}, budget, context);
}

}  // namespace dicesim::script
