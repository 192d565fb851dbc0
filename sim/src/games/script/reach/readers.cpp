#include "games/script/reach/readers.hpp"

#include "games/script/syntax/source.hpp"

namespace dicesim::script {
namespace {

// Their results hold nothing of their arguments.
bool keeps_nothing(std::string_view name) {
  return is_among(name, {"abs",         "all",          "any",      "bool",    "float",
                         "format",      "frozenset",    "id",       "int",     "isinstance",
                         "len",         "print",        "range",    "repr",    "round",
                         "set",         "str",          "type",     "Counter", "bisect",
                         "bisect_left", "bisect_right", "deepcopy", "mean",    "median"}) ||
         is_among(name, {"count", "index", "keys", "join", "difference", "intersection", "union",
                         "isdisjoint", "issubset", "issuperset"}) ||
         is_among(name, {"writerow", "writerows", "debug", "info", "warning"}) ||
         is_among(name, {"annotate",   "arrow",        "table",
                         "violinplot", "axhline",      "axvline",
                         "bar",        "barh",         "boxplot",
                         "errorbar",   "fill_between", "hist",
                         "imshow",     "legend",       "loglog",
                         "pie",        "plot",         "scatter",
                         "semilogx",   "semilogy",     "stairs",
                         "stem",       "step",         "text",
                         "set_title",  "set_xlim",     "set_xticklabels",
                         "set_xticks", "set_ylim",     "set_yticklabels",
                         "set_yticks"});
}

// They draw, print or compute, and work on copies.
bool is_reading_module(std::string_view module) {
  return is_among(module,
                  {"altair", "bokeh", "json", "logging", "math", "matplotlib", "numpy", "plotly",
                   "pprint", "pylab", "rich", "scipy", "seaborn", "statistics", "tabulate"});
}

std::optional<Sharing> result_by_name(std::string_view name, const SharedArguments& given) {
  const Sharing all = given.first | given.others;
  if (keeps_nothing(name)) return 0;
  if (is_among(name,
               {"list", "tuple", "sorted", "reversed", "iter", "filter", "chain", "cycle", "islice",
                "choices", "sample", "permutation", "nlargest", "nsmallest", "tqdm"})) {
    return list_holding(looped_from(all));
  }
  if (is_among(name, {"zip", "enumerate", "product", "combinations", "permutations",
                      "combinations_with_replacement", "pairwise"})) {
    return list_holding(list_holding(looped_from(all)));
  }
  if (is_among(name, {"min", "max", "next"})) {
    return looped_from(given.first) | given.others | (given.has_several ? given.first : 0);
  }
  if (is_among(name, {"accumulate", "defaultdict", "deque", "OrderedDict"}) && item_in(all) == 0)
    return 0;
  if (name == "map") return 0;  // its callback gets the items
  if (name == "choice") return item_in(all);
  if (name == "sum") return shallow_copy(looped_from(given.first)) | given.others;
  if (name == "copy") return shallow_copy(given.object | all);
  if (name == "dict") {
    return shallow_copy(given.first) | dict_holding(item_in(item_in(given.first)) | given.others);
  }
  if (given.object == 0) return std::nullopt;
  if (name == "get") return item_in(given.object) | given.others;
  if (name == "values") return list_holding(item_in(given.object));
  if (name == "items") return list_holding(list_holding(item_in(given.object)));
  return std::nullopt;
}

}  // namespace

std::optional<Sharing> result_of_reader(std::string_view module, std::string_view name,
                                        const SharedArguments& given) {
  const Sharing items = item_in(given.first | given.others);
  if (module == "dicesim") return 0;
  if (module == "functools" && name == "partial") return 0;  // its callback gets them
  if (module == "dict" && name == "fromkeys") return dict_holding(given.others);
  if (module == "pandas" || module == "polars") {
    // A table copies its rows, but a cell may be a list.
    const Sharing cells = name == "DataFrame" ? item_in(items) : items;
    return cells == 0 && !given.has_callback ? std::optional<Sharing>(0) : std::nullopt;
  }
  if (is_reading_module(module) && !is_among(name, {"shuffle", "choice"})) {
    const bool lends = given.has_callback || (given.asks_for_objects && items != 0);
    return lends ? std::nullopt : std::optional<Sharing>(0);
  }
  const bool is_standard = is_among(module, {"", "str", "bisect", "heapq", "collections", "copy",
                                             "itertools", "numpy", "random", "tqdm"});
  return is_standard ? result_by_name(name, given) : std::nullopt;
}

bool is_reflective_name(std::string_view path) {
  return is_among(path, {"eval", "exec", "globals", "locals", "vars", "__import__", "__builtins__",
                         "builtins", "sys.modules", "sys._getframe", "unittest.mock"}) ||
         path.starts_with("gc.get_") || path.starts_with("unittest.mock.") ||
         is_among(path.substr(0, path.find('.')),
                  {"__main__", "ctypes", "importlib", "inspect", "mock", "pdb"});
}

bool is_reflective_attribute(std::string_view name) {
  return is_among(name, {"__builtins__", "__closure__", "__code__", "__defaults__", "__globals__",
                         "__kwdefaults__", "__self__", "__subclasses__", "f_globals", "f_locals"});
}

}  // namespace dicesim::script
