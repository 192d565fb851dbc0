#include "dicesim/random/stream.hpp"

#include "random/layout.hpp"
#include "support/checks.hpp"
#include "util/files.hpp"
#include "util/json.hpp"

namespace dicesim::testing {
namespace {

TEST(Stream, GivesThePublishedBlocksAndFaces) {
  const Json vectors = parse_json(read_file(data_path("vectors/streams.json"), 1));
  ASSERT_EQ(vectors.size(), 13);
  for (const Json& vector : vectors) {
    if (vector.contains("block")) {
      EXPECT_EQ(philox(vector["counter"], vector["key"]), vector["block"].get<PhiloxBlock>());
      continue;
    }
    Stream stream(std::stoull(text_member(vector, "seed")), vector["game"], vector["stream"],
                  vector["sides"]);
    for (const Json& face : vector["faces"]) EXPECT_EQ(stream.roll(), face.get<std::uint64_t>());
  }
}

TEST(Stream, EveryByteDieIsUnbiased) {
  for (std::uint64_t sides = 1; sides <= 256; ++sides) {
    std::vector<std::uint64_t> units(sides + 1);
    for (std::uint64_t unit = 0; unit < 256; ++unit)
      ++units.at(face_of(unit, sides, 8, reject_below(sides)));
    for (std::uint64_t face = 1; face <= sides; ++face) ASSERT_EQ(units[face], 256 / sides);
  }
  for (const std::uint64_t unit : {0U, 43U, 128U, 171U})
    EXPECT_EQ(face_of(unit, 6, 8, reject_below(6)), 0);
}

TEST(Stream, RefusesADieWithNoSides) { EXPECT_THROW(Stream(1, 0, 0, 0), std::invalid_argument); }

}  // namespace
}  // namespace dicesim::testing
