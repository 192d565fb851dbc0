// What release 1.0.0 printed for the commands in tests/data/release-1.0.0. Later releases may add
// members to the JSON and columns to the end of the CSV, and may change nothing else.

#include <boost/tokenizer.hpp>

#include "result/compare.hpp"
#include "support/shell.hpp"
#include "util/text.hpp"

namespace dicesim::testing {
namespace {

struct PinnedCommand {
  std::string name;
  std::string arguments;
};

std::string pinned_file(const std::string& name) {
  return read_file(data_path("release-1.0.0/" + name), 1);
}

std::vector<PinnedCommand> pinned_commands() {
  std::vector<PinnedCommand> commands;
  const std::string list = pinned_file("commands.txt");
  for (const std::string_view line : split(trim(list), '\n')) {
    const std::size_t colon = line.find(':');
    commands.push_back({std::string(line.substr(0, colon)), std::string(line.substr(colon + 1))});
  }
  return commands;
}

// A list of objects, with numbers as numbers and the columns in order.
Json csv_as_json(const std::string& text) {
  using Separator = boost::escaped_list_separator<char>;
  std::vector<std::string> names;
  Json rows = Json::array();
  for (const std::string_view line : split(trim(text), '\n')) {
    const std::string whole(line);
    const boost::tokenizer<Separator> cells(whole, Separator("", ",", "\""));
    if (names.empty()) {
      names.assign(cells.begin(), cells.end());
      continue;
    }
    Json& row = rows.emplace_back();
    for (const std::string& cell : cells) {
      const std::string& name = names.at(row.size());
      row[name] = Json::accept(cell) ? Json::parse(cell) : Json(cell);
    }
  }
  return rows;
}

// Takes out what is worded for people, or rests on a solver's rounding, and returns the latter.
Json take_solved_figures(Json& row) {
  Json solved = Json::object();
  const Json all = row;
  for (const auto& item : all.items()) {
    const std::string& key = item.key();
    const bool is_solved = key.starts_with("exact") || key == "z";
    if (is_solved) solved[key] = item.value();
    if (is_solved || (key == "error" && !plain_text(item.value()).empty())) row.erase(key);
  }
  if (solved.contains("exact")) solved["exact"].erase("note");
  return solved;
}

class Release100 : public Shell, public ::testing::WithParamInterface<PinnedCommand> {
 protected:
  std::string printed(const std::string& format) {
    write("header.csv", pinned_file("header.csv"));
    const Ended ended = run("dicesim" + GetParam().arguments + " --format " + format);
    EXPECT_EQ(ended.status, GetParam().name.ends_with("error") ? 1 : 0) << ended.err;
    return ended.out;
  }

  static void expect_kept(const Json& pinned, const Json& now, double tolerance) {
    if (const auto found = find_difference(pinned, now, tolerance, tolerance > 0 ? 1 : 0)) {
      ADD_FAILURE() << found->path << " was " << found->first << ", but is " << found->second;
    }
  }

  // Simulated figures must be equal to the last bit.
  static void expect_rows_kept(Json pinned, const Json& now) {
    ASSERT_EQ(pinned.size(), now.size());
    const bool is_simulated = GetParam().arguments.find("--seed") != std::string::npos;
    for (std::size_t row = 0; row < pinned.size(); ++row) {
      expect_kept(take_solved_figures(pinned[row]), now[row], 1e-11);
      expect_kept(pinned[row], now[row], is_simulated ? 0 : 1e-11);
    }
  }
};

TEST_P(Release100, JsonIsKept) {
  Json pinned = parse_json(pinned_file(GetParam().name + ".json"));
  const Json now = parse_json(printed("json"));
  const std::string rows = pinned.contains("results") ? "results" : "choices";
  expect_rows_kept(pinned[rows], now.at(rows));
  pinned.erase(rows);
  expect_kept(pinned, now, 0);
}

TEST_P(Release100, CsvIsKept) {
  const std::string pinned = pinned_file(GetParam().name + ".csv");
  const std::string now = printed("csv");
  // 1.0.0 wrongly dropped a loaded die's column, which a fair die has.
  const std::string header =
      replace_all(pinned.substr(0, pinned.find('\n')), "sides,dice", "sides,weights,dice");
  EXPECT_THAT(now, ::testing::AnyOf(::testing::StartsWith(header + "\n"),
                                    ::testing::StartsWith(header + ",")));
  // 1.0.0 wrongly left out the outcomes that didn't come up.
  Json rows = csv_as_json(now);
  std::erase_if(rows.get_ref<Json::array_t&>(),
                [](const Json& row) { return row.value("count", Json()) == 0; });
  expect_rows_kept(csv_as_json(pinned), rows);
}

INSTANTIATE_TEST_SUITE_P(Pinned, Release100, ::testing::ValuesIn(pinned_commands()),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace dicesim::testing
