// What the functions of one program share while they are compiled.
//
// A method is compiled only once its class can have instances and its name is used, as in rapid
// type analysis (Bacon and Sweeney, 1996). Likewise `a + b` looks for an __add__ only if such a
// class has one. When an answer turns out to have been given too early, all is compiled again.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "games/script/compile/compiler.hpp"
#include "games/script/compile/definitions.hpp"

namespace dicesim::script {

/// Which functions roll, or change a value that they didn't make, directly or through others.
class CallGraph {
 public:
  /// Stands for whichever function or generator a value holds.
  static constexpr std::size_t kAnyValue = ~std::size_t{0};
  enum Kind : std::uint8_t { kChanges = 1, kRolls = 2 };

  /// The number of a definition, or one from new_user(), such as a print's.
  using User = std::size_t;
  User new_user() { return --last_; }
  User user_for(std::string_view attribute);

  void note(User user, Kind kind) { found_[user] |= kind; }
  void note_use(User user, User used) { users_[used].insert(user); }
  /// Whether one leads to the other, by calls whose functions are known or named.
  [[nodiscard]] bool leads_to(User user, User used) const;
  /// Hands each effect on to the users, but for those of `except`.
  [[nodiscard]] std::map<User, unsigned> spread(User except = kAnyValue - 1) const;

 private:
  User last_ = kAnyValue - 1;
  std::map<std::string, User, std::less<>> attributes_;
  std::map<User, unsigned> found_;
  std::map<User, std::set<User>> users_;
};

class Compilation {
 public:
  using Names = std::set<std::string, std::less<>>;
  // has() also answers for these features, which no attribute could be called.
  static constexpr std::string_view kGenerators = "a generator",
                                    kRiskyText = "a __str__ that may fail",
                                    kSpecialMethods = "a special method";
  static std::string effect_in_print(Position at) { return "an effect at " + std::to_string(at); }
  static std::string holder_of_values(std::string_view name) {
    return "a value in " + std::string(name);
  }

  Compilation(const CompilerInput& given, Purpose wanted, Names known)
      : input(given), definitions(given.definitions), purpose(wanted), present_(std::move(known)) {}

  const CompilerInput& input;
  Definitions& definitions;
  const Purpose purpose;
  Program program{};
  std::vector<const Definition*> functions{};  ///< To compile, in the program's order.
  CallGraph effects{};
  std::set<AttributeWrites::Write> writes{};
  Register scratch_register = 0;  ///< In the first function.
  std::map<Position, CallGraph::User> prints{};
  /// The comprehensions that may run over a set, by the place of their iterable.
  std::map<std::pair<const Definition*, Position>, CallGraph::User> unordered_loops{};
  /// Attributes that nothing may have, to be refused unless a class of the library turns up.
  std::map<Position, std::string> doubtful{};

  /// Its place among the functions.
  std::size_t number_of(const Definition& definition);
  /// The attribute's number.
  std::size_t use_attribute(std::string_view name);
  void use_class(const Class& kind);
  /// Gives the user of all functions in it.
  CallGraph::User use_value(Value constant);
  void note(std::string_view feature) { present_.emplace(feature); }

  /// Whether an object of the program may have this attribute.
  bool has(std::string_view attribute);
  bool has_any(std::initializer_list<std::string_view> attributes);
  /// For any of these Class::Jobs.
  bool has_method_for(unsigned jobs);
  /// Whether an operator, an attribute or a container's method may run a class's code.
  bool has_special_methods() { return has(kSpecialMethods); }
  [[nodiscard]] bool answered_too_early() const;
  [[nodiscard]] const Names& present() const { return present_; }

 private:
  void use_member(const Class& kind, std::size_t attribute);

  Names present_, denied_;
  std::set<std::size_t> used_attributes_, used_classes_;
  std::unordered_map<const Object*, CallGraph::User> used_values_;
};

}  // namespace dicesim::script
