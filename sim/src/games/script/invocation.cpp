#include "games/script/invocation.hpp"

#include <utility>

#include "games/script/vm/text.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::script {
namespace {

constexpr std::size_t kMaxMembers = 1000;

void check_outcome(Value value) {
  if (value.is_number() || value.is(Type::text)) return;
  if (value.is(Type::none)) {
    fault("the game's result is None; end every path with `return` and a number or a label");
  }
  fault(fmt::format("{} can't be a result; return a number, a label, or a tuple or a dict of those",
                    type_in_words(value)));
}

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
    : script_(std::move(script)), constants_(&script_->constants()) {
  const std::vector<Parameter>& parameters = script_->parameters();
  Arguments by_parameter;
  for (const auto& [name, argument] : given) {
    const auto parameter = std::ranges::find(parameters, nfkc(name),
                                             [](const Parameter& one) { return nfkc(one.name); });
    if (parameter == parameters.end()) refuse_argument(*script_, name);
    by_parameter[parameter->name] = argument;
  }
  for (const std::string& label : script_->labels()) add_label(label);
  for (const Parameter& parameter : parameters) {
    const auto found = by_parameter.find(parameter.name);
    values_.push_back(found != by_parameter.end() ? value_of(found->second)
                                                  : parameter.default_value);
    if (values_.back().is(Type::unbound)) {
      refuse("{}: {}() needs a value for {}; set it, or give it a default in the def",
             script_->source().name(), script_->function(), in_quotes(parameter.name));
    }
  }
}

void Invocation::add_label(const std::string& text) {
  if (outcomes_of_labels_.emplace(constants_.string(text).object, labels_.size()).second) {
    labels_.push_back(text);
  }
}

Value Invocation::value_of(const Argument& argument) {
  if (const auto* word = std::get_if<std::string>(&argument)) {
    if (!is_valid_utf8(*word)) {
      refuse("the argument {} isn't text in UTF-8", in_quotes(*word));
    }
    add_label(*word);
    return constants_.string(*word);
  }
  if (const auto* truth = std::get_if<bool>(&argument)) return Value::boolean(*truth);
  const auto* number = std::get_if<std::int64_t>(&argument);
  return number != nullptr ? Value::integer(*number) : Value::none();
}

std::size_t Invocation::member_named(const std::string& name) const {
  std::vector<std::string> names;
  for (const Member& member : shape_.members) {
    if (printable(member.name) == name || !shape_.is_known) return names.size();
    names.push_back(in_quotes(member.name));
  }
  const std::string& function = script_->function();
  if (shape_.type == Type::integer) {
    refuse("{}() returns just one result, so there is no {} to choose", function, in_quotes(name));
  }
  refuse("{}() returns several results; choose {}{}", function, listed(names, "or"),
         name.empty() ? "" : ", not " + in_quotes(name));
}

void Invocation::set_shape(Value returned) {
  const bool several = returned.is(Type::tuple) || returned.is(Type::dict);
  const std::span<const Value> items = several ? returned.items() : std::span(&returned, 1);
  const std::size_t stride = returned.is(Type::dict) ? 2 : 1;
  if (items.empty() || items.size() > stride * kMaxMembers) {
    fault("a result must have from 1 to 1,000 members");
  }
  Shape shape{several ? returned.type : Type::integer, {}, true};
  std::vector<Value> keys;
  for (std::size_t at = 0; at < items.size(); at += stride) {
    const Value value = items[at + stride - 1];
    check_outcome(value);
    std::string name = several ? std::to_string(at + 1) : "";
    if (stride == 2) {
      name = plain_text(keys.emplace_back(items[at]));
      const bool taken =
          std::ranges::find(shape.members, name, &Member::name) != shape.members.end();
      if (name.empty() || taken || (items[at].is_object() && !items[at].is(Type::text))) {
        fault("each key of a returned dict must be a word or a number of its own");
      }
    }
    shape.members.push_back({name, value.is(Type::text)});
  }
  shape_ = std::move(shape);
  keys_ = std::move(keys);
}

void Invocation::fault_on_shape(Value returned) const {
  if (returned.is(Type::none) || returned.is(Type::list)) check_outcome(returned);
  if (!shape_.is_known) {
    pass_limit("games this long, or that fail this often, can return only a single number");
  }
  std::vector<std::string> names;
  for (const Member& member : shape_.members) names.push_back(in_quotes(member.name));
  std::string others = shape_.members[0].is_label ? "a label" : "a number";
  if (shape_.type == Type::tuple) others = fmt::format("a tuple of {}", names.size());
  if (shape_.type == Type::dict) others = "a dict with the keys " + listed(names, "and");
  fault(fmt::format("this returns {}, but other games return {}; give all the same shape",
                    brief_text(returned), others));
}

std::int64_t Invocation::outcome_of(Value value, const Member& member) const {
  if (value.is_number() && !member.is_label) return value.number;
  if (!shape_.is_known || (shape_.type == Type::integer && !value.is(Type::text) &&
                           value.is_object() && !value.is(Type::set))) {
    fault_on_shape(value);
  }
  check_outcome(value);
  if (value.is_number() || !member.is_label) {
    fault(fmt::format("this returns {} where other games return {}; labels and numbers can't mix",
                      brief_text(value), member.is_label ? "a label" : "a number"));
  }
  const auto found = outcomes_of_labels_.find(value.object);
  if (found == outcomes_of_labels_.end()) {
    fault(fmt::format("{} is only a key of a returned dict, and so no label; write it here",
                      brief_text(value)));
  }
  return found->second;
}

void Invocation::read_result(Value returned, std::span<std::int64_t> outcomes) const {
  if (shape_.type == Type::integer) {
    outcomes[0] = outcome_of(returned, shape_.members[0]);
    return;
  }
  const std::size_t count = shape_.members.size();
  if (!returned.is(shape_.type) || returned.items().size() != count + keys_.size()) {
    fault_on_shape(returned);
  }
  const std::vector<Value>& items = returned.items();
  for (std::size_t member = 0; member < count; ++member) {
    std::size_t at = member;
    // A dict's keys are nearly always in the same order.
    for (std::size_t tried = 0; !keys_.empty(); at = (at + 1) % count) {
      const Value key = items[2 * at];
      if (key.type == keys_[member].type && key.number == keys_[member].number) break;
      if (++tried == count) fault_on_shape(returned);
    }
    outcomes[member] = outcome_of(items[keys_.empty() ? at : 2 * at + 1], shape_.members[member]);
  }
}

}  // namespace dicesim::script
