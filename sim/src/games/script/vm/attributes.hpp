// The attributes of instances and classes. None of these calls a script's code.
#pragma once

#include <span>

#include "games/script/vm/bytecode.hpp"
#include "games/script/vm/heap.hpp"

namespace dicesim::script {

/// These belong to whole numbers and Fractions. No other built-in type has any but methods.
inline bool is_part_of_ratio(std::string_view attribute) {
  return attribute == "numerator" || attribute == "denominator";
}

class Attributes {
 public:
  /// Class attributes lie in `globals`.
  Attributes(Heap& heap, const Classes& classes, std::span<const Value> globals)
      : heap_(heap), classes_(classes), globals_(globals) {}

  /// An attribute's value. For a method that is its function, and what to give it first.
  struct Found {
    Value value{}, self{};
  };
  /// The value is unbound if there is none.
  [[nodiscard]] Found find(Value object, std::size_t attribute) const;
  [[nodiscard]] Found require(Value object, std::size_t attribute) const;
  /// The same as one value, with a method bound to its object.
  [[nodiscard]] Value get(Value object, std::size_t attribute) const;
  /// `even_if_frozen` is for a frozen dataclass while it is made.
  void set(Value object, std::size_t attribute, Value value, bool even_if_frozen) const;
  /// The global that an assignment to this attribute of a class sets.
  [[nodiscard]] std::size_t global_of(const Class& owner, std::size_t attribute) const;

  [[nodiscard]] bool passes(Test test, Value value, std::size_t n) const;

 private:
  [[nodiscard]] std::string name_of(std::size_t attribute) const;

  Heap& heap_;
  const Classes& classes_;
  std::span<const Value> globals_;
};

/// An instance or a named tuple, with these first slots.
Value construct(Heap& heap, const Class& kind, std::span<const Value> slots);

}  // namespace dicesim::script
