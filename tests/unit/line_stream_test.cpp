#include "support/catch.h"
#include "support/diagnose.h"
#include "whycrash/line_window.h"

using namespace whycrash;

namespace {

std::vector<NumberedLine> streamed(std::string_view bytes, LineChoice choice, std::size_t chunk = 7) {
  LineStream stream(testing::built_in(), std::move(choice));
  for (std::size_t at = 0; at < bytes.size(); at += chunk) stream.feed(bytes.substr(at, chunk));
  stream.finish();
  return stream.take();
}

std::string numbered(const std::vector<NumberedLine>& lines) {
  std::string text;
  for (const NumberedLine& line : lines) text += std::to_string(line.number) + ":" + line.text + "|";
  return text;
}

}  // namespace

TEST_CASE("a stream of lines gives the chosen ones, decoded and without terminal codes") {
  const std::string log = "one\r\n\n\x1b[31m\xca\xfd\xbe\xdd\x1b[0m\nfour\nfive";
  CHECK(numbered(streamed(log, {{{5, 9}, {1, 3}}})) == "1:one|2:|3:数据|5:five|");
  CHECK(numbered(streamed(log, {{{1, 9}}, "", "FO"})) == "4:four|");
}

TEST_CASE("a stream of lines can take over in the middle of a plain log, and of no other") {
  const std::string head(kHeadBytes, '\n');
  LineStream plain(testing::built_in(), {});
  plain.feed("x" + head + "half");
  CHECK(plain.is_resumable());
  CHECK(plain.line() == kHeadBytes + 1);
  CHECK(numbered(streamed(" a line\n{\"log\": 1}\n", {{{8, 8}}, "", "", 7})) == "8:{\"log\": 1}|");

  LineStream wide(testing::built_in(), {});
  std::string utf16 = "\xff\xfe";
  while (utf16.size() < 2 * kHeadBytes) utf16 += std::string("a\0\n\0", 4);
  wide.feed(utf16);
  CHECK_FALSE(wide.is_resumable());
}

TEST_CASE("a stream of lines keeps the end of a line, however often it was redrawn or long it is") {
  std::string bar;
  for (int step = 0; step < 4000; ++step) bar += "\rEpoch 1: " + std::to_string(step) + " steps";
  const std::vector<NumberedLine> drawn = streamed(bar + "\rKilled\n", {{{1, 1}}});
  REQUIRE(drawn.size() < 30);
  CHECK(numbered({drawn.end() - 2, drawn.end()}) == "1:Epoch 1: 3999 steps|1:Killed|");

  const std::vector<NumberedLine> flat =
      streamed("A" + std::string(3 << 20, 'x') + " Killed", {{{1, 1}}}, 1 << 16);
  REQUIRE(flat.size() == 1);
  CHECK(flat[0].text.size() < 1 << 20);
  CHECK((flat[0].text.starts_with("Axx") && flat[0].text.ends_with("xx Killed")));
}

TEST_CASE("lines are laid out with their prefixes and blanks, and with their line ends back") {
  CHECK(numbered(laid_out(testing::built_in(),
                          {{4, "[rank1]: Traceback (most recent call last):"}, {5, "| GPU   0 |"}})) ==
        "4:[rank1]: Traceback (most recent call last):|5:| GPU   0 ||");
  CHECK(numbered(laid_out(
            testing::built_in(),
            {{9, R"(Traceback (most recent call last): File "a.py", line 1, in f g() KeyError: 3)"}})) ==
        R"(9:Traceback (most recent call last):|9:  File "a.py", line 1, in f|9:    g()|9:KeyError: 3|)");
}
