// The core as a WebAssembly module; npm/core.ts is the other side. The caller writes into the input buffer,
// calls a function and reads the output buffer. A call that returns false has left {"en", "zh"} there.

#include <algorithm>
#include <cstddef>
#include <exception>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "whycrash/issue.h"
#include "whycrash/line_window.h"
#include "whycrash/messages.h"
#include "whycrash/prepare.h"
#include "whycrash/text.h"
#include "whycrash/whycrash.h"

namespace whycrash {
namespace {

using nlohmann::json;
using FactValues = std::map<std::string, std::string>;

// An instance of the module works on one job at a time, and on what its steps printed.
struct Instance {
  Knowledge knowledge;
  Diagnosis diagnosis{knowledge};
  Diagnosis good{knowledge};  // What `diagnosis` is compared with.
  std::map<int, Diagnosis> outputs;
  Diagnosis* fed = &diagnosis;
  Answer last;  // Without its text.

  Diagnosis& output(int number) { return outputs.try_emplace(number, knowledge).first->second; }
};

Instance& instance() {
  static Instance one;
  return one;
}

struct Buffers {
  std::string room;  // It never shrinks, since growing again would fill it with zeros.
  std::string_view input;
  std::string output;
};

Buffers& buffers() {
  static Buffers one;
  return one;
}

// What the page never runs is kept from being inlined, and so stays out of its first download.
[[gnu::noinline]] void fit_terminal(const json& terminal, Style& style) {
  style.width = terminal.at("width");
  style.colour = terminal.value("colour", false);
  style.rule_options = terminal.value("ruleOptions", "");
  if (style.names == Naming::masked && terminal.value("keepsNamesInCommands", false))
    style.names = Naming::kept_in_commands;
}

Style style_of(const json& request) {
  const std::string format = request.at("format");
  Style style;
  style.format = format == "json" ? Format::json : format == "markdown" ? Format::markdown : Format::text;
  style.language = request.at("language") == "zh" ? Language::chinese : Language::english;
  if (request.value("showNames", false)) style.names = Naming::shown;
  style.verbose = request.value("verbose", false);
  if (request.contains("terminal")) fit_terminal(request.at("terminal"), style);
  return style;
}

Question question_of(const json& request) {
  Question question;
  question.facts = request.value("facts", FactValues{});
  question.symptom = request.value("symptom", "");
  if (request.contains("run")) question.run = request.at("run").get<int>();
  if (request.contains("job")) question.job = request.at("job").get<int>();
  return question;
}

std::vector<Attempt> trail_of(const json& request) {
  std::vector<Attempt> trail;
  for (const json& attempt : request.value("trail", json::array())) {
    const Diagnosis* output = attempt.contains("output") ? &instance().output(attempt.at("output")) : nullptr;
    trail.push_back({attempt.at("step"), output, question_of(attempt)});
  }
  return trail;
}

std::vector<std::string> masked(std::vector<std::string> texts) {
  texts = instance().diagnosis.mask(texts);
  for (const auto& [number, output] : instance().outputs) texts = output.mask(texts);
  return texts;
}

// About other logs than the job's, which stays as it is.
std::string report_on(const json& request) {
  Diagnosis other(instance().knowledge);
  for (const json& log : request.at("logs")) {
    other.begin_source(log.at("name").get_ref<const std::string&>(), {});
    other.feed(log.at("text").get_ref<const std::string&>());
    static_cast<void>(other.end_source());
  }
  return other.report(question_of(request), style_of(request)).text;
}

json in_both_languages(const Refusal& refusal) {
  return {{"en", refusal.message(Language::english)}, {"zh", refusal.message(Language::chinese)}};
}

std::string written(const json& value) { return value.dump(-1, ' ', false, json::error_handler_t::replace); }

// A file's bytes come as numbers, since it may be in any encoding.
std::vector<RuleFile> rule_files_of(const json& request) {
  std::vector<RuleFile> files;
  for (const json& file : request.at("files")) {
    files.push_back({file.at("name"), ""});
    for (const json& byte : file.at("bytes")) files.back().json += static_cast<char>(byte.get<int>());
  }
  return files;
}

// The job's sources are the issue's attachments, and are used up.
std::string issue_reply(const json& request) {
  const Knowledge& knowledge = instance().knowledge;
  const IssueReply reply =
      reply_to_issue({request.at("title"), request.at("body"), request.at("labels"), request.at("sameAs")},
                     std::exchange(instance().diagnosis, Diagnosis(knowledge)), knowledge,
                     {request.at("phrases").get_ref<const std::string&>(),
                      request.at("sentences").get_ref<const std::string&>()});
  return written({{"comment", reply.comment},
                  {"silence", reply.silence},
                  {"withdrawal", reply.withdrawal},
                  {"language", reply.language == Language::chinese ? "zh" : "en"},
                  {"cause", reply.cause},
                  {"rule", reply.rule},
                  {"confidence", reply.confidence},
                  {"signature", reply.signature},
                  {"signature_id", reply.signature_id}});
}

// The logs that are being read for their lines, each under a number that the caller chooses.
std::map<int, LineStream>& streams() {
  static std::map<int, LineStream> all;
  return all;
}

json listed(std::span<const NumberedLine> lines) {
  json list = json::array();
  for (const NumberedLine& line : lines) {
    list.push_back({{"number", line.number}, {"text", line.text}});
    if (line.last > line.number) list.back()["last"] = line.last;
  }
  return list;
}

std::string lay_out(const json& request) {
  std::vector<NumberedLine> lines;
  for (const json& line : request.at("lines")) lines.push_back({line.at("number"), line.at("text")});
  lines = laid_out(instance().knowledge, lines);
  return written(listed(request.contains("errorAt") ? traceback_at(lines, request.at("errorAt")) : lines));
}

[[gnu::noinline]] std::string answer_on_lines(const std::string& call, const json& request) {
  if (call == "lines_laid_out") return lay_out(request);
  const int number = request.at("stream");
  if (call == "lines_open") {
    LineChoice choice{{}, request.at("encoding"), request.value("sought", ""), request.at("resumesIn")};
    for (const json& range : request.at("ranges")) choice.ranges.push_back({range.at(0), range.at(1)});
    streams().try_emplace(number, instance().knowledge, std::move(choice));
    return {};
  }
  if (call == "lines_close") {
    streams().erase(number);
    return {};
  }
  LineStream& stream = streams().at(number);
  if (request.at("isAtEnd")) stream.finish();
  return written(
      {{"lines", listed(stream.take())}, {"line", stream.line()}, {"isResumable", stream.is_resumable()}});
}

// The calls that no first verdict of the page makes.
[[gnu::noinline]] std::string answer_beyond_verdict(const std::string& call, const json& request) {
  if (call.starts_with("lines_")) return answer_on_lines(call, request);
  if (call == "printable") return printable_line(request.value("text", ""));
  if (call == "reply_to_issue") return issue_reply(request);
  if (call == "sort") {
    auto names = request.at("texts").get<std::vector<std::string>>();
    std::ranges::sort(names, is_naturally_before);
    return written(names);
  }
  if (call == "last_answer") {
    json unread = json::array();
    for (const Refusal& file : instance().last.unread) unread.push_back(in_both_languages(file));
    return written({{"failed", instance().last.outcome == Outcome::failed}, {"unread", unread}});
  }

  if (call == "use_rules") {  // Bundles and a new job have to follow.
    instance().knowledge = Knowledge(rule_files_of(request));
  } else if (call == "prepare") {
    prepare(instance().knowledge);
  } else if (call == "check_encoding") {
    check_encoding(request.value("text", ""));
  } else {
    throw std::invalid_argument("no such call: " + call);
  }
  return {};
}

std::string answer(const json& request) {
  auto& [knowledge, diagnosis, good, outputs, fed, last] = instance();
  const std::string call = request.at("call");
  const std::string text = request.value("text", "");
  if (call == "report" || call == "compare") {
    last = call == "compare"
               ? compare(good, diagnosis, question_of(request), style_of(request))
               : diagnosis.follow_up(question_of(request), trail_of(request), style_of(request));
    return std::exchange(last.text, {});
  }
  if (call == "wants_releases") return last.wants_releases ? "true" : "false";
  if (call == "report_on") return report_on(request);
  if (call == "list_rules") return knowledge.list_rules(style_of(request));
  if (call == "explain") return knowledge.explain(text, style_of(request));
  if (call == "pick_build") return knowledge.pick_build(question_of(request).facts, style_of(request));
  if (call == "mask") return json(masked(request.at("texts").get<std::vector<std::string>>())).dump();
  if (call == "may_be_log") return knowledge.may_be_log(text) ? "true" : "false";
  if (call == "version") return std::string(version());
  if (call == "end_source") {
    const SourceEncoding encoding = fed->end_source();
    return json{{"name", encoding.name}, {"utf16Bytes", encoding.utf16_bytes}}.dump();
  }

  if (call == "new_job") {
    diagnosis = Diagnosis(knowledge);
    outputs.clear();
    fed = &diagnosis;
  } else if (call == "select") {
    fed = request.contains("output") ? &instance().output(request.at("output")) : &diagnosis;
  } else if (call == "next_compared_job") {
    good = std::exchange(diagnosis, Diagnosis(knowledge, Reading::for_comparison));
    fed = &diagnosis;
  } else if (call == "begin_source") {
    fed->begin_source(text,
                      {request.value("found", false), request.value("encoding", ""), fed != &diagnosis});
  } else if (call == "skip_source") {
    fed->skip_source(text);
  } else if (call == "note_unread") {
    fed->note_unread(text, Refusal(request.value("en", ""), request.value("zh", "")));
  } else {
    return answer_beyond_verdict(call, request);
  }
  return {};
}

bool refuse(const Refusal& refusal) {
  buffers().output = written(in_both_languages(refusal));
  return false;
}

template <typename Work>
bool guarded(const Work& work) {
  try {
    work();
    return true;
  } catch (const Refusal& refusal) {
    return refuse(refusal);
  } catch (const std::exception& error) {
    return refuse(messages::internal_error.refusal({{"reason", error.what()}}));
  }
}

}  // namespace

extern "C" {

char* whycrash_input(std::size_t size) {
  std::string& room = buffers().room;
  if (room.size() < size) room.resize(size);
  buffers().input = {room.data(), size};
  return room.data();
}

// The input is a JSON request.
bool whycrash_call() {
  return guarded([] { buffers().output = answer(json::parse(buffers().input)); });
}

// The input is the next bytes of the current source.
bool whycrash_feed() {
  return guarded([] { instance().fed->feed(buffers().input); });
}

// Likewise, of a log that is read for its lines.
bool whycrash_feed_lines(int stream) {
  return guarded([&] { streams().at(stream).feed(buffers().input); });
}

// The input is a bundle. The core keeps that very buffer, so that megabytes are not held twice.
bool whycrash_add_bundle(Bundle bundle) {
  return guarded([&] {
    buffers().room.resize(std::exchange(buffers().input, {}).size());
    instance().knowledge.add_bundle(bundle, std::exchange(buffers().room, {}));
  });
}

// The input is the start of a file.
bool whycrash_is_packed() { return is_packed(buffers().input); }

const char* whycrash_output() { return buffers().output.data(); }
std::size_t whycrash_output_size() { return buffers().output.size(); }

}  // extern "C"
}  // namespace whycrash
