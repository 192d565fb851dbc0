// Writes the code that handles values, objects, fuel and dice: all that knows how those lie in
// memory. Objects are the interpreter's own, so either can work on any of them at any time.
#pragma once

#include <functional>
#include <optional>

#include "games/script/jit/ir.hpp"
#include "games/script/types/families.hpp"

namespace dicesim::script::jit {

using namespace types::type_sets;  // NOLINT(google-build-using-namespace): it has only constants
using types::ValueType;

/// No object is larger. Saying so lets LLVM drop most checks for overflow on an index.
inline constexpr std::int64_t kSizeMask = 0xFFFFFF;

/// A Value, as compiled code holds it. Where the type is known the tag is a constant, and costs
/// nothing.
struct Operand {
  ValueType type;
  Term bits, tag;

  /// For code that runs only if it is one of these.
  [[nodiscard]] Operand as(TypeSet types) const;
};

inline bool is_left_out(const Operand& operand) { return operand.type.types == kUnbound; }

/// Code that does less needs no check of the fuel.
inline constexpr std::size_t kLongWork = 2000;

/// What compiled code has done at some place.
struct Doings {
  bool adds_items = false;
  bool allocates = false;  ///< Objects, or whatever the interpreter may.
  bool collects = false;
  bool drops_keys = false;  ///< Of a dict, which a loop may be going through.
  /// The most instructions that it runs, up to kLongWork, which stands for any more.
  std::size_t work = 0;
  /// Instructions whose fuel is yet to be spent. A short function leaves its own to its caller.
  std::size_t unpaid = 0;

  Doings& operator|=(const Doings& more);
};

/// Every function takes these first. Fuel and the place of the next die also come back from it, so
/// that both stay in registers.
inline constexpr std::string_view kCommonParameters =
    "ptr %game, ptr %literals, ptr %roots, i64 %fuel, ptr %dice";
/// Bits, tag, fuel and dice.
inline constexpr IrType kReturned = "{ i64, i64, i64, ptr }";

class GameWriter : public IrFunction {
 public:
  explicit GameWriter(const types::TypedProgram& typed);

  // Values.
  static Operand of(Type type, Term bits, types::FamilyId family = 0);
  static Operand whole(Term number) { return of(Type::integer, std::move(number)); }
  Operand boolean(const Term& truth) { return of(Type::boolean, cast("zext", truth, kWord)); }
  Operand real(const Term& number) { return of(Type::real, cast("bitcast", number, kWord)); }
  Operand constant(Value value) { return of(value.type, literal(value.number)); }
  /// `tag` is asked only if the type leaves a choice.
  static Operand typed(const ValueType& type, Term bits, const std::function<Term()>& tag);
  /// The same, for a value that has been put away: None is told from an object by its bits.
  Operand fetched(const ValueType& type, const Term& bits, const std::function<Term()>& tag);
  Term is(const Operand& value, TypeSet types);
  /// Of a whole number or a float.
  Term real_of(const Operand& number);
  Operand load_value(const Term& address, const ValueType& type, Memory memory);
  void store_value(const Operand& value, const Term& address, Memory memory);

  // Objects, in objects.cpp.
  [[nodiscard]] const types::Family& family_of(const Operand& object) const;
  [[nodiscard]] Memory memory_of_items(const Operand& object) const;
  Term first_item(const Operand& object);
  Term item_address(const Term& first, const Term& index);
  Term count_items(const Operand& object);
  Operand item(const Operand& object, const Term& index, const ValueType& type);
  void replace_item(const Operand& object, const Term& address, const Operand& item);
  Term class_of(const Operand& object);
  Term is_frozen(const Operand& object);
  Term fingerprint(const Operand& text);
  void set_fingerprint(const Operand& text, const Term& fingerprint);
  void require_changeable(const Operand& object);
  /// Unless the dict has never lost a key.
  void require_all_keys(const Operand& dict);
  Operand make(Type type, types::FamilyId family, const std::vector<Operand>& items,
               const Class* kind = nullptr);
  /// The same on the native stack, for a tuple, a range, a function, a slice or a list that won't
  /// grow. LLVM usually keeps it all in registers.
  Operand make_in_frame(Type type, types::FamilyId family, const std::vector<Operand>& items);
  /// Gives the address of the first new item, which the caller must write.
  Term grow(const Operand& object, const Term& more);
  void append_if(const Term& wanted, const Operand& list, const Operand& item);
  /// Moves so many items down by one, over that at the index.
  void close_gap(const Operand& list, const Term& index, const Term& count);
  void shrink(const Operand& object, const Term& count);
  void append_all(const Operand& object, const Operand& sequence);

  // The runtime.
  static Term game() { return {kPointer, "%game"}; }
  Term in_state(std::size_t bytes) { return offset(game(), bytes); }
  /// The address of a register that the runtime can see.
  Term operand_address(std::size_t which);
  void give_up();
  void require(const Term& condition);
  /// Writes code that runs even if the predicate is false, and then fails by going on at `next`.
  void speculate(const Term& predicate, const Label& next, const Body& body);
  /// As require(), for code that can do no harm by going on where the game hasn't come.
  void require_if_there(const Term& condition);
  void spend(const Term& work);
  void check_fuel();
  void set_aside();
  /// Stores the objects among the values, and gives where further roots go.
  Term push_roots(const std::vector<Operand>& values);
  /// `live` is asked for only on the way to a collection.
  void collect_if_due(const std::function<std::vector<Operand>()>& live);
  /// For at least one side. `bits` is the width of its unit, if that is known.
  Term roll(const Term& sides, std::optional<unsigned> bits);

  Operand call_function(const std::string& name, const Term& roots, const Term& depth,
                        const std::vector<Operand>& arguments, const ValueType& result);
  void return_value(const Operand& value);
  /// For the function that the runtime enters.
  void finish_game(const Operand& result);

  /// Notes what the code that is being written does, if anything comes to it.
  void note(const Doings& doings);
  Doings take_doings() { return std::exchange(doings_, {}); }
  /// After the last instruction.
  void place_exit();

 private:
  [[nodiscard]] Memory memory_of_bounds(const Operand& object) const;
  Term bound(const Operand& object, std::size_t which);
  Term pool_member(std::size_t bytes);
  void count_new_items(const Term& count);
  Term roll_units(const Term& sides, const Term& threshold, unsigned bits);

  const types::TypedProgram& typed_;
  Term fuel_, dice_;  // variables
  Label exit_;
  struct Speculation {
    Term predicate;
    Label exit;
  };
  std::optional<Speculation> speculation_;
  Doings doings_;
};

}  // namespace dicesim::script::jit
