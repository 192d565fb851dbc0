#include "games/script/jit/module.hpp"

#include <fmt/format.h>

#include <map>

#include "games/script/jit/translator.hpp"
#include "games/script/types/escapes.hpp"

namespace dicesim::script::jit {
namespace {

// LLVM can't be interrupted, and takes a few seconds over so much.
constexpr std::size_t kMostModuleBytes = 6'000'000;
// A callee is translated before its caller goes on, on this thread's stack.
constexpr std::size_t kMostUnitsUnderWay = 100;

class ModuleWriter final : public Functions {
 public:
  explicit ModuleWriter(const types::TypedProgram& typed)
      : typed_(typed), has_recursion_(types::has_recursion(typed)) {}

  std::optional<IrText> run(const std::map<std::size_t, Value>& defaults) {
    const types::Version& first = typed_.versions()[0];
    GameWriter out(typed_);
    std::vector<Operand> arguments;
    for (const Register which : passed_registers(*first.function)) {
      const auto found = defaults.find(which);
      arguments.push_back(found != defaults.end()
                              ? out.constant(found->second)
                              : out.load_value(out.item_address({kPointer, "%arguments"}, which),
                                               first.type_at(0, which), Memory::constant));
    }
    out.finish_game(
        out.call_function(callee({}).name, out.push_roots({}), 0, arguments, first.result));
    out.place_exit();
    // Under clang's UBSan, a call through a pointer reads the bytes before the function.
    add(fmt::format("define i64 @{}({}, ptr %arguments)", kEntryName, kCommonParameters),
        out.body("[2 x i64] zeroinitializer"));
    return is_too_large_ ? std::nullopt : std::optional(std::move(module_));
  }

  Callee callee(Unit unit) override {
    const std::string name = fmt::format("{}{}", unit.resumes ? "resume" : "call", unit.version);
    const auto [entry, is_new] =
        callees_.try_emplace(unit, Callee{name, {true, true, true, true, kLongWork}});
    if (under_way_.contains(unit)) recursive_.insert(unit);
    is_too_large_ = is_too_large_ || under_way_.size() == kMostUnitsUnderWay ||
                    module_.text.size() > kMostModuleBytes;
    if (!is_new || is_too_large_) return entry->second;

    under_way_.insert(unit);
    Translator translator(typed_, unit, *this);
    IrText function = translator.run();
    under_way_.erase(unit);
    entry->second.doings = translator.doings();
    entry->second.can_run_in_vain = translator.can_run_in_vain();
    // Versions for different callers often come out the same.
    const auto [same, is_first] = names_.try_emplace(function, name);
    if (is_first || is_recursive(unit)) {
      add(fmt::format("define internal fastcc {} @{}", kReturned, name), function);
    } else {
      entry->second.name = same->second;
    }
    return entry->second;
  }

  [[nodiscard]] bool is_recursive(Unit unit) const override { return recursive_.contains(unit); }
  [[nodiscard]] bool has_room_in_frames() const override { return !has_recursion_; }

 private:
  void add(const std::string& heading, const IrText& function) {
    module_.text += heading + function.text;
    module_.literals.insert(module_.literals.end(), function.literals.begin(),
                            function.literals.end());
  }

  const types::TypedProgram& typed_;
  bool has_recursion_;
  IrText module_;
  std::map<Unit, Callee> callees_;  // one that is under way may do anything
  std::map<IrText, std::string> names_;
  std::set<Unit> under_way_, recursive_;
  bool is_too_large_ = false;
};

}  // namespace

std::optional<IrText> translate(const types::TypedProgram& typed,
                                const std::map<std::size_t, Value>& defaults) {
  return ModuleWriter(typed).run(defaults);
}

}  // namespace dicesim::script::jit
