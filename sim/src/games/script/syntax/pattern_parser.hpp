#pragma once

#include <vector>

#include "games/script/syntax/expression_parser.hpp"

namespace dicesim::script {

/// The part of the parser that reads the patterns of `case`. It keeps only the names they bind.
class PatternParser : public ExpressionParser {
 public:
  using ExpressionParser::ExpressionParser;

 protected:
  /// Gives the node a binding for each name, and says whether the pattern matches anything.
  bool read_case_pattern(Node& parent);

 private:
  bool pattern();
  bool closed_pattern();
  bool sequence_pattern(std::string_view closer);
  void mapping_pattern();
  void class_arguments();
  void capture();
  bool read_value();

  std::vector<const Token*> captured_;
};

}  // namespace dicesim::script
