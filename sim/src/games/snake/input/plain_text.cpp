// Plain text, a line at a time. A line sets a rule, holds pairs such as `3 -> 16`, is a table's
// row, or has only words: a header, a title, or a heading under which the next jumps go.

#include <algorithm>

#include "games/snake/input/lines.hpp"
#include "games/snake/input/table.hpp"
#include "games/snake/input/title.hpp"
#include "games/snake/input/tree.hpp"
#include "games/snake/input/vocabulary.hpp"
#include "util/text.hpp"

namespace dicesim::snake::input {
namespace {

// A key with only these words says something about the file, whatever numbers follow.
constexpr std::string_view kRemarkWords =
    "author comment created date description note notes sep source version";

class TextReader {
 public:
  TextReader(const Uncommented& file, BoardFile& board) : lines_(lines_of(file)), board_(board) {}

  Tree read() && {
    for (at_ = 0; at_ < lines_.size(); ++at_) {
      if (lines_[at_].is_comment) {
        read_comment(lines_[at_]);
      } else if (!read_setting(lines_[at_])) {
        read_line(lines_[at_]);
      }
    }
    if (named_pair_ > 0 && has_unnamed_pair_)
      refuse_at(named_pair_, "can't tell whether this is a snake or a ladder like the others",
                "remove its name, or the line");
    if (rule_like_row_ > 0 && has_named_row_)
      refuse_at(rule_like_row_, "can't tell whether this is a rule or a jump with a name",
                "write a colon after a rule's name, or rename the jump");
    // Words above the only list are a title.
    if (lists_ == 0 && !is_marked_ && naming_of(section_.key) != Naming::plain)
      section_.key = "jumps";
    open_section({}, false);
    return std::move(tree_);
  }

 private:
  void open_section(Line heading, bool is_marked) {
    if (!section_.items.empty()) ++lists_;
    if (section_.key.empty()) section_.key = "jumps";
    if (!section_.items.empty() || (is_marked_ && naming_of(section_.key) == Naming::plain))
      tree_.root.items.push_back(std::move(section_));
    const bool is_title = !has_jumps_ && !is_marked && sounds_like_title(heading.text);
    const std::size_t end = heading.text.find_last_not_of("#*:=]|;, \t") + 1;
    const std::size_t begin = std::min(heading.text.find_first_not_of("#/*[|;, \t"), end);
    section_ = {Node::Form::part, heading.number,
                std::string(is_title ? "" : heading.text.substr(begin, end - begin))};
    is_marked_ = is_marked;
    heading_ = heading.text;
  }

  void read_comment(Line line) {
    const std::string_view text =
        line.text.substr(std::min(line.text.find_first_not_of("#/"), line.text.size()));
    const bool names_list = names_many_jumps(text) && naming_of(text) == Naming::plain &&
                            !writes_pair(text) && std::ranges::count(skeleton_of(text), '0') < 2 &&
                            !sounds_like_title(text);
    if (names_list || (line.text.starts_with("## ") && !has_digit(text))) {
      open_section(line, has_jumps_);
    } else if (is_legend(text) && !has_digit(text)) {
      std::optional<Header> header = Header::named(Row::of({line.number, text}));
      if (!header) return check_legend(line);
      header_ = std::move(header);
    }
  }

  bool read_setting(Line line) {
    const std::string_view text = without_bullet(line.text);
    if (is_digit(text[0])) return false;
    const NamedValue setting(text);
    if (setting.name.empty() ||
        (naming_of(setting.name) != Naming::unrelated && setting.value != "none"))
      return false;
    // A spreadsheet saves a title in quotes, or with empty cells after it.
    const bool is_cell =
        text.starts_with('"') || ((text.ends_with(',') || text.ends_with(';')) && is_above_row());
    if (!has_jumps_ && is_cell && setting.sign == ':' && has_word(setting.name, "title")) {
      read_title(line);
      return true;
    }
    const bool is_assigned = setting.sign == ':' || setting.sign == '=';
    if (!(is_assigned ? is_key(line, setting) : is_rule_in_cells(line, setting))) return false;
    if (lower_case(setting.name) == "sep") return true;  // a spreadsheet's hint
    // The size of a window is none of the board's business.
    const bool is_indented = line.text.find_first_not_of(" \t") > heading_.find_first_not_of(" \t");
    const bool is_inside = is_marked_ && (is_indented || heading_.starts_with('[')) &&
                           naming_of(section_.key) == Naming::unrelated &&
                           !is_settings(section_.key);
    Node& parent = is_inside ? section_ : tree_.root;
    parent.items.push_back(
        {.line = line.number, .key = std::string(setting.name), .text = setting.value});
    if (!has_jumps_ && !rule_named(setting.name) && (sounds_like_title(text) || is_above_row()))
      offer_title(board_, line.number);
    return true;
  }

