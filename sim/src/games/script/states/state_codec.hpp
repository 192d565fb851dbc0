// A waiting game as bytes, and back. Games that can't be told apart should have the same bytes: so
// only live registers are kept, objects are numbered in the order met, and a set is sorted. Two
// names for one list stay two names for one list.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/script/invocation.hpp"

namespace dicesim::script {

class StateCodec {
 public:
  explicit StateCodec(const Invocation& invocation) : invocation_(invocation) {}

  /// Appends to `bytes`. The machine must be restored or started before it runs again.
  void save(Machine& machine, std::string& bytes);
  void restore(std::string_view bytes, Machine& machine);

 private:
  void write_value(Value value, std::uint64_t visit, std::string& bytes);
  Value read_value(const char*& next, Heap& heap);

  const Invocation& invocation_;
  std::vector<Object*> objects_;  // in the order met
};

}  // namespace dicesim::script
