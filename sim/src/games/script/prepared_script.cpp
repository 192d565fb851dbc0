#include "games/script/prepared_script.hpp"

#include <limits>

#include "chain/fractions.hpp"
#include "chain/make_table.hpp"
#include "chain/search.hpp"
#include "chain/solve.hpp"
#include "core/fraction_stages.hpp"
#include "games/script/jit/llvm.hpp"
#include "games/script/states/drift.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// The short trial comes before the search, which needs the result's shape. The long one is for
// games that outlast it, once they are known not to be plainly endless.
constexpr std::uint64_t kLongTrialDice = 20'000'000;
constexpr std::size_t kMostDiceListed = 2000;
// Before a game that can't be solved is sent to be simulated, this looks for a rarer drift, and for
// a limit that the simulation would pass.
constexpr DriftSearch kLongDriftSearch{.games = 3000, .dice = 3'000'000, .reports_limits = true};
// What the interpreter takes for a game, a die and an instruction, in the steps of a WorkBudget.
constexpr double kInterpretedGameSteps = 60;
constexpr double kInterpretedDieSteps = 25;
constexpr double kInstructionSteps = 2;
// With fewer, a table is simply tried.
constexpr double kStepsWorthALook = 3e7;
// About how many times as fast native code is.
constexpr double kNativeGain = 10;
// What it takes to find a row's code, once another row has compiled it.
constexpr double kTranslatingSteps = 5e6;

}  // namespace

Message dice_in_words(const std::vector<chain::Roll>& dice, const Message& players) {
  if (dice.empty()) return "before any die is rolled";
  if (dice.size() > kMostDiceListed) return fmt::format("after {} dice", with_commas(dice.size()));
  RuleValue::List faces;
  for (const chain::Roll& roll : dice) faces.emplace_back(roll.face);
  const RuleValue rolls = RuleValue::list_of(std::move(faces));
  return worded("after the dice {}; {} shows it with{} {}", rolls.as_typed(),
                Call{"script", "play"}, players, option("rolls", rolls));
}

PreparedScript::PreparedScript(const std::shared_ptr<const CompiledScript>& script,
                               const Arguments& arguments, const RunContext& context,
                               std::shared_ptr<SharedWork> shared)
    : played_(with_choices_made(script, arguments, context)),
      invocation_(played_.script, arguments),
      size_(run_trial_games(invocation_, kShortTrialDice)),
      // With its own strategy, it takes other steps than the rest of a sweep's rows do.
      shared_(played_.script == script ? std::move(shared) : std::make_shared<SharedWork>()) {
  refuse_defects(context);
  if (std::optional<Diagnostic> drift = find_drift(invocation_))
    throw InputError(*std::move(drift));
  // A simulation alone would never find out that no game can be kept.
  if (invocation_.shape().is_conditional && !size_.kept_a_game)
    std::ignore = solve(0, Budget::quick, context);
  if (invocation_.shape().is_known || !size_.was_cut_short) return;
  size_ = run_trial_games(invocation_, kLongTrialDice);
  if (invocation_.shape().is_known) refuse_defects(context);
}

void PreparedScript::refuse_defects(const RunContext& context) try {
  // No search could try the dice of a shuffle, so there it draws each card as it is needed.
  const bool deals = deals_cards(invocation_.script().silent());
  ScriptProcess process(invocation_, deals ? Rolls::any : Rolls::narrowed);
  const std::optional<chain::Defect> defect = shared_->find_defect(invocation_, process, context);
  if (!defect) return;
  const auto refuse_with = [&](Diagnostic problem) {
    problem.sequel = worded("That happens {}", deals && !defect->dice.empty()
                                                   ? Message("with some order of the cards")
                                                   : dice_in_words(defect->dice));
    throw InputError(std::move(problem));
  };
  if (defect->kind == chain::Defect::Kind::fault) {
    refuse_with(defect->problem);
  }
  const ScriptProcess::Description stuck = process.describe(defect->state);
  const std::string message =
      fmt::format("the game can go on for ever: no dice end it once it is here{}{}",
                  stuck.variables.empty() ? "" : " with ", stuck.variables);
  refuse_with(invocation_.script().source().point_at(stuck.at, message));
} catch (const NeedsCodes&) {
  invocation_.use_codes();
  refuse_defects(context);
}

