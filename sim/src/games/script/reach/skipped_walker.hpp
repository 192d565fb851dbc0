// The walk over skipped code. Its parts are in skipped.cpp, skipped_calls.cpp and
// skipped_classes.cpp.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "games/script/reach/aliases.hpp"
#include "games/script/reach/readers.hpp"
#include "games/script/reach/scopes.hpp"
#include "games/script/reach/skipped.hpp"

namespace dicesim::script {

class SkippedWalker {
 public:
  SkippedWalker(const Source& source, const Node& file, const Reach& reach,
                const SharedVariables& shared)
      : source_(source),
        file_(file),
        reach_(reach),
        shared_(shared),
        scopes_(file),
        needed_(reach.statements.begin(), reach.statements.end()) {}

  void run();

 private:
  using Functions = std::span<const Node* const>;

  // skipped.cpp. Each walk gives what the value of its node may share.
  void complain(const Node& where, std::string_view deed, const Message& advice);
  void change(const Node& where, Sharing value);
  void escape(const Node& where, Sharing value);
  void refuse_reflection(const Node& where);
  void spend(const Node& where, std::size_t visits);
  Aliases::Variable& variable(std::string_view name);
  Sharing walk(const Node& node);
  Sharing walk_parts(const Node& node, std::size_t first = 0);
  Sharing walk_operands(const Node& node);
  Sharing walk_name(const Node& name);
  Sharing walk_object(const Node& attribute);
  Sharing walk_inside(const Node& node);
  void walk_statement(const Node& node);
  void walk_augmented(const Node& node);
  void walk_clause(const Node& clause, Sharing iterable);
  void check_rebinding(const Node& binder);
  void store(const Node& target, Sharing value, bool always, bool is_new = false);
  void put_into(const Node& container, Sharing more);

  // skipped_calls.cpp
  void define(const Node& function);
  void walk_function(const Node& def);
  void walk_return(const Node& node);
  Sharing use_function(const Node& def, const Node* call, bool with_arguments);
  Functions functions_named(const Node& callee);
  void pass(const Node& function, std::span<const Node> parameters, Sharing given);
  Sharing call_own(const Node& call, Functions functions, bool has_self);
  Sharing call_back(const Node& callee, Sharing given);
  [[nodiscard]] bool is_call_of(const Node& value,
                                std::initializer_list<std::string_view> paths) const;
  void walk_timed_code(const Node& code);
  bool walk_reflective_call(const Node& call, std::string_view path);
  SharedArguments walk_arguments(const Node& call, std::vector<const Node*>& callbacks);
  Sharing call_changer(const Node& call, const SharedArguments& given);
  Sharing walk_call(const Node& call);

  // skipped_classes.cpp
  void note_needed_code();
  void note_needed_class(const Node& type);
  Sharing walk_made_value(const Node& value);
  Sharing read_attribute(const Node& attribute, Sharing object);
  void store_attribute(const Node& target, Sharing value);
  void use_methods(const Node& attribute, Sharing object);
  void call_value(const Node& callee, Sharing value);
  [[nodiscard]] const Node* needed_class(const Node& value) const;
  void construct(const Node& call, const Node& type);

  const Source& source_;

  const Node& file_;
  const Reach& reach_;
  const SharedVariables& shared_;
  Scopes scopes_;
  std::set<const Node*> needed_;
  Aliases aliases_;
  std::vector<const Node*> called_;  // the functions that might run, in the order met
  struct Use {
    Sharing result = 0;
    Sharing is_checked = 0;  ///< Unless it runs only as the game does, which checks itself.
  };
  std::map<const Node*, Use> uses_;
  std::set<const Node*> methods_;     // of skipped classes
  std::set<const Node*> game_code_;   // the game's functions, its methods, and the defs in those
  std::vector<const Node*> classes_;  // that are needed
  std::multimap<std::string_view, const Node*> their_methods_;
  std::set<std::string_view> their_variables_;
  // What a needed class, or the game's own code, may have put in an attribute of any object.
  std::map<std::string_view, Sharing> attributes_;
  bool closures_change_ = false;  // or other functions that needed code makes

  Sharing operands_ = 0;  // of any operator, which a class may have defined
  const Node* function_ = nullptr;
  const Node* scope_ = nullptr;
  std::size_t visits_ = 0;
  Refusals refusals_;
  std::set<std::size_t> lines_refused_;
};

}  // namespace dicesim::script
