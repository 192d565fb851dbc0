#include "experiment_file.hpp"

#include <algorithm>
#include <filesystem>

#include "console.hpp"
#include "options/parser.hpp"
#include "util/encoding.hpp"
#include "util/fail.hpp"
#include "util/files.hpp"
#include "util/ini.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::cli {
namespace {

[[noreturn]] void refuse_without_file() {
  refuse("run takes an experiment file and then any options, as in: dicesim run sizes.ini -n 1k");
}

class ExperimentFile {
 public:
  ExperimentFile(std::string path, const std::vector<Command>& commands) : path_(std::move(path)) {
    const DecodedText decoded = decode_text(read_file(path_, 16), path_);
    const std::vector<IniLine> lines = ini_lines(decoded.text);
    check_invalid_bytes(lines, decoded.invalid);
    try {
      for (const bool wants_command : {true, false}) {
        for (const IniLine& line : lines) {
          line_ = line.number;
          read_line(line, wants_command, commands);
        }
        line_ = 0;
        if (command_ == nullptr) refuse("it needs a line such as: command = snake sweep");
      }
    } catch (const InputError& error) {
      throw InputError(Diagnostic{.place = place(), .text = error.diagnostic().message()});
    }
  }

  // An option that is typed takes the place of the file's, so the lists still vary in its order.
  [[nodiscard]] CommandLine command_line(const std::vector<std::string>& overrides) const {
    const Arguments typed = parse_arguments(*command_, overrides);
    CommandLine line{.words = {}, .experiment_file = path_};
    for (const std::string_view word : split(command_->name, ' ')) line.words.emplace_back(word);
    const auto add = [&](const Arguments::Given& given) {
      line.words.push_back("--" + given.name + (given.value.empty() ? "" : "=" + given.value));
    };
    std::vector<Arguments::Given> left = typed.options;
    for (const Entry& entry : options_) {
      const auto overrides_it = [&](const auto& other) {
        return target(other) == target(entry.given);
      };
      if (std::ranges::none_of(typed.options, overrides_it)) {
        add(entry.given);
        line.from_file.push_back({setting_of(entry.given), entry.place});
      }
      for (const Arguments::Given& other : left) {
        if (overrides_it(other)) add(other);
      }
      std::erase_if(left, overrides_it);
    }
    std::ranges::for_each(left, add);
    line.words.emplace_back("--");
    line.words.insert(line.words.end(), typed.operands.begin(), typed.operands.end());
    if (!typed.operands.empty()) return line;
    for (const Entry& entry : operands_) {
      line.words.push_back(entry.given.value);
      line.from_file.push_back({setting_of(entry.given), entry.place});
    }
    return line;
  }

 private:
  struct Entry {
    Arguments::Given given;
    Place place;
  };

  [[nodiscard]] Place place() const { return {path_, static_cast<std::size_t>(line_)}; }

  // Comments and headings are gone from the lines, so only a title may still have such a byte.
  void check_invalid_bytes(const std::vector<IniLine>& lines,
                           const std::vector<InvalidBytes>& invalid) const {
    if (invalid.empty()) return;
    for (const IniLine& line : lines) {
      const auto number = static_cast<std::size_t>(line.number);
      const std::string_view key = split(line.text, '=').front();
      const bool is_title = ini_key(key) == "title" && !holds_variables(line.section);
      if ((is_title ? key : line.text).find(kReplacementCharacter) != std::string_view::npos &&
          std::ranges::binary_search(invalid, number, {}, &InvalidBytes::line))
        refuse_invalid_bytes({path_, number});
    }
    note(invalid_bytes_note({path_, invalid[0].line}));
  }

  static bool holds_variables(const std::string& section) {
    return section == "var" || section == "variables";
  }

  static Setting setting_of(const Arguments::Given& given) {
    if (given.name != "var") return option(replace_all(given.name, "-", "_"), given.value);
    return variable(std::string(trim(split(given.value, '=').front())), {given.value});
  }

  static std::string target(const Arguments::Given& given) {
    if (given.name != "var") return given.name;
    return "var " + std::string(trim(split(given.value, '=').front()));
  }

