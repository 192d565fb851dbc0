// Boards saved as tables. A line that holds a number is a jump, a title or an error, never skipped.

#include "games/snake/input/table_form.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "games/snake/input/cells.hpp"
#include "games/snake/input/header.hpp"
#include "games/snake/input/title.hpp"
#include "games/snake/input/unnamed_rows.hpp"
#include "util/text.hpp"

namespace dicesim::snake {
namespace {

bool is_bracketed_number(std::string_view cell) {
  return cell.find_first_of("{}[]()") != std::string_view::npos &&
         !std::ranges::any_of(cell, is_letter);
}

bool is_row(const Cells& cells) {
  return cells.numbers.size() >= 2 &&
         std::ranges::none_of(cells.texts, [](const std::string& cell) {
           return cell.ends_with('>') || cell.starts_with("<-") || cell == ":" || cell == "=" ||
                  cell == "to" || is_bracketed_number(cell);
         });
}

std::size_t count_rows(const std::vector<Line>& lines, char separator) {
  return static_cast<std::size_t>(std::ranges::count_if(
      lines, [&](Line line) { return is_row(split_cells(line.text, separator)); }));
}

char find_separator(const std::vector<Line>& lines) {
  constexpr std::ptrdiff_t kSample = 1000;
  const std::vector<Line> sample(lines.begin(),
                                 lines.begin() + std::min(kSample, std::ssize(lines)));
  // With no rows to go by, the first line may still be a header.
  return std::ranges::max({'\t', ';', ',', '|', ' '}, {}, [&](char separator) {
    const std::size_t rows = count_rows(sample, separator);
    const bool by_header =
        rows == 0 && !lines.empty() && std::ranges::none_of(lines[0].text, is_digit);
    return std::pair(rows, by_header ? split_cells(lines[0].text, separator).filled() : 0);
  });
}

Kind kind_of_heading(std::string_view text) {
  return naming_of(text) == Naming::plain ? kind_named(text) : Kind::unknown;
}

[[noreturn]] void refuse_section(Line heading) {
  throw LineError(
      heading, "can't tell whether the rows under ",
      " are part of the board; head them Snakes or Ladders if they are, and remove them if not");
}

class TableReader {
 public:
  TableReader(const std::vector<Line>& lines, BoardDraft& draft)
      : lines_(lines),
        draft_(draft),
        separator_(find_separator(lines)),
        unnamed_rows_(separator_, draft) {}

  void read() {
    for (at_ = 0; at_ < lines_.size(); ++at_) {
      const Line line = lines_[at_];
      Cells cells = split_cells(line.text, separator_);
      if (std::optional<Header> header = header_in(line, separator_)) {
        header_ = std::move(header);
        numbers_above_ = 0;
      } else if (is_blank(cells)) {
        read_remark(line);
      } else if (!draft_.has_jumps() && !header_ && is_title(cells)) {
        if (!cells.numbers.empty()) draft_.note(line.number, "this is taken for a title");
        section_ = kind_of_heading(line.text);
        if (!words_of(line.text).empty()) captions_.push_back(line);
      } else if (cells.quote_is_open) {
        throw LineError(line.number, "a quotation mark is never closed");
      } else if (cells.numbers.empty()) {
        read_heading(cells);
      } else {
        read_row(std::move(cells));
      }
    }
    if (header_ && rows_ == 0)
      throw LineError(header_->line, "there are no jumps under the header ", "");
    if (!captions_.empty()) draft_.offer_title(captions_.front().number);
  }

 private:
  [[nodiscard]] bool header_names_both_ends() const {
    return header_ && header_->names_both_ends();
  }

