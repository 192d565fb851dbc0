#include "support/shell.hpp"
#include "util/text.hpp"

namespace dicesim::testing {
namespace {

struct Block {
  std::string language;
  std::string text;
};

std::vector<Block> code_blocks(const std::string& page) {
  std::vector<Block> blocks;
  bool inside = false;
  for (const std::string_view line : split(page, '\n')) {
    if (line.starts_with("```")) {
      inside = !inside;
      if (inside) blocks.push_back({std::string(line.substr(3)), ""});
    } else if (inside) {
      blocks.back().text.append(line) += '\n';
    }
  }
  return blocks;
}

std::vector<std::string> pages() {
  std::vector<std::string> texts{read_file(DICESIM_SOURCE_DIR "/README.md", 1)};
  for (const auto& file : std::filesystem::directory_iterator(DICESIM_SOURCE_DIR "/docs")) {
    if (file.path().extension() == ".md") texts.push_back(read_file(file.path(), 1));
  }
  return texts;
}

// Whether `printed` starts with `shown`, in which a line of three dots stands for any lines.
bool shows(std::string_view shown, std::string_view printed) {
  constexpr std::string_view kGap = "...\n";
  for (bool may_skip = false;; may_skip = true) {
    const std::size_t gap = shown.find(kGap);
    const std::string_view piece = shown.substr(0, gap);
    const std::size_t place = printed.find(piece);
    if (place == std::string_view::npos || (place > 0 && !may_skip)) return false;
    if (gap == std::string_view::npos) return true;
    printed.remove_prefix(place + piece.size());
    shown.remove_prefix(gap + kGap.size());
  }
}

// A `python` block that opens with `# NAME.py` is that file.
std::string file_name_of(const Block& block) {
  if (block.language != "python" || !block.text.starts_with("# ")) return "";
  const std::string name = block.text.substr(2, block.text.find_first_of(": \n", 2) - 2);
  return name.ends_with(".py") ? name : "";
}

using Docs = Shell;

// A `sh` block must succeed. A `console` block is one command, and the start of what it prints.
// Commands for installers and clusters are in `bash` blocks, which the scripts' checks cover.
TEST_F(Docs, ShowCommandsThatWork) {
  int commands = 0;
  for (const std::string& page : pages()) {
    for (const Block& block : code_blocks(page)) {
      const std::size_t line_end = block.text.find('\n');
      if (const std::string name = file_name_of(block); !name.empty()) write(name, block.text);
      if (block.language == "sh") output("set -e\n" + block.text);
      if (block.language == "console") {
        const Ended ended = run(block.text.substr(2, line_end - 2));
        EXPECT_PRED2(shows, block.text.substr(line_end + 1), ended.out + ended.err);
      }
      commands += block.language == "sh" || block.language == "console" ? 1 : 0;
    }
  }
  EXPECT_GE(commands, 15);
  EXPECT_EQ(read("hog.svg"), read_file(DICESIM_SOURCE_DIR "/docs/images/hog.svg", 1));
  EXPECT_EQ(read("pig-strategy.svg"),
            read_file(DICESIM_SOURCE_DIR "/docs/images/pig-strategy.svg", 1));
  EXPECT_EQ(read("tuned.svg"), read_file(DICESIM_SOURCE_DIR "/docs/images/tuned.svg", 1));
}

TEST_F(Docs, QuoteOnlyCodeThatIsCompiled) {
  std::string examples;
  for (const auto& file : std::filesystem::directory_iterator(DICESIM_SOURCE_DIR "/docs/examples"))
    examples += read_file(file.path(), 1);
  int quotations = 0;
  for (const std::string& page : pages()) {
    for (const Block& block : code_blocks(page)) {
      if (block.language != "cpp") continue;
      EXPECT_TRUE(examples.find(block.text) != std::string::npos) << block.text;
      ++quotations;
    }
  }
  EXPECT_GE(quotations, 2);
}

TEST_F(Docs, InEveryHelpShowExamplesThatWork) {
  output("for i in 0 1; do dicesim dice analyze 2d6 --seed 1 --shard $i/2 -o part-$i.json; done");
  write("sizes.ini", "command = snake sweep\nsize = 10..12\n");
  const std::string commands =
      output("dicesim | sed -n '/^Commands/,/^$/p' | grep '^ ' | cut -c3-17");
  ASSERT_EQ(std::ranges::count(commands, '\n'), 27);
  for (const std::string_view command : split(trim(commands), '\n')) {
    const std::string examples =
        output("dicesim " + std::string(command) + " --help | sed '1,/^Examples:/d'");
    EXPECT_THAT(examples, HasSubstr("dicesim " + std::string(trim(command))));
    output("set -e\n" + examples);
  }
}

TEST_F(Docs, CompleteInBash) {
  const auto completing = [&](const std::string& words) {
    return output(". " DICESIM_SOURCE_DIR "/cli/packaging/completion.bash; COMP_WORDS=(dicesim " +
                  words +
                  "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _dicesim; echo ${COMPREPLY[*]}");
  };
  EXPECT_EQ(completing("s"), "snake script\n");
  EXPECT_EQ(completing("card a"), "analyze advise\n");
  EXPECT_EQ(completing("snake sweep --o"), "--overshoot --output\n");
  EXPECT_EQ(completing("snake sweep --overshoot b"), "bounce\n");
}

}  // namespace
}  // namespace dicesim::testing
