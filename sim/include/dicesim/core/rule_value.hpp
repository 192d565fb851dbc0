#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace dicesim {

class RuleSet;

/// What a rule is set to: none, true or false, a number, text, a list, or values by name.
/// It is immutable, and cheap to copy.
class RuleValue {
 public:
  using List = std::vector<RuleValue>;

  RuleValue() = default;
  // NOLINTBEGIN(google-explicit-constructor): so that values can be listed as {2, 3, "none"}
  template <std::integral Integer>
  RuleValue(Integer number) {
    if constexpr (std::same_as<Integer, bool>) {
      value_ = number;
    } else {
      value_ = static_cast<std::int64_t>(number);
    }
  }
  template <std::floating_point Real>
  RuleValue(Real number) : value_(static_cast<double>(number)) {}
  RuleValue(std::monostate /*none*/) {}
  RuleValue(std::string text) : value_(std::move(text)) {}
  RuleValue(const char* text) : value_(std::string(text)) {}
  // NOLINTEND(google-explicit-constructor)
  static RuleValue list_of(List items);
  /// A list that a script gets as a tuple.
  static RuleValue tuple_of(List items);
  static RuleValue map_of(RuleSet members);

  [[nodiscard]] bool is_none() const { return std::holds_alternative<std::monostate>(value_); }
  [[nodiscard]] bool is_flag() const { return std::holds_alternative<bool>(value_); }
  [[nodiscard]] bool is_integer() const { return std::holds_alternative<std::int64_t>(value_); }
  [[nodiscard]] bool is_real() const { return std::holds_alternative<double>(value_); }
  [[nodiscard]] bool is_number() const { return is_integer() || is_real(); }
  [[nodiscard]] bool is_tuple() const { return is_tuple_; }
  [[nodiscard]] bool is_text() const { return std::holds_alternative<std::string>(value_); }
  [[nodiscard]] bool is_list() const { return std::holds_alternative<SharedList>(value_); }
  [[nodiscard]] bool is_map() const { return std::holds_alternative<SharedMap>(value_); }

  /// Each throws InputError for a value of another kind.
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] double number() const;  ///< Whole or not.
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] const List& list() const;
  [[nodiscard]] const RuleSet& map() const;

  /// As it is typed on a command line: `none`, `4`, `bounce`, `1:38,16:6`.
  [[nodiscard]] std::string as_typed() const;
  /// As it is typed for a variable, where a list has brackets: `[4,6,"a b"]`.
  [[nodiscard]] std::string as_argument() const;

  bool operator==(const RuleValue& other) const;

 private:
  using SharedList = std::shared_ptr<const List>;
  using SharedMap = std::shared_ptr<const RuleSet>;

  std::variant<std::monostate, bool, std::int64_t, double, std::string, SharedList, SharedMap>
      value_;
  bool is_tuple_ = false;
};

/// Values by name, in the order in which they were first set.
class RuleSet {
 public:
  struct Entry {
    std::string name;
    RuleValue value;
    bool operator==(const Entry&) const = default;
  };

  RuleSet() = default;
  RuleSet(std::initializer_list<Entry> entries) : entries_(entries) {}

  [[nodiscard]] bool has(std::string_view name) const;
  /// None for a name that it doesn't have.
  const RuleValue& operator[](std::string_view name) const;
  void set(std::string_view name, RuleValue value);
  /// Sets each of the other's values.
  void update(const RuleSet& other);
  void erase(std::string_view name);

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] auto begin() const { return entries_.begin(); }
  [[nodiscard]] auto end() const { return entries_.end(); }
  bool operator==(const RuleSet&) const = default;

 private:
  std::vector<Entry> entries_;
};

}  // namespace dicesim
