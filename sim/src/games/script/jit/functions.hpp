#pragma once

#include <string>

#include "games/script/jit/game_writer.hpp"

namespace dicesim::script::jit {

/// A generator's version is two functions: one makes it, and the other resumes it.
struct Unit {
  std::size_t version = 0;
  bool resumes = false;
  auto operator<=>(const Unit&) const = default;
};

struct Callee {
  std::string name;
  Doings doings;
  bool can_run_in_vain = false;  ///< As a property or a key usually can.
};

/// The functions of one program.
class Functions {
 public:
  virtual ~Functions() = default;
  /// It is translated first, unless that is under way.
  virtual Callee callee(Unit unit) = 0;
  [[nodiscard]] virtual bool is_recursive(Unit unit) const = 0;
  /// Whether objects may lie in them, which a deep stack has no room for.
  [[nodiscard]] virtual bool has_room_in_frames() const = 0;
};

}  // namespace dicesim::script::jit
