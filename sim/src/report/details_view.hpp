#pragma once

#include <string>
#include <vector>

#include "report/results/layout.hpp"
#include "report/table.hpp"
#include "result/row.hpp"
#include "util/fail.hpp"

namespace dicesim {

/// A game's details, as the renderers show them.
class DetailsView : public Details {
 public:
  using Section = TitledTable;

  [[nodiscard]] virtual std::vector<std::string> sentences(const Row& row) const = 0;
  [[nodiscard]] virtual std::vector<Section> sections(const Row& row) const = 0;
  /// Its cells are from csv_cell().
  [[nodiscard]] virtual Table csv() const = 0;
  [[nodiscard]] virtual std::string picture(const Layout& layout, const Row& row) const = 0;
};

inline const DetailsView& view_of_details(const Row& row) {
  const auto* view = dynamic_cast<const DetailsView*>(row.details.get());
  if (view == nullptr) refuse("the row has no explanation");
  return *view;
}

}  // namespace dicesim
