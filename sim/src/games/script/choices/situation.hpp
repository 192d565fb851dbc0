// All that a strategy may go by, as bytes, and back. The bytes depend on the values alone, and not
// on which objects hold them, so they mean the same to every program of one script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/script/vm/bytecode.hpp"
#include "games/script/vm/heap.hpp"

namespace dicesim::script {

/// The items of the tuple that a call of `choose` gives to the machine.
enum ChoicePart : std::uint8_t {
  kChoiceOptions,  ///< A tuple.
  kChoiceMinimize,
  kChoiceHeading,  ///< A string of the call's line and its keywords: "9 face left".
  kChoicePicked,   ///< Which option a fixed strategy has picked, from 1; or 0.
  kChoiceSeen,     ///< The first of the keywords' values.
};

inline bool is_minimizing(Value choice) { return choice.items()[kChoiceMinimize].number != 0; }
inline std::uint64_t picked_in(Value choice) {
  return static_cast<std::uint64_t>(choice.items()[kChoicePicked].number);
}

/// Appends all but the side. It faults if a value contains itself.
void write_situation(Value choice, const Program& program, std::string& bytes);
/// The same situation, before a fixed strategy had picked.
std::string without_pick(std::string_view bytes);

struct SeenValue {
  Value value;             ///< It is only fit to be shown.
  std::string_view bytes;  ///< They are equal for values that a strategy can't tell apart.
};

struct SeenSituation {
  std::size_t picked = 0;
  std::size_t line = 0;
  std::vector<SeenValue> options{};
  std::vector<std::string> names{};
  std::vector<SeenValue> seen{};  ///< For each name.
};

/// Its objects are made in the heap.
SeenSituation read_situation(std::string_view bytes, const Program& program, Heap& heap);

/// Python's repr(), but a function or an Enum's member has its name, and an object its attributes.
std::string described(Value seen);
/// The same for people, with no quotes round a string.
std::string shown_text(Value seen);
/// "face=4, left=2"
std::string seen_in_words(const SeenSituation& situation);

}  // namespace dicesim::script
