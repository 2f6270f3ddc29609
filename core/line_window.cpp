#include "whycrash/line_window.h"

#include <algorithm>
#include <deque>

#include "lines/secret_filter.h"
#include "report/formats/shared_text.h"
#include "rules/library.h"
#include "whycrash/text.h"

namespace whycrash {
namespace {

// A secret may be known only by the lines around it, as within a private key.
constexpr std::uint64_t kLinesOfContext = 120;
constexpr std::size_t kLongestPiece = 4096;
constexpr std::size_t kMostPieces = 2000;

}  // namespace

struct LineWindow::State {
  State(const Knowledge& knowledge, std::uint64_t from, std::uint64_t to, std::string_view encoding)
      : first(from),
        last(to),
        library(library_of(knowledge)),
        stream(knowledge, {{{from - std::min(from, kLinesOfContext), to + 1}}, std::string(encoding)}) {}

  void keep_latest() {
    for (const NumberedLine& piece : stream.take()) {
      pieces.push_back({piece.number, std::string(clip_utf8(piece.text, kLongestPiece))});
      if (pieces.size() > kMostPieces) pieces.pop_front();
    }
  }

  std::uint64_t first;
  std::uint64_t last;
  std::shared_ptr<const Library> library;
  LineStream stream;
  std::deque<NumberedLine> pieces;
};

LineWindow::LineWindow(const Knowledge& knowledge, std::uint64_t first, std::uint64_t last,
                       std::string_view encoding)
    : state_(std::make_unique<State>(knowledge, first, last, encoding)) {}

LineWindow::~LineWindow() = default;

void LineWindow::feed(std::string_view bytes) {
  state_->stream.feed(bytes);
  state_->keep_latest();
}

std::vector<NumberedLine> LineWindow::finish(const Diagnosis& job) {
  state_->stream.finish();
  state_->keep_latest();
  const std::deque<NumberedLine>& pieces = state_->pieces;
  std::string whole;
  for (const NumberedLine& piece : pieces) whole += piece.text + '\n';

  const Grammar& grammar = state_->library->grammar();
  std::vector<RawLine> joined = render::whole_lines(whole, grammar);
  PrivateWords words;
  SecretFilter(grammar.privacy, words).filter(joined);
  std::vector<NumberedLine> lines;
  std::vector<std::string> texts{whole};  // It only tells what is private.
  for (RawLine& line : joined) {
    const std::uint64_t last = pieces.at(line.joined.empty() ? line.number : line.joined.back()).number;
    const std::uint64_t number = pieces.at(line.number).number;
    if (last < state_->first || number > state_->last) continue;
    std::erase(line.text, RawLine::kJoint);
    lines.push_back({number, {}});
    texts.push_back(std::move(line.text));
  }
  texts = job.mask(texts);
  for (std::size_t index = 0; index < lines.size(); ++index) lines[index].text = std::move(texts[index + 1]);
  return lines;
}

}  // namespace whycrash
