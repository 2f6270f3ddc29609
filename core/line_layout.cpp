#include <algorithm>
#include <utility>

#include "input/decode/escapes.h"
#include "input/decode/utf8.h"
#include "lines/gutter.h"
#include "lines/html_lines.h"
#include "lines/secret_filter.h"
#include "lines/unwrap.h"
#include "report/formats/printable.h"
#include "rules/library.h"
#include "whycrash/line_window.h"

namespace whycrash {
namespace {

std::string shown(std::string text) {
  std::erase(text, RawLine::kJoint);
  for (std::size_t at = text.find('\t'); at != std::string::npos; at = text.find('\t', at))
    text.replace(at, 1, "    ");
  return render::printable(text);
}

// As Python printed it: a frame is indented, and so is its source line, which a flattened frame runs into.
std::vector<std::string> rows_of(const Line& piece) {
  const std::string& text = piece.text;
  if (!text.starts_with("File \"")) return {std::string(static_cast<std::size_t>(piece.indent), ' ') + text};
  const std::string_view function = ", in ";
  const std::size_t name = text.find(function);
  const std::size_t end = name == std::string::npos ? name : text.find(' ', name + function.size());
  if (end == std::string::npos) return {"  " + text};
  return {"  " + text.substr(0, end), "   " + text.substr(end)};
}

std::vector<RawLine> unescaped(const std::vector<NumberedLine>& lines) {
  std::vector<RawLine> raw;
  for (const NumberedLine& line : lines) {
    raw.push_back({line.text, line.number, {}, count_characters(line.text)});
    undo_web_escapes(raw.back().text);
  }
  split_at_html_breaks(raw);
  return raw;
}

}  // namespace

std::vector<NumberedLine> laid_out(const Knowledge& knowledge, const std::vector<NumberedLine>& lines) {
  const Grammar& grammar = library_of(knowledge)->grammar();
  const std::vector<RawLine> whole = unescaped(lines);
  std::vector<RawLine> bare = whole;
  // Until the end, a number is an index into `whole`.
  for (std::size_t index = 0; index < bare.size(); ++index) bare[index].number = index;
  Gutter(grammar.markers, grammar.wrappers).strip(bare);
  std::vector<std::string> prefixes(whole.size());
  for (const RawLine& line : bare) {
    const std::string& text = whole.at(line.number).text;
    if (text.ends_with(line.text)) prefixes[line.number] = text.substr(0, text.size() - line.text.size());
  }
  unwrap(bare);
  PrivateWords words;
  SecretFilter(grammar.privacy, words).filter(bare);

  std::vector<NumberedLine> result;
  LineMemo<Reflow::Cuts> memo;
  for (const RawLine& line : bare) {
    const std::uint64_t last = whole.at(line.joined.empty() ? line.number : line.joined.back()).number;
    std::string prefix = prefixes.at(line.number);
    std::vector<Line> pieces;
    grammar.reflow.split(RawLine(line), 0, memo, pieces);
    if (pieces.size() < 2) {
      result.push_back({whole.at(line.number).number, shown(prefix + line.text), last});
      continue;
    }
    for (const Line& piece : pieces) {
      for (const std::string& row : rows_of(piece))
        result.push_back({whole.at(piece.place.line).number, shown(std::exchange(prefix, {}) + row), last});
    }
  }
  return result;
}

}  // namespace whycrash
