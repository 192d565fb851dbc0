// Writes a strategy as a Python function, with a dict for each set of keywords. Where that is
// shorter, the dict leaves out one number, and lists the values of it at which the option changes.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "games/script/strategy/report.hpp"
#include "games/script/syntax/source.hpp"
#include "report/numbers.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

/// A script may have a megabyte, and the game needs some of it.
constexpr std::size_t kMostFunctionBytes = kMaxScriptBytes - 50'000;

// A function is told neither the line nor the side, so questions with the same keywords share a
// dict.
class Lookup {
 public:
  Lookup(const StrategyTable& table, std::vector<std::string> names)
      : table_(table), names_(std::move(names)) {}

  // With what it sees in the order of the names.
  void add(const StrategyRow& row) {
    const std::vector<std::string>& own = table_.questions[row.question].names;
    StrategyRow& added =
        rows_.emplace_back(StrategyRow{row.question, {}, row.options, row.best, row.frequency});
    for (const std::string& name : names_) {
      added.seen.push_back(
          row.seen[static_cast<std::size_t>(std::ranges::find(own, name) - own.begin())]);
    }
  }

  // Keeps the commonest of rows that look alike. Gives one of any two that it must tell apart.
  const StrategyRow* merge(bool minds_unmet) {
    std::ranges::stable_sort(rows_, [](const StrategyRow& a, const StrategyRow& b) {
      return std::tie(a.seen, a.options, b.frequency) < std::tie(b.seen, b.options, a.frequency);
    });
    for (const StrategyRow& row : rows_) {
      const StrategyRow* before = kept_.empty() ? nullptr : kept_.back();
      if (before == nullptr || before->seen != row.seen || before->options != row.options) {
        needs_options_ |= before != nullptr && before->seen == row.seen;
        kept_.push_back(&row);
      } else if (before->best_fact() != row.best_fact() && (minds_unmet || row.is_met())) {
        return &row;
      }
    }
    return nullptr;
  }

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  struct Code {
    std::string dict, body;
  };

  Code write(const std::string& dict) {
    gives_index_ = !std::ranges::all_of(kept_, [&](const StrategyRow* row) {
      return table_.facts[row->best_fact()].key == Fact::Key::itself;
    });
    for (std::size_t place = 0; place < names_.size(); ++place) keys_.push_back(key_at(place));
    Code best = write_along(dict, names_.size());
    for (std::size_t place = 0; place < names_.size(); ++place) {
      const auto is_number = [&](const StrategyRow* row) {
        return table_.facts[row->seen[place]].json.is_number();
      };
      if (!std::ranges::all_of(kept_, is_number)) continue;
      Code code = write_along(dict, place);
      if (code.dict.size() < best.dict.size()) best = std::move(code);
    }
    return best;
  }

 private:
  [[noreturn]] static void refuse_object(const std::string& what) {
    refuse_and_advise(
        fmt::format("the strategy can't be written as Python, because {} can't be looked up", what),
        "give choose() numbers, strings, and lists or tuples of those");
  }

  [[nodiscard]] Fact::Key key_at(std::size_t place) const {
    Fact::Key least = Fact::Key::none, most = Fact::Key::itself;
    for (const StrategyRow* row : kept_) {
      least = std::min(least, table_.facts[row->seen[place]].key);
      most = std::max(most, table_.facts[row->seen[place]].key);
    }
    if (most == Fact::Key::none || (most == Fact::Key::sorted && least != most)) {
      refuse_object(in_quotes(names_[place]));
    }
    return most;
  }

  // A JSON string is a Python one.
  static std::string quoted(const std::string& text) { return Json(text).dump(); }

  static std::string tuple_of(const std::vector<std::string>& parts) {
    return parts.size() == 1 ? parts[0] : "(" + join(parts, ", ") + ")";
  }

  [[nodiscard]] std::string key_of(const StrategyRow& row, std::size_t along) const {
    std::vector<std::string> parts, options;
    for (std::size_t place = 0; place < names_.size(); ++place) {
      const std::string& literal = table_.facts[row.seen[place]].literal;
      if (place == along) continue;
      parts.push_back(keys_[place] == Fact::Key::itself ? literal
                      : keys_[place] == Fact::Key::repr
                          ? quoted(literal)
                          : quoted(literal == "set()"
                                       ? "[]"
                                       : "[" + literal.substr(1, literal.size() - 2) + "]"));
    }
    for (const FactId option : needs_options_ ? row.options : std::vector<FactId>()) {
      if (table_.facts[option].key > Fact::Key::repr) refuse_object("an option");
      options.push_back(table_.facts[option].literal);
    }
    if (needs_options_) parts.push_back(quoted("[" + join(options, ", ") + "]"));
    return tuple_of(parts);
  }

  [[nodiscard]] std::string key_in_code(std::size_t along) const {
    std::vector<std::string> parts;
    for (std::size_t place = 0; place < names_.size(); ++place) {
      const std::string seen = "seen[" + quoted(names_[place]) + "]";
      if (place == along) continue;
      parts.push_back(keys_[place] == Fact::Key::itself ? seen
                      : keys_[place] == Fact::Key::repr ? "repr(" + seen + ")"
                                                        : "repr(sorted(" + seen + "))");
    }
    if (needs_options_) parts.emplace_back("repr(list(options))");
    return tuple_of(parts);
  }

