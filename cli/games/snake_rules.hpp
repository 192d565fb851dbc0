#pragma once

#include <vector>

#include "command.hpp"
#include "dicesim/result/document.hpp"
#include "dicesim/snake/input/board_file.hpp"

namespace dicesim::cli {

OptionGroup snake_rule_options(bool in_sweep);

/// The rule sets that a command line asks for. It refuses what is wrong whatever the combination.
class SnakeRules {
 public:
  SnakeRules(const Arguments& arguments, bool in_sweep);

  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  [[nodiscard]] const std::vector<snake::Jump>& added_jumps() const { return added_jumps_; }
  [[nodiscard]] snake::Rules at(std::size_t row) const;

 private:
  void add_option(const Arguments::Given& given, bool in_sweep);
  void add_board(const std::string& name);
  void check_boards() const;

  std::vector<Axis> axes_;
  snake::Choices fixed_;
  std::vector<snake::Jump> added_jumps_;
  std::vector<snake::BoardFile> boards_;
};

}  // namespace dicesim::cli
