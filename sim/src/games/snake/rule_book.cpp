#include "games/snake/rule_book.hpp"

#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::snake {

Words with_value(std::string pattern, std::string if_none) {
  return [pattern = std::move(pattern), if_none = std::move(if_none)](const RuleValue& value,
                                                                      const RuleSet& /*shared*/) {
    return value.is_none() ? if_none
                           : replace_all(pattern, "{}", replace_all(value.as_typed(), ",", ":"));
  };
}

// A word that has no text of its own stands for itself.
Words by_word(std::map<std::string, std::string> texts) {
  return [texts = std::move(texts)](const RuleValue& value, const RuleSet& /*shared*/) {
    const auto text = texts.find(value.as_typed());
    return text == texts.end() ? value.as_typed() : text->second;
  };
}

RuleValue to_value(Jump jump, const Rule& /*rule*/) {
  return RuleValue::list_of({jump.from, jump.to});
}

void from_value(const RuleValue& value, const Rule& /*rule*/, Jump& jump) {
  if (!value.is_list() || value.list().size() != 2) refuse("\"jumps\" must be a list of pairs");
  jump = {value.list()[0].integer(), value.list()[1].integer()};
}

Wording RuleBook::wording(const std::string& rule) const {
  const auto found = wordings_.find(rule);
  return found == wordings_.end() ? Wording{} : found->second;
}

std::vector<std::string> RuleBook::changed(const Rules& rules) const {
  std::vector<std::string> names;
  for (const auto& check : checks_) {
    if (std::string name = check(rules); !name.empty()) names.push_back(std::move(name));
  }
  return names;
}

}  // namespace dicesim::snake