const PreparedScript& PreparedScript::coded() const {
  if (invocation_.shape().is_coded()) return *this;
  std::call_once(coding_, [&] {
    Invocation invocation = invocation_;
    invocation.use_codes();
    coded_.reset(new PreparedScript(std::move(invocation), size_));
  });
  return *coded_;
}

PreparedScript::Tabulated PreparedScript::tabulate(double steps, const RunContext& context) const
    try {
  std::size_t dropped = 0;
  Reduction reduction(invocation_, Rolls::narrowed, steps);
  if (steps > kStepsWorthALook && (is_vast_ || reduction.looks_vast(context))) return {};
  const double most_replayed = jit::is_built_with_llvm() ? 1 / kNativeGain : chain::kMostReplayed;
  Tabulated made{reduction.run([&](ScriptProcess& process) {
    std::shared_ptr<const chain::Table> table =
        chain::make_table(process, steps, context, most_replayed);
    dropped = process.most_items_dropped();
    return table;
  })};
  made.most_rolls = dropped == 0 ? ~std::uint64_t{0} : kMaxItems / 2 / dropped;
  if (const auto& codes = invocation_.shape().codes; codes && made.table)
    made.codes = std::make_shared<const std::vector<GameResult>>(codes->all());
  return made;
} catch (const NeedsCodes&) {
  return coded().tabulate(steps, context);
}

double PreparedScript::interpreted_steps() const {
  return kInterpretedGameSteps + kInterpretedDieSteps * size_.dice +
         kInstructionSteps * size_.instructions;
}

PreparedScript::Tabulated PreparedScript::table(std::string_view kernel,
                                                const RunContext& context) const {
  // It competes with the interpreter, or with compiling and then playing native code.
  const double compiled =
      interpreted_steps() / kNativeGain + jit::kFewestCompilingSteps / context.planned_games();
  const double steps = chain::steps_worth_a_table(
      jit::is_built_with_llvm() ? std::min(interpreted_steps(), compiled) : interpreted_steps(),
      kernel, context);
  const std::scoped_lock lock(table_mutex_);
  if (!table_.table && steps > table_steps_) {
    table_ = tabulate(steps, context);
    table_steps_ = steps;
    has_table_ = table_.table != nullptr;
  }
  return table_;
}

std::shared_ptr<const jit::NativeGame> PreparedScript::native(std::string_view kernel,
                                                              const RunContext& context,
                                                              std::uint64_t interpreted) const {
  constexpr double kAnyCost = std::numeric_limits<double>::infinity();
  auto& cache = context.cache<jit::CodeCache>();
  const double own = interpreted_steps() * context.planned_games();
  const double spent = cache.add_steps(interpreted_steps() * static_cast<double>(interpreted));
  const double steps = kernel != kAutoKernel     ? kAnyCost
                       : own < kTranslatingSteps ? 0
                                                 : std::max(own, spent);
  const std::scoped_lock lock(native_mutex_);
  // Each try costs a translation, so the next waits until the offer has doubled.
  if (native_ || steps < jit::kFewestCompilingSteps || steps <= 2 * native_steps_) return native_;
  try {
    native_ = cache.compile(invocation_, steps);
    native_steps_ = steps;
  } catch (const jit::NoCompiler& lack) {
    if (cache.is_first_failure())
      context.note(remark("native code can't be made: {}", lack.what()));
    native_steps_ = kAnyCost;
  }
  is_native_ = native_ != nullptr;
  is_never_native_ = !native_ && native_steps_ > chain::kMostTableSteps;
  return native_;
}

