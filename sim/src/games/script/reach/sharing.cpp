#include "games/script/reach/sharing.hpp"

#include "games/script/syntax/source.hpp"

namespace dicesim::script {

Sharing sharing_of_result(std::string_view function, Sharing first, Sharing others) {
  if (is_among(function, {"len", "print", "str", "repr", "int", "float", "bool", "any", "all",
                          "index", "count", "keys", "join", "format", "deepcopy", "array"})) {
    return 0;
  }
  if (is_among(function, {"list", "tuple", "set", "sorted", "reversed", "copy", "values"})) {
    return sharing_of_copy(first);
  }
  const Sharing all = either(first, others);
  if (is_among(function, {"zip", "enumerate", "items", "product"}))
    return sharing_of_holder(sharing_of_copy(all));
  if (is_among(function, {"get", "pop", "choice", "next"}))
    return either(sharing_of_item(first), others);
  if (is_among(function, {"min", "max"})) return others == 0 ? sharing_of_item(first) : all;
  return either(sharing_of_item(all), sharing_of_copy(all));
}

bool changes_its_argument(std::string_view function) {
  return function.starts_with("heap") || function.starts_with("insort") ||
         is_among(function, {"shuffle", "setitem", "delitem", "iadd", "iconcat", "imul", "ior",
                             "iand", "isub", "ixor"});
}

bool is_known_module(std::string_view imported) {
  return is_among(
      imported.substr(0, imported.find('.')),
      {"altair",     "argparse", "bisect",     "bokeh",     "collections", "copy",      "csv",
       "decimal",    "dicesim",  "fractions",  "functools", "heapq",       "itertools", "json",
       "logging",    "math",     "matplotlib", "numpy",     "operator",    "pandas",    "plotly",
       "polars",     "pprint",   "pylab",      "random",    "rich",        "scipy",     "seaborn",
       "statistics", "sys",      "tabulate",   "time",      "timeit",      "tqdm"});
}

}  // namespace dicesim::script
