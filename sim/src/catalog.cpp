#include "dicesim/catalog.hpp"

#include "core/game_types.hpp"
#include "games/card/game_type.hpp"
#include "games/dice/game_type.hpp"
#include "games/script/game_type.hpp"
#include "games/snake/game_type.hpp"

namespace dicesim {

const GameTypes& built_in_games() {
  static const GameTypes types{snake::make_type(), dice::make_type(), card::make_type(),
                               script::make_type()};
  return types;
}

std::shared_ptr<const GameType> game_type(std::string_view name) {
  return find_game_type(built_in_games(), name);
}

}  // namespace dicesim
