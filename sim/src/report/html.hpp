// The report: one page, with no scripts and nothing to fetch.
#pragma once

#include <span>

#include "report/html_table.hpp"
#include "report/renderer.hpp"

namespace dicesim {

// The parts of a page. Each escapes its text, except that a page's body is markup already.
/// Empty if the text is. `role` is its class.
std::string element(std::string_view tag, std::string_view text, std::string_view role = "");
std::string paragraphs(const std::vector<std::string>& sentences);
std::string page_html(const std::string& title, const std::string& body);
/// For a cell of a notebook. Its style reaches nothing else.
std::string fragment_html(const std::string& title, const std::string& body);

std::unique_ptr<Renderer> make_report_renderer(const RunPlan& plan, const RenderOptions& options);

/// Of one result or more, in the order given. The options' title names the page.
std::string html_report(std::span<const Document> documents, const RenderOptions& options);

/// The picture and the main tables, as a fragment.
std::string notebook_html(const Document& document, const Presentation& presentation);

}  // namespace dicesim
