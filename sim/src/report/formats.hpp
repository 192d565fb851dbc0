// The output formats. To add one, give it a name in Format, a line in the table in formats.cpp, and
// a Writer in write/.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/shell_spelling.hpp"
#include "dicesim/render/format.hpp"
#include "report/write/writer.hpp"

namespace dicesim {

inline const ShellSpelling kShellSpelling{};

struct FormatDeclaration {
  Format format;
  std::string_view name;
  std::string_view endings;  ///< Of the files that ask for it, with spaces between.
  Medium medium;
  /// Null for one that shows no Report: a stored document, or a game's own lines.
  std::unique_ptr<Writer> (*make_writer)(const WriterSetup&);
  /// Whether every result offers it by name. The others have an option, or a game, of their own.
  bool is_usual = true;
};

/// In the order in which the help lists them.
std::span<const FormatDeclaration> all_formats();
const FormatDeclaration& declaration_of(Format format);
/// The format that a file's name asks for, if any.
std::optional<Format> format_of_file(std::string_view path);

/// The format must be one that has a writer. SVG refuses a report that has no picture.
std::string write_report(const Report& report, Format format, WriteOptions options = {},
                         const Spelling& spelling = kShellSpelling);

}  // namespace dicesim
