// A strategy for programs, as CSV and as JSON. docs/choices.md lists the fields.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/rules_json.hpp"
#include "games/script/strategy/report.hpp"

namespace dicesim::script {
namespace {

/// With more options than this in all, they are numbered in each record, and have no columns.
constexpr std::size_t kMostNamedOptions = 12;

Json value_json(double value) { return std::isnan(value) ? Json() : Json(value); }

// A cell holds no list.
Json cell_of(const Fact& fact) { return fact.json.is_primitive() ? fact.json : Json(fact.shown); }

// Every record starts with its situation, and has a column for each name that any question has.
class SituationRecords {
 public:
  SituationRecords(const StrategyTable& table, const std::vector<std::string>& later)
      : table_(table), data_{{"line", "minimize"}} {
    for (const Question& question : table.questions) {
      for (const std::string& name : question.names) {
        if (std::ranges::count(seen_, name) == 0) seen_.push_back(name);
      }
    }
    for (std::string name : seen_) {
      const auto has = [&](const std::vector<std::string>& names) {
        return std::ranges::count(names, name) > 0;
      };
      while (has(data_.names) || has(later)) name.insert(0, "seen_");
      data_.names.push_back(name);
    }
    data_.names.insert(data_.names.end(), later.begin(), later.end());
  }

  void add(const StrategyRow& row, const Record& later) {
    const Question& question = table_.questions[row.question];
    Record& record = data_.records.emplace_back();
    record.reserve(data_.names.size());
    record.emplace_back(question.line);
    record.emplace_back(question.minimize);
    for (const std::string& name : seen_) {
      const auto place = static_cast<std::size_t>(std::ranges::find(question.names, name) -
                                                  question.names.begin());
      record.push_back(place < row.seen.size() ? cell_of(table_.facts[row.seen[place]]) : Json());
    }
    record.insert(record.end(), later.begin(), later.end());
    record.resize(data_.names.size());
  }

  Dataset finish() && { return std::move(data_); }

 private:
  const StrategyTable& table_;
  std::vector<std::string> seen_;
  Dataset data_;
};

Dataset mistakes_dataset(const StrategyTable& table) {
  SituationRecords records(table, {"takes", "best", "cost", "frequency", "loss"});
  for (const Mistake& mistake : mistakes_in(table)) {
    const StrategyRow& row = *mistake.row;
    records.add(row, {cell_of(table.facts[row.options[mistake.option]]),
                      cell_of(table.facts[row.best_fact()]), Json(row.cost(mistake.option)),
                      Json(mistake.frequency()), Json(mistake.loss())});
  }
  return std::move(records).finish();
}

Json situation_json(const StrategyTable& table, const StrategyRow& row) {
  const Question& question = table.questions[row.question];
  Json seen = Json::object(), options = Json::array(), values = Json::array();
  for (std::size_t place = 0; place < row.seen.size(); ++place) {
    seen[question.names[place]] = table.facts[row.seen[place]].json;
  }
  for (const FactId option : row.options) options.push_back(table.facts[option].json);
  for (const double value : row.values) values.push_back(value_json(value));
  Json json;
  json["line"] = question.line;
  json["minimize"] = question.minimize;
  json["seen"] = std::move(seen);
  json["options"] = std::move(options);
  json["values"] = std::move(values);
  json["best"] = table.facts[row.best_fact()].json;
  json["frequency"] = row.frequency;
  return json;
}

}  // namespace

Dataset strategy_dataset(const StrategyTable& table) {
  if (!table.against.empty()) return mistakes_dataset(table);
  const StrategyRows rows = table.listed_rows();
  const std::vector<FactId> options = options_in(rows);
  std::vector<std::string> names{"best", "value", "frequency"};
  bool are_named = options.size() <= kMostNamedOptions;
  for (std::size_t at = 0; are_named && at < options.size(); ++at) {
    names.push_back("value_" + table.facts[options[at]].shown);
    are_named = std::ranges::count(names, names.back()) == 1;
  }
  if (!are_named) {
    names.resize(3);
    std::size_t most = 0;
    for (const StrategyRow* row : rows) most = std::max(most, row->options.size());
    for (std::size_t at = 1; at <= most; ++at) {
      names.insert(names.end(), {fmt::format("option_{}", at), fmt::format("value_{}", at)});
    }
  }
  SituationRecords records(table, names);
  for (const StrategyRow* row : rows) {
    Record record{cell_of(table.facts[row->best_fact()]), value_json(row->values[row->best]),
                  Json(row->frequency)};
    for (std::size_t at = 0; !are_named && at < row->options.size(); ++at) {
      record.push_back(cell_of(table.facts[row->options[at]]));
      record.push_back(value_json(row->values[at]));
    }
    for (std::size_t at = 0; are_named && at < options.size(); ++at) {
      const auto place = static_cast<std::size_t>(std::ranges::find(row->options, options[at]) -
                                                  row->options.begin());
      record.push_back(place < row->values.size() ? value_json(row->values[place]) : Json());
    }
    records.add(*row, record);
  }
  return std::move(records).finish();
}

// A line for each situation, since there may be a million.
std::string strategy_json(const StrategyTable& table) {
  Json head{{"script", table.file}, {"rules", json_of(table.rules)}, {"mean", table.mean}};
  if (!table.against.empty()) {
    head.update({{"against", table.against}, {"mean_against", table.mean_against}});
  }
  std::string text = head.dump();
  text.pop_back();
  text += table.against.empty() ? ",\"situations\":[" : ",\"mistakes\":[";
  const auto add = [&](const Json& entry) {
    text += text.back() == '[' ? "\n " : ",\n ";
    text += entry.dump();
  };
  for (const Mistake& mistake : mistakes_in(table)) {
    Json entry = situation_json(table, *mistake.row);
    entry.update({{"frequency", mistake.frequency()},
                  {"takes", table.facts[mistake.row->options[mistake.option]].json},
                  {"cost", mistake.row->cost(mistake.option)},
                  {"loss", mistake.loss()}});
    add(entry);
  }
  for (const StrategyRow* row : table.against.empty() ? table.listed_rows() : StrategyRows()) {
    add(situation_json(table, *row));
  }
  text += "\n]}\n";
  return text;
}

}  // namespace dicesim::script
