#include "games/script/compile/scratch_slots.hpp"

#include <unordered_set>

#include "games/script/compile/definitions.hpp"

namespace dicesim::script {
namespace {

// Each game copies the list of markers.
constexpr std::size_t kMostScratchSlots = 10'000;

std::vector<Object*> instances_reached(std::span<const Value> globals) {
  std::vector<Object*> found;
  std::unordered_set<const Object*> met;
  for (std::vector<Value> pending(globals.begin(), globals.end()); !pending.empty();) {
    const Value next = pending.back();
    pending.pop_back();
    if (!next.is_object() || next.is(Type::text) || !met.insert(next.object).second) continue;
    if (next.is(Type::instance)) found.push_back(next.object);
    pending.insert(pending.end(), next.items().begin(), next.items().end());
  }
  return found;
}

bool may_write(const AttributeWrites::Write& write, const Class& kind) {
  return kind[write.attribute].slot != Attribute::kNoSlot &&
         (write.owner == nullptr || kind.is_a(*write.owner));
}

// Where the game has objects of its own to write to, those of the top level are likely patterns.
bool is_for_own_objects(const AttributeWrites::Write& write, const AttributeWrites& game,
                        const Definitions& definitions) {
  return write.known == nullptr &&
         (game.copies || std::ranges::any_of(game.constructed, [&](const Class* kind) {
            return may_write(write, *kind) &&
                   (*kind)[write.attribute].slot < definitions.class_of(*kind).own_slots;
          }));
}

}  // namespace

ScratchSlots mark_scratch_slots(const AttributeWrites& game, std::span<const Value> globals,
                                Definitions& definitions) {
  std::vector<AttributeWrites::Write> writes;
  for (const AttributeWrites::Write& write : game.writes) {
    if (!is_for_own_objects(write, game, definitions)) writes.push_back(write);
  }
  ScratchSlots marked;
  if (writes.empty()) return marked;
  std::vector<Value> markers;
  for (Object* instance : instances_reached(globals)) {
    const Class& kind = *instance->of_class;
    if (kind.is_frozen || kind.is_enum || kind.hash == Class::Way::fields ||
        markers.size() > kMostScratchSlots)
      continue;
    for (const AttributeWrites::Write& write : writes) {
      if (!may_write(write, kind) || (write.known != nullptr && write.known != instance)) continue;
      Value& slot = instance->items[kind[write.attribute].slot];
      if (is_scratch_marker(slot)) continue;
      Constants& constants = definitions.constants();
      slot = constants.sequence(Type::instance, {Value::integer(std::ssize(markers))});
      slot.object->of_class = &definitions.classes->all[Classes::kScratchMarker];
      markers.push_back(slot);
      marked.attributes.insert(write.attribute);
    }
  }
  marked.markers = definitions.constants().tuple(std::move(markers));
  return marked;
}

}  // namespace dicesim::script
