// What a Tuning has to show.
#pragma once

#include <string>

#include "dicesim/snake/tuning.hpp"
#include "report/formats.hpp"

namespace dicesim::snake {

Report tuning_report(const Tuning& tuning, Medium medium, const std::string& title);
/// That report, or the JSON. It refuses the formats that only a game's result has.
std::string write_tuning(const Tuning& tuning, Format format, const std::string& title,
                         WriteOptions options = {}, const Spelling& spelling = kShellSpelling);

// The parts of a report.

std::string tuning_json(const Tuning& tuning);
Dataset tuning_dataset(const Tuning& tuning);
/// The board before and after, with the changed jumps marked.
Illustration tuning_picture(const Tuning& tuning, const std::string& title);

/// The board's title, or else the name of its file or of the game.
std::string board_name(const Tuning& tuning);
/// "move the tail of snake 87:24 to 50"
std::string change_text(const Change& change);
/// With enough digits to show whether it is in the want's range.
std::string value_text(const Want& want, const SolvedBoard::Value& value);
/// "Wanted: median 17 to 18 and q95 at most 38."
std::string wants_sentence(const Tuning& tuning);
/// "3 changes meet every want."
std::string verdict_of(const Tuning& tuning);

}  // namespace dicesim::snake
