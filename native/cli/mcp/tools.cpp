#include "tools.h"

#include <algorithm>
#include <map>

#include "../folder.h"
#include "../job.h"
#include "../rule_files.h"
#include "brief.h"
#include "log_lines.h"

namespace whycrash::cli::mcp {
namespace {

using GivenFacts = std::map<std::string, std::string>;

constexpr std::size_t kLongestRefusal = 1000;
constexpr std::uint64_t kLongestTraceback = 800;  // In lines, on each side of its error.
constexpr int kUnwrapped = 1000;

std::string argument(const Json& arguments, const char* name) { return arguments.value(name, std::string()); }

Question question_in(const Json& arguments) {
  Question question;
  question.facts = arguments.value("facts", GivenFacts());
  question.symptom = argument(arguments, "symptom");
  if (arguments.contains("job")) question.job = arguments.at("job").get<int>();
  if (arguments.contains("run")) question.run = arguments.at("run").get<int>();
  return question;
}

MayRead only_under(const Roots& roots) {
  return [&roots](const std::string& name) { return roots.may_quote(name); };
}

}  // namespace

Tools::Tools(const Options& options)
    : knowledge_(site_and_own_files(options.rule_folders)),
      roots_(options.operands),
      language_(options.language),
      encoding_(options.encoding) {}

Style Tools::json_style(Naming names) const {
  return {.format = Format::json, .language = language_, .names = names};
}

ToolAnswer Tools::call(const Json& tool, const Json& given) const {
  using Method = void (Tools::*)(const Json&, Page&) const;
  const std::map<std::string, Method> methods{{"diagnose", &Tools::diagnose},
                                              {"read_lines", &Tools::read_lines},
                                              {"compare", &Tools::compare_runs},
                                              {"look_up", &Tools::look_up},
                                              {"choose_build", &Tools::choose_build}};
  try {
    const Json arguments = checked_arguments(tool, given);
    Page page(arguments.at("max_bytes").get<std::size_t>());
    (this->*methods.at(argument(tool, "name")))(arguments, page);
    return {page.text(), false};
  } catch (const Refusal& refusal) {
    return {shortened(mask_private(refusal.message(language_)), kLongestRefusal), true};
  }
}

void Tools::diagnose(const Json& arguments, Page& page) const {
  std::vector<std::string> paths = arguments.value("paths", std::vector<std::string>());
  const std::string text = argument(arguments, "text");
  if (paths.empty() == text.empty()) throw Refusal("give either `paths` or `text`");
  if (!paths.empty() || arguments.at("inspect").get<bool>()) roots_.enter(argument(arguments, "folder"));
  if (paths.empty()) {
    Diagnosis diagnosis(knowledge_);
    diagnosis.begin_source("text");
    diagnosis.feed(text);
    diagnosis.end_source();
    return answer_about(diagnosis, arguments, page);
  }
  for (std::string& path : paths) path = roots_.admitted(path);
  Progress progress(language_);
  const Job job(knowledge_, paths, {.encoding = encoding_}, progress, Reading::skipping, only_under(roots_));
  answer_about(job.diagnosis(), arguments, page);
}

void Tools::answer_about(const Diagnosis& diagnosis, const Json& arguments, Page& page) const {
  const Asker ask = roots_.confining(
      [&diagnosis](const Question& asked, const Style& style) { return diagnosis.report(asked, style); });
  Question question = question_in(arguments);
  if (arguments.at("inspect").get<bool>()) question = inspected(ask, question);
  const Json report = Json::parse(ask(question, json_style()).text);
  const auto place = report.value("/findings/0/evidence/0/line"_json_pointer, std::uint64_t{0});
  if (!is_unexplained(report) || place == 0) return brief_report(report, {}, page);

  const std::string text = argument(arguments, "text");
  LineWindow window(knowledge_, place - std::min(place, kLongestTraceback), place + kLongestTraceback,
                    text.empty() ? encoding_ : "");
  std::vector<NumberedLine> lines;
  try {
    if (text.empty()) {
      const Json unmasked = Json::parse(ask(question, json_style(Naming::shown)).text);
      const auto source = unmasked.at("/findings/0/evidence/0/source"_json_pointer).get<std::string>();
      feed_source(roots_.admitted(source), knowledge_, window);
    } else {
      window.feed(text);
    }
    lines = window.finish(diagnosis);
  } catch (const Refusal&) {
    // The file has gone since, or its name is not UTF-8. The report's own evidence is shown instead.
  }
  brief_report(report, {traceback_at(lines, place), place}, page);
}

void Tools::read_lines(const Json& arguments, Page& page) const {
  roots_.enter(argument(arguments, "folder"));
  const std::string source = roots_.admitted(argument(arguments, "path"));
  if (is_folder(source)) throw Refusal("`path` must be one log, and is a folder");
  const auto place = arguments.at("line").get<std::uint64_t>();
  const auto around = arguments.at("around").get<std::uint64_t>();
  // The whole log tells which names are private.
  const std::vector<std::string> files{roots_.admitted(file_holding(source))};
  Progress progress(language_);
  const Job job(knowledge_, files, {.encoding = encoding_}, progress);
  LineWindow window(knowledge_, place - std::min(place, around), place + around, encoding_);
  feed_source(source, knowledge_, window);
  const std::vector<NumberedLine> lines = window.finish(job.diagnosis());
  if (lines.empty()) throw Refusal("the log ends before line " + std::to_string(place));
  page.quote(lines, place);
}

void Tools::compare_runs(const Json& arguments, Page& page) const {
  roots_.enter("");
  const std::vector<std::string> good_path{roots_.admitted(argument(arguments, "good"))};
  const std::vector<std::string> bad_path{roots_.admitted(argument(arguments, "bad"))};
  Progress progress(language_);
  const SourceOptions reading{.encoding = encoding_};
  const Job good(knowledge_, good_path, reading, progress, Reading::for_comparison, only_under(roots_));
  const Job bad(knowledge_, bad_path, reading, progress, Reading::for_comparison, only_under(roots_));
  const auto compared = [&](const Style& style) {
    return compare(good.diagnosis(), bad.diagnosis(), {}, style).text;
  };
  brief_first_step(Json::parse(compared(json_style())).at("bad"), page);
  page.quote(compared({.language = language_, .width = kUnwrapped}));
}

void Tools::look_up(const Json& arguments, Page& page) const {
  const std::string topic = argument(arguments, "topic");
  const bool is_dotted = topic.find('.') != std::string::npos;
  if (!is_dotted) return brief_article(Json::parse(knowledge_.explain(topic, json_style())), page);
  const std::optional<NameHistory> history = history_of_name(topic);
  if (!history) {
    throw Refusal("the tables of releases have no entry for \"" + topic +
                  "\", which does not mean that it is missing. Write a package's name in full: numpy.float");
  }
  brief_history(*history, page);
}

void Tools::choose_build(const Json& arguments, Page& page) const {
  Json facts = arguments;
  facts.erase("max_bytes");
  const Json fixes = Json::parse(knowledge_.pick_build(facts.get<GivenFacts>(), json_style())).at("fixes");
  if (fixes.empty()) page.add("No build is known to fit.");
  brief_steps(fixes, page);
}

}  // namespace whycrash::cli::mcp
