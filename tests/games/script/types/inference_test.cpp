// Inferred types must hold every value that a game really has, and be narrow where the code is
// plain.

#include <fmt/format.h>

#include <filesystem>

#include "games/script/bundled/bundled.hpp"
#include "games/script/program_generator.hpp"
#include "games/script/scripts.hpp"
#include "games/script/states/small_games.hpp"
#include "games/script/types/families.hpp"
#include "games/script/vm/text.hpp"

namespace dicesim::script::types {
namespace {

// Plays games, and checks all the live registers before each instruction.
class TypeChecker final : public Watcher {
 public:
  explicit TypeChecker(const Invocation& invocation)
      : invocation_(invocation),
        program_(invocation.script().silent()),
        typed_(infer_types(program_, invocation.values()).value()),
        machine_(program_, {}) {
    for (Function& function : program_.functions) {
      for (std::size_t at = 0; at < function.code.size(); ++at) add_watch(function, at);
    }
    machine_.watch_with(*this);
  }

  // What is wrong, or "".
  std::string problem_in(std::uint64_t games) {
    for (std::uint64_t game = 0; game < games && problem_.empty(); ++game) {
      MixedDice dice(kTestSeed, game);
      checks_left_ = 1500;
      try {
        run_game(machine_, invocation_, 200, [&](std::uint64_t sides) { return dice.roll(sides); });
      } catch (const Fault&) {
        continue;
      }
    }
    return problem_;
  }

  const Instruction* before(const Instruction* at, Value* r) override {
    if (!problem_.empty() || checks_left_-- <= 0) return at;
    const Function& function = *machine_.frames().back().function;
    const std::size_t place = function.index_of(at);
    const auto fits = [&](std::size_t number) {
      const Version& version = typed_.versions()[number];
      bool all_fit = version.reaches(place);
      function.live.for_each(place, [&](Register which) {
        all_fit = all_fit && holds(version.type_at(place, which), r[which], 3);
      });
      return all_fit;
    };
    if (std::ranges::none_of(versions_of_last_frame(), fits))
      problem_ = function.name + " at " + std::to_string(place);
    return at;
  }

 private:
  // A call can enter several versions of one function only through generators.
  [[nodiscard]] std::set<std::size_t> versions_of_last_frame() const {
    std::set<std::size_t> versions{0};
    const std::span<const Frame> frames = machine_.frames();
    for (std::size_t depth = 1; depth < frames.size(); ++depth) {
      const Frame& caller = frames[depth - 1];
      for (const std::size_t outer : std::exchange(versions, {})) {
        for (const std::size_t callee :
             typed_.versions()[outer].callees_at(caller.function->index_of(caller.at))) {
          if (typed_.versions()[callee].function == frames[depth].function) versions.insert(callee);
        }
      }
    }
    return versions;
  }

  [[nodiscard]] bool holds(const ValueType& type, Value value, int depth) const {
    if (!value.is_in(type.types) ||
        (type.constant && !value.is_in(kAbsentTypes) &&
         type.constant != (value.is(Type::tuple) ? std::ssize(value.items()) : value.number)))
      return false;
    if (type.is_interned && value.is(Type::text) &&
        interned_.try_emplace(plain_text(value), value.object).first->second != value.object)
      return false;
    if (value.is_in(kFlatTypes | type_set(Type::generator)) || depth == 0) return true;
    const Family& family = typed_.family(type.family);
    const Object& object = value.is_view() ? *value.items()[0].object : *value.object;
    if (object.of_class != nullptr && !family.classes.contains(object.of_class->number))
      return false;
    if (family.length && family.length != object.items.size()) return false;
    const bool is_function = object.type == Type::function;
    for (std::size_t at = is_function ? 1 : 0; at < object.items.size(); ++at) {
      // Its constructor may be under way. What is read from it is checked.
      if (object.type == Type::instance && object.items[at].is(Type::unbound)) continue;
      const auto field = family.fields.find(
          is_function
              ? Field{Field::Of::function, static_cast<std::size_t>(object.items[0].number), at - 1}
              : field_of(object.of_class, at));
      const bool is_key = object.type == Type::dict && at % 2 == 0;
      if (!holds(is_key ? family.keys : family.items, object.items[at], depth - 1) &&
          (field == family.fields.end() || !holds(field->second, object.items[at], depth - 1))) {
        return false;
      }
    }
    return true;
  }

  const Invocation& invocation_;
  Program program_;
  TypedProgram typed_;
  Machine machine_;
  std::string problem_;
  int checks_left_ = 0;
  mutable std::map<std::string, const Object*> interned_;
};

TEST(ScriptTypes, HoldEveryValueOfRandomPrograms) {
  testing::check_property(programs_wanted(150), [&] {
    const std::string text = testing::draw_one_in(3)
                                 ? SmallGames().game()
                                 : ProgramGenerator(testing::draw_below).program();
    const auto invocation = invoked(text);
    const std::string problem = TypeChecker(*invocation).problem_in(3);
    if (!problem.empty()) RC_FAIL(text + problem);
  });
}

TEST(ScriptTypes, HoldEveryValueOfTheWrittenCases) {
  const std::filesystem::path folder = testing::data_path("scripts");
  int checked = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".txt") continue;
    for (const ScriptCase& written : cases_in(entry.path().lexically_relative(folder))) {
      std::unique_ptr<Invocation> invocation;
      testing::refusal(
          [&] { invocation = std::make_unique<Invocation>(compiled(written.text), Arguments{}); });
      if (!invocation) continue;
      EXPECT_EQ(TypeChecker(*invocation).problem_in(2), "")
          << entry.path().filename() << " " << written.name;
      ++checked;
    }
  }
  EXPECT_GT(checked, 50);
}