  [[nodiscard]] bool is_above_row() const {
    return at_ + 1 < lines_.size() && lines_[at_ + 1].text.find(':') == std::string_view::npos &&
           !writes_pair(lines_[at_ + 1].text);
  }

  // Whether `name: value` is a key, and not a heading or a jump with a name.
  static bool is_key(Line line, const NamedValue& setting) {
    if (setting.value.empty()) return false;
    if (is_title_key(setting.name)) return !setting.name.starts_with('"');
    if (has_only_words(setting.name, kRemarkWords) || rule_named(setting.name)) return true;
    if (writes_pair(line.text)) return false;
    if (!misspelt_rule(setting.name, setting.value).empty()) return true;
    if (is_legend(line.text)) check_legend(line);
    const std::string skeleton = skeleton_of(line.text);
    return std::ranges::count(skeleton, '0') <
           (skeleton.find_first_of("<>") == std::string::npos ? 2 : 1);
  }

  // `start,end` is a header, and `Dice,3,16` is a jump if the header has room for its name.
  bool is_rule_in_cells(Line line, const NamedValue& setting) {
    const std::string rule =
        rule_named(setting.name).value_or(misspelt_rule(setting.name, setting.value));
    if (rule.empty()) return false;
    if (!has_digit(setting.value)) {
      if (setting.sign != ' ') return Columns(Row::of(line).cells).ends.empty();
      return is_value_of(rule, setting.value) || is_yes_or_no(setting.value);
    }
    if (std::ranges::count(setting.value, ',') != 1) return true;
    const bool is_row = header_ && !header_->has_kinds() && header_->jump_in(line);
    if (is_row && !is_value_of(rule, setting.value)) return false;
    has_named_row_ = has_named_row_ || is_row;
    rule_like_row_ = line.number;
    return true;
  }

  void read_line(Line line) {
    if (std::optional<Node> jump = header_ ? header_->jump_in(line) : std::nullopt)
      return add(*std::move(jump));
    const std::string_view text = without_bullet(line.text);
    const bool is_like_title = !has_jumps_ && sounds_like_title(text);
    if (writes_pair(text)) {
      const bool has_time_of_day = is_like_title && is_letter(text[0]) &&
                                   naming_of(text) != Naming::plain &&
                                   skeleton_of(text).find_first_of("<>") == std::string::npos;
      return has_time_of_day ? read_title(line) : read_pair_line({line.number, text});
    }
    const Row row = Row::of({line.number, text.size() < trim(line.text).size() ? text : line.text});
    if (row.numbers.empty() || (text.ends_with(':') && names_many_jumps(text)))
      return read_words(line, row);
    const bool is_jump =
        row.numbers.size() > 1 && (row.separator != ' ' || row.numbers[1] == row.numbers[0] + 1);
    if (has_jumps_ || header_ || is_jump || (is_digit(text[0]) && !is_like_title) ||
        !may_be_title(text))
      return read_row(row);
    if (row.separator != ' ' && row.numbers[0] == 1)  // it may be a rule by another name
      tree_.root.items.push_back({.line = line.number, .key = row.cells[0], .text = row.cells[1]});
    read_title(line);
  }

  void read_title(Line line) {
    offer_title(board_, line.number);
    tree_.heading_lines.push_back(line.number);
  }

  void read_row(const Row& row) {
    const std::size_t line = row.line.number;
    std::string label = label_of(row);
    // Among rows with other separators, a comma may be part of one number.
    if (!header_ && separator_ != '\0' && (separator_ == ',') != (row.separator == ','))
      refuse_at(line, "this row has another separator than the one above", "use one for all rows");
    if (header_ && header_->separator() == row.separator && row.separator != ' ')
      refuse_at(line, "the row doesn't line up with the header");
    separator_ = row.separator;
    has_named_row_ = has_named_row_ || (!label.empty() && naming_of(label) == Naming::unrelated);
    if (label.ends_with(':')) count_name(line, label);
    const std::string& one = row.cells[row.numbers[0]];
    const std::string& other = row.cells[row.numbers[1]];
    add(header_ ? header_->jump(line, one, other, std::move(label))
                : pair_node(line, one, other, std::move(label)));
  }

