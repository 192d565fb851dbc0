// Translates one version of a function from bytecode to LLVM's assembly language.
//
// Each instruction is a list of cases, for the types that its operands may have. A case that they
// can't have is never written, and one that they must have needs no test. What no case takes goes
// to the interpreter, which runs that one instruction on the same objects.
#pragma once

#include <map>
#include <set>

#include "games/script/jit/stretches.hpp"
#include "games/script/vm/builtins.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/operators.hpp"

namespace dicesim::script::jit {

/// The most that the interpreter counts for an instruction, apart from what it does to many items.
inline constexpr std::size_t kFuelOfInstruction = 10;

/// With some probes, and the letters of a short string.
inline constexpr std::int64_t kFuelOfKey = 3 * kLookUpWork;

/// The registers that a call passes: the parameters that are read.
std::vector<Register> passed_registers(const Function& function);

class Translator {
 public:
  Translator(const types::TypedProgram& typed, Unit unit, Functions& functions);

  /// Gives the function, from its parameters on.
  IrText run();
  [[nodiscard]] Doings doings() const;
  [[nodiscard]] bool can_run_in_vain() const { return stretches_.can_run_in_vain(doings()); }

 private:
  using Label = IrFunction::Label;
  using Body = IrFunction::Body;
  /// Takes whether something holds, and ends the instruction.
  using Verdict = std::function<void(const Term&)>;

  /// The variables of a register. Most have just `bits`.
  struct Variables {
    Term bits{}, tag{}, real{};
  };
  /// A way into the function, or round a loop. It is written last, once all that it spans is known.
  struct Edge {
    Label label;
    std::size_t to = 0;
    std::optional<std::size_t> back_from{};
  };
  /// A function that an `invoke` may reach, with all its arguments that have no names.
  struct Target {
    std::size_t definition = 0;
    std::vector<Operand> unnamed;
  };

  /// What a loop over a container gives, by index.
  struct Items {
    ValueType type;
    Term size;
    std::optional<std::size_t> known_size;
    std::function<Operand(const Term& index)> at;
  };

  struct ComparedField {
    std::size_t place = 0;
    ValueType left, right;
  };
  using Fields = std::vector<ComparedField>;

  /// A run of instructions that is written without branches.
  struct Stretch {
    /// A variable for each place ahead, which says whether the game goes there.
    std::map<std::size_t, Term> arrivals{};
    // Of the instruction that is being written.
    Term predicate{};
    bool rejoins = false;  ///< An earlier one jumps to the next.
    Label next{};
  };

  // translator.cpp
  void declare_registers();
  void enter_at(std::size_t at);
  void translate_instruction();
  void write_edge(const Edge& edge);
  [[nodiscard]] Doings doings_between(std::size_t first, std::size_t last, bool in_round) const;
  Operand read_at(std::size_t at, Register which);
  /// Unbound for kNoRegister.
  Operand read(std::int32_t which);
  std::vector<Operand> read_row(Register first, std::size_t count);
  void write(std::size_t which, const Operand& value);
  [[nodiscard]] std::size_t jump_target() const { return function_.index_of(in_ + in_->jump); }
  /// What the register `a` may be once the instruction has gone on.
  [[nodiscard]] ValueType result_type() const;
  void go(std::size_t to);
  void go_on() { go(at_ + 1); }
  void give(const Operand& result);
  void jump_when(const Term& holds);
  /// A case, whose body ends the instruction unless the case turns out not to apply.
  void if_type(const Operand& value, TypeSet types,
               const std::function<void(const Operand&)>& body);
  /// Where only these types are left, what no case has taken is a fault, or too rare for code.
  void give_up_within(TypeSet left, TypeSet handled);
  void pass_to_runtime(Register which);
  void interpret();
  void check_dict_loops(std::size_t at);

  // predication.cpp
  void translate_stretch(std::size_t end);
  void arrive_in_stretch(std::size_t at);
  void open_way_in_stretch(std::size_t to);
  void translate_in_stretch(std::size_t at);
  void leave_stretch(std::size_t first);
  void go_in_stretch(std::size_t to, const Term& holds);
  /// Whether a way round this instruction needs the register as it is.
  [[nodiscard]] bool keeps_value_in_stretch(std::size_t which) const;
  void translate_search(const Search& search);

  // arithmetic.cpp
  Operand right_operand();
  Term checked(std::string_view operation, const Term& a, const Term& b);
  Term exact_real_of(const Operand& number);
  Term is_finite(const Term& real);
  void operate();
  void operate_on_wholes(Operator op, const Operand& a, const Operand& b);
  Term power_of_wholes(const Term& base, const Term& exponent);
  Term divide_wholes(Operator op, const Term& a, const Term& b);
  /// Whether it compares a register with a remainder by a constant that has just been taken.
  [[nodiscard]] bool tests_remainder(std::size_t at) const;
  void jump_on_remainder();
  void operate_on_reals(Operator op, const Operand& a, const Operand& b);
  void add_to_real_sum(const Operand& total, const Operand& item);
  void end_sum(const Operand& total);
  void better();
  void roll();

