// Writes the stretches and searches that stretches.hpp finds.

#include "games/script/compile/flow.hpp"
#include "games/script/jit/translator.hpp"

namespace dicesim::script::jit {

void Translator::go_in_stretch(std::size_t to, const Term& holds) {
  if (!version_.reaches(to)) return out_.require(out_.negated(holds));
  Term& arrives = stretch_->arrivals.at(to);
  const Term comes = out_.both(stretch_->predicate, holds);
  out_.set(arrives, out_.either(out_.get(kBit, arrives), comes));
}

bool Translator::keeps_value_in_stretch(std::size_t which) const {
  return std::ranges::any_of(stretch_->arrivals, [&](const auto& way) {
    return (way.first != at_ + 1 || stretch_->rejoins) &&
           function_.live.has(way.first, static_cast<Register>(which));
  });
}

void Translator::arrive_in_stretch(std::size_t at) {
  const Term arrives = stretch_->arrivals.extract(at).mapped();
  in_ = &function_.code[at_ = at];
  stretch_->predicate = out_.get(kBit, arrives);
  stretch_->rejoins = stretch_->arrivals.contains(at + 1);
}

void Translator::open_way_in_stretch(std::size_t to) {
  if (version_.reaches(to) && !stretch_->arrivals.contains(to))
    stretch_->arrivals[to] = out_.variable(Term::truth(false));
}

void Translator::translate_in_stretch(std::size_t at) {
  arrive_in_stretch(at);
  for_each_successor(function_, at, [&](std::size_t next, bool) { open_way_in_stretch(next); });
  stretch_->next = out_.new_label();
  out_.speculate(stretch_->predicate, stretch_->next, [&] {
    translate_instruction();
    out_.when(stretch_->predicate, [&] { interpret(); });
  });
}

void Translator::leave_stretch(std::size_t first) {
  const auto arrivals = std::move(stretch_->arrivals);
  stretch_.reset();
  in_ = &function_.code[at_ = first];
  for (const auto& way : arrivals) {
    out_.when(
        way.first == arrivals.rbegin()->first ? Term::truth(true) : out_.get(kBit, way.second),
        [&] { go(way.first); }, Odds::unpredictable);
  }
  out_.give_up();
}

void Translator::translate_stretch(std::size_t end) {
  const std::size_t first = at_;
  auto& arrivals = stretch_.emplace().arrivals;
  arrivals[first] = out_.variable(Term::truth(true));
  while (!arrivals.empty() && arrivals.begin()->first < end)
    translate_in_stretch(arrivals.begin()->first);
  leave_stretch(first);
}

void Translator::translate_search(const Search& search) {
  const Instruction& in = *in_;
  const std::size_t first = at_, body = jump_target();
  const Operand sequence = read(in.b);
  out_.require(out_.compare("eq", read(in.b + 1).bits, 0));
  out_.spend(kFuelOfInstruction * search.rounds * (search.body.size() + 1));
  out_.note({.work = search.rounds * search.body.size()});
  stretch_.emplace().arrivals[search.last_step] = out_.variable(Term::truth(true));
  for (std::size_t round = 0; round < search.rounds; ++round) {
    arrive_in_stretch(search.last_step);
    stretch_->rejoins = true;  // no way ahead is this step's own
    write(in.a, out_.item(sequence, round, version_.type_at(body, in.a)));
    if (in.op == Op::next_numbered) write(in.c, GameWriter::whole(round));
    stretch_->arrivals[body] = out_.variable(stretch_->predicate);
    for (const std::size_t at : search.body) translate_in_stretch(at);
    open_way_in_stretch(search.last_step);
  }
  arrive_in_stretch(search.last_step);
  open_way_in_stretch(search.last_step + 1);
  go_in_stretch(search.last_step + 1, Term::truth(true));
  leave_stretch(first);
}

}  // namespace dicesim::script::jit
