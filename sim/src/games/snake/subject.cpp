#include "games/snake/subject.hpp"

#include "games/snake/rule_book.hpp"
#include "games/snake/schema.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

std::string change_in_words(const std::string& rule, const RuleSet& shared) {
  const Words phrase = rule_book().wording(rule).phrase;
  return phrase ? phrase(shared[rule], shared)
                : replace_all(rule, "_", "-") + " " + shared[rule].as_typed();
}

std::vector<std::string> changes_from(const Rules& preset, RuleSet shared) {
  for (const char* told : {"size", "players", "board", "jumps"}) shared.erase(told);
  if (shared.has("trap_every") && shared["trap_every"].is_none()) shared.erase("setback");
  if (!shared["weights"].is_none()) shared.erase("sides");
  const RuleSet usual = to_rule_set(preset);
  std::vector<std::string> changes;
  for (const auto& [name, value] : shared) {
    if (value != usual[name]) changes.push_back(change_in_words(name, shared));
  }
  return changes;
}

std::string preset_phrase(const RuleSet& shared) {
  const std::vector<std::string> from_plain = changes_from(plain_rules(), shared);
  const std::vector<std::string> from_classroom = changes_from({}, shared);
  // The presets themselves vary, if nothing that tells them apart is shared.
  if (from_plain == from_classroom && !shared.has("start")) return listed(from_plain, "and");
  const bool is_plain = from_plain.size() <= from_classroom.size();
  const std::vector<std::string>& changes = is_plain ? from_plain : from_classroom;
  return (is_plain ? "plain rules" : "classroom rules") +
         (changes.empty() ? "" : " with " + listed(changes, "and"));
}

}  // namespace

void keep_title(const BoardFile& board, Setup& setup) {
  if (board.title.empty() || board.name == chutes_and_ladders().board) return;
  setup.titles[printable(board.name)] = printable(board.title);
}

std::string own_title(const RuleValue& board, const Setup& setup) {
  const std::string name = board.as_typed();
  if (const auto kept = setup.titles.find(name); kept != setup.titles.end()) return kept->second;
  return name == chutes_and_ladders().board ? load_board(name).title : "";
}

std::string board_title(const RuleValue& board, const Setup& setup) {
  const std::string title = own_title(board, setup);
  const std::string name = board.as_typed();
  return title.empty() ? name.substr(name.rfind('/') + 1) : title;
}

Subject subject_of(const RuleSet& shared, const Setup& setup) {
  Subject subject;
  if (!shared["board"].is_none()) subject.name = board_title(shared["board"], setup);
  if (subject.name == "-") subject.name.clear();
  for (const auto& [rule, noun] : {std::pair("players", "player"), std::pair("size", "square")}) {
    if (shared[rule].is_integer())
      subject.rules.push_back(counted(static_cast<std::uint64_t>(shared[rule].integer()), noun));
  }
  if (const RuleValue& jumps = shared["jumps"]; jumps.is_list() && !jumps.list().empty())
    subject.rules.push_back(counted(jumps.list().size(), "jump"));
  if (std::string preset = preset_phrase(shared); !preset.empty())
    subject.rules.push_back(std::move(preset));
  return subject;
}

}  // namespace dicesim::snake
