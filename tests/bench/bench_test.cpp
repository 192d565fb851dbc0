#include "bench/bench_file.hpp"
#include "bench/made_up.hpp"
#include "bench/options.hpp"
#include "bench/views.hpp"
#include "support/checks.hpp"
#include "support/scratch.hpp"
#include "util/json.hpp"
#include "util/text.hpp"

namespace dicesim::testing {
namespace {

std::string warnings_about(const bench::Measurement& one) {
  return join(made_up_bench({one}).warnings(), "\n");
}

TEST(BenchWarnings, NameEachReasonToDistrustAFigure) {
  EXPECT_EQ(warnings_about(made_up({100, 90, 80}, "weak", 4)), "");
  EXPECT_EQ(warnings_about(made_up({100, 98, 50})), "");
  EXPECT_THAT(warnings_about(made_up({100, 85, 70})), HasSubstr("spread is above 25% in 1 of 1"));
  EXPECT_THAT(warnings_about(made_up({100}, "weak", 5)),
              HasSubstr("5 threads outnumber the 4 CPUs"));
  EXPECT_THAT(warnings_about(made_up({1e9})), HasSubstr("too short"));
  EXPECT_EQ(warnings_about(made_up({100, 50, 99, 95}, "sustained")), "");
  EXPECT_THAT(warnings_about(made_up({100, 100, 70, 70}, "sustained")), HasSubstr("slowed by 30%"));
}

TEST(OneRepeat, HasNoSpread) {
  const bench::Bench bench = made_up_bench({made_up({100})});
  EXPECT_TRUE(parse_json(bench_json(bench))["results"][0]["spread"].is_null());
  EXPECT_THAT(bench_csv(bench), HasSubstr("100.0,100.0,,"));
  EXPECT_THAT(bench_output(bench, nullptr, Format::table),
              ::testing::ContainsRegex("100 +- +1.00x"));
}

TEST(ABenchFile, KeepsEverythingOnARoundTrip) {
  bench::Bench bench = made_up_bench({made_up({3, 1, 2}), made_up({4, 6, 5}, "weak", 2),
                                      made_up({9, 8, 7, 6}, "sustained", 2, "chutes")});
  bench.label = "the \"big\" one";
  bench.date = "2025-01-02T03:04:05Z";
  bench.hardware = {"Abacus (model 2)", 1, 2, 4, {{"L2", 1024, 2}}};
  bench.pinned_to = {0, 2};
  bench.duration = 4;
  bench.complete = false;
  const std::string text = bench_json(bench);
  EXPECT_EQ(bench_json(bench::parse_bench(text, "b.json")), text);
  const Json json = parse_json(text);
  EXPECT_EQ(json["results"][0]["rates"], Json({3, 1, 2}));
  EXPECT_EQ(json["results"][1]["speedup"], 2);
  EXPECT_EQ(json["further_results"][0]["seconds"], Json({1, 2, 3, 4}));
  EXPECT_EQ(split(trim(bench_csv(bench)), '\n').size(), 1 + 2 + 4);
}

// Each member of `old` is in the same place in `now`, with the same value.
void expect_begins_with(const Json& now, const Json& old) {
  if (old.is_number_float()) {
    EXPECT_NEAR(now.get<double>(), old.get<double>(), 1e-12 * old.get<double>());
  } else if (old.is_structured()) {
    ASSERT_GE(now.size(), old.size());
    auto ours = now.begin();
    for (auto theirs = old.begin(); theirs != old.end(); ++theirs, ++ours) {
      EXPECT_TRUE(old.is_array() || ours.key() == theirs.key()) << theirs.key();
      expect_begins_with(*ours, *theirs);
    }
  } else {
    EXPECT_EQ(now, old);
  }
}

TEST(ABenchFile, KeepsTheFieldsAndColumnsOfRelease100) {
  const std::string path = data_path("bench-1.0.0.json");
  const bench::Bench bench = bench::load_bench(path);
  expect_begins_with(parse_json(bench_json(bench)), parse_json(read_file(path, 1)));
  EXPECT_THAT(
      bench_csv(bench),
      ::testing::StartsWith(
          "test,kernel,threads,games,games_per_second,median_games_per_second,spread,"
          "ratio_to_plain,share_of_philox,speedup,efficiency,processor,build,version,signature,"));
}

TEST(ABenchFile, IsRefusedIfItIsDamaged) {
  const Json sound = parse_json(bench_json(made_up_bench({made_up({3, 1, 2})})));
  const auto why = [&](const char* pointer, const Json& value) {
    Json edited = sound;
    edited[Json::json_pointer(pointer)] = value;
    return refusal([&] { bench::parse_bench(edited.dump(), "b.json"); });
  };
  EXPECT_THAT(why("/results/0/rates/1", 0), HasSubstr("\"rates\" can't be 0"));
  EXPECT_THAT(why("/results/0/games_per_second", 30), HasSubstr("aren't those of its \"rates\""));
  EXPECT_THAT(why("/results/0/test", "sustained"), HasSubstr("\"seconds\" is missing"));
  EXPECT_THAT(why("/results/0/threads", 0), HasSubstr("\"threads\" must be from 1"));
  EXPECT_THAT(why("/results/1", sound["results"][0]), HasSubstr("twice"));
  EXPECT_THAT(why("/results", Json::array()), HasSubstr("no results"));
  EXPECT_THAT(why("", 5), HasSubstr("is not from dicesim bench"));
}

TEST(BenchOptions, TakeUnitsAndRefuseWhatCouldBeMisread) {
  EXPECT_EQ(bench::parse_duration("90"), 90);
  EXPECT_EQ(bench::parse_duration("1.5m"), 90);
  EXPECT_EQ(bench::parse_duration("2h"), 7200);
  EXPECT_DOUBLE_EQ(bench::parse_tolerance("5%"), 0.05);
  EXPECT_DOUBLE_EQ(bench::parse_tolerance("0.05"), 0.05);
  EXPECT_EQ(bench::parse_tolerance("0%"), 0);
  for (const char* text : {"", "s", "0", "-1", "500ms", "1k", "1e9"})
    EXPECT_THAT(refusal([&] { bench::parse_duration(text); }), HasSubstr("--duration")) << text;
  for (const char* text : {"", "%", "5", "-5%", "100%", "nan"})
    EXPECT_THAT(refusal([&] { bench::parse_tolerance(text); }), HasSubstr("--tolerance")) << text;
}

}  // namespace
}  // namespace dicesim::testing
