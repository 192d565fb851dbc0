#include "games/script/invocation.hpp"

#include <utility>

#include "games/script/arguments.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::script {
namespace {

[[noreturn]] void refuse_argument(const CompiledScript& script, const std::string& name) {
  std::vector<std::string> names;
  for (const Parameter& parameter : script.parameters()) names.push_back(parameter.name);
  const std::string nearest = nearest_name(name, names);
  refuse("{}: {}() has no argument {}; {}", script.source().name(), script.function(),
         in_quotes(name),
         !nearest.empty() ? "did you mean " + in_quotes(nearest) + "?"
         : names.empty()  ? "it takes none"
                          : "it takes " + listed(names, "and"));
}

}  // namespace

Invocation::Invocation(std::shared_ptr<const CompiledScript> script, const Arguments& given)
    : script_(std::move(script)), constants_(std::make_shared<Constants>(&script_->constants())) {
  const std::vector<Parameter>& parameters = script_->parameters();

  for (const auto& [name, argument] : given) {
    const auto parameter = std::ranges::find(parameters, nfkc(name),
                                             [](const Parameter& one) { return nfkc(one.name); });
    if (parameter == parameters.end()) refuse_argument(*script_, name);
    given_[parameter->name] = argument;
  }
  for (const std::string& label : script_->labels()) reader_.list_label(constants_->string(label));
  for (const Parameter& parameter : parameters) {
    const auto found = given_.find(parameter.name);
    values_.push_back(found != given_.end() ? value_of(found->second, *constants_)
                                            : parameter.default_value);
    if (found != given_.end() && found->second.is_text()) reader_.list_label(values_.back());
    if (values_.back().is(Type::unbound)) {
      refuse("{}: {}() needs a value for {}; set it, or give it a default in the def",
             script_->source().name(), script_->function(), in_quotes(parameter.name));
    }
  }
}

std::size_t Invocation::member_named(const std::string& name) const {
  std::vector<std::string> names;
  for (const Member& member : shape().members) {
    if (printable(member.name) == name || !shape().is_known) return names.size();
    names.push_back(in_quotes(member.name));
  }
  const std::string& function = script_->function();
  if (shape().type == Type::integer) {
    refuse("{}() returns just one result, so there is no {} to choose", function, in_quotes(name));
  }
  refuse("{}() returns several results; choose {}{}", function, listed(names, "or"),
         name.empty() ? "" : ", not " + in_quotes(name));
}

}  // namespace dicesim::script
