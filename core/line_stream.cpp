#include <algorithm>
#include <deque>
#include <iterator>
#include <utility>

#include "input/decode/decoder.h"
#include "input/decode/encoding_choice.h"
#include "input/decode/escapes.h"
#include "rules/library.h"
#include "text/ascii.h"
#include "text/lowered.h"
#include "whycrash/line_window.h"

namespace whycrash {
namespace {

constexpr std::size_t kEndOfPiece = 256 << 10;  // Of a longer piece, this much is kept at each end.
constexpr std::size_t kMostBytesOfLine = 2 << 20;
constexpr std::size_t kMostRedraws = 20;

// What stays the same from one drawing of a progress bar to the next.
std::string letters_of(std::string_view text) {
  std::string letters;
  std::ranges::copy_if(text, std::back_inserter(letters), ascii::is_letter);
  return letters;
}

// Cuts the chosen lines into pieces at each carriage return.
class PieceCutter final : public ByteSink {
 public:
  PieceCutter(std::vector<LineRange> ranges, std::uint64_t number)
      : ranges_(std::move(ranges)), number_(number) {
    std::ranges::sort(ranges_, {}, &LineRange::first);
  }

  void write(std::string_view bytes) override {
    while (!bytes.empty()) {
      const std::size_t end = bytes.find('\n');
      const bool is_chosen = is_line_chosen();
      if (is_chosen) add(bytes.substr(0, end));
      if (end == std::string_view::npos) return;
      if (is_chosen) end_line(true);
      ++number_;
      bytes.remove_prefix(end + 1);
    }
  }
  void finish() override { end_line(false); }

  [[nodiscard]] std::vector<NumberedLine> take() { return std::exchange(ended_, {}); }
  [[nodiscard]] std::uint64_t number() const { return number_; }

 private:
  bool is_line_chosen() {
    while (next_range_ < ranges_.size() && ranges_[next_range_].last < number_) ++next_range_;
    return next_range_ < ranges_.size() && ranges_[next_range_].first <= number_;
  }

  void add(std::string_view bytes) {
    for (;;) {
      const std::size_t end = bytes.find('\r');
      piece_ += bytes.substr(0, end);
      if (piece_.size() > 3 * kEndOfPiece)
        piece_.replace(kEndOfPiece, piece_.size() - 2 * kEndOfPiece, " [...] ");
      if (end == std::string_view::npos) return;
      end_piece();
      bytes.remove_prefix(end + 1);
    }
  }

  void end_piece() {
    if (piece_.empty()) return;
    const bool is_redraw = !pieces_.empty() && letters_of(piece_) == letters_of(pieces_.back());
    redraws_ = is_redraw ? redraws_ + 1 : 0;
    if (redraws_ > kMostRedraws) {
      bytes_ -= pieces_.back().size();
      pieces_.pop_back();
    }
    bytes_ += piece_.size();
    pieces_.push_back(std::exchange(piece_, {}));
    for (; bytes_ > kMostBytesOfLine && pieces_.size() > 1; pieces_.pop_front())
      bytes_ -= pieces_.front().size();
  }

  void end_line(bool may_be_empty) {
    end_piece();
    if (pieces_.empty() && may_be_empty) pieces_.emplace_back();
    for (std::string& piece : pieces_) ended_.push_back({number_, std::move(piece)});
    pieces_.clear();
    bytes_ = 0;
  }

  std::vector<LineRange> ranges_;
  std::size_t next_range_ = 0;
  std::uint64_t number_;
  std::string piece_;
  std::deque<std::string> pieces_;  // Of the present line.
  std::size_t bytes_ = 0;           // In those.
  std::size_t redraws_ = 0;
  std::vector<NumberedLine> ended_;
};

}  // namespace

struct LineStream::State {
  State(const Knowledge& knowledge, LineChoice choice)
      : sought(lowered(choice.sought)),
        is_resumed(choice.resumes_in > 0),
        library(library_of(knowledge)),
        cutter(std::move(choice.ranges), std::max<std::uint64_t>(choice.resumes_in, 1)),
        decoder(cutter, decoding, library->grammar().json_keys) {
    decoding.is_given = !choice.encoding.empty();
    if (decoding.is_given) decoding.encoding = encoding_named(choice.encoding);
  }

  ByteSink& entrance() { return is_resumed ? static_cast<ByteSink&>(cutter) : decoder; }

  std::string sought;
  bool is_resumed;
  std::shared_ptr<const Library> library;
  Decoding decoding;
  EncodingChoice encoding{decoding};
  PieceCutter cutter;
  Decoder decoder;
};

LineStream::LineStream(const Knowledge& knowledge, LineChoice choice)
    : state_(std::make_unique<State>(knowledge, std::move(choice))) {}

LineStream::~LineStream() = default;

void LineStream::feed(std::string_view bytes) { state_->entrance().write(bytes); }

void LineStream::finish() { state_->entrance().finish(); }

std::vector<NumberedLine> LineStream::take() {
  std::vector<NumberedLine> lines = state_->cutter.take();
  std::vector<NumberedLine*> odd;
  for (NumberedLine& line : lines) {
    if (is_plain(line.text)) continue;
    odd.push_back(&line);
    state_->encoding.weigh(line.text, line.number);
  }
  state_->encoding.settle();
  for (NumberedLine* line : odd) {
    state_->encoding.convert(line->text);
    strip_terminal_codes(line->text);
  }
  if (!state_->sought.empty()) {
    std::erase_if(lines, [&](const NumberedLine& line) {
      return lowered(line.text).find(state_->sought) == std::string::npos;
    });
  }
  return lines;
}

std::uint64_t LineStream::line() const { return state_->cutter.number(); }

bool LineStream::is_resumable() const { return state_->is_resumed || state_->decoder.changes_nothing(); }

}  // namespace whycrash
