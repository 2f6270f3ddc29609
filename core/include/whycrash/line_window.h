// Some lines of a log, numbered as a report numbers them.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "whycrash/whycrash.h"

namespace whycrash {

// What a carriage return parts has one number. What a terminal has wrapped is joined, and has the first.
struct NumberedLine {
  std::uint64_t number = 0;
  std::string text;
  std::uint64_t last = 0;  // Of laid_out(): the last line that was joined to it.
};

struct LineRange {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
};

struct LineChoice {
  std::vector<LineRange> ranges;
  std::string encoding;          // As in SourceOptions.
  std::string sought;            // If not empty, only the lines that hold it, in any case.
  std::uint64_t resumes_in = 0;  // The bytes do not start with the source, but somewhere in this line.
};

// Is fed one source, and gives the chosen lines in UTF-8 as they come. Of a progress bar that is redrawn
// within a line, it gives the first few drawings and the last.
class LineStream {
 public:
  LineStream(const Knowledge& knowledge, LineChoice choice);
  LineStream(const LineStream&) = delete;
  LineStream(LineStream&&) = delete;
  LineStream& operator=(const LineStream&) = delete;
  LineStream& operator=(LineStream&&) = delete;
  ~LineStream();

  // Both throw Refusal for what is no log.
  void feed(std::string_view bytes);
  void finish();
  // The lines that have ended since the last call.
  [[nodiscard]] std::vector<NumberedLine> take();
  // The line that the next byte is in.
  [[nodiscard]] std::uint64_t line() const;
  // Whether another stream can take over at the next byte, with line() as its `resumes_in`.
  [[nodiscard]] bool is_resumable() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Consecutive lines of a LineStream as a diagnosis reads them: wraps are joined, lost line ends are back and
// secrets are masked. But they keep their prefixes, and most keep their blanks.
[[nodiscard]] std::vector<NumberedLine> laid_out(const Knowledge& knowledge,
                                                 const std::vector<NumberedLine>& lines);

// Of the lines round an error at `place`: its traceback with those that are chained to it, or else the last
// lines before it, and what follows as its message.
[[nodiscard]] std::span<const NumberedLine> traceback_at(std::span<const NumberedLine> lines,
                                                         std::uint64_t place);

// Is fed one source from its start, and keeps the lines from `first` to `last`.
class LineWindow {
 public:
  LineWindow(const Knowledge& knowledge, std::uint64_t first, std::uint64_t last,
             std::string_view encoding = {});
  LineWindow(const LineWindow&) = delete;
  LineWindow(LineWindow&&) = delete;
  LineWindow& operator=(const LineWindow&) = delete;
  LineWindow& operator=(LineWindow&&) = delete;
  ~LineWindow();

  // Both throw Refusal for what is no log.
  void feed(std::string_view bytes);
  // Printable, and masked with all that `job` gives away.
  [[nodiscard]] std::vector<NumberedLine> finish(const Diagnosis& job);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace whycrash
