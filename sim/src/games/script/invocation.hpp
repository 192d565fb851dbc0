#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "dicesim/script/script.hpp"
#include "games/script/compiled_script.hpp"

namespace dicesim::script {

/// One of the things that a game returns.
struct Member {
  std::string name;  ///< Its key, or its position from 1; empty if it is the only one.
  bool is_label = false;
  bool operator==(const Member&) const = default;
};

/// What every game must return.
struct Shape {
  Type type = Type::integer;  ///< Or a tuple, or a dict.
  std::vector<Member> members{Member{}};
  /// Whether it was seen. If no trial game ends, a single number is assumed.
  bool is_known = false;
  bool operator==(const Shape&) const = default;
};

/// A script's function with its arguments. It is immutable once its shape is set.
class Invocation {
 public:
  /// Refuses an argument that the function doesn't have, and one that it lacks.
  Invocation(std::shared_ptr<const CompiledScript> script, const Arguments& given);

  [[nodiscard]] const CompiledScript& script() const { return *script_; }
  /// One for each parameter.
  [[nodiscard]] std::span<const Value> values() const { return values_; }
  [[nodiscard]] const Constants& constants() const { return constants_; }
  /// The script's, and then the words given as arguments.
  [[nodiscard]] const std::vector<std::string>& labels() const { return labels_; }
  [[nodiscard]] const Shape& shape() const { return shape_; }
  /// Which member of the result has this name. Refuses a name that none has.
  [[nodiscard]] std::size_t member_named(const std::string& name) const;

  /// Takes the shape of what a game has returned, or faults if it is no result.
  void set_shape(Value returned);
  /// Writes an outcome for each member, or faults.
  void read_result(Value returned, std::span<std::int64_t> outcomes) const;

 private:
  Value value_of(const Argument& argument);
  void add_label(const std::string& text);
  [[nodiscard]] std::int64_t outcome_of(Value value, const Member& member) const;
  [[noreturn]] void fault_on_shape(Value returned) const;

  std::shared_ptr<const CompiledScript> script_;
  Constants constants_;
  std::vector<Value> values_;
  std::vector<std::string> labels_;
  std::map<const Object*, std::int64_t> outcomes_of_labels_;
  Shape shape_;
  std::vector<Value> keys_;  // of a returned dict
};

}  // namespace dicesim::script
