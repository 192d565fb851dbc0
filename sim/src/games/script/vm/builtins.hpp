// The functions and methods that are written in C++. builtin_list.hpp lists them. None rolls a die
// or calls a script's code: those that do are written in Python, in library/.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/script/vm/builtin_list.hpp"
#include "games/script/vm/heap.hpp"

namespace dicesim::script {

enum class Builtin : std::uint16_t {
#define DICESIM_ID(id, ...) id,
  DICESIM_SCRIPT_BUILTINS(DICESIM_ID, DICESIM_ID, DICESIM_ID)
#undef DICESIM_ID
};

/// How a native function takes its arguments, as up to three operands. A method's object is the
/// first. `*rest` comes as a list or a tuple and `**named` as a dict, and whatever isn't given is
/// unbound.
struct Operands {
  static constexpr std::uint8_t kMost = 3;

  std::array<std::string_view, kMost> names{};
  std::uint8_t count = 0;
  std::uint8_t required = 0;                 ///< So many must be given.
  std::uint8_t first_named = 0;              ///< Those before it can't be given by name.
  std::uint8_t unnamed = 0;                  ///< Those from it on can be given only by name.
  std::uint8_t rest = kMost, named = kMost;  ///< Which is `*rest`, and which `**named`.
  /// A bit for each operand that is looped over to its end. For `*rest`, each of its items is.
  std::uint8_t iterates = 0;
  /// Likewise, for each that has ==, <, + or str() applied to it or to its items.
  std::uint8_t inspects = 0;
};

/// What a result may share with the arguments.
enum class Holds : std::uint8_t {
  nothing,
  item,   ///< It may be an argument, or an item of one.
  items,  ///< It may be a container of those.
};

struct Native {
  Builtin id;
  std::string_view name;  ///< "len", "math.sqrt", ".append", or "_native.x" for our own use.
  Operands operands;
  TypeSet receivers;  ///< What the first operand may be. Any other type is a fault.
  TypeSet gives;
  Holds holds;
  bool changes;  ///< It changes its first operand, and may store the others in it.
  Value (*run)(Heap& heap, Value a, Value b, Value c);

  [[nodiscard]] bool is_method() const { return name.starts_with('.'); }
  /// "sqrt", "append"
  [[nodiscard]] std::string_view short_name() const { return name.substr(name.rfind('.') + 1); }
};

std::span<const Native> all_natives();
const Native& native(Builtin builtin);
/// Null if there is none of this name.
const Native* find_native(std::string_view name);
/// The value of "math.pi" and the like.
std::optional<Value> find_native_constant(std::string_view name);

/// The operand that each argument of a call goes to, or why the call is wrong.
struct Placement {
  std::vector<std::uint8_t> operands;
  std::string problem;
};
/// The arguments are `unnamed` without names, of which a method's object is one, and then one for
/// each keyword.
Placement place_arguments(const Native& function, std::size_t unnamed,
                          std::span<const std::string_view> keywords);

Value call_builtin(Heap& heap, Builtin builtin, Value a, Value b, Value c);
/// The same, with arguments as they were written. The last of them have the keywords.
Value call_native(Heap& heap, const Native& function, std::span<const Value> arguments,
                  std::span<const std::string_view> keywords);

/// What max() or min() keeps of the best item so far, which may be unbound, and the next.
Value better_of(Heap& heap, bool greatest, Value best, Value next);

}  // namespace dicesim::script
