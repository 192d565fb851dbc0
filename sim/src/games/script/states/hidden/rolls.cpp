// What the Lookout makes of a roll or a shuffle.

#include <algorithm>

#include "games/script/states/hidden/decks.hpp"
#include "games/script/states/hidden/lookout.hpp"

namespace dicesim::script::hidden {
namespace {

/// Following a smaller die through its comparisons costs more than trying each of its faces.
constexpr std::uint64_t kFewestSidesFollowed = 10;

bool is_random_call(const Instruction& roll) {
  return static_cast<script::Draw>(roll.detail) == script::Draw::uniform;
}

GuessId guess_of_roll(Secrets& secrets) {
  const Frame& frame = secrets.machine.frames().back();
  const std::size_t function = secrets.machine.program().index_of(*frame.function);
  const std::uint64_t place =
      blended(blended(function, kNoRegister), frame.function->index_of(frame.at));
  return secrets.guesses->at(place, place);
}

}  // namespace

const Instruction* Lookout::on_roll(const Instruction* at, Value* r) {
  if (at->b != kNoRegister && !inspector_.need(r[at->b])) return nullptr;
  if (is_choice(*at)) return inspector_.need_all(r[at->c], Look::everything) ? at : nullptr;
  if (secrets_.follows_stream) return at;
  if (is_random_call(*at)) {
    r[at->a] = undecided_draw(secrets_);
    return at + 1;
  }
  const bool is_sound = at->b == kNoRegister || (r[at->b].is_number() && r[at->b].number > 0);
  if (secrets_.guesses == nullptr || !may_put_off_dice_ || !is_sound) return at;
  const GuessId guess = guess_of_roll(secrets_);
  if (!(*secrets_.guesses)[guess].holds(Claim::lazy)) return at;
  const Pick pick = pick_at(secrets_.machine, at->b == kNoRegister ? at->n : r[at->b].number);
  if (token_guess_of(secrets_, pick) != 0) return at;
  const Value card = lazy_die(secrets_, pick, Blame(guess, Claim::lazy));
  if (card.is(Type::unbound)) return at;
  secrets_.guesses->use(guess, Claim::lazy, Guesses::kSurelyOfUse);
  r[pick.target] = card;
  return pick.next;
}

std::uint64_t Lookout::resume(std::uint64_t face) {
  Machine& machine = secrets_.machine;
  const Frame& frame = machine.frames().back();
  const Instruction* at = frame.at;
  Value* r = machine.registers(frame);
  began_in_library_ = std::ranges::any_of(
      machine.frames(), [](const Frame& each) { return each.function->is_library; });
  machine.heap().note_roll();
  if (std::exchange(secrets_.wait.is_early, false)) {
    secrets_.face = face;
    if (Value card = secrets_.wait.card; card.is(Type::hidden)) turn_over(secrets_, card);
    return machine.run(at);
  }
  const std::uint64_t sides = secrets_.wait.sides;
  const bool guesses = secrets_.guesses != nullptr;
  if (is_choice(*at)) return machine.resume(face);
  if (is_random_call(*at)) {
    r[at->a] = draw_of_face(secrets_, face, sides, true);
    if (guesses) secrets_.sources.back().blame = Blame(guess_of_roll(secrets_), Claim::cuts);
    return machine.run(at + 1);
  }
  if (guesses && !secrets_.follows_stream) {
    const Pick pick = pick_at(machine, static_cast<std::int64_t>(sides));
    if (const GuessId guess = token_guess_of(secrets_, pick)) {
      r[pick.target] = token_of_face(secrets_, pick, guess, face);
      return machine.run(pick.next);
    }
  }
  if (sides < kFewestSidesFollowed && (secrets_.follows_stream || !secrets_.has_marks)) {
    return machine.resume(face);
  }
  r[at->a] = draw_of_face(secrets_, face, sides, false);
  return machine.run(at + 1);
}

Value Lookout::deal(Value* r) {
  if (!inspector_.need_container(r[0], Claim::scrambled) || !inspector_.need(r[1])) return {};
  return dealt_face_down(secrets_, r[0].items(), static_cast<std::size_t>(r[1].number));
}

}  // namespace dicesim::script::hidden
