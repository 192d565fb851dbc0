#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "dicesim/script/script.hpp"
#include "games/script/compiled_script.hpp"
#include "games/script/results.hpp"

namespace dicesim::script {

/// A script's function with its arguments. It is immutable once its shape is set.
class Invocation {
 public:
  /// The script must have been compiled for these names. Refuses an argument that is missing.
  Invocation(std::shared_ptr<const CompiledScript> script, const Arguments& given);

  [[nodiscard]] const CompiledScript& script() const { return *script_; }
  [[nodiscard]] const std::shared_ptr<const CompiledScript>& shared_script() const {
    return script_;
  }
  /// One for each parameter.
  [[nodiscard]] std::span<const Value> values() const { return values_; }
  [[nodiscard]] const Constants& constants() const { return *constants_; }
  /// The arguments that were given, by the names of their parameters.
  [[nodiscard]] const Arguments& given() const { return given_; }
  /// The script's, and then the words given as arguments.
  [[nodiscard]] const std::vector<std::string>& labels() const { return reader_.labels(); }
  [[nodiscard]] const Shape& shape() const { return reader_.shape(); }
  [[nodiscard]] const ResultReader& reader() const { return reader_; }
  /// Which member of the result has this name. Refuses a name that none has.
  [[nodiscard]] std::size_t member_named(const std::string& name) const;

  /// Takes the shape of what a game has returned, or faults if it is no result.
  void set_shape(Value returned) { reader_.set_shape(returned); }
  void use_codes() { reader_.use_codes(); }

 private:
  std::shared_ptr<const CompiledScript> script_;
  std::shared_ptr<Constants> constants_;  // copies share it
  Arguments given_;
  std::vector<Value> values_;
  ResultReader reader_;
};

}  // namespace dicesim::script
