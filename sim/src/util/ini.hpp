// Files of `key = value` lines, as editors and people save them. This tidies each line for a
// strict reader, which then has only to split it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dicesim {

struct IniLine {
  int number = 0;
  std::string section;  ///< In lower case; empty before the first.
  std::string text;     ///< Without a comment. Any `#` that is left is disguised.
};

/// The lines that say something. A key by itself is set to true.
std::vector<IniLine> ini_lines(std::string_view file);

/// "Max_Turns" and "--max turns" become "max-turns".
std::string ini_key(std::string_view key);
/// The value of one of those lines: as it stands, or each of the texts in quotes that it holds.
std::vector<std::string> ini_values(std::string_view value);
/// From true, yes, on or 1, and their opposites.
bool ini_flag(std::string_view key, std::string_view value);
/// A path that is relative to the file which holds it, and may have Windows' backslashes.
std::string ini_path(const std::string& file, const std::string& value);

}  // namespace dicesim