// An exploration is large, so a script keeps only its latest. The rows that need it are neighbours.
template <class Question>
auto PreparedScript::ask_solver(Budget budget, Question question) const
    -> std::optional<decltype(question(std::declval<ScriptSolver&>()))> {
  const std::scoped_lock lock(solver_mutex_);
  std::shared_ptr<ScriptSolver> solver = solver_.lock();
  if (!solver || solver->budget() != budget) {
    solver_ = solver =
        std::make_shared<ScriptSolver>(invocation_, shared_->rounds_for(invocation_), budget);
    if (invocation_.shape().members.size() > 1) shared_->keep_latest(solver);
  }
  try {
    auto answer = question(*solver);
    if (solver->is_vast()) is_vast_ = true;
    return answer;
  } catch (const NeedsCodes&) {
    solver_.reset();  // it was cut short, and the next question mustn't depend on this one
    return std::nullopt;
  }
}

std::optional<Distribution> PreparedScript::distribution_through(std::size_t member,
                                                                 Outcome through, Budget budget,
                                                                 const RunContext& context) const {
  if (invocation_.shape().is_coded()) return std::nullopt;
  const auto follow = [&](ScriptSolver& solver) {
    return solver.distribution_through(member, through, context);
  };
  return ask_solver(budget, follow).value_or(std::nullopt);
}

// Only a coded shape has both results on one step.
std::vector<PairChance> PreparedScript::solve_pairs(MemberPair members, Budget budget,
                                                    const RunContext& context) const {
  const auto ask = [&](ScriptSolver& solver) { return solver.solve_pairs(members, context); };
  return coded().ask_solver(budget, ask).value_or(std::vector<PairChance>());
}

Exact PreparedScript::solve(std::size_t member, Budget budget, const RunContext& context) const {
  std::optional<Exact> solved =
      ask_solver(budget, [&](ScriptSolver& solver) { return solver.solve(member, context); });
  if (!solved) return coded().solve(member, budget, context);
  Exact exact = *std::move(solved);
  if (exact.kept == 0)
    refuse("{}: no game can be kept, since every one meets a `given` that is false",
           invocation_.script().source().name());
  if (!exact.mean && member == 0) exact.mean = played_.best_mean;
  if (budget == Budget::full && !exact.mean && exact.pmf.empty() && exact.can_be_simulated) {
    std::call_once(drift_search_, [&] { rare_drift_ = find_drift(invocation_, kLongDriftSearch); });
    if (rare_drift_) throw InputError(*rare_drift_);
  }
  return exact;
}

Fractions PreparedScript::fractions_as_played(const FractionQuestion& question,
                                              const RunContext& context) const try {
  const auto solver = [&](Budget budget) {
    return ScriptSolver(invocation_, std::make_shared<RoundCache>(), budget, Rolls::exact);
  };
  Fractions found = solver(Budget::full).solve_fractions(question, context);
  if (found.why_missing != chain::kNoEndOfStates) return found;
  // A unit must be as large as the score that the rules count to, and twice the lead that they ask
  // for. These have many divisors, for rules that take turns by a remainder.
  for (const std::int64_t unit : {4, 12, 60, 240}) {
    if (auto whole = solver(Budget::quick).solve_fractions_on_levels(question, unit, context))
      return *std::move(whole);
  }
  return found;
} catch (const NeedsCodes&) {
  return coded().fractions_as_played(question, context);
} catch (const NoFraction& lack) {
  return {.why_missing = lack.reason};
}

Fractions PreparedScript::solve_fractions(const FractionQuestion& question,
                                          const RunContext& context) const {
  Fractions found = fractions_as_played(question, context);
  if (question.partner && !invocation_.shape().is_coded()) {
    Fractions paired = coded().fractions_as_played(
        {question.member, question.decimals, {1, 0}, question.partner}, context);
    found.joint = std::move(paired.joint);
    found.covariance = std::move(paired.covariance);
    if (found.why_missing.empty()) found.why_missing = paired.why_missing;
  }
  if (!played_.open || (!found.mean && found.pmf.empty())) return found;

  const Fractions goal = question.member == 0
                             ? Fractions{.mean = found.mean, .why_missing = found.why_missing}
                             : fractions_as_played({0, question.decimals, {1, 0}}, context);
  if (!goal.mean) return {.why_missing = goal.why_missing};
  keep_if_proved(found,
                 [&] { expect_best_mean(*goal.mean, played_.open, invocation_.given(), context); });
  return found;
}

}  // namespace dicesim::script