  // A comment may be a legend, or a heading in Markdown.
  void read_remark(Line line) {
    const std::string_view text = trim(line.text);
    if (std::ranges::any_of(text, is_digit)) return;
    if (is_legend(text) && !header_names_both_ends()) check_legend(line);
    if (!text.starts_with("## ") && !text.starts_with("### ")) return;
    if (naming_of(text) == Naming::plain) {
      foreign_heading_.reset();
    } else if (section_ != Kind::unknown) {
      foreign_heading_ = line;
    }
    section_ = kind_of_heading(text);
  }

  // A remark in a column of its own leaves a row blank.
  [[nodiscard]] bool is_blank(const Cells& cells) const {
    if (!header_ || header_->second >= cells.texts.size()) return cells.filled() == 0;
    return cells.texts[header_->first].empty() && cells.texts[header_->second].empty() &&
           cells.numbers.empty() && kind_named(lines_[at_].text) == Kind::unknown;
  }

  // Before the first row. Words and two numbers are a row if the next row has that shape too.
  [[nodiscard]] bool is_title(const Cells& cells) const {
    const bool may_be = may_be_title(lines_[at_].text);
    if (may_be && cells.numbers.empty()) return true;
    if (!may_be && only_names_jumps(lines_[at_].text)) return false;
    for (const Line line : std::span(lines_).subspan(at_ + 1).first(
             std::min<std::size_t>(20, lines_.size() - at_ - 1))) {
      if (header_in(line, separator_)) return true;
      const Cells next = split_cells(line.text, separator_);
      if (next.numbers.size() < 2) continue;
      if (!may_be || (cells.numbers.size() == 2 && cells.numbers[1] == cells.numbers[0] + 1))
        return false;
      if (cells.numbers.size() == 1 && separator_ == ' ') {
        const bool rows_have_names = next.texts.size() > next.numbers.size();
        return cells.texts.size() > 3 || (!rows_have_names && cells.numbers[0] > 0);
      }
      const auto lines_up = [&](std::size_t shift) {
        return std::ranges::all_of(cells.numbers, [&](std::size_t column) {
          return std::ranges::count(next.numbers, column + shift) > 0;
        });
      };
      return !lines_up(0) && !lines_up(next.texts.size() - cells.texts.size());
    }
    return false;
  }

  void read_heading(const Cells& cells) {
    const Line line = lines_[at_];
    const std::string_view text = line.text.substr(0, line.text.find('#'));
    const bool has_digit = std::ranges::any_of(text, is_digit);
    if (!has_digit && words_of(text).empty()) return;  // a ruled line
    const bool names_kind = kind_of_heading(text) != Kind::unknown && !rows_name_kinds_;
    const bool one_phrase = cells.filled() == 1 || separator_ == ' ';
    if (!names_kind || !one_phrase || has_digit) refuse_form(line);
    if (draft_.has_jumps() && section_ == Kind::unknown && !captions_.empty() &&
        !sounds_like_title(captions_.back().text) &&
        naming_of(captions_.back().text) != Naming::plain) {
      refuse_section(captions_.back());
    }
    section_ = kind_of_heading(text);
    foreign_heading_.reset();
  }

  void read_row(Cells cells) {
    const Line line = lines_[at_];
    if (header_ && cells.first_is_quoted && cells.texts.size() == header_->names.size() + 1 &&
        cells.texts[0] == std::to_string(rows_ + 1)) {
      cells.texts.erase(cells.texts.begin());  // R numbers the rows, in a column with no name
      cells.numbers.erase(cells.numbers.begin());
      for (std::size_t& column : cells.numbers) --column;
    }
    if (foreign_heading_) refuse_section(*foreign_heading_);
    if (cells.numbers.size() < 2) {
      throw LineError(line, "the row ", " has only one number; a jump needs a from and a to");
    }
    if (const std::string label = lower_case(cells.texts[0]); label == "total" || label == "sum") {
      throw LineError(line.number, "a row of totals is not a jump; remove it");
    }
    WrittenJump jump{.line = line.number, .role = header_ ? header_->role : Role::from};
    std::size_t first = cells.numbers[0];
    std::size_t second = cells.numbers[1];
    if (header_ && columns_are_named(cells)) {
      first = header_->first;
      second = header_->second;
      cells.texts.resize(std::max(cells.texts.size(), header_->names.size()));
    } else {
      check_unnamed_row(cells);
      if (header_ && !header_->names_both_ends() && header_->first == second)
        jump.role = other_end(jump.role);
    }
    std::string type = header_ ? "" : cells.joined(0, first);
    if (header_ && header_->kind_column < cells.texts.size())
      type = cells.texts[header_->kind_column];
    jump.one = cells.texts[first];
    jump.other = cells.texts[second];
    jump.kind = kind_of(cells);
    jump.type = type;
    draft_.add_jump(jump);
    ++rows_;
    numbers_above_ = cells.numbers.size();
  }

