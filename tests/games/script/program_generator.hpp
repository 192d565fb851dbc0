// Random scripts over the whole language, for a property and the fuzzer.
// tests/data/scripts/programs.txt has the grammar, by topics. A program uses its core, and up to
// three of the others.
#pragma once

#include <functional>
#include <map>

#include <string>
#include <vector>

#include "util/files.hpp"
#include "util/text.hpp"

namespace dicesim::script {

class ProgramGenerator {
 public:
  /// Gives a number from 0 to one below its argument.
  using Below = std::function<std::size_t(std::size_t)>;

  /// It uses none of the topics that are `left_out`.
  explicit ProgramGenerator(Below below, const std::vector<std::string_view>& left_out = {})
      : below_(std::move(below)) {
    const std::string grammar = read_file(DICESIM_SOURCE_DIR "/tests/data/scripts/programs.txt", 1);
    std::map<std::string_view, std::map<std::string_view, Forms>> topics;
    Forms preface;
    Forms* forms = &preface;
    for (const std::string_view line : split(trim(grammar), '\n')) {
      if (line.starts_with("--- ")) {
        const std::vector<std::string_view> words = split(line, ' ');
        forms = &topics[words[1]][words[2]];
      } else {
        forms->push_back(replace_all(line, "\\n", "\n"));
      }
    }
    for (const std::string_view name : left_out) topics.erase(name);
    auto topic = topics.find("core");
    for (std::size_t left = 1 + below_(4); left > 0; --left) {
      for (const auto& [name, its_forms] : topic->second)
        parts_[std::string(name)].push_back(its_forms);
      topics.erase(topic);
      topic = std::next(topics.begin(), static_cast<std::ptrdiff_t>(below_(topics.size())));
    }
  }

  std::string program() {
    std::string text = copied("top", "") + "def helper(x, y=2):\n" + copied("locals", "    ");
    text += block(1);
    text += "    return total + " + expand("$n", 1, 1) + "\n";
    in_play_ = true;
    text += "def play(x=1, y=-2):\n" + copied("locals", "    ") + block(1);
    text += block(1) + copied("shown", "    ");
    return text + "    return " + expand(form_of("result"), 2, 1) + "\n";
  }

 private:
  using Forms = std::vector<std::string>;

  template <class Item>
  [[nodiscard]] const Item& pick(const std::vector<Item>& items) const {
    return items[below_(items.size())];
  }
  [[nodiscard]] bool one_in(std::size_t times) const { return below_(times) == times - 1; }

  // Each topic is as likely as the core, however few forms it has.
  [[nodiscard]] const std::string& form_of(const std::string& part) const {
    return pick(pick(parts_.at(part)));
  }

  [[nodiscard]] std::string copied(const std::string& part, const std::string& indent) const {
    std::string text;
    for (const Forms& lines : parts_.at(part)) {
      for (const std::string& line : lines) text += indent + line + "\n";
    }
    return text;
  }

  std::string block(int level) {
    std::string text;
    for (std::size_t left = 1 + below_(3); left > 0; --left) {
      std::string_view form = form_of(level < 3 && one_in(3) ? "compound" : "statement");
      if (loops_ == 0 && (form.ends_with("break") || form.ends_with("continue"))) form = "pass";
      const int is_loop = form.starts_with("for") || form.starts_with("while") ? 1 : 0;
      loops_ += is_loop;
      text += std::string(4 * static_cast<std::size_t>(level), ' ') + expand(form, 2, level);
      loops_ -= is_loop;
      if (!text.ends_with('\n')) text += '\n';
    }
    return text;
  }

  std::string expand(std::string_view form, int depth, int level) {
    std::string text;
    for (std::size_t at = 0; at < form.size(); ++at) {
      if (form[at] == '$') {
        text += symbol(form[++at], depth - 1, level);
      } else if (form[at] == '\n') {
        text += (text.ends_with('\n') ? "" : "\n") +
                std::string(4 * static_cast<std::size_t>(level), ' ');
      } else {
        text += form[at];
      }
    }
    return text;
  }

  std::string symbol(char letter, int depth, int level) {
    if (letter == 'b') return "\n" + block(level + 1);
    if (letter == 'e') {  // the block of a loop's `else` is outside that loop
      --loops_;
      const std::string text = block(level + 1);
      ++loops_;
      return "\n" + text;
    }
    if (letter == 'h') {
      return expand(!in_play_   ? "$n"
                    : one_in(2) ? "helper($n)"
                                : "helper(y=$n, x=$n)",
                    depth, level);
    }
    const std::string part(1, letter), last = capitalised(part);
    const bool ends = parts_.contains(last) && (depth < 0 || one_in(4));
    // The core's forms of a letter without a capital, such as $i, end by themselves.
    return expand(ends         ? form_of(last)
                  : depth < -2 ? pick(parts_.at(part)[0])
                               : form_of(part),
                  depth, level);
  }

  Below below_;
  std::map<std::string, std::vector<Forms>> parts_;  // each topic's forms
  bool in_play_ = false;
  int loops_ = 0;
};

}  // namespace dicesim::script