ValueType result_type_of(const std::string& text) {
  const auto invocation = invoked(text);
  return infer_types(invocation->script().silent(), invocation->values())
      .value()
      .versions()[0]
      .result;
}

TypeSet result_of(const std::string& text) { return result_type_of(text).types; }

TEST(ScriptTypes, AreNarrowThroughObjectsAndCalls) {
  const TypeSet whole = type_set(Type::integer);
  EXPECT_EQ(result_of("def same(x): return x\ndef play():\n  same('a')\n  return same(1)"), whole);
  EXPECT_EQ(result_of("def play():\n  pairs = [('a', 1.5), ('b', 2.5)]\n  return max(pairs, "
                      "key=lambda p: p[1])[1]"),
            type_set(Type::real));
  EXPECT_EQ(result_of("class A:\n  def __init__(self): self.n, self.s = 1, ''\n  def __add__(self, "
                      "o): return 'x'\n"
                      "def play():\n  A() + 1\n  return A().n + 1"),
            whole);
  EXPECT_EQ(result_of("def play():\n  return sum(map(lambda n: n // 2, {1: 'a'}))"), whole);
  EXPECT_EQ(result_of(std::string(find_bundled_game("risk")->source)) & ~kWholeTypes, 0);
}

TEST(ScriptTypes, KnowWhichStringsAreInterned) {
  const auto is_interned = [](const std::string& result) {
    return result_type_of(
               "from dicesim import d\nSUITS = '♠ ♥'.split()\nTWICE = 'ab ab'.split()\n"
               "def play(): return " +
               result)
        .is_interned;
  };
  for (const char* result : {"'a' if d(2) == 1 else 'b'", "SUITS[d(2) - 1]",
                             "[(1, suit) for suit in SUITS].pop()[1]", "(0, 'a')[d(2) - 1]"})
    EXPECT_TRUE(is_interned(result)) << result;
  for (const char* result : {"TWICE[d(2) - 1]", "SUITS[0] * d(2)", "'ab'[d(2) - 1]", "'ab'[:d(2)]",
                             "SUITS[0].upper()", "(SUITS + [str(d(2))])[0]", "max('ab')"})
    EXPECT_FALSE(is_interned(result)) << result;
}

TEST(ScriptTypes, KnowWhichAttributesAreSetBeforeAnythingReadsThem) {
  const auto may_be_unset = [](const std::string& body) {
    const auto invocation = invoked(
        "from dicesim import d\nclass A:\n  x = 0\n  def set(self): self.x = 1\n"
        "  def get(self): return self.x\n  def __init__(self, all):\n    " +
        body + "\ndef made(): return A([])\ndef play(): return made().x");
    const TypedProgram typed = infer_types(invocation->script().silent(), {}).value();
    return std::ranges::any_of(typed.versions(), [&](const Version& version) {
      return version.function->name == "made" &&
             typed.family(version.result.family).fields.begin()->second.may_be(kAbsentTypes);
    });
  };
  for (const char* body : {"self.x = 1; all.append(self)", "self.set(); self.get()",
                           "me = self; me.x = 1 if d(2) == 1 else 2"})
    EXPECT_FALSE(may_be_unset(body)) << body;
  for (const char* body : {"all.append(self); self.x = 1", "self.get(); self.set()", "self.x += 1",
                           "if d(2) == 1: self.set()", "self.x = self"})
    EXPECT_TRUE(may_be_unset(body)) << body;
}

TEST(ScriptTypes, TellWhatAFunctionChanges) {
  const auto invocation =
      invoked(playing("hand = [1]\nreturn own(hand) + shared(hand) + len(leaks([hand]))") +
              "def own(hand):\n  more = hand + [d(6)]\n  more.sort()\n  return more[0]\n"
              "def shared(hand):\n  hand.append(1)\n  return 0\ndef leaks(hands): return hands[0]");
  const TypedProgram typed =
      infer_types(invocation->script().silent(), invocation->values()).value();
  std::map<std::string, std::pair<bool, bool>> found;
  for (const Version& version : typed.versions().subspan(1)) {
    found[version.function->name] = {version.effects.rolls, typed.keeps_to_itself(version)};
  }
  EXPECT_EQ(found,
            (decltype(found){
                {"own", {true, true}}, {"shared", {false, false}}, {"leaks", {false, false}}}));
}

TEST(ScriptTypes, ShareVersionsWhereCallsMultiply) {
  std::string text = "def f0(x): return x\n";
  for (int level = 1; level <= 40; ++level) {
    text += fmt::format("def f{0}(x): return f{1}(x) + f{1}(x) if x else 0\n", level, level - 1);
  }
  EXPECT_EQ(result_of(text + "def play(x=0): return f40(x)"), type_set(Type::integer));
}

}  // namespace
}  // namespace dicesim::script::types
