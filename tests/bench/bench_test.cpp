#include "bench/bench_file.hpp"
#include "bench/made_up.hpp"
#include "bench/request.hpp"

#include "support/checks.hpp"
#include "support/scratch.hpp"
#include "util/json.hpp"
#include "util/text.hpp"

namespace dicesim::testing {
namespace {

std::string warnings_about(const bench::Measurement& one) {
  return lines_of(made_up_bench({one}).warnings());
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

TEST(ABenchFile, KeepsEverythingOnARoundTrip) {
  bench::Bench bench = made_up_bench({made_up({3, 1, 2}), made_up({4, 6, 5}, "weak", 2),
                                      made_up({9, 8, 7, 6}, "sustained", 2, "chutes")});
  bench.label = "the \"big\" one";
  bench.date = "2025-01-02T03:04:05Z";
  bench.hardware = {"Abacus (model 2)", 1, 2, 4, {{"L2", 1024, 2}}};
  bench.pinned_to = {0, 2};
  bench.duration = 4;
  bench.complete = false;
  const Json json = bench_json(bench);
  EXPECT_EQ(bench_json(bench::parse_bench(json.dump(), "b.json")), json);
  EXPECT_EQ(json["results"][0]["rates"], Json({3, 1, 2}));
  EXPECT_EQ(json["results"][1]["speedup"], 2);
  EXPECT_EQ(json["further_results"][0]["seconds"], Json({1, 2, 3, 4}));
  EXPECT_EQ(bench_records(bench).size(), 2 + 4);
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

TEST(ABenchFile, OfAnEarlierReleaseOpensWhole) {
  for (const char* name : {"bench-1.0.0.json", "bench-1.1.0.json"}) {
    const std::string path = data_path(name);
    expect_begins_with(bench_json(bench::load_bench(path)), parse_json(read_file(path, 1)));
  }
}

TEST(ABenchFile, IsRefusedIfItIsDamaged) {
  const Json sound = bench_json(made_up_bench({made_up({3, 1, 2})}));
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
  EXPECT_THAT(why("/results/0/verdict", "holds"), HasSubstr("\"comparison\" is missing"));
  EXPECT_THAT(why("", 5), HasSubstr("is not the JSON of"));
}

TEST(ABenchRequest, FollowsItsBaseline) {
  const bench::Bench before =
      made_up_bench({made_up({1}, "weak", 1, "chutes"), made_up({1}, "weak", 1, "gone")});
  const std::vector<bench::Measurement> plan =
      plan_measurements(bench::with_defaults({.baseline = before}));
  EXPECT_THAT(plan, ::testing::Each(::testing::Field(&bench::Measurement::workload, "chutes")));
  EXPECT_EQ(plan.back().name(), "weak, 1 thread");
  EXPECT_EQ(plan.back().games, plan.back().kernel == kReferenceKernel ? 15'625 : 1'000'000);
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