  [[nodiscard]] std::string pick_of(const StrategyRow& row) const {
    return gives_index_ ? std::to_string(row.best) : table_.facts[row.best_fact()].literal;
  }

  // `along` is past the names for a dict with every situation as a key.
  [[nodiscard]] Code write_along(const std::string& dict, std::size_t along) const {
    Code code{dict + " = {\n", ""};
    const std::string entry = fmt::format("{}[{}]", dict, key_in_code(along));
    const auto given = [&](const std::string& pick) {
      return "return " + (gives_index_ ? "options[" + pick + "]" : pick) + "\n";
    };
    if (along == names_.size()) {
      for (const StrategyRow* row : kept_) {
        code.dict += fmt::format("    {}: {},\n", key_of(*row, along), pick_of(*row));
      }
      return {code.dict + "}\n", given(entry)};
    }
    std::map<std::string, StrategyRows> groups;
    std::vector<std::string> keys;
    for (const StrategyRow* row : kept_) {
      const auto [group, is_new] = groups.try_emplace(key_of(*row, along));
      if (is_new) keys.push_back(group->first);
      if (is_new || pick_of(*group->second.back()) != pick_of(*row)) group->second.push_back(row);
    }
    for (const std::string& key : keys) {
      std::vector<std::string> changes;
      for (const StrategyRow* row : groups[key]) {
        changes.push_back(
            fmt::format("({}, {})", table_.facts[row->seen[along]].literal, pick_of(*row)));
      }
      code.dict += fmt::format("    {}: [{}],\n", key, join(changes, ", "));
    }
    return {
        fmt::format(
            "# Each pair is the least `{}` from which an option is best, and that option.\n{}}}\n",
            names_[along], code.dict),
        fmt::format("changes = {}\npick = changes[0][1]\nfor least, option in changes:\n"
                    "    if seen[{}] >= least:\n        pick = option\n{}",
                    entry, quoted(names_[along]), given("pick"))};
  }

  const StrategyTable& table_;
  std::vector<std::string> names_;
  std::vector<StrategyRow> rows_;
  StrategyRows kept_;
  std::vector<Fact::Key> keys_;  // for each name
  bool needs_options_ = false;   // what is seen doesn't decide them
  bool gives_index_ = false;
};

std::string indented(const std::string& lines) {
  return "    " + replace_all(lines.substr(0, lines.size() - 1), "\n", "\n    ") + "\n";
}

// For one side, or else for both. It gives nothing if both can't share it.
std::optional<std::string> function_for(const StrategyTable& table, const std::string& name,
                                        std::optional<bool> minimize, bool has_unmet) {
  std::map<std::vector<std::string>, Lookup> lookups;
  for (std::uint32_t at = 0; at < table.questions.size(); ++at) {
    const Question& question = table.questions[at];
    if (minimize && question.minimize != *minimize) continue;
    std::vector<std::string> sorted = question.names;
    std::ranges::sort(sorted);
    for (const StrategyRow& row : table.rows_of(at)) {
      if (!has_unmet && !row.is_met()) continue;
      lookups.try_emplace(sorted, table, question.names).first->second.add(row);
    }
  }
  std::string dicts, body;
  std::size_t written = 0;
  for (auto& [sorted, lookup] : lookups) {
    if (const StrategyRow* clash = lookup.merge(!minimize)) {
      if (!minimize) return std::nullopt;
      refuse_and_advise(
          fmt::format(
              "no function can play this strategy: line {} needs another option than a "
              "line with the same options and keywords does, and a function isn't told the line",
              table.questions[clash->question].line),
          "give each call of choose() a keyword that tells it from the other, such as step=1");
    }
    const Lookup::Code code = lookup.write(fmt::format("_{}_{}", name, ++written));
    dicts += code.dict + "\n";
    body += written == lookups.size() ? code.body
                                      : fmt::format("if sorted(seen) == {}:\n{}",
                                                    Json(sorted).dump(), indented(code.body));
  }
  return fmt::format("{}\ndef {}(options, /, **seen):\n{}", dicts, name,
                     indented(body.empty() ? "return options[0]\n" : body));
}

std::string functions_for(const StrategyTable& table, bool has_unmet) {
  const std::string heading =
      fmt::format("# {}\n# {} The mean is {}.\n# Add this to the end of the game's file, and name ",
                  table.title, join(table.sentences, " "), significant(table.mean));
  const std::optional<bool> side =
      table.has_two_sides()
          ? std::nullopt
          : std::optional(!table.questions.empty() && table.questions[0].minimize);
  if (const std::optional<std::string> one = function_for(table, "best", side, has_unmet)) {
    return fmt::format("{}`best` as the strategy{}.\n\n{}", heading, side ? "" : " of either side",
                       *one);
  }
  return fmt::format("{}`best` as the strategy, or `best_opponent` as the opponent.\n\n{}\n\n{}",
                     heading, function_for(table, "best", false, has_unmet).value_or(""),
                     function_for(table, "best_opponent", true, has_unmet).value_or(""));
}

}  // namespace

std::string strategy_as_python(const StrategyTable& table) {
  if (!table.at.empty()) {
    refuse("a function needs the whole strategy, so it can't go with {}", option("at"));
  }
  const std::string whole = functions_for(table, true);
  // One side's best play never leaves its own situations.
  return whole.size() <= kMostFunctionBytes || table.has_two_sides() ? whole
                                                                     : functions_for(table, false);
}

}  // namespace dicesim::script