  void check_unnamed_row(const Cells& cells) {
    unnamed_rows_.check(lines_[at_], cells);
    if (header_ && header_->first > 0 && numbers_above_ > 2) {
      throw LineError(lines_[at_], "the row ",
                      " has fewer numbers than the one above, so its columns are unclear");
    }
    if (numbers_above_ > 0 || header_names_both_ends()) return;
    if (header_) {
      check_partial_header(*header_, cells, separator_, draft_);
    } else if (!captions_.empty() && check_caption(captions_.back(), cells)) {
      captions_.pop_back();
    }
  }

  // The last words above the first row are a header if they put a name over each number. Returns
  // whether they do.
  bool check_caption(Line caption, const Cells& row) {
    const Header header{.line = caption, .names = split_cells(caption.text, separator_).texts};
    const bool stands_apart = separator_ == ' ' && lines_[at_].number > caption.number + 1 &&
                              lines_[at_ - 1].number == caption.number;
    const bool is_header =
        header.lines_up(row, separator_) && !stands_apart && !sounds_like_title(caption.text);
    if (is_header) {
      check_partial_header(header, row, separator_, draft_);
    } else if (is_legend(caption.text) || naming_of(caption.text) == Naming::qualified) {
      check_legend(caption);
    }
    return is_header;
  }

  // Between spaces, a name of two words or an empty cell shifts the columns.
  [[nodiscard]] bool columns_are_named(const Cells& cells) const {
    if (!header_ || !header_->names_both_ends()) return false;
    if (separator_ == ' ')
      return cells.texts.size() == header_->names.size() && cells.numbers.size() > 2;
    return cells.numbers.back() < header_->names.size();
  }

  Kind kind_of(const Cells& cells) {
    Kind kind = Kind::unknown;
    if (header_ && header_->kind_column < cells.texts.size()) {
      kind = kind_named(cells.texts[header_->kind_column]);
    }
    for (const std::string& cell : cells.texts) {
      if (kind == Kind::unknown && !is_number(cell) && only_names_jumps(cell))
        kind = kind_named(cell);
    }
    rows_name_kinds_ = kind != Kind::unknown;
    if (kind != Kind::unknown) return kind;
    return header_ && header_->kind != Kind::unknown ? header_->kind : section_;
  }

  const std::vector<Line>& lines_;
  BoardDraft& draft_;
  char separator_;
  UnnamedRows unnamed_rows_;
  std::size_t at_ = 0;
  std::size_t rows_ = 0;
  std::size_t numbers_above_ = 0;  // in the last row, if it is under the same header
  std::optional<Header> header_;
  std::vector<Line> captions_;  // the lines of words before the first row or header
  std::optional<Line> foreign_heading_;
  Kind section_ = Kind::unknown;
  bool rows_name_kinds_ = false;
};

}  // namespace

std::size_t count_table_rows(const std::vector<Line>& lines) {
  return count_rows(lines, find_separator(lines));
}

void read_table(const std::vector<Line>& lines, BoardDraft& draft) {
  TableReader(lines, draft).read();
}

}  // namespace dicesim::snake
