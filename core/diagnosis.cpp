#include <numeric>
#include <utility>

#include "authoring/rule_draft.h"
#include "comparison/comparer.h"
#include "comparison/formats.h"
#include "facts/accounting.h"
#include "follow_up/trail.h"
#include "job/closing_lines.h"
#include "job/job_reader.h"
#include "mask/finder.h"
#include "report/formats/printable.h"
#include "report/formats/render.h"
#include "report/formats/shared_text.h"
#include "report/survey.h"
#include "rules/library.h"
#include "stories/job_runs.h"
#include "stories/story_text.h"
#include "whycrash/whycrash.h"

namespace whycrash {
namespace {

Answer answer_from(Survey survey, const Question& question, const PrivateWords& words, const Library& library,
                   const Style& style) {
  mask::Masker masker(library.grammar().privacy, words, style.language);
  const Report& report = survey.report;
  Answer answer{report.outcome, render_report(report, style, std::move(masker)), std::move(survey.unread),
                library.tables().take_wish_for_texts()};
  for (const Inquiry& each : report.inquiries) {
    if (question.replies && !question.replies->contains(each)) answer.inquiries.push_back(each);
  }
  if (report.jobs) {
    for (const JobVerdict& job : report.jobs->each) answer.nodes.push_back(job.nodes);
  } else {
    answer.nodes.push_back(nodes_in(report.facts));
    if (report.facts.contains("job_id")) answer.job_id = report.facts.at("job_id").value;
  }
  return answer;
}

}  // namespace

struct Diagnosis::State {
  State(std::shared_ptr<const Library> knowledge, Reading reading)
      : library(std::move(knowledge)), reader(library->grammar(), reading) {}

  std::shared_ptr<const Library> library;
  JobReader reader;
};

Diagnosis::Diagnosis(const Knowledge& knowledge, Reading reading)
    : state_(std::make_unique<State>(library_of(knowledge), reading)) {}
Diagnosis::Diagnosis(Diagnosis&&) noexcept = default;
Diagnosis& Diagnosis::operator=(Diagnosis&&) noexcept = default;
Diagnosis::~Diagnosis() = default;

void Diagnosis::begin_source(std::string_view name, const SourceOptions& options) {
  state_->reader.begin_source(name, options);
}
void Diagnosis::feed(std::string_view bytes) { state_->reader.feed(bytes); }
void Diagnosis::feed_ending(const CommandEnding& ending) { feed(closing_lines(ending)); }
SourceEncoding Diagnosis::end_source() { return state_->reader.end_source(); }
void Diagnosis::skip_source(std::string_view name) { state_->reader.skip_source(name); }
void Diagnosis::note_unread(std::string_view name, const Refusal& reason) {
  state_->reader.note_unread(name, reason);
}

void Diagnosis::append(Diagnosis other) { state_->reader.append(other.state_->reader); }

Answer Diagnosis::report(const Question& question, const Style& style) const {
  state_->library->check_speaks(style.language);
  return answer_from(survey(state_->reader, question, *state_->library, style.language), question,
                     state_->reader.job().private_words, *state_->library, style);
}

Answer Diagnosis::follow_up(const Question& question, std::span<const Attempt> trail,
                            const Style& style) const {
  if (trail.empty()) return report(question, style);
  state_->library->check_speaks(style.language);
  Trail walk(state_->reader, question, *state_->library, style.language);
  PrivateWords words = state_->reader.job().private_words;
  for (const Attempt& attempt : trail) {
    JobReader* const output = attempt.output == nullptr ? nullptr : &attempt.output->state_->reader;
    walk.take(attempt.step, output, attempt.question);
    if (output != nullptr) whycrash::mask::remember(output->job().private_words, words);
  }
  return answer_from(walk.result(), question, words, *state_->library, style);
}

Answer compare(const Diagnosis& good, const Diagnosis& bad, const Question& question, const Style& style) {
  const Library& library = *bad.state_->library;
  library.check_speaks(style.language);
  RunComparison comparison =
      compare_jobs(good.state_->reader, bad.state_->reader, question, library, style.language);
  PrivateWords words = good.state_->reader.job().private_words;
  mask::remember(bad.state_->reader.job().private_words, words);
  const Outcome outcome = comparison.bad.outcome;
  const mask::Masker masker(library.grammar().privacy, std::move(words), style.language);
  return {outcome,
          render_comparison(std::move(comparison), style, masker),
          {},
          library.tables().take_wish_for_texts()};
}

std::string Diagnosis::draft_rule() const {
  std::vector<std::uint32_t> all(state_->reader.details().size());
  std::iota(all.begin(), all.end(), 0U);
  std::string draft;
  state_->reader.with_job_of(all,
                             [&](const Job& job) { draft = whycrash::draft_rule(job, *state_->library); });
  return draft;
}

std::string Diagnosis::stories() const {
  if (state_->reader.job().sources.empty()) return {};
  const Markers& markers = state_->library->grammar().markers;
  std::vector<std::string> lines;
  for (const JobRun& run : align_runs(state_->reader.job())) {
    const auto more = describe_stories(tell_stories(run, markers), markers);
    lines.insert(lines.end(), more.begin(), more.end());
  }
  std::string text;
  for (const std::string& line : mask(lines)) text += render::printable(line) + '\n';
  return text;
}

std::vector<std::string> Diagnosis::mask(const std::vector<std::string>& texts) const {
  return render::masked_for_sharing(texts, state_->library->grammar(), state_->reader.job().private_words);
}

std::string mask_private(std::string_view text) {
  return Diagnosis(Knowledge()).mask({std::string(text)}).front();
}

}  // namespace whycrash
