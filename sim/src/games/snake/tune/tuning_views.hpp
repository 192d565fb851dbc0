// A Tuning as text, data and a picture.
#pragma once

#include <string>

#include "dicesim/snake/tuning.hpp"
#include "report/renderer.hpp"

namespace dicesim::snake {

/// Refuses a format that a tuning doesn't have.
std::string render_tuning(const Tuning& tuning, const RenderOptions& options);

/// The picture and the tables, for a cell of a notebook.
std::string notebook_html(const Tuning& tuning, const std::string& title);

/// The board before and after, with the changed jumps marked.
std::string tuning_picture(const Tuning& tuning, const std::string& title);

/// The board's title, or else the name of its file or of the game.
std::string board_name(const Tuning& tuning);
/// "move the tail of snake 87:24 to 50"
std::string change_text(const Change& change);
/// With enough digits to show whether it is in the want's range.
std::string value_text(const Want& want, const Variant::Value& value);
/// "Wanted: median 17 to 18 and q95 at most 38."
std::string wants_sentence(const Tuning& tuning);
/// "3 changes meet every want."
std::string verdict_of(const Tuning& tuning);

}  // namespace dicesim::snake