  void read_line(const IniLine& line, bool wants_command, const std::vector<Command>& commands) {
    const Arguments::Given given = parse_setting(line.text);
    const bool is_variable = holds_variables(line.section);
    const std::string key = is_variable ? "var" : ini_key(given.name);
    if (wants_command != (key == "command")) return;
    for (const std::string& value : ini_values(given.value)) {
      if (value.empty()) refuse("{} needs a value", in_quotes(key));
      if (wants_command) {
        choose_command(value, commands);
      } else if (key == "argument" && !command_->operands.empty()) {
        operands_.push_back({{"", located(value, command_->operands, true)}, place()});
      } else {
        add_option(key, is_variable ? given.name + "=" + value : value);
      }
    }
  }

  void choose_command(const std::string& text, const std::vector<Command>& commands) {
    if (command_ != nullptr) refuse("command is given twice; a file holds one experiment");
    std::vector<std::string> words;
    for (const std::string_view word : split(text, ' ')) {
      if (!word.empty() && word != "dicesim") words.emplace_back(word);
    }
    if (words.size() > 2)
      refuse("command is only a name, as `dice sweep`; give `argument` and each option a line");
    std::vector<std::string> names;
    for (const Command& command : commands) {
      if (command.name != "run") names.push_back(command.name);
    }
    const std::string& name = names[choose_name("command", join(words, " "), names)];
    command_ = &*std::ranges::find(commands, name, &Command::name);
  }

  void add_option(const std::string& key, const std::string& value) {
    const Option option = find_option(*command_, key);
    const auto is_the_same = [&](const Entry& entry) { return entry.given.name == key; };
    if (!option.repeats && std::ranges::any_of(options_, is_the_same))
      refuse("{} is given twice; give it once", key);
    const auto add = [&](std::string text) {
      options_.push_back({{key, std::move(text)}, place()});
    };
    if (option.value.empty()) {
      if (ini_flag(key, value)) add("");
    } else if (names_a_file(option.value)) {
      add(located(value, option.value, option.is_rule));
    } else {
      const bool is_prose = option.value == "TEXT" || option.repeats;
      add(is_prose ? value : keyboard_text(value));
    }
  }

  // An input that is a bare word, and no file, is the name of something built in.
  [[nodiscard]] std::string located(const std::string& value, const std::string& placeholder,
                                    bool is_input) const {
    if (!names_a_file(placeholder)) return value;
    std::string path = ini_path(path_, value);
    if (same_file(path, path_)) refuse("{} is this experiment file itself", in_quotes(value));
    std::error_code ignored;
    const bool is_built_in = is_input && value.find_first_of("./\\") == std::string::npos &&
                             !std::filesystem::is_regular_file(path, ignored) &&
                             !std::filesystem::is_regular_file(value, ignored);
    return is_built_in ? value : path;
  }

  std::string path_;
  const Command* command_ = nullptr;
  int line_ = 0;  // the one that is being read, or 0
  std::vector<Entry> options_;
  std::vector<Entry> operands_;
};

// The setting that an error is about: the one that it says, or else the one that it begins with.
std::optional<Setting> subject_of(const Diagnostic& error) {
  if (error.about || error.text.empty()) return error.about;
  const auto* first = std::get_if<Setting>(&error.text.parts().front());
  return first != nullptr ? std::optional(*first) : std::nullopt;
}

}  // namespace

Diagnostic CommandLine::with_place(const Diagnostic& error) const {
  const std::optional<Setting> subject = subject_of(error);
  if (!subject) return error;
  const auto found = std::ranges::find_if(from_file, [&](const FileSetting& given) {
    const Setting& setting = given.setting;
    const bool has_its_name =
        setting.name == subject->name && setting.is_variable == subject->is_variable;
    // An option may be given on several lines, and an operand has no name.
    if (!error.about || subject->values.empty()) return has_its_name;
    return setting.values == subject->values && (has_its_name || setting.name.empty());
  });
  if (found == from_file.end()) return error;
  return {.place = found->place, .text = error.message()};
}

Command run_command() {
  return {"run",
          "FILE.ini",
          "Run the command in an experiment file; options after the file's name override it",
          {},
          {"sizes.ini", "sizes.ini --games 1k -o draft.csv"},
          [](const Arguments& /*none*/) -> int { refuse_without_file(); }};
}

CommandLine read_experiment_file(const std::vector<Command>& commands,
                                 std::vector<std::string> words) {
  if (words.empty() || (words[0].starts_with('-') && words[0] != "-")) refuse_without_file();
  const ExperimentFile file(words.front(), commands);
  words.erase(words.begin());
  return file.command_line(words);
}

}  // namespace dicesim::cli
