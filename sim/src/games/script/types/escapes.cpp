#include "games/script/types/escapes.hpp"

#include "games/script/compile/flow.hpp"
#include "games/script/vm/builtins.hpp"

namespace dicesim::script::types {
namespace {

constexpr int kDeepestCallFollowed = 3;

// Whether an instruction that reads the register keeps no hold on its object, and doesn't give it.
bool only_looks_into(const Program& program, const Instruction& in, Register which) {
  switch (in.op) {
    case Op::check_bound:
    case Op::length:
    case Op::unpack:
    case Op::get_item: return true;
    case Op::multiply:
    case Op::multiply_number: return !in.flag;
    case Op::set_item: return which == in.b && which != in.c && which != in.n;
    case Op::invoke:
      return which == in.b && !program.call_forms[static_cast<std::size_t>(in.n)].method;
    case Op::builtin: break;
    default: return may_jump(in.op);
  }
  constexpr std::array kReaders{
      Builtin::len,    Builtin::count_options, Builtin::sum,   Builtin::max,  Builtin::min,
      Builtin::sorted, Builtin::sort,          Builtin::count, Builtin::list, Builtin::set};
  return which != in.c && which != in.n && std::ranges::count(kReaders, builtin_of(in)) > 0;
}

class Follower {
 public:
  Follower(const TypedProgram& typed, const Version& version, int depth)
      : typed_(typed), version_(version), function_(*version.function), depth_(depth) {}

  /// From just before an instruction. It mustn't be wanted when the game comes to `made_at` again.
  bool stays(std::size_t from, Register holder, std::optional<std::size_t> made_at) {
    add(from, holder);
    while (!open_.empty()) {
      const auto [at, which] = open_.back();
      open_.pop_back();
      if (at == made_at || !passes(at, which)) return false;
    }
    return true;
  }

 private:
  void add(std::size_t at, Register which) {
    if (version_.reaches(at) && function_.live.has(at, which) && seen_.emplace(at, which).second)
      open_.emplace_back(at, which);
  }

  bool passes(std::size_t at, Register which) {
    const Instruction& in = function_.code[at];
    for_each_successor(function_, at, [&](std::size_t next, bool jumping) {
      bool is_overwritten = false;
      for_each_written(in, jumping,
                       [&](Register other) { is_overwritten = is_overwritten || other == which; });
      if (!is_overwritten) add(next, which);
    });
    bool is_read = false;
    for_each_read(in, [&](Register other) { is_read = is_read || other == which; });
    if (!is_read) return in.op != Op::yield;
    if (in.op == Op::move || in.op == Op::open) {
      add(at + 1, in.a);
      return true;
    }
    if (in.op != Op::call) return only_looks_into(typed_.program(), in, which);
    return depth_ < kDeepestCallFollowed &&
           std::ranges::all_of(
               version_.callees_at(at),
               [&](std::size_t callee) {
                 return Follower(typed_, typed_.versions()[callee], depth_ + 1)
                     .stays(0, static_cast<Register>(which - in.b), std::nullopt);
               });
  }

  const TypedProgram& typed_;
  const Version& version_;
  const Function& function_;
  int depth_;
  std::set<std::pair<std::size_t, Register>> seen_;
  std::vector<std::pair<std::size_t, Register>> open_;
};

}  // namespace

bool stays_in_frame(const TypedProgram& typed, const Version& version, std::size_t at) {
  return Follower(typed, version, 0).stays(at + 1, version.function->code[at].a, at);
}

bool parameter_stays_in_frame(const TypedProgram& typed, const Version& version, Register which) {
  return Follower(typed, version, 0).stays(0, which, std::nullopt);
}

// Takes away the versions that nothing calls, until only cycles and their callees are left.
bool has_recursion(const TypedProgram& typed) {
  const auto for_each_callee = [&](std::size_t caller, const auto& visit) {
    for (const auto& site : typed.versions()[caller].callees)
      std::ranges::for_each(site.second, visit);
  };
  std::vector<std::size_t> callers(typed.versions().size()), taken;
  for (std::size_t version = 0; version < callers.size(); ++version)
    for_each_callee(version, [&](std::size_t callee) { ++callers[callee]; });
  if (callers[0] == 0) taken.push_back(0);
  for (std::size_t done = 0; done < taken.size(); ++done) {
    for_each_callee(taken[done], [&](std::size_t callee) {
      if (--callers[callee] == 0) taken.push_back(callee);
    });
  }
  return taken.size() < callers.size();
}

}  // namespace dicesim::script::types
