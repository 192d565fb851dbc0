// Every function and method that is written in C++, a line each. The compiler, the check of skipped
// code and type inference all read this list, so a new one is a line here and a body in natives/.
//
//   FUNCTION(id, name, parameters, the types that it gives, what those hold)
//   METHOD(id, name, the types that have it, parameters after self, gives, holds)
//   CHANGER is a METHOD that changes its object, and may store the other arguments in it.
//
// Parameters are written as in Python, with `=` after one that may be left out. There are at most
// three, counting self. A note after a colon says what is done with the argument: `iter` is looped
// over to its end, and `look` has ==, <, + or str() applied to it or to its items.
#pragma once

// clang-format off
#define DICESIM_SCRIPT_BUILTINS(FUNCTION, METHOD, CHANGER)                                         \
  /* natives/functions.cpp */                                                                      \
  FUNCTION(all, "all", "iterable: iter look, /", kBool, nothing)                                   \
  FUNCTION(any, "any", "iterable: iter look, /", kBool, nothing)                                   \
  FUNCTION(bool_, "bool", "x: look=, /", kBool, nothing)                                           \
  FUNCTION(dict, "dict", "pairs: iter look=, /, **named", kDict, items)                            \
  FUNCTION(dict_from_keys, "dict.fromkeys", "keys: iter look, value=, /", kDict, items)            \
  FUNCTION(frozenset, "frozenset", "iterable: iter look=, /", kFrozenSet, items)                   \
  FUNCTION(len, "len", "container: look, /", kInt, nothing)                                        \
  FUNCTION(list, "list", "iterable: iter=, /", kList, items)                                       \
  FUNCTION(max, "max", "iterable: iter look, /, *, default=", kAnyType, item)                      \
  FUNCTION(min, "min", "iterable: iter look, /, *, default=", kAnyType, item)                      \
  FUNCTION(range, "range", "start, stop=, step=, /", kRange, nothing)                              \
  FUNCTION(set, "set", "iterable: iter look=, /", kSet, items)                                     \
  FUNCTION(sorted, "sorted", "iterable: iter look, /, *, reverse=", kList, items)                  \
  FUNCTION(sum, "sum", "iterable: iter look, /, start: look=", kNumeric | kFlat, items)            \
  FUNCTION(tuple, "tuple", "iterable: iter=, /", kTuple, items)                                    \
  FUNCTION(found_or, "_native.found_or", "best, default=, /", kAnyType, item)                      \
  FUNCTION(range_part, "_native.range_part", "part, is_step=, /", kInt, nothing)                   \
  FUNCTION(closed_range, "_native.closed_range", "first, last, /", kRange, nothing)                \
  /* natives/number_functions.cpp */                                                               \
  FUNCTION(abs, "abs", "x: look, /", kNumeric, nothing)                                            \
  FUNCTION(divmod, "divmod", "a: look, b: look, /", kTuple, nothing)                               \
  FUNCTION(float_, "float", "x: look=, /", kFloat, nothing)                                        \
  FUNCTION(fraction, "fractions.Fraction", "numerator=, denominator=", kFraction, nothing)         \
  FUNCTION(int_, "int", "x: look=, /, base=", kInt, nothing)                                       \
  FUNCTION(pow, "pow", "base: look, exp: look, mod=", kNumeric, nothing)                           \
  FUNCTION(round, "round", "number: look, ndigits=", kNumeric, nothing)                            \
  FUNCTION(negate, "_native.negate", "x: look, /", kNumeric, nothing)                              \
  FUNCTION(plus, "_native.plus", "x: look, /", kNumeric, nothing)                                  \
  FUNCTION(invert, "_native.invert", "x: look, /", kInt, nothing)                                  \
  METHOD(as_integer_ratio, ".as_integer_ratio", kBool | kNumeric, "", kTuple, nothing)             \
  METHOD(bit_count, ".bit_count", kBool | kInt, "", kInt, nothing)                                 \
  METHOD(bit_length, ".bit_length", kBool | kInt, "", kInt, nothing)                               \
  METHOD(is_integer, ".is_integer", kBool | kNumeric, "", kBool, nothing)                          \
  METHOD(limit_denominator, ".limit_denominator", kFraction, "max_denominator=", kFraction, nothing) \
  /* natives/math.cpp */                                                                           \
  FUNCTION(ceil, "math.ceil", "x, /", kInt, nothing)                                               \
  FUNCTION(floor, "math.floor", "x, /", kInt, nothing)                                             \
  FUNCTION(trunc, "math.trunc", "x, /", kInt, nothing)                                             \
  FUNCTION(comb, "math.comb", "n, k, /", kInt, nothing)                                            \
  FUNCTION(factorial, "math.factorial", "n, /", kInt, nothing)                                     \
  FUNCTION(gcd, "math.gcd", "*integers", kInt, nothing)                                            \
  FUNCTION(isqrt, "math.isqrt", "n, /", kInt, nothing)                                             \
  FUNCTION(lcm, "math.lcm", "*integers", kInt, nothing)                                            \
  FUNCTION(perm, "math.perm", "n, k=, /", kInt, nothing)                                           \
  FUNCTION(prod, "math.prod", "iterable: iter look, /, *, start: look=", kNumeric | kFlat, items)  \
  FUNCTION(fsum, "math.fsum", "iterable: iter, /", kFloat, nothing)                                \
  FUNCTION(is_finite, "math.isfinite", "x, /", kBool, nothing)                                     \
  FUNCTION(is_infinite, "math.isinf", "x, /", kBool, nothing)                                      \
  FUNCTION(is_nan, "math.isnan", "x, /", kBool, nothing)                                           \
  FUNCTION(acos, "math.acos", "x, /", kFloat, nothing)                                             \
  FUNCTION(asin, "math.asin", "x, /", kFloat, nothing)                                             \
  FUNCTION(atan, "math.atan", "x, /", kFloat, nothing)                                             \
  FUNCTION(atan2, "math.atan2", "y, x, /", kFloat, nothing)                                        \
  FUNCTION(copysign, "math.copysign", "x, y, /", kFloat, nothing)                                  \
  FUNCTION(cos, "math.cos", "x, /", kFloat, nothing)                                               \
  FUNCTION(degrees, "math.degrees", "x, /", kFloat, nothing)                                       \
  FUNCTION(erf, "math.erf", "x, /", kFloat, nothing)                                               \
  FUNCTION(exp, "math.exp", "x, /", kFloat, nothing)                                               \
  FUNCTION(fabs, "math.fabs", "x, /", kFloat, nothing)                                             \
  FUNCTION(fmod, "math.fmod", "x, y, /", kFloat, nothing)                                          \
  FUNCTION(hypot, "math.hypot", "*coordinates", kFloat, nothing)                                   \
  FUNCTION(log, "math.log", "x, base=, /", kFloat, nothing)                                        \
  FUNCTION(log10, "math.log10", "x, /", kFloat, nothing)                                           \
  FUNCTION(log2, "math.log2", "x, /", kFloat, nothing)                                             \
  FUNCTION(real_pow, "math.pow", "x, y, /", kFloat, nothing)                                       \
  FUNCTION(radians, "math.radians", "x, /", kFloat, nothing)                                       \
  FUNCTION(sin, "math.sin", "x, /", kFloat, nothing)                                               \
  FUNCTION(sqrt, "math.sqrt", "x, /", kFloat, nothing)                                             \
  FUNCTION(tan, "math.tan", "x, /", kFloat, nothing)                                               \
  FUNCTION(tanh, "math.tanh", "x, /", kFloat, nothing)                                             \
  /* natives/statistics.cpp */                                                                     \
  FUNCTION(mean, "statistics.mean", "data: iter", kNumeric, nothing)                               \
  FUNCTION(pstdev, "statistics.pstdev", "data: iter", kFloat, nothing)                             \
  FUNCTION(pvariance, "statistics.pvariance", "data: iter", kNumeric, nothing)                     \
  FUNCTION(stdev, "statistics.stdev", "data: iter", kFloat, nothing)                               \
  FUNCTION(variance, "statistics.variance", "data: iter", kNumeric, nothing)                       \
  /* natives/chance.cpp: the parts of a draw that roll no die */                                   \
  FUNCTION(check_dice, "_native.check_dice", "count, sides, /", kInt, nothing)                     \
  FUNCTION(count_options, "_native.count_options", "options: look, /", kInt, nothing)              \
  FUNCTION(unit_real, "_native.unit_real", "face, /", kFloat, nothing)                             \
  FUNCTION(running_weights, "_native.running_weights", "weights: iter, count, are_running, /", kTuple, nothing) \
  FUNCTION(weighted_index, "_native.weighted_index", "ends, point, /", kInt, nothing)              \
  /* natives/objects.cpp */                                                                        \
  FUNCTION(same, "_native.same", "a, b, /", kBool, nothing)                                        \
  FUNCTION(is_frozen, "_native.is_frozen", "value, /", kBool, nothing)                             \
  FUNCTION(is_subclass, "_native.is_subclass", "kind, base, /", kBool, nothing)                    \
  FUNCTION(blank, "_native.blank", "kind, /", type_set(Type::instance), nothing)                   \
  FUNCTION(slots, "_native.slots", "instance, /", kDict, items)                                    \
  CHANGER(set_slot, "_native.set_slot", kAnyType, "name, value, /", kNone, nothing)                \
  CHANGER(add_member, "_native.add_member", kAnyType, "member, /", kNone, nothing)                 \
  CHANGER(add_keywords, "_native.add_keywords", kDict, "more, /", kNone, nothing)                  \
  FUNCTION(shallow_copy, "_native.shallow_copy", "value, /", kAnyType, items)                      \
  FUNCTION(deep_copy, "_native.deep_copy", "value, /", kAnyType, items)                            \
  FUNCTION(unordered, "_native.unordered", "container, /", kList, items)                           \
  /* natives/cache.cpp */                                                                          \
  FUNCTION(recall, "_native.recall", "function, arguments, /", ~TypeSet{0}, items)                 \
  FUNCTION(remember, "_native.remember", "function, arguments, result, /", kNone, nothing)         \
  /* natives/methods.cpp */                                                                        \
  CHANGER(append, ".append", kList, "item, /", kNone, nothing)                                     \
  CHANGER(clear, ".clear", kList | kDict | kSet, "", kNone, nothing)                               \
  METHOD(copy, ".copy", kList | kDict | kSets, "", kList | kDict | kSets, items)                   \
  METHOD(count, ".count", kFlat | kRange, "item: look, /, *bounds", kInt, nothing)                 \
  CHANGER(extend, ".extend", kList, "iterable: iter, /", kNone, nothing)                           \
  METHOD(index, ".index", kFlat | kRange, "item: look, /, *bounds", kInt, nothing)                 \
  CHANGER(insert, ".insert", kList, "index, item, /", kNone, nothing)                              \
  CHANGER(pop, ".pop", kList | kDict | kSet, "key=, default=, /", kAnyType, item)                  \
  CHANGER(remove, ".remove", kList | kSet, "item: look, /", kNone, nothing)                        \
  CHANGER(reverse, ".reverse", kList, "", kNone, nothing)                                          \
  CHANGER(sort, ".sort", kList, "*, reverse=", kNone, nothing)                                     \
  CHANGER(sort_by, "_native.sort_by", kList, "keys: look, reverse=, /", kNone, nothing)            \
  METHOD(get, ".get", kDict, "key, default=, /", kAnyType, item)                                   \
  METHOD(items, ".items", kDict, "", kViews, items)                                                \
  METHOD(keys, ".keys", kDict, "", kViews, items)                                                  \
  METHOD(values, ".values", kDict, "", kViews, items)                                              \
  CHANGER(popitem, ".popitem", kDict, "", kTuple, items)                                           \
  CHANGER(setdefault, ".setdefault", kDict, "key, default=, /", kAnyType, item)                    \
  CHANGER(update, ".update", kDict | kSet, "*others: iter look, **named", kNone, nothing)          \
  /* natives/set_methods.cpp */                                                                    \
  CHANGER(add, ".add", kSet, "item, /", kNone, nothing)                                            \
  CHANGER(discard, ".discard", kSet, "item, /", kNone, nothing)                                    \
  METHOD(difference, ".difference", kSets, "*others: iter", kSets, items)                          \
  METHOD(intersection, ".intersection", kSets, "*others: iter", kSets, items)                      \
  METHOD(symmetric_difference, ".symmetric_difference", kSets, "other: iter, /", kSets, items)     \
  METHOD(union_, ".union", kSets, "*others: iter", kSets, items)                                   \
  CHANGER(difference_update, ".difference_update", kSet, "*others: iter", kNone, nothing)          \
  CHANGER(intersection_update, ".intersection_update", kSet, "*others: iter", kNone, nothing)      \
  CHANGER(symmetric_difference_update, ".symmetric_difference_update", kSet, "other: iter, /", kNone, nothing) \
  METHOD(isdisjoint, ".isdisjoint", kSets, "other: iter, /", kBool, nothing)                       \
  METHOD(issubset, ".issubset", kSets, "other: iter, /", kBool, nothing)                           \
  METHOD(issuperset, ".issuperset", kSets, "other: iter, /", kBool, nothing)                       \
  /* natives/text_functions.cpp */                                                                 \
  FUNCTION(bin, "bin", "x, /", kStr, nothing)                                                      \
  FUNCTION(chr, "chr", "code, /", kStr, nothing)                                                   \
  FUNCTION(format, "format", "value: look, format_spec=, /", kStr, nothing)                        \
  FUNCTION(hex, "hex", "x, /", kStr, nothing)                                                      \
  FUNCTION(oct, "oct", "x, /", kStr, nothing)                                                      \
  FUNCTION(ord, "ord", "character, /", kInt, nothing)                                              \
  FUNCTION(repr, "repr", "value: look, /", kStr, nothing)                                          \
  FUNCTION(str, "str", "object: look=", kStr, nothing)                                             \
  FUNCTION(check_format, "_native.check_format", "value: look, format_spec, suits_numbers=, /", kNone, nothing) \
  METHOD(format_fields, ".format", kStr, "*values: look, **named: look", kStr, nothing)            \
  /* natives/string_methods.cpp */                                                                 \
  METHOD(center, ".center", kStr, "width, fill=, /", kStr, nothing)                                \
  METHOD(ljust, ".ljust", kStr, "width, fill=, /", kStr, nothing)                                  \
  METHOD(rjust, ".rjust", kStr, "width, fill=, /", kStr, nothing)                                  \
  METHOD(zfill, ".zfill", kStr, "width, /", kStr, nothing)                                         \
  METHOD(endswith, ".endswith", kStr, "suffix, /, *bounds", kBool, nothing)                        \
  METHOD(startswith, ".startswith", kStr, "prefix, /, *bounds", kBool, nothing)                    \
  METHOD(find, ".find", kStr, "part, /, *bounds", kInt, nothing)                                   \
  METHOD(rfind, ".rfind", kStr, "part, /, *bounds", kInt, nothing)                                 \
  METHOD(rindex, ".rindex", kStr, "part, /, *bounds", kInt, nothing)                               \
  METHOD(join, ".join", kStr, "iterable: iter, /", kStr, nothing)                                  \
  METHOD(partition, ".partition", kStr, "sep, /", kTuple, nothing)                                 \
  METHOD(rpartition, ".rpartition", kStr, "sep, /", kTuple, nothing)                               \
  METHOD(removeprefix, ".removeprefix", kStr, "prefix, /", kStr, nothing)                          \
  METHOD(removesuffix, ".removesuffix", kStr, "suffix, /", kStr, nothing)                          \
  METHOD(replace, ".replace", kStr, "old, /, *new_and_count", kStr, nothing)                       \
  METHOD(split, ".split", kStr, "sep=, maxsplit=", kList, nothing)                                 \
  METHOD(rsplit, ".rsplit", kStr, "sep=, maxsplit=", kList, nothing)                               \
  METHOD(splitlines, ".splitlines", kStr, "", kList, nothing)                                      \
  METHOD(strip, ".strip", kStr, "characters=, /", kStr, nothing)                                   \
  METHOD(lstrip, ".lstrip", kStr, "characters=, /", kStr, nothing)                                 \
  METHOD(rstrip, ".rstrip", kStr, "characters=, /", kStr, nothing)                                 \
  /* natives/letters.cpp */                                                                        \
  METHOD(capitalize, ".capitalize", kStr, "", kStr, nothing)                                       \
  METHOD(casefold, ".casefold", kStr, "", kStr, nothing)                                           \
  METHOD(lower, ".lower", kStr, "", kStr, nothing)                                                 \
  METHOD(swapcase, ".swapcase", kStr, "", kStr, nothing)                                           \
  METHOD(title, ".title", kStr, "", kStr, nothing)                                                 \
  METHOD(upper, ".upper", kStr, "", kStr, nothing)                                                 \
  METHOD(is_alphanumeric, ".isalnum", kStr, "", kBool, nothing)                                    \
  METHOD(is_alphabetic, ".isalpha", kStr, "", kBool, nothing)                                      \
  METHOD(is_decimal, ".isdecimal", kStr, "", kBool, nothing)                                       \
  METHOD(is_digits, ".isdigit", kStr, "", kBool, nothing)                                          \
  METHOD(is_lower, ".islower", kStr, "", kBool, nothing)                                           \
  METHOD(is_numeral, ".isnumeric", kStr, "", kBool, nothing)                                       \
  METHOD(is_spaces, ".isspace", kStr, "", kBool, nothing)                                          \
  METHOD(is_upper, ".isupper", kStr, "", kBool, nothing)
// clang-format on
