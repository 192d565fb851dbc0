#include <gmock/gmock.h>

#include "games/script/reach/identity.hpp"
#include "games/script/reach/skipped.hpp"
#include "games/script/syntax/parser.hpp"
#include "support/checks.hpp"

namespace dicesim::script {
namespace {

constexpr const char* kGameWithClasses = R"(import random, math, enum
class Side(enum.Enum):
    HEADS = 1
    TAILS = 2
class Die:
    "A docstring."
    BONUS = 1
    LUCKY = [6]
    def __init__(self, sides): self.sides = sides; self.marks = []; self.throws = 0
    def roll(self): return random.randint(1, self.sides) + self.BONUS + len(self.LUCKY + self.marks)
    def file_down(self): self.set_sides(self.sides - 1)
    def set_sides(self, sides): self.sides = sides
    def plot(self): pylab.title("skipped" + TITLE); pylab.plot(self.marks)
    @classmethod
    def bless(cls): cls.BONUS = 2
def make_bonus():
    bonus = 0
    def get(): return bonus
    def grow():
        nonlocal bonus
        bonus += 1
    return get, grow
TITLE = "unused"; DIE = Die(6); get, grow = make_bonus(); late = lambda: LATER
def play(): return Side.HEADS if DIE.roll() + get() + late() > math.pi else "low"
LATER = 1
)";
constexpr std::size_t kLinesOfThatGame = 25;

// The lines after the game that are run, or why it is refused.
std::string verdict_after_classes(const std::string& rest) {
  std::string lines = "runs";
  const std::string refusal = testing::refusal([&] {
    const Source source("game.py", kGameWithClasses + rest);
    const std::vector<Token> tokens = tokenize(source);
    const Node file = parse(source, tokens);
    const Reach reach = find_reach(source, file, "play");
    reach.refusals.throw_if_any();
    const Sharing object = kItself | dict_holding(kItself);
    check_skipped_code(source, file, reach,
                       {{{nullptr, "DIE"}, object}, {{nullptr, "grow"}, object}});
    for (const Node* statement : reach.statements) {
      const std::size_t line = source.line_number(statement->at);
      if (line > kLinesOfThatGame) lines += " " + std::to_string(line - kLinesOfThatGame);
    }
  });
  return refusal == "accepted" ? lines : refusal;
}

TEST(ReachOfClasses, TakesOnlyTheMethodsThatAreNamed) {
  const Source source("game.py", kGameWithClasses);
  const std::vector<Token> tokens = tokenize(source);
  const Node file = parse(source, tokens);
  const Reach reach = find_reach(source, file, "play");
  EXPECT_TRUE(reach.meanings.at("Die").def->is(Syntax::class_));
  EXPECT_TRUE(reach.needed_names.contains("LATER"));
  EXPECT_FALSE(reach.needed_names.contains("TITLE"));
  EXPECT_THAT(labels_of(reach), ::testing::ElementsAre("HEADS", "TAILS", "low"));
}

TEST(ReachOfClasses, RunsAPlainChange) {
  for (const char* rest :
       {"DIE.sides = 8", "DIE.file_down()", "DIE.marks.append(1)", "Die.BONUS = 3"}) {
    EXPECT_EQ(verdict_after_classes(rest), "runs 1") << rest;
  }
}

TEST(ReachOfClasses, SkipsCodeThatOnlyReads) {
  for (const char* rest : {
           "DIE.plot()",
           "print(DIE.sides, Die.LUCKY, [side.name for side in Side], isinstance(DIE, Die))",
           "rolls = [DIE.roll() for _ in range(9)]",
           "for _ in range(9): DIE.throws += 0 * DIE.roll()",
           "other = Die(8)\nother.file_down()\nother.sides = 4\nother.marks.append(1)",
           "class Loaded(Die):\n  def roll(self): return 6\nLoaded(6).roll()",
           "import numpy as np\nx = np.append([1], play())",
       }) {
    EXPECT_EQ(verdict_after_classes(rest), "runs") << rest;
  }
}

TEST(ReachOfClasses, RefusesSkippedCodeThatCouldChangeOne) {
  for (const char* line : {"DIE.sides = 8",
                           "DIE.file_down()",
                           "DIE.marks.append(1)",
                           "del DIE.sides",
                           "Die.BONUS = 2",
                           "Die.roll = max",
                           "Die.bless()",
                           "Die(4).bless()",
                           "Die(4).LUCKY.append(5)",
                           "type(Die(4)).BONUS = 2",
                           "grow()",
                           "setattr(DIE, 'sides', 8)",
                           "setattr(Die, 'BONUS', 8)",
                           "math.pi = 3",
                           "Die.set_sides(DIE, 2)",
                           "f = DIE.set_sides; f(2)",
                           "vars(DIE)['sides'] = 2",
                           "DIE.__dict__['sides'] = 2",
                           "[die.file_down() for die in [DIE]]",
                           "Die = None"}) {
    EXPECT_THAT(verdict_after_classes(std::string("if __name__ == '__main__':\n  ") + line),
                ::testing::ContainsRegex("^game.py:[0-9]+: .*skipped"))
        << line;
  }
}

}  // namespace
}  // namespace dicesim::script
