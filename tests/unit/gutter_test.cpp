// A wrapper that whycrash has never seen gives the verdict of the bare log.
#include <random>

#include "support/catch.h"
#include "support/diagnose.h"
#include "text/split.h"

using namespace whycrash;
using namespace whycrash::testing;

namespace {

// In `form`, '#' stands for the line's number, '@' for a clock that runs, and '$' for an id.
std::vector<std::string> behind_gutter(const std::string& log, const std::string& form) {
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(log)) {
    const std::size_t number = lines.size() + 1;
    const std::string clock =
        "03:" + std::to_string(10 + number / 50) + ":" + std::to_string(10 + number % 50);
    const std::string id = "a" + std::to_string(10'000 + number * 37) + "fe";
    const std::string gutter =
        replaced(replaced(replaced(form, "#", std::to_string(number)), "@", clock), "$", id);
    lines.push_back(gutter + std::string(line));
  }
  return lines;
}

std::string with_ends(const std::vector<std::string>& lines, const std::string& end = "\n") {
  std::string text;
  for (const std::string& line : lines) text += line + end;
  return text;
}

void check_same_rule(const std::string& bare, const std::string& wrapped) {
  INFO(wrapped);
  CHECK(top(diagnose(wrapped), "rule") == top(diagnose(bare), "rule"));
}

const std::string kBugInMain =
    "step 1 loss: 0.5\nTraceback (most recent call last):\n  File \"fit.py\", line 3, in <module>\n    "
    "fit(rate)\n"
    "NameError: name 'rate' is not defined\n";

}  // namespace

TEST_CASE("clocks and line numbers are learnt without a traceback") {
  for (const char* form : {"    #\t", "# ", "2026-05-06 @.250\t", "@ | ", "17.5s # ",
                           "[2026-05-06, @ UTC] {subprocess.py:106} INFO - "}) {
    for (const auto& [name, log] : sample_logs()) check_same_rule(log, with_ends(behind_gutter(log, form)));
    check_same_rule("step 1 loss: 0.5\nstep 2 loss: 0.4\nKilled\n",
                    with_ends(behind_gutter("step 1 loss: 0.5\nstep 2 loss: 0.4\nKilled\n", form)));
  }
}

TEST_CASE("any prefix is learnt from a traceback") {
  const std::vector<std::string> fields{"#",         "@",      "$",     "May 6", "INFO",
                                        "pod/fit-$", "[main]", "<out>", "{app}", "(7)"};
  const std::vector<std::string> separators{" ", "  ", " | ", "\t", ": ", " - "};
  std::mt19937 random(2);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure has to repeat.
  for (int draw = 0; draw < 100; ++draw) {
    std::string form;
    for (auto count = 1 + random() % 4; count > 0; --count)
      form += fields[random() % fields.size()] + separators[random() % separators.size()];
    check_same_rule(kBugInMain, with_ends(behind_gutter(kBugInMain, form)));
  }
}

TEST_CASE("a program's own numbers are no gutter") {
  const Json report =
      diagnose("3 files read\n9 files read\n4 files read\n1 of 2 workers: Segmentation fault\n");
  CHECK(mentions(report["findings"][0]["evidence"], "1 of 2 workers"));
}

TEST_CASE("a log that is exported newest first is read in its own order") {
  for (const char* form : {"", "2026-05-06 @.250\t"}) {
    std::vector<std::string> lines = behind_gutter(kBugInMain, form);
    std::ranges::reverse(lines);
    check_same_rule(kBugInMain, with_ends(lines));
    CHECK(diagnose(with_ends(lines))["findings"][0]["evidence"][0]["line"] == 1);
  }
}

TEST_CASE("a web page's breaks and a structured logger's fields give the lines back") {
  check_same_rule(kBugInMain,
                  "<div class=\"log\">" + with_ends(behind_gutter(kBugInMain, ""), "<br>") + "</div>");
  check_same_rule(
      "ModuleNotFoundError: No module named 'yaml'",
      R"({"level": "error", "error.type": "ModuleNotFoundError", "error.message": "No module named 'yaml'"})");
}

TEST_CASE("lines of a traceback that happen to be equally wide are not joined") {
  const std::string frame = "  File \"./models/matcher.py\", line 41, in forward\n";
  const std::string code = "    assert (boxes1[:, 2:] >= boxes1[:, :2]).all()\n";
  REQUIRE(frame.size() == code.size());
  CHECK(top(diagnose("Traceback (most recent call last):\n" + frame + code + "AssertionError\n")) ==
        "numerics");
  CHECK(top(diagnose(std::string(80, 'x') + "\nKilled\n"), "rule") == "killed-by-sigkill");
}
