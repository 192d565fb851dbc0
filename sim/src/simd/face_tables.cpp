#include "simd/face_tables.hpp"

namespace dicesim::simd {

bool has_byte_faces(const DieShape& die) {
  return unit_bits(die.drawn_sides()) == 8 && die.faces() < 256;
}

FaceTable faces_of_bytes(const DieShape& die) {
  FaceTable faces{};
  if (!has_byte_faces(die)) return faces;
  const std::uint64_t sides = die.drawn_sides();
  const std::uint64_t threshold = reject_below(sides);
  for (std::size_t unit = 0; unit < faces.size(); ++unit) {
    faces[unit] = static_cast<std::uint8_t>(die.face(face_of(unit, sides, 8, threshold)));
  }
  return faces;
}

FaceTable faces_of_numbers(const DieShape& die) {
  FaceTable faces{};
  if (!has_byte_faces(die)) return faces;
  for (std::size_t number = 1; number <= die.drawn_sides() && number < faces.size(); ++number) {
    faces[number] = static_cast<std::uint8_t>(die.face(number));
  }
  return faces;
}

ByteSteps::ByteSteps(const FaceTable& faces) {
  constexpr std::size_t kRun = 16;
  for (std::size_t run = 0; run < face.size(); ++run) {
    const std::size_t first = run * kRun;
    face[run] = faces[first] != 0 ? faces[first] : faces[first + 1];
    rejected[run] = static_cast<std::uint8_t>(first + kRun);
    last_unit[run] = static_cast<std::uint8_t>(first);
    for (std::size_t unit = first; unit < first + kRun; ++unit) {
      if (faces[unit] == 0) rejected[run] = static_cast<std::uint8_t>(unit);
      if (faces[unit] == face[run]) last_unit[run] = static_cast<std::uint8_t>(unit);
    }
    for (std::size_t unit = first; unit < first + kRun; ++unit) {
      const int found = unit == rejected[run] ? 0 : face[run] + (unit > last_unit[run] ? 1 : 0);
      fits = fits && found == faces[unit];
    }
  }
}

FaceBounds::FaceBounds(const DieShape& die)
    : sides(low_word(die.drawn_sides())), threshold(low_word(reject_below(die.drawn_sides()))) {
  if (!suit(die)) return;
  const std::uint64_t drawn = die.drawn_sides();
  for (const std::uint64_t last : die.last_numbers()) {
    // Faces of weight 0 at either end of the die have no bound among the units.
    if (last == 0) {
      ++first_face;
    } else if (last < drawn) {
      last_units.push_back(low_word(((last << unit_bits(drawn)) - 1) / drawn));
    }
  }
}

}  // namespace dicesim::simd
