// All that a strategy may go by, as bytes, and back. The bytes depend on the values alone, and not
// on which objects hold them, so they mean the same to every machine that runs the script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/script/vm/heap.hpp"

namespace dicesim::script {

/// The items of the tuple that a call of `choose` gives to the machine.
enum ChoicePart : std::uint8_t {
  kChoiceOptions,
  kChoiceMinimize,
  kChoiceHeading,  ///< A string of the call's line and its keywords: "9 face left".
  kChoicePicked,   ///< Which option a fixed strategy has picked, from 1; or None.
  kChoiceSeen,     ///< The first of the keywords' values.
};

/// Appends the line, the options and what is seen. It faults if a value contains itself.
void write_situation(Value choice, std::string& bytes);
bool is_minimizing(Value choice);

struct SeenSituation {
  std::size_t line = 0;
  std::vector<Value> options;
  std::vector<std::string> names;
  std::vector<Value> seen;  ///< For each name.
};

/// Its objects are made in the heap.
SeenSituation read_situation(std::string_view bytes, Heap& heap);

}  // namespace dicesim::script
