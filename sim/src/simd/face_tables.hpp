// The tables from which vector code reads a die's faces. Face 0 stands for a rejected unit.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "random/die.hpp"
#include "random/layout.hpp"

namespace dicesim::simd {

using FaceTable = std::array<std::uint8_t, 256>;

/// Whether a die's units and its faces are both bytes. If not, the two tables below are all 0.
bool has_byte_faces(const DieShape& die);
/// The face for each unit.
FaceTable faces_of_bytes(const DieShape& die);
/// The face for each number that can be drawn, up to 255.
FaceTable faces_of_numbers(const DieShape& die);

/// A table of faces, as 16 runs of 16 units. In a run of a die with up to 16 sides, the face goes
/// up at most once, and at most one unit is rejected. So three look-ups by a unit's high four bits,
/// and two comparisons, give its face.
struct ByteSteps {
  using Table = std::array<std::uint8_t, 16>;

  explicit ByteSteps(const FaceTable& faces);

  alignas(16) Table face{};  ///< The run's first.
  Table last_unit{};         ///< The last in the run before the face goes up.
  Table rejected{};          ///< A unit of another run, if there is none.
  bool fits = true;          ///< Whether these give every face of the table.
};

/// Where the faces of a loaded die change, among units of up to 32 bits. A unit's face is the first
/// one, plus the number of `last_units` that are below it.
struct FaceBounds {
  /// Faces are counted in bytes.
  static bool suit(const DieShape& die) { return die.loaded() && die.faces() < 256; }

  /// It has no bounds unless they suit the die.
  explicit FaceBounds(const DieShape& die);

  std::uint32_t sides;      ///< As drawn.
  std::uint32_t threshold;  ///< See reject_below().
  std::uint32_t first_face = 1;
  std::vector<std::uint32_t> last_units;
};

}  // namespace dicesim::simd
