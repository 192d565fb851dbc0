#include "games/snake/report/explanation.hpp"

#include <algorithm>
#include <limits>

#include "report/numbers.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

using JumpEffect = Explanation::JumpEffect;

const std::vector<std::string>& kind_names() {
  static const std::vector<std::string> names{"ladder", "snake", "trap"};
  return names;
}

double mean_of(const Row& row) { return row.exact ? row.exact->mean.value_or(0) : 0; }

constexpr std::string_view kExplanationKind = "snake explain";
constexpr int kExplanationDecimals = 4;

Cell explained_cell(std::optional<double> value) {
  return number_cell(value, kExplanationDecimals);
}

class ExplanationDetails final : public Details {
 public:
  explicit ExplanationDetails(Explanation explanation) : explanation_(std::move(explanation)) {}
  [[nodiscard]] const Explanation& explanation() const { return explanation_; }

  [[nodiscard]] std::string_view kind() const override { return kExplanationKind; }

  [[nodiscard]] Json to_json() const override {
    Json squares = Json::array();
    for (const Explanation::Square& square : explanation_.squares) {
      squares.push_back({{"square", squares.size()},
                         {"landings", square.landings},
                         {"turns_to_go", or_null(square.turns_to_go)}});
    }
    Json jumps = Json::array();
    for (const JumpEffect& effect : explanation_.jumps) {
      jumps.push_back({{"kind", name_of(effect.kind)},
                       {"from", effect.jump.from},
                       {"to", effect.jump.to},
                       {"uses", effect.uses}});
      if (explanation_.has_means_without)
        jumps.back()["mean_without"] = or_null(effect.mean_without);
    }
    return {{"squares", std::move(squares)}, {"jumps", std::move(jumps)}};
  }

  [[nodiscard]] Report report(const Layout& layout, const Row& row, Medium medium) const override {
    if (medium == Medium::picture) return {{Picture(board_picture(layout, row, explanation_))}};
    Report all;
    if (medium == Medium::data) {
      all.add(dataset());
      return all;
    }
    all.add(paragraph_of(sentences(row)));
    if (!explanation_.jumps.empty()) all.add(Heading{"Jumps and traps"});
    all.add(jumps_table(mean_of(row)));
    all.add(Heading{"Squares"});
    all.add(squares_table());
    return all;
  }

 private:
  [[nodiscard]] std::vector<std::string> sentences(const Row& row) const {
    const bool is_race = row.rules["players"].integer() > 1;
    const char* unit = is_race ? "rounds" : "turns";
    std::vector<std::string> all{
        fmt::format("A game takes {} {} on average.", significant(mean_of(row), 6), unit),
        fmt::format("Uses and landings are the expected numbers in a game. A jump costs the {} "
                    "that removing it would save.",
                    unit)};
    if (is_race) {
      all.emplace_back(
          "Uses and landings count all the players; turns to go are for one player alone.");
    }
    if (!explanation_.has_means_without) {
      all.emplace_back("The means without each jump are left out: there are too many to solve.");
    }
    return all;
  }

  // A record for each square, with the figures of any jump or trap on it.
  [[nodiscard]] Dataset dataset() const {
    Dataset data{{"square", "landings", "turns_to_go", "kind", "to", "uses", "mean_without"}};
    for (const Explanation::Square& square : explanation_.squares) {
      data.records.push_back(
          {Json(data.records.size()), Json(square.landings), or_null(square.turns_to_go)});
    }
    for (const JumpEffect& effect : explanation_.jumps) {
      Record& values = data.records[static_cast<std::size_t>(effect.jump.from)];
      values.insert(values.end(), {Json(name_of(effect.kind)), Json(effect.jump.to),
                                   Json(effect.uses), or_null(effect.mean_without)});
    }
    for (Record& values : data.records) values.resize(data.names.size());
    return data;
  }

  // From the jump whose removal would shorten the game most, to the one that would lengthen it
  // most.
  [[nodiscard]] Table jumps_table(double mean) const {
    std::vector<JumpEffect> jumps = explanation_.jumps;
    std::ranges::stable_sort(jumps, {}, [](const JumpEffect& effect) {
      return effect.mean_without.value_or(std::numeric_limits<double>::infinity());
    });
    Table table{{{"kind", true}, {"from"}, {"to"}, {"uses"}, {"mean without"}, {"costs"}}, {}};
    for (const JumpEffect& effect : jumps) {
      const std::optional<double> without = effect.mean_without;
      table.rows.push_back(
          {name_of(effect.kind), whole_cell(effect.jump.from), whole_cell(effect.jump.to),
           explained_cell(effect.uses),
           !without && explanation_.has_means_without ? Cell("endless") : explained_cell(without),
           explained_cell(without ? std::optional(mean - *without) : std::nullopt)});
    }
    return table;
  }

  [[nodiscard]] Table squares_table() const {
    Table table{{{"square"}, {"landings"}, {"turns to go"}}, {}};
    for (const Explanation::Square& square : explanation_.squares) {
      table.rows.push_back({whole_cell(std::ssize(table.rows)), explained_cell(square.landings),
                            explained_cell(square.turns_to_go)});
    }
    return table;
  }

  Explanation explanation_;
};

}  // namespace

std::shared_ptr<const Details> details_of(Explanation explanation) {
  return std::make_shared<ExplanationDetails>(std::move(explanation));
}

const Explanation* explanation_of(const Row& row) {
  if (!row.details || row.details->kind() != kExplanationKind) return nullptr;
  return &static_cast<const ExplanationDetails&>(*row.details).explanation();
}

Explanation read_explanation(const Json& row) {
  Explanation explanation;
  for (const Json& square : array_member(row, "squares")) {
    if (count_member(square, "square") != explanation.squares.size())
      refuse("\"squares\" is out of order");
    explanation.squares.push_back(
        {as_number(member(square, "landings"), "landings"), number_or_null(square, "turns_to_go")});
  }
  if (explanation.squares.size() < 3) refuse("\"squares\" is too short for a board");
  for (const Json& stored : array_member(row, "jumps")) {
    if (std::max(count_member(stored, "from"), count_member(stored, "to")) >=
        explanation.squares.size()) {
      refuse("one of \"jumps\" is off the board");
    }
    explanation.has_means_without = stored.contains("mean_without");
    explanation.jumps.push_back(
        {static_cast<Explanation::Kind>(
             choose_name("\"kind\"", text_member(stored, "kind"), kind_names())),
         {integer_member(stored, "from"), integer_member(stored, "to")},
         as_number(member(stored, "uses"), "uses"),
         explanation.has_means_without ? number_or_null(stored, "mean_without") : std::nullopt});
  }
  return explanation;
}

const std::string& name_of(Explanation::Kind kind) {
  return kind_names()[static_cast<std::size_t>(kind)];
}

}  // namespace dicesim::snake
