// Finds a program's types by abstract interpretation (Cousot and Cousot, 1977): it runs the code on
// types in the place of values, and widens them until running it adds nothing. A register's type
// depends on the instruction, and an object's doesn't. A test of a type narrows it, and a branch
// that no type can take is never reached, which removes the compiler's guards for special methods.
#pragma once

#include "games/script/types/families.hpp"
#include "games/script/vm/builtins.hpp"
#include "games/script/vm/operators.hpp"

namespace dicesim::script::types {

class Inference {
 public:
  explicit Inference(const Program& program) : program_(program) {}

  std::optional<TypedProgram> run(std::span<const Value> arguments);

 private:
  using Row = std::vector<ValueType>;
  struct Origin {
    std::optional<std::size_t> caller{};
    std::size_t depth = 0;
    std::size_t pass = 0;  // the last that ran it
    bool is_running = false;
  };
  // Of an invoke.
  struct Arguments {
    Row unnamed;
    std::vector<std::pair<std::string_view, ValueType>> named{};
    ValueType any_unnamed{}, any_named{};  // from * and **
    bool spreads = false;
  };

  // inference.cpp
  void run_version(std::size_t version);
  bool step(Site site, Row& r);
  bool flow_to(Site site, const Row& r);
  ValueType held_by_first_frame(Register which);
  bool execute(Site site, const Instruction& in, Row& r);
  bool branch(Site site, const Instruction& in, bool jumping, Row& r);
  ValueType tested(const Instruction& test, const ValueType& type, bool passes);
  bool needs_method(const ValueType& type, unsigned jobs);
  [[nodiscard]] bool is_over_budget() const;

  // objects.cpp
  bool is_set_at_once(Site site, std::size_t slot);
  ValueType made(Site site, const Instruction& in, const Row& r);
  void unpack(Site site, const Instruction& in, Row& r);
  ValueType item(Site site, const ValueType& container, const ValueType& index);
  void set_item(Site site, const ValueType& container, const ValueType& index,
                const ValueType& value);
  ValueType operated(Site site, const Instruction& in, const ValueType& a, const ValueType& b);
  ValueType attribute(Site site, const ValueType& object, std::size_t name, bool binds);
  void set_attribute(const ValueType& object, std::size_t name, const ValueType& value);
  ValueType container_of(Site site, TypeSet types, const ValueType& items, std::size_t part = 0);

  // calls.cpp
  std::size_t add_version(const Function& function, Origin origin);
  std::size_t version_for(Site site, const Function& function);
  ValueType call(Site site, const Function& function, const Row& parameters);
  ValueType invoke(Site site, const Instruction& in, const Row& r);
  ValueType invoke_value(Site site, const ValueType& callee, const Arguments& arguments,
                         bool may_be_instance);

  ValueType dict_of_keywords(Site site, const Arguments& arguments);
  ValueType bind_and_call(Site site, const Function& function, const Arguments& arguments);
  ValueType default_of(const Formal& formal, const Row& parameters);
  void add_callee(Site site, std::size_t callee);

  // natives.cpp
  ValueType native_result(Site site, Builtin builtin, const ValueType& b, const ValueType& c,
                          const ValueType& last);
  ValueType rarer_result(Site site, Builtin builtin, const ValueType& b, const ValueType& c,
                         const ValueType& last);
  ValueType copied(Site site, const ValueType& original);
  void add_pairs(Site site, const ValueType& dict, const ValueType& pairs);
  ValueType mixed(Site site, const Native& function, std::initializer_list<ValueType> operands);

  const Program& program_;
  Families families_;
  std::deque<Version> versions_;
  std::deque<Origin> origins_;
  std::map<std::pair<Site, const Function*>, std::size_t> by_site_;
  std::map<const Function*, std::size_t> shared_;
  std::map<const Instruction*, std::vector<bool>> set_at_once_;  // by Op::construct
  ValueType remembered_;                                         // by any function under @cache
  std::size_t cells_ = 0, work_ = 0, pass_ = 0, running_ = 0;
};

}  // namespace dicesim::script::types
