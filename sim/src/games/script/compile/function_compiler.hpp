// Compiles one function in one pass over its tree. Its parts are in statements.cpp,
// expressions.cpp, conditions.cpp, loops.cpp, calls.cpp, builtin_calls.cpp, prints.cpp and
// dice.cpp.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "games/script/compile/compiler.hpp"
#include "games/script/compile/emitter.hpp"
#include "games/script/compile/facts.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/operators.hpp"

namespace dicesim::script {

/// A call of one of the script's own functions.
struct CallSite {
  std::size_t caller = 0, callee = 0;
  Position at = 0;
  bool in_print = false;
};

/// What the functions of a program share while they are compiled.
struct Compilation {
  const CompilerInput& input;
  Purpose purpose;
  Program program{};
  std::vector<const Node*> defs{};  ///< Of each function; null for a top-level statement.
  std::map<const Node*, std::size_t> numbers{};
  std::vector<CallSite> calls{};
  /// The functions that roll, or change a value that they didn't make.
  std::set<std::size_t> with_effects{};

  std::size_t number_of(const Node* def);
};

/// How a call that is compiled away is written.
struct Signature {
  std::string_view name;

  std::size_t least = 1, most = 1;  ///< Arguments without names.
  std::string_view keyword{};       ///< It may name the argument at `keyword_place`.
  std::size_t keyword_place = 1;
};

class FunctionCompiler {
 public:
  /// `unsure` are the variables that may be read before they are set, and so must be checked.
  /// Without them it makes a draft, from which they can be found.
  FunctionCompiler(Compilation& compilation, std::size_t number,
                   std::optional<std::set<Register>> unsure);
  Function compile();
  /// Whether it has unheard prints, of which a draft checks more than is needed.
  [[nodiscard]] bool has_prints() const { return facts_.has_value(); }

 private:
  using Temporaries = Emitter::Temporaries;
  using Arguments = std::vector<const Node*>;

  struct Loop {
    Label next, done;
  };
  struct InnerVariable {  // of a comprehension
    std::string_view name;
    Register where = kNoRegister;
    bool bound = false;
  };
  /// A loop's source of items. zip() and the like are compiled away, and are never values.
  struct Walk {
    enum class Kind : std::uint8_t { items, range, enumerate, zip, comprehension };
    Kind kind = Kind::items;
    const Node* node = nullptr;
    Register state = kNoRegister;
    Order order = Order::forward;
    std::vector<Walk> parts{};
    std::size_t inner_variables = 0;  ///< How many a comprehension sees of those around it.
  };
  /// Compiles a loop's body, which may jump to the label for the next item.
  using Body = std::function<void(Label next)>;

  [[noreturn]] void refuse_at(Position at, std::string_view message) const;
  [[noreturn]] void refuse_syntax(const Node& node) const;
  /// Refuses it inside print. It is no effect to change a list that the function has just made.
  void note_effect(Position at, const Node* changed = nullptr);

  // statements.cpp
  void declare_variables(const Node& def);
  void find_shared_variables(const Node& code);
  void top_level(const Node& line);
  void block(const Node& node);
  void statement(const Node& node);
  void assignment(const Node& node);
  void augmented(const Node& node);
  void store(const Node& target, Register value);
  void store_each(const Node& targets, Register first);
  void deletion(const Node& target);
  void if_statement(const Node& node);
  void loop_statement(const Node& node);
  [[nodiscard]] std::optional<Label> jump_target(const Node& node) const;
  void assertion(const Node& node);

  // expressions.cpp
  [[nodiscard]] Register register_of(const Node& node) const;
  [[nodiscard]] const Meaning* meaning_of(const Node& node) const;
  std::optional<Value> constant(const Node& node);
  std::optional<Value> constant_items(const Node& display);
  std::optional<std::int32_t> small_number(const Node& node);
  void load(Position at, Register to, Value known);
  void load_global(const Node& name, Register to, std::size_t global);
  void check_bound(const Node& name, Register where);
  Register loaded(Position at, Value known);
  Register value(const Node& node);
  /// The same where the value is only read through, so that a list of constants needn't be made.
  Register read_only(const Node& node);
  /// `to` may be a variable that the expression reads, so it is written last.
  void value_into(const Node& node, Register to);
  void name_into(const Node& node, Register to);
  void display_into(const Node& node, Register to);
  void add_to_display(Type type, Register whole, const Node& item);
  void operate_into(Register to, Register left, const Node& right, bool in_place);
  void chain_into(const Node& node, Register to);

