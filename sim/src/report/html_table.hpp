#pragma once

#include <string>

#include "report/table.hpp"

namespace dicesim {

/// A table that is too wide to print is cut into several, each with its first `naming_columns`.
std::string table_html(const Table& table, std::size_t naming_columns = 1);

}  // namespace dicesim