  // conditions.cpp
  Term order_of(Operator op, const Operand& a, const Operand& b);
  [[nodiscard]] bool has_only_classes(const Operand& value,
                                      const std::function<bool(const Class&)>& test) const;
  [[nodiscard]] bool is_compared_by_identity(const Operand& value) const;
  [[nodiscard]] bool can_test_equality(const Operand& a, const Operand& b) const;
  [[nodiscard]] std::optional<std::size_t> shared_length(const Operand& a, const Operand& b) const;
  Term equality(const Operand& a, const Operand& b);
  [[nodiscard]] std::optional<Fields> compared_fields(const Operand& a, const Operand& b) const;
  Term equality_of_fields(const Operand& a, const Operand& b, const Fields& fields);
  Term equality_of_lists(const Operand& a, const Operand& b);
  void order_tuples(Operator op, const Operand& a, const Operand& b, const Verdict& verdict);
  void compare(Operator op, const Operand& a, const Operand& b, const Verdict& verdict);
  void contains(const Operand& container, const Operand& item, const Verdict& verdict);
  void truth(const Operand& value, const Verdict& verdict);
  /// Whether an object that may have a class is of one that passes.
  Term is_of_class(const Operand& object, const std::function<bool(const Class&)>& passes);
  void jump_is();

  // containers.cpp
  [[nodiscard]] bool fits_in_frame(const std::vector<Operand>& items) const;
  /// The instruction's own result.
  Operand made(Type type, const std::vector<Operand>& items);
  void make();
  void length(const Operand& container, const std::function<void(const Term&)>& use);
  Term checked_index(const Operand& index, const Term& size);
  Term range_item(const Operand& range, const Term& index);
  Operand letter(const Operand& text, const Term& index);
  [[nodiscard]] bool is_pair_of_wholes(const Operand& value) const;
  /// The place of the key among the table's items, or -1.
  Term find_key(const Operand& table, const Operand& key);
  /// The same, after adding the key if it is new.
  Term add_key(const Operand& table, const Operand& key);
  void get_item();
  void set_item();
  void delete_item();
  void unpack();
  void get_attribute();
  void set_attribute();

  // gathering.cpp
  /// Of a range, a dict, its keys or its values; or else of lists, tuples and sets.
  Items items_of(const Operand& container);
  void if_short(const Term& size, const Body& body);
  void append_items(const Operand& list, const Items& items);
  /// The instruction's own result.
  Operand gathered(Type type, const Items& items);
  void get_slice(const Operand& sequence, const Operand& slice);
  /// As for a slice: a negative one counts from the end.
  Term clamped_index(const Term& index, const Term& size, const Term& low, const Term& high);
  void repeat(const Operand& list, const Term& times);
  void make_table(Type type, const std::vector<Operand>& items);

  // weights.cpp
  void running_weights(const Operand& sequence, const Operand& options);
  void weighted_index(const Operand& totals, const Operand& point);

  // loops.cpp
  Operand dict_behind(const Operand& container);
  void open();
  void next_item();
  void next_in_range();
  void count_down();

  // builtins.cpp
  void builtin();
  void number_builtin(Builtin id, const Operand& b);
  void range_builtin(Builtin id, const Operand& b, const Operand& c);
  void dict_builtin(Builtin id, const Operand& dict, const Operand& c);

  // sequences.cpp
  void list_builtin(Builtin id, const Operand& list, const Operand& c);
  void insert(const Operand& list, const Operand& index, const Operand& item);
  void items_builtin(Builtin id, const Operand& container, const Operand& c);
  void search_builtin(Builtin id, const Operand& sequence, const Operand& wanted);
  void for_each_item(const Items& items,
                     const std::function<void(const Operand& item, const Term& index)>& body);
  Term total_of(const Items& items, const std::function<Term(const Operand&)>& term);
  /// The index of the first item that equals it, or -1.
  Term index_of(const Operand& sequence, const Operand& wanted);
  void remove_at(const Operand& list, const Term& index);
  void sort_in_line(const Operand& list, std::size_t length, const Operand& reverse);
  void sort(const Operand& list, const Operand& reverse);
  void shuffle(const Operand& list);
  void extreme(bool greatest, const Items& items);

  // calls.cpp
  [[nodiscard]] std::optional<std::size_t> version_of(const Function& callee) const;
  void call_unit(Unit unit, const std::vector<Operand>& arguments);
  void call_function(const Function& callee, const std::vector<Operand>& parameters);
  std::optional<std::vector<Operand>> bound_parameters(const Function& callee,
                                                       const std::vector<Operand>& unnamed);
  /// These say whether they have left nothing to the runtime.
  bool call_target(Target target);
  bool call_constant(Value function, std::optional<Operand> self);
  bool invoke_method(const Operand& object, std::size_t attribute);
  bool invoke_value(const Operand& callee);
  void invoke();
  void resume();
  void yield();
  void enter_generator();
  [[nodiscard]] std::vector<Register> kept_registers(std::size_t at) const;

  const types::TypedProgram& typed_;
  const Program& program_;
  Unit unit_;
  const types::Version& version_;
  const Function& function_;
  Functions& functions_;
  GameWriter out_;
  std::vector<Variables> registers_;
  Term dividend_;                            // a variable, for the latest remainder by a constant
  std::optional<Register> shared_register_;  // of the first frame, which the others read
  StretchFinder stretches_;
  std::vector<Doings> doings_;              // by instruction
  std::set<std::size_t> wanted_, written_;  // instructions
  std::vector<Edge> edges_;
  std::optional<Stretch> stretch_;
  std::size_t at_ = 0;
  const Instruction* in_ = nullptr;
};

}  // namespace dicesim::script::jit
