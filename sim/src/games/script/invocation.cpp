#include "games/script/invocation.hpp"

#include <utility>

#include "games/script/arguments.hpp"
#include "util/assert.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::script {
namespace {

bool ends_a_while_loop(const Instruction& in) { return in.op == Op::loop && in.flag; }

[[noreturn]] void refuse_missing(const CompiledScript& script, std::vector<std::string> names) {
  Message advice = "add";
  for (std::string& name : names) {
    advice += worded(" {}", variable(name, {"VALUE"}));
    name = in_quotes(name);
  }
  refuse_and_advise(fmt::format("{}: {} needs a value for {}", script.source().name(),
                                script.game_in_words(), listed(names, "and")),
                    advice);
}

}  // namespace

Invocation::Invocation(std::shared_ptr<const CompiledScript> script, const Arguments& given)
    : script_(std::move(script)), constants_(std::make_shared<Constants>(&script_->constants())) {
  const std::vector<Parameter>& parameters = script_->parameters();

  for (const auto& [name, argument] : given) {
    const auto parameter = std::ranges::find(parameters, nfkc(name),
                                             [](const Parameter& one) { return nfkc(one.name); });
    // The script was compiled with the others, which are top-level names.
    DICESIM_EXPECT(parameter != parameters.end() || script_->selection().variables.has(name));
    if (parameter != parameters.end()) given_[parameter->name] = argument;
  }
  if (has_instruction(script_->silent(), ends_a_while_loop)) reader_.allow_overflow();
  if (has_instruction(script_->silent(), sets_aside)) reader_.make_conditional();
  for (const std::string& label : script_->labels()) reader_.list_label(constants_->string(label));
  std::vector<std::string> missing;
  for (const Parameter& parameter : parameters) {
    const auto found = given_.find(parameter.name);
    values_.push_back(found != given_.end() ? value_of(found->second, *constants_)
                                            : parameter.default_value);
    if (found != given_.end() && found->second.is_text()) reader_.list_label(values_.back());
    if (values_.back().is(Type::unbound)) {
      missing.push_back(parameter.name);
    }
  }
  if (!missing.empty()) refuse_missing(*script_, missing);
}

std::size_t Invocation::member_named(const std::string& name) const {
  std::vector<std::string> names;
  for (const Member& member : shape().members) {
    if (printable(member.name) == name || !shape().is_known) return names.size();
    names.push_back(in_quotes(member.name));
  }
  const std::string function = script_->game_in_words();
  if (shape().type == Type::integer) {
    refuse("{} returns just one result, so there is no {} to choose", function, in_quotes(name));
  }
  refuse("{} returns several results; choose {}{}", function, listed(names, "or"),
         name.empty() ? "" : ", not " + in_quotes(name));
}

}  // namespace dicesim::script
