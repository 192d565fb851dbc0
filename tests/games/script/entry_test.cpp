#include "games/script/arguments.hpp"
#include "games/script/loading.hpp"
#include "games/script/scripts.hpp"

namespace dicesim::script {
namespace {

constexpr const char* kFirstLineOfOwnFile = "from random import randint, shuffle\n";

Selection selection_typed(std::string_view options) {
  RuleSet rules, variables;
  for (const std::string_view one : split(trim(options), ' ')) {
    if (one.empty()) continue;
    const std::string name(one.substr(0, one.find('=')));
    (name == "function" || name == "loop" ? rules : variables)
        .set(name, parse_argument(name, one.substr(name.size() + 1)));
  }
  return selection_in(rules, variables);
}

std::string to_four_places(double number) {
  return fmt::format("{}", std::round(number * 1e4) / 1e4);
}

// "the loop on line 3 gives wins 0.5." and the notes, or else the refusal.
std::string outcome_of_file(const std::string& text, const Selection& selection) try {
  const auto script = std::make_shared<CompiledScript>("game.py", text, selection);
  const PreparedScript prepared(script, arguments_from(selection.variables), {});
  std::vector<std::string> results;
  for (const Member& member : prepared.invocation().shape().members) {
    const Exact exact = prepared.solve(results.size(), Budget::full, {});
    std::string figures = member.is_label ? "" : " " + to_four_places(exact.mean.value_or(NAN));
    for (const auto& [outcome, chance] : exact.pmf) {
      if (member.is_label)
        figures += fmt::format(" {} {}",
                               prepared.invocation().labels().at(static_cast<std::size_t>(outcome)),
                               to_four_places(chance));
    }
    results.emplace_back(trim(member.name + figures));
  }
  std::string all = fmt::format("{} gives {}.", script->game_in_words(), join(results, ", "));
  for (const Diagnostic& note : script->notes()) all += "\n" + std::string(note);
  return all;
} catch (const InputError& refusal) {
  return refusal.what();
}

TEST(OwnFile, GivesTheGameThatItsAuthorMeant) {
  std::size_t runs = 0;
  for (const ScriptCase& one : cases_in("own_files.txt")) {
    for (const std::string_view line : split(one.text, '\n')) {
      if (!line.starts_with("#>")) continue;
      SCOPED_TRACE(one.name + " " + std::string(line));
      const std::size_t colon = line.find(": ");
      EXPECT_THAT(outcome_of_file(kFirstLineOfOwnFile + one.text,
                                  selection_typed(line.substr(2, colon - 2))),
                  ::testing::HasSubstr(std::string(line.substr(colon + 2))));
      ++runs;
    }
  }
  EXPECT_GT(runs, 70);
}

TEST(OwnFile, KeepsItsIdentityThroughEditsOutsideTheGame) {
  const std::string text =
      "import random\nN = 6\nwins = 0\nfor _ in range(1000):\n  wins += random.randint(1, N)\n";
  const std::string identity = compiled(text)->identity();
  EXPECT_EQ(compiled("# moved\n" + replace_all(text, "1000", "5000") + "print(wins)")->identity(),
            identity);
  EXPECT_NE(compiled(replace_all(text, "N = 6", "N = 8"))->identity(), identity);
  EXPECT_NE(compiled(replace_all(text, "+=", "-="))->identity(), identity);
  // Stored results hold this, so it can never change.
  EXPECT_EQ(compiled(text)->code(), "e5e5e0ae2f5f9344");
}

}  // namespace
}  // namespace dicesim::script
