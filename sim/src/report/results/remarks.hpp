// One figure in words and digits, and the remarks that help to read a table of them.
#pragma once

#include <string>
#include <vector>

#include "report/results/layout.hpp"

namespace dicesim {

struct FigureText {
  std::string value;     ///< With the digits that its interval justifies.
  std::string interval;  ///< "2.33% to 2.39%"
  std::string exact;
};

/// Whether the figure is a value that a game can have, such as a median, and not an average.
bool is_an_outcome(const Figure& figure);
/// The decimals of a simulated figure that mean something; for a chance, those of its percentage.
int decimals_of(const Figure& figure, const FigureValue& found, const Row& row, bool is_chance);
FigureText figure_text(const Figure& figure, const FigureValue& found, const Row& row,
                       bool is_chance);

/// What is said under a table, gathered from its rows. However many rows there are, it says little.
class Remarks {
 public:
  explicit Remarks(const Layout& layout) : layout_(layout) {}
  void add(const Row& row);
  /// For a row whose table has no room to say why it has no figures.
  void add_error(const Row& row);
  [[nodiscard]] std::vector<std::string> sentences(bool shows_z) const;

 private:
  void say(std::string sentence);

  const Layout& layout_;
  std::vector<std::string> said_;
  std::uint64_t unsaid_ = 0;
  std::uint64_t fewest_games_ = 0;  // 0 until a row has some
  bool has_z_ = false;
  bool could_try_solve_ = false;
};

/// "played" or "solved"
inline const char* treated(Verb verb) { return simulates(verb) ? "played" : "solved"; }

}  // namespace dicesim
