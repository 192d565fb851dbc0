#include "games/script/results.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "games/script/vm/classes.hpp"
#include "games/script/vm/numbers.hpp"
#include "games/script/vm/text.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

constexpr std::size_t kMaxMembers = 1000;
// In bytes. A tally keeps the text of each label that is computed.
constexpr std::size_t kLongestLabel = 1000;

bool is_label(Value value) { return value.is(Type::text) || is_enum_member(value); }

Value word_of(Value label) { return is_enum_member(label) ? name_of_member(label) : label; }

bool is_one_result(Value value) { return value.is_numeric() || is_label(value); }

void check_result(Value value) {
  if (is_one_result(value)) return;
  if (value.is(Type::none)) {
    fault("the game's result is None; end every path with `return` and a number or a label");
  }
  fault(fmt::format("{} can't be a result; return a number, a label, or a tuple or a dict of those",
                    type_in_words(value)));
}

}  // namespace

std::int64_t Codebook::code_of(const GameResult& result) {
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = codes_.try_emplace(result, std::ssize(results_));
  if (is_new) results_.push_back(&entry->first);
  return entry->second;
}

GameResult Codebook::at(std::int64_t code) const {
  const std::scoped_lock lock(mutex_);
  return *results_.at(static_cast<std::size_t>(code));
}

std::vector<GameResult> Codebook::all() const {
  const std::scoped_lock lock(mutex_);
  std::vector<GameResult> results;
  results.reserve(results_.size());
  for (const GameResult* result : results_) results.push_back(*result);
  return results;
}

void ResultReader::list_label(Value word) {
  if (!labels_by_object_.emplace(word.object, labels_.size()).second) return;
  labels_by_text_.emplace(printable(plain_text(word)), labels_.size());
  labels_.push_back(plain_text(word));
}

const std::vector<std::string>& ResultReader::labels() const {
  static const std::vector<std::string> blank{""};
  return labels_.empty() ? blank : labels_;
}

void ResultReader::set_shape(Value returned) {
  const bool several = returned.is(Type::tuple) || returned.is(Type::dict);
  const std::span<const Value> items = several ? returned.items() : std::span(&returned, 1);
  const std::size_t stride = returned.is(Type::dict) ? 2 : 1;
  if (items.empty() || items.size() > stride * kMaxMembers) {
    fault("a result must have from 1 to 1,000 members");
  }
  Shape shape{several ? returned.type : Type::integer, {}, true, nullptr, shape_.is_conditional};
  std::vector<Key> keys;
  bool is_plain = true;
  for (std::size_t at = 0; at < items.size(); at += stride) {
    const Value value = items[at + stride - 1];
    check_result(value);
    std::string name = several ? std::to_string(at + 1) : "";
    if (stride == 2) {
      const Value key = items[at];
      name = plain_text(word_of(key));
      const bool taken =
          std::ranges::find(shape.members, name, &Member::name) != shape.members.end();
      if (name.empty() || taken || (key.is_object() && !is_label(key))) {
        fault("each key of a returned dict must be a word or a number of its own");
      }
      keys.push_back({!key.is_object() || key.object->frozen ? key : Value{}, is_label(key)});
    }
    shape.members.push_back({name, is_label(value)});
    is_plain = is_plain && (is_label(value) ? std::holds_alternative<Outcome>(label_of(value))
                                            : value.is_number());
  }
  shape_ = std::move(shape);
  keys_ = std::move(keys);
  if (!is_plain) use_codes();
}

void ResultReader::fault_on_shape(Value returned) const {
  if (returned.is(Type::none) || returned.is(Type::list) || returned.type >= Type::function)
    check_result(returned);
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

GameResult ResultReader::label_of(Value label) const {
  const Value value = word_of(label);
  if (const auto found = labels_by_object_.find(value.object); found != labels_by_object_.end())
    return found->second;
  std::string word = printable(plain_text(value));
  if (word.empty() && labels_.empty()) return Outcome{0};
  if (const auto found = labels_by_text_.find(word); found != labels_by_text_.end())
    return found->second;
  if (word.size() > kLongestLabel) pass_limit("a computed label is longer than 1,000 bytes");
  return word;
}

GameResult ResultReader::result_of(Value value, const Member& member) const {
  if (value.is_number() && !member.is_label) return value.number;
  if ((value.is_numeric() && !value.is_number()) && !member.is_label) {
    const double real = real_of(value, "a result");
    if (std::isfinite(real)) return real;
    const std::string problem =
        fmt::format("this returns {}, and a result must be finite", brief_text(value));
    allows_overflow_&& std::isinf(real) ? pass_limit(problem) : fault(problem);
  }
  if (!shape_.is_known || (shape_.type == Type::integer && !is_one_result(value) &&
                           value.is_object() && !value.is(Type::set))) {
    fault_on_shape(value);
  }
  check_result(value);
  if (!is_label(value) || !member.is_label) {
    fault(fmt::format("this returns {} where other games return {}; labels and numbers can't mix",
                      brief_text(value), member.is_label ? "a label" : "a number"));
  }
  return label_of(value);
}

bool ResultReader::is_key_of(Value key, std::size_t member) const {
  const Key& wanted = keys_[member];
  if (key.type == wanted.value.type && key.number == wanted.value.number) return true;
  return wanted.is_text && is_label(key) && plain_text(word_of(key)) == shape_.members[member].name;
}

template <class Take>
void ResultReader::for_each_result(Value returned, Take take) const {
  if (shape_.type == Type::integer) return take(0, result_of(returned, shape_.members[0]));
  const std::size_t count = shape_.members.size();
  if (!returned.is(shape_.type) || returned.items().size() != count + keys_.size()) {
    fault_on_shape(returned);
  }
  const std::vector<Value>& items = returned.items();
  for (std::size_t member = 0; member < count; ++member) {
    std::size_t at = member;
    // A dict's keys are nearly always in the same order.
    for (std::size_t tried = 0; !keys_.empty() && !is_key_of(items[2 * at], member);) {
      if (++tried == count) fault_on_shape(returned);
      at = (at + 1) % count;
    }
    take(member, result_of(items[keys_.empty() ? at : 2 * at + 1], shape_.members[member]));
  }
}

bool ResultReader::read(Value returned, std::span<GameResult> results) const {
  if (is_set_aside(returned)) return false;
  for_each_result(returned, [&](std::size_t member, GameResult result) {
    results[member] = std::move(result);
  });
  return true;
}

bool ResultReader::read(Value returned, std::span<std::int64_t> amounts) const {
  if (is_set_aside(returned)) {
    amounts.back() = 1;
    return false;
  }
  for_each_result(returned, [&](std::size_t member, const GameResult& result) {
    if (!shape_.is_coded() && !std::holds_alternative<Outcome>(result)) throw NeedsCodes();
    amounts[member] = shape_.is_coded() ? shape_.codes->code_of(result) : std::get<Outcome>(result);
  });
  return true;
}

GameResult ResultReader::shown(GameResult result, std::size_t member) const {
  const auto* number = std::get_if<Outcome>(&result);
  if (number == nullptr || !shape_.members[member].is_label) return result;
  return printable(labels()[static_cast<std::size_t>(*number)]);
}

std::string ResultReader::text_of(const GameResult& result, std::size_t member) const {
  const auto text = [](const auto& value) { return RuleValue(value).as_typed(); };
  return std::visit(text, shown(result, member));
}

}  // namespace dicesim::script
