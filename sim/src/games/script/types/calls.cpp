// Calls, and the versions of functions that they make.

#include <algorithm>

#include "games/script/types/inference.hpp"

namespace dicesim::script::types {
namespace {

/// Past either of these, all further calls of a function share one version.
constexpr std::size_t kMostCellsOfOwnVersions = 300'000, kDeepestOwnVersion = 24;
/// A callee is run at once, which saves passes, unless so many are under way.
constexpr std::size_t kMostVersionsRunning = 48;

}  // namespace

std::size_t Inference::add_version(const Function& function, Origin origin) {
  const std::size_t cells = function.code.size() * function.registers;
  cells_ += cells;
  versions_.push_back({&function, Row(cells), std::vector<bool>(function.code.size())});
  origins_.push_back(origin);
  return versions_.size() - 1;
}

std::size_t Inference::version_for(Site site, const Function& function) {
  const auto [entry, is_new] = by_site_.try_emplace({site, &function});
  if (!is_new) return entry->second;
  for (std::optional<std::size_t> outer = site.version; outer; outer = origins_[*outer].caller) {
    if (versions_[*outer].function == &function) return entry->second = *outer;
  }
  const std::size_t depth = origins_[site.version].depth + 1;
  if (cells_ < kMostCellsOfOwnVersions && depth < kDeepestOwnVersion) {
    return entry->second = add_version(function, {site.version, depth});
  }
  const auto [shared, is_first] = shared_.try_emplace(&function);
  if (is_first) shared->second = add_version(function, {.depth = depth});
  return entry->second = shared->second;
}

void Inference::add_callee(Site site, std::size_t callee) {
  std::vector<std::size_t>& callees = versions_[site.version].callees[site.at];
  if (std::ranges::find(callees, callee) == callees.end()) callees.push_back(callee);
}

ValueType Inference::call(Site site, const Function& function, const Row& parameters) {
  if (is_over_budget()) return {};
  const std::size_t callee = version_for(site, function);
  add_callee(site, callee);
  Row r(function.registers);
  std::copy_n(parameters.begin(), std::min(parameters.size(), r.size()), r.begin());
  const bool grew = flow_to({callee, 0}, r);
  const Origin& origin = origins_[callee];
  if ((grew || origin.pass != pass_) && !origin.is_running && running_ < kMostVersionsRunning) {
    run_version(callee);
  }
  return versions_[callee].result;
}

ValueType Inference::default_of(const Formal& formal, const Row& parameters) {
  switch (formal.fallback) {
    case Formal::Default::constant: return families_.type_of(formal.constant);
    case Formal::Default::global: return families_.type_of(program_.globals[formal.place]);
    case Formal::Default::capture: return parameters[formal.place];
    default: return {};
  }
}

ValueType Inference::dict_of_keywords(Site site, const Arguments& arguments) {
  const ValueType dict = container_of(site, type_set(Type::dict), arguments.any_named, 1);
  for (const auto& named : arguments.named) families_.join(families_[dict].items, named.second);
  if (arguments.spreads || !arguments.named.empty())
    families_.join(families_[dict].keys, of_type(Type::text));
  return dict;
}

// As the machine's ArgumentBinder does, but for its faults.
ValueType Inference::bind_and_call(Site site, const Function& function,
                                   const Arguments& arguments) {
  using Kind = Formal::Kind;
  const std::size_t captures = function.parameters - function.formals.size();
  if (arguments.unnamed.size() < captures) return {};
  Row parameters(arguments.unnamed.begin(),
                 arguments.unnamed.begin() + static_cast<std::ptrdiff_t>(captures));
  std::size_t next = captures;
  for (const Formal& formal : function.formals) {
    ValueType given = of_type(Type::unbound);
    if (formal.kind == Kind::rest) {
      given = container_of(site, type_set(Type::tuple), arguments.any_unnamed);
      if (!arguments.spreads)
        given.constant = static_cast<std::int32_t>(arguments.unnamed.size() - next);
      for (std::size_t place = 0; next < arguments.unnamed.size(); ++place) {
        families_.join(families_[given].fields[field_of(nullptr, place)],
                       arguments.unnamed[next++]);
      }
    } else if (formal.kind == Kind::other_keywords) {
      given = dict_of_keywords(site, arguments);
    } else {
      const auto named = std::ranges::find(arguments.named, formal.name,
                                           &std::pair<std::string_view, ValueType>::first);
      if (named != arguments.named.end() && formal.kind != Kind::position_only)
        given = named->second;
      if (formal.kind <= Kind::either && next < arguments.unnamed.size()) {
        given = arguments.unnamed[next++];
      } else if (formal.kind <= Kind::either) {
        given = families_.either(given, arguments.any_unnamed);
      }
      if (given.may_be(type_set(Type::unbound))) {
        given = families_.either(families_.either(bound_part(given), arguments.any_named),
                                 default_of(formal, parameters));
      }
    }
    if (given.types == 0) return {};
    parameters.push_back(given);
  }
  return next < arguments.unnamed.size() ? ValueType{} : call(site, function, parameters);
}

ValueType Inference::invoke_value(Site site, const ValueType& callee, const Arguments& arguments,
                                  bool may_be_instance) {
  ValueType result;
  // Copies, since running a callee may merge the family.
  const auto functions = families_[only(callee, type_set(Type::function))].functions;
  for (const auto& [definition, held] : functions) {
    if (program_.numbers[definition] == kNotCompiled) continue;
    Arguments all = arguments;
    for (std::size_t at = held; at-- > 0;) {
      all.unnamed.insert(all.unnamed.begin(),
                         families_[callee].fields[{Field::Of::function, definition, at}]);
    }
    result = families_.either(
        result, bind_and_call(site, program_.functions[program_.numbers[definition]], all));
  }
  const auto classes = families_[only(callee, type_set(Type::class_))].classes;
  for (const std::size_t kind : classes) {
    const ValueType constructor = families_.type_of(program_.classes->all[kind].constructor);
    result = families_.either(
        result, invoke_value(site, only(constructor, type_set(Type::function)), arguments, false));
  }
  if (!may_be_instance || !callee.may_be(type_set(Type::instance))) return result;
  return families_.either(
      result,
      invoke_value(site,
                   attribute(site, only(callee, type_set(Type::instance)), Classes::kCall, true),
                   arguments, false));
}

ValueType Inference::invoke(Site site, const Instruction& in, const Row& r) {
  const CallForm& form = program_.call_forms[static_cast<std::size_t>(in.n)];
  Arguments arguments{.unnamed = {}, .spreads = form.spreads};
  if (form.spreads) {
    arguments.any_unnamed = families_.items_of(r[in.b + 1U], site);
    arguments.any_named = families_[r[in.b + 2U]].items;
  } else {
    const auto given = std::span(r).subspan(in.b + 1U, in.c - 1U);
    const std::size_t unnamed = given.size() - form.keywords.size();
    arguments.unnamed.assign(given.begin(), given.begin() + static_cast<std::ptrdiff_t>(unnamed));
    for (std::size_t at = unnamed; at < given.size(); ++at)
      arguments.named.emplace_back(form.keywords[at - unnamed], given[at]);
  }
  return invoke_value(site, form.method ? attribute(site, r[in.b], *form.method, true) : r[in.b],
                      arguments, true);
}

}  // namespace dicesim::script::types
