// A deck that each trial shuffles, and then only reads, has the same cards in every trial. These
// tell so from the text. A deck is a variable, or an attribute of any object.
#pragma once

#include "games/script/entry/trial_loops.hpp"

namespace dicesim::script {

/// The deck that the statement shuffles before it does anything else with it, or null. That may be
/// as in `hand = deal(deck)`.
const Node* shuffled_by(const Node& statement, const Outline& outline);

/// Whether the code makes no other name for the deck; and whether it also leaves it the same cards.
bool makes_no_alias(const Node& code, const Node& deck, const Outline& outline);
bool only_reads(const Node& code, const Node& deck, const Outline& outline);

}  // namespace dicesim::script