  // conditions.cpp
  /// Jumps if the condition's truth is `when`.
  void branch(const Node& condition, bool when, Label to);
  void branch_on_comparison(const Node& node, bool when, Label to);
  [[nodiscard]] Operator comparison_before(const Node& node, std::size_t right) const;
  void choice_into(const Node& node, Register to);

  // loops.cpp
  [[nodiscard]] bool is_lazy(const Node& node) const;
  Walk open(const Node& iterable);
  Walk open_comprehension(const Node& node);
  Walk open_range(const Node& call);
  static Instruction step_of(const Walk& walk, Register item);
  void pull(const Walk& walk, Register item, Label done);
  Register pull_members(const Walk& walk, Label done);
  bool run_numbered(const Walk& walk, const Node& target, const Body& body);
  void run_loop(Position at, Instruction step, const Body& body);
  /// Each item goes to `target`, or without one to `item`.
  void run(const Walk& walk, const Node* target, Register item, const Body& body);
  void declare_inner_variables(const Node& comprehension);
  void run_clauses(const Walk& walk, std::size_t clause, const Node& node,
                   const std::function<void()>& body);
  void run_comprehension(const Walk& walk, const std::function<void()>& body);
  void for_each_value(const Walk& walk, const std::function<void(Register)>& body);
  Register gather(const Walk& walk, Type type);
  /// A container with the items of any iterable.
  Register container(const Node& iterable);

  // calls.cpp
  [[nodiscard]] std::string imported_name(const Node& node) const;
  [[nodiscard]] std::string_view builtin_called(const Node& node) const;
  [[nodiscard]] Arguments arguments_of(const Node& call, const Signature& signature) const;
  void call_into(const Node& call, Register to);
  [[nodiscard]] std::size_t place_of_argument(const Node& call, std::size_t at,
                                              const Node& def) const;
  void call_function(const Node& call, const Node& def, Register to);

  // prints.cpp
  void print(const Node& call);
  std::vector<Node> checks_in_print(const Node& call);
  void format_into(const Node& node, Register to);
  void check_format_into(const Node& field, Register to);

  // builtin_calls.cpp
  [[nodiscard]] static bool is_builtin(std::string_view name);
  void call_builtin_into(const Node& call, Register to);
  /// `object` is that of a method.
  void call_native_into(const Node& call, const Native& function, Register object, Register to);
  bool folds(const Native& function, const Arguments& arguments);
  void fold_into(Position at, Builtin builtin, const Arguments& arguments, Register to);
  void search_into(const Walk& walk, bool wanted, Register to);
  void extreme_into(const Node& call, bool greatest, Register to);
  void call_method(const Node& call, Register to);

  // dice.cpp
  [[nodiscard]] bool is_plain_roll(const Node& node) const;
  void roll_into(const Node& call, std::string_view imported, Register to);
  Instruction roll_of(const Node& sides, Register to);
  void roll_several(const Node& call, bool as_pool, Register to);
  bool roll_in_fixed_range(const Node& call, bool closed, Register to);
  void unit_real_into(Position at, Register to);
  void choose_into(Position at, Register options, Register to);

  // choices.cpp
  void choose_call_into(const Node& call, Register to);

  Compilation& compilation_;
  const CompilerInput& input_;
  std::size_t number_;
  const Node* def_;
  bool is_draft_;
  std::set<Register> unsure_;
  Emitter out_;
  std::vector<std::string> variable_names_;
  std::map<std::string_view, Register> variables_;
  std::set<std::string_view> shared_variables_;  // those that may hold what others can see
  std::map<std::string_view, Meaning> own_imports_;
  std::set<const Node*> leading_imports_;
  std::vector<InnerVariable> inner_;
  std::vector<Loop> loops_;
  bool in_print_ = false;
  std::optional<Facts> facts_;
  std::string_view just_appended_;  // the list that the statement before a print has added to
};

/// Whether it is a tuple or a list of targets or values, none with a star.
bool is_plain_group(const Node& node);

}  // namespace dicesim::script
