#pragma once

#include <vector>

#include "games/script/syntax/expression_parser.hpp"

namespace dicesim::script {

/// The part of the parser that reads the patterns of `case`. A pattern is the node of the
/// expression that looks like it: a list for any sequence, a dict, a call, a boolean for `|`, or a
/// value. A name that it binds is a binding, of the pattern before `as`; and `_` is absent.
class PatternParser : public ExpressionParser {
 public:
  using ExpressionParser::ExpressionParser;

 protected:
  Node case_pattern();

 private:
  Node pattern();
  Node closed_pattern();
  Node sequence_pattern(const Token& start, std::string_view closer);
  Node mapping_pattern(const Token& opener);
  Node class_pattern(Node named);
  Node capture(Node matched = {});
  Node value_pattern();
  Node number_pattern();

  std::vector<const Token*> captured_;
};

bool matches_everything(const Node& pattern);

}  // namespace dicesim::script
