#include "games/script/choices/commentary.hpp"

#include <cmath>
#include <utility>

#include "chain/decisions/option_values.hpp"
#include "games/script/choices/best_play.hpp"
#include "games/script/choices/situation.hpp"
#include "report/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

constexpr std::size_t kMostOptionsTold = 50;
constexpr int kToldDigits = 5;

class Commentator final : public Chooser {
 public:
  explicit Commentator(std::function<void(const ToldChoice&)> tell) : tell_(std::move(tell)) {}

  void learn(const chain::SolvedGame& game, const RunContext& context) {
    best_.emplace(game.strategy);
    values_.emplace(game, false, context);
  }

  [[nodiscard]] std::uint64_t pick(Value choice, const Program& program) const override {
    std::uint64_t picked = picked_in(choice);
    std::span<const double> values;
    if (picked == 0 && best_ && values_) {
      picked = best_->pick(choice, program);
      values = values_->of(best_->situation_of(choice, program));
    }
    std::string bytes;
    write_situation(choice, program, bytes);
    Heap heap({});
    const SeenSituation situation = read_situation(bytes, program, heap);
    std::vector<std::string> options;
    for (std::size_t at = 0; at < std::min(situation.options.size(), kMostOptionsTold); ++at) {
      options.push_back(shown_text(situation.options[at].value));
      if (values.empty()) continue;
      options.back() +=
          " is worth " + (std::isnan(values[at]) ? std::string("nothing known")
                                                 : significant(values[at], kToldDigits));
    }
    if (situation.options.size() > kMostOptionsTold) options.emplace_back("...");
    tell_({situation.line, shown_text(situation.options[picked - 1].value),
           seen_in_words(situation), (values.empty() ? "of " : "") + join(options, "; ")});
    return picked;
  }

 private:
  std::function<void(const ToldChoice&)> tell_;
  std::optional<StrategyChooser> best_;
  std::optional<chain::OptionValues> values_;
};

}  // namespace

std::shared_ptr<const Chooser> commentator_for(const std::shared_ptr<const CompiledScript>& script,
                                               const Arguments& arguments,
                                               const RunContext& context,
                                               std::function<void(const ToldChoice&)> tell) {
  auto commentator = std::make_shared<Commentator>(std::move(tell));
  if (script->silent().choices.are_open) {
    commentator->learn(solve_script(script, arguments, context), context);
  }
  return commentator;
}

}  // namespace dicesim::script
