#include "issues/comment.h"

#include <algorithm>
#include <ranges>

#include "text/split.h"
#include "whycrash/text.h"

namespace whycrash::issues {
namespace {

constexpr std::size_t kLongestTitle = 300;
constexpr std::size_t kLongestQuote = 240;
constexpr std::size_t kLongestProse = 900;
constexpr std::size_t kLongestExplanation = 450;
constexpr std::size_t kLongestAction = 1200;
constexpr std::size_t kMostActionLines = 5;
constexpr std::size_t kMostEarlierIssues = 3;

std::string clipped(std::string_view text, std::size_t bytes) {
  return clip_with_ellipsis(printable_line(text), bytes);
}

std::string prose(const nlohmann::json& object, const char* key, std::size_t bytes) {
  std::string text = text_of(object, key);
  std::ranges::replace(text, '\n', ' ');
  return markdown_prose(clipped(std::move(text), bytes));
}

// The command, or the change as a diff shows it.
std::string action_of(const nlohmann::json& step) {
  if (!step.contains("edit")) return text_of(step, "command");
  std::string diff;
  for (const auto& [key, sign] : {std::pair{"before", "- "}, {"after", "+ "}}) {
    const std::string code = text_of(step.at("edit"), key);
    for (const std::string_view line : split_lines(code)) diff.append(sign).append(line) += '\n';
  }
  return diff;
}

// The error's own line if the evidence has it, since the author will know that one again.
std::string quoted_line(const nlohmann::json& finding, const Phrasebook& phrases) {
  const nlohmann::json& evidence = finding.at("evidence");
  const auto error = std::ranges::find_if(evidence, [&](const nlohmann::json& each) {
    return phrases.finds("error_start", text_of(each, "text"));
  });
  // The bar keeps it from starting a line, where other bots and CI runners look for their commands.
  return "| " + clipped(text_of(error == evidence.end() ? evidence.at(0) : *error, "text"), kLongestQuote);
}

std::string step_lines(const nlohmann::json& step, const char* label, Language language,
                       const Phrasebook& phrases) {
  const bool edits = step.contains("edit");
  std::string text =
      edits ? prose(step.at("edit"), "reason", kLongestProse) : prose(step, "text", kLongestProse);
  if (edits) {
    const nlohmann::json& edit = step.at("edit");
    text = phrases.say(
        text_of(edit, "before").empty() ? "insertion" : "edit", language,
        {{"step", text}, {"file", prose(edit, "file", kLongestQuote)}, {"line", edit.at("line").dump()}});
  }
  const std::string action = action_of(step);
  return phrases.say(label, language, {{"step", text}}) + '\n' +
         (action.empty() ? "" : markdown_block(action));
}

// The fact that the verdict or its step waits for, or else one that would turn the step into a command.
std::string command_for_missing_fact(const nlohmann::json& report, const Phrasebook& phrases) {
  for (const nlohmann::json& missing : report.at("missing")) {
    std::string command = text_of(missing, "command");
    if (!command.empty() && command.find_first_of("`\n") == std::string::npos &&
        command.size() <= kLongestProse && !phrases.finds("not_for_comments", command))
      return command;
  }
  const nlohmann::json& finding = report.at("findings").at(0);
  const nlohmann::json& step = finding.at("fixes").at(0);
  if (step.contains("edit") || step.contains("installs")) return {};
  std::string known;
  for (const auto& fact : report.at("facts").items()) known += fact.key() + ' ';
  for (const nlohmann::json& row : phrases["worth_asking"]) {
    if (phrases.finds(row, "causes", text_of(finding, "cause")) && !phrases.finds(row, "unless_known", known))
      return text_of(row, "command");
  }
  return {};
}

std::string question_line(const nlohmann::json& report, Language language, const Phrasebook& phrases) {
  const std::string command = command_for_missing_fact(report, phrases);
  return command.empty() ? "" : phrases.say("missing", language, {{"command", '`' + command + '`'}}) + '\n';
}

std::string earlier_line(const Issue& issue, Language language, const Phrasebook& phrases) {
  std::string numbers;
  for (const std::uint32_t number : issue.same_as | std::views::take(kMostEarlierIssues))
    numbers += (numbers.empty() ? "#" : ", #") + std::to_string(number);
  return numbers.empty() ? "" : phrases.say("same_as", language, {{"issues", numbers}}) + '\n';
}

std::string signed_off(const std::string& sentence) {
  return sentence + ' ' + std::string(kCommentMark) + '\n';
}

}  // namespace

bool suits_a_comment(const nlohmann::json& step, const Phrasebook& phrases) {
  const std::string action = action_of(step);
  return split_lines(action).size() <= kMostActionLines && action.size() <= kLongestAction &&
         !phrases.finds("not_for_comments", text_of(step, "text") + '\n' + action);
}

std::string write_comment(const nlohmann::json& report, bool skips_tried_step, const Issue& issue,
                          Language language, const Phrasebook& phrases) {
  const nlohmann::json& finding = report.at("findings").at(0);
  std::string head = phrases.say(text_of(finding, "confidence"), language,
                                 {{"title", prose(finding, "title", kLongestTitle)}}) +
                     '\n' + markdown_block(quoted_line(finding, phrases));
  std::string tail =
      step_lines(finding.at("fixes").at(0), skips_tried_step ? "next_step" : "step", language, phrases);
  const std::string footer =
      '\n' + signed_off(phrases.say("footer", language, {{"signature", text_of(finding, "signature_id")}}));

  const auto add_if_room = [&](const std::string& line, std::string& part) {
    if (split_lines(head + tail + line + footer).size() <= kMostCommentLines) part += line;
  };
  add_if_room(question_line(report, language, phrases), tail);
  add_if_room(earlier_line(issue, language, phrases), tail);
  if (text_of(finding, "explanation").size() <= kLongestExplanation)
    add_if_room(prose(finding, "explanation", kLongestExplanation) + '\n', head);

  // A runner takes this for a command wherever it stands, should a workflow print the comment.
  std::string comment = head + tail + footer;
  RE2::GlobalReplace(&comment, phrases.pattern("runner_command"), "## [");
  return comment;
}

std::string write_withdrawal(Language language, const Phrasebook& phrases) {
  return signed_off(phrases.say("withdrawal", language));
}

}  // namespace whycrash::issues
