// A call of `choose`.

#include <fmt/format.h>

#include "games/script/choices/situation.hpp"
#include "games/script/compile/function_compiler.hpp"

namespace dicesim::script {

void FunctionCompiler::choose_call_into(const Node& call, Register to) {
  const auto is_keyword = [&](std::size_t at) { return call[at].is(Syntax::keyword); };
  std::string heading = std::to_string(input_.source.line_number(call.at));
  std::size_t parts = kChoiceSeen;
  for (std::size_t at = 0; at < call.size(); ++at) {
    if (call.size() == 1 || call[at].is(Syntax::starred) || is_keyword(at) != (at > 1)) {
      refuse_at(call.at,
                "choose() takes the options, and then what the player sees, each by its name: "
                "choose([\"keep\", \"roll\"], face=face)");
    }
    if (!is_keyword(at) || call[at].word == "minimize") continue;
    heading += fmt::format(" {}", call[at].word);
    ++parts;
  }
  note_roll();

  const Register first = out_.take(parts), index = out_.take(), choice = out_.take();
  const Register options = after(first, kChoiceOptions);
  out_.move(call.at, options, read_only(call[1]));
  load(call.at, after(first, kChoiceMinimize), Value::boolean(false));
  load(call.at, after(first, kChoiceHeading), input_.constants.string(heading));
  load(call.at, after(first, kChoicePicked), Value::none());
  for (std::size_t at = 2, part = kChoiceSeen; at < call.size(); ++at) {
    value_into(call[at][0],
               after(first, call[at].word == "minimize" ? kChoiceMinimize + 0U : part++));
  }
  out_.builtin(call.at, index, Builtin::count_options, options);
  out_.make(call.at, choice, Type::tuple, first, parts);
  out_.emit(call.at, {.op = Op::roll, .a = index, .b = index, .c = choice});
  out_.emit(call.at, with_detail({.op = Op::subtract_number, .a = index, .b = index, .n = 1},
                                 Operator::subtract));
  out_.emit(call.at, {.op = Op::get_item, .a = to, .b = options, .c = index});
}

}  // namespace dicesim::script