  void read_pair_line(Line line) {
    if (header_ && header_->is_backwards())
      refuse_at(line.number, "can't tell whether the header above turns this pair round");
    std::string label;
    const std::size_t sign = line.text.find_first_of(":=");
    const std::string_view lead = line.text.substr(0, sign);
    if (sign != std::string_view::npos && !is_digit(lead.empty() ? '0' : lead[0]) &&
        std::ranges::count(skeleton_of(lead), '0') <= 1 &&
        writes_pair(line.text.substr(sign + 1))) {
      const bool is_heading = names_many_jumps(lead) || !misspelt_list(lead).empty();
      if (is_heading) open_section({line.number, lead}, true);
      if (!is_heading) label = lead;
      line.text.remove_prefix(sign + 1);
    }
    std::vector<Node> pairs;
    read_pairs(tokenize(line), label, pairs);
    for (Node& pair : pairs) {
      count_name(line.number, pair.is_list() ? pair.text : "");
      add(std::move(pair));
    }
  }

  void count_name(std::size_t line, const std::string& label) {
    const bool is_own =
        !label.empty() && kind_named(label) == Kind::unknown && naming_of(label) != Naming::plain;
    if (is_own && named_pair_ == 0) named_pair_ = line;
    has_unnamed_pair_ = has_unnamed_pair_ || !is_own;
  }

  void read_words(Line line, const Row& row) {
    const std::string_view text = trim(line.text);
    const bool is_marked = text.ends_with(':') || text.starts_with('[') || text.starts_with("**");
    if (header_ && header_->is_remark(line)) return;
    tree_.heading_lines.push_back(line.number);
    if (!is_marked && read_header(row)) return;
    if (!sounds_like_title(text)) check_legend(line);
    const bool has_cells = row.separator != ' ' && text.find(", ") == std::string_view::npos;
    const bool is_lone_kind = header_ && header_->has_kinds() && !names_many_jumps(text);
    const bool counts_jumps =
        names_many_jumps(text) && std::ranges::count(skeleton_of(text), '0') == 1;
    const bool is_broken_row =
        has_jumps_ && !is_marked && (has_cells || is_lone_kind || is_digit(text[0]));
    if (is_broken_row || !(may_be_title(text) || counts_jumps)) refuse_form(line.number);
    if (!has_jumps_ && !text.ends_with(':')) offer_title(board_, line.number);
    open_section(line, is_marked);
  }

  bool read_header(const Row& row) {
    std::optional<Header> header = Header::named(row);
    if (!header && section_.items.empty() && at_ + 1 < lines_.size() &&
        !lines_[at_ + 1].is_comment && !writes_pair(lines_[at_ + 1].text))
      header = Header::guessed(row, Row::of(lines_[at_ + 1]), board_);
    if (!header) return false;
    header_ = std::move(header);
    return true;
  }

  void add(Node jump) {
    section_.items.push_back(std::move(jump));
    has_jumps_ = true;
  }

  std::vector<TextLine> lines_;
  std::size_t at_ = 0;
  BoardFile& board_;
  Tree tree_;
  Node section_{Node::Form::part};
  std::string_view heading_;
  bool is_marked_ = false;  // whether the section's heading is surely one, as `Snakes:` is
  std::size_t lists_ = 0;   // the sections before it that hold something
  std::optional<Header> header_;
  char separator_ = '\0';
  bool has_jumps_ = false;
  // In each of these two pairs, either can be read, but not both in one file.
  std::size_t named_pair_ = 0;
  bool has_unnamed_pair_ = false;
  std::size_t rule_like_row_ = 0;
  bool has_named_row_ = false;
};

}  // namespace

Tree parse_plain_text(const Uncommented& text, BoardFile& board) {
  text.refuse_if_unclosed();
  return TextReader(text, board).read();
}

}  // namespace dicesim::snake::input
