#include "job/job_reader.h"

#include <algorithm>
#include <set>
#include <utility>

#include "events/event_parser.h"
#include "events/run_log.h"
#include "input/decode/decoder.h"
#include "input/decode/encoding_choice.h"
#include "input/decode/sniff.h"
#include "input/scan/scanner.h"
#include "job/line_reader.h"
#include "mask/finder.h"
#include "whycrash/messages.h"

namespace whycrash {
namespace {

constexpr std::size_t kBytesKeptWhole = 12 << 20;
constexpr std::size_t kSourcesOfACrowd = 2048;
constexpr std::size_t kMostSightings = 4096;
constexpr std::size_t kSightingBytesKept = 4 << 20;
constexpr std::size_t kMostSkippedNames = 20;
constexpr std::size_t kMostUnread = 100;
constexpr std::size_t kMostSourcesWithEnds = 16;
// Room for what hosts add to a full folder, such as the probe's output.
constexpr std::size_t kMostSources = kMostFiles + 16;

// workerlog.3, rank_3.log, worker-3.out, and torchrun's attempt_0/3/stderr.log. A bare number, as in Slurm's
// slurm-7_1.out, is more often the index of a job array, whose jobs are no ranks of one another.
int rank_in_name(const std::string& name) {
  static const RE2 kRank(
      R"((?i)(?:workerlog\.|(?:rank|worker|task)[-_.]?)(\d{1,6})(?:\D[^/\\]*)?$|[/\\](\d{1,6})[/\\]std(?:err|out)\.log$)");
  std::string named;
  std::string numbered;
  return RE2::PartialMatch(name, kRank, &named, &numbered) ? std::stoi(named + numbered) : -1;
}

// Slurm's own name for the output. Of an array's task it has the id that sacct takes, which SLURM_JOB_ID does
// not.
void add_job_id_in_name(const std::string& name, std::vector<Sighting>& sightings) {
  constexpr int kAboveThoseInTheLog = 9;
  static const RE2 kJob(R"((?:^|[/\\])slurm-(\d+(?:_\d+)?)\.(?:out|err))");
  if (std::string id; name.find("slurm-") != std::string::npos && RE2::PartialMatch(name, kJob, &id))
    sightings.push_back({"job_id", id, Origin::printed, kAboveThoseInTheLog});
}

void renumber(Run& run, std::uint32_t offset) {
  run.last_line.place.source += offset;
  for (Series* series : {&run.loss, &run.accuracy, &run.memory}) series->first_quote.place.source += offset;
  for (auto& [name, setting] : run.settings) setting.quote.place.source += offset;
  for (RankActivity& rank_activity : run.activities) {
    rank_activity.last_step.place.source += offset;
    rank_activity.phase_quote.place.source += offset;
  }
  for (KeptLine& line : run.kept_lines) line.place.source += offset;
  for (FlightRecord& record : run.flight_records) {
    for (Collective& collective : record.collectives) collective.quote.place.source += offset;
  }
  for (Event& event : run.events) {
    for (Line& line : event.lines) line.place.source += offset;
    for (Frame& frame : event.frames) {
      frame.where.place.source += offset;
      frame.code.place.source += offset;
    }
  }
}

// The ranks of a job all say the same, so a later source adds only what is new.
void add_new_sightings(const std::vector<Sighting>& sightings, std::set<std::string>& sighted, Job& job) {
  std::set<std::string> added;
  for (const Sighting& sighting : sightings) {
    std::string key =
        sighting.name + '=' + sighting.value + '/' + std::to_string(static_cast<int>(sighting.origin));
    if (sighted.contains(key) || job.sightings.size() >= kMostSightings) continue;
    added.insert(std::move(key));
    job.sightings.push_back(sighting);
  }
  sighted.merge(added);
}

}  // namespace

struct JobReader::Pipeline {
  Pipeline(const Grammar& grammar, Reading reading, std::uint32_t source)
      : log(grammar.markers, reading == Reading::for_comparison),
        parser(grammar, log, details.sightings),
        lines(grammar, source, parser, private_words, decoding),
        scanner([&grammar]() -> const std::vector<Anchor>& { return grammar.lexicon.anchors(); }, lines,
                reading),
        decoder(scanner, decoding, grammar.json_keys) {}

  std::string name;
  SourceDetails details;
  Decoding decoding;
  PrivateWords private_words;
  RunLog log;
  EventParser parser;
  LineReader lines;
  Scanner scanner;
  Decoder decoder;
};

JobReader::JobReader(const Grammar& grammar, Reading reading) : grammar_(grammar), reading_(reading) {}
JobReader::~JobReader() = default;

void JobReader::begin_source(std::string_view name, const SourceOptions& options) {
  pipeline_.reset();
  auto pipeline =
      std::make_unique<Pipeline>(grammar_, reading_, static_cast<std::uint32_t>(job_.sources.size()));
  pipeline->name = whole_text_to_utf8(name);
  pipeline->details.found = options.found;
  if (options.is_step_output) pipeline->lines.keep_ends();
  pipeline->decoding.is_given = !options.encoding.empty();
  if (pipeline->decoding.is_given) pipeline->decoding.encoding = encoding_named(options.encoding);
  pipeline_ = std::move(pipeline);
}

void JobReader::feed(std::string_view bytes) {
  std::unique_ptr<Pipeline> pipeline = std::move(pipeline_);
  if (!pipeline) throw Refusal("there is no source to feed: call begin_source first");
  try {
    pipeline->decoder.write(bytes);
  } catch (const Refusal& refusal) {
    leave_out(pipeline->name, refusal);
    throw;
  }
  pipeline_ = std::move(pipeline);
}

SourceEncoding JobReader::end_source() {
  const std::unique_ptr<Pipeline> pipeline = std::move(pipeline_);
  if (!pipeline) throw Refusal("there is no source to end: call begin_source first");
  try {
    pipeline->decoder.finish();
  } catch (const Refusal& refusal) {
    leave_out(pipeline->name, refusal);
    throw;
  }
  const Decoding& decoding = pipeline->decoding;
  if (decoding.doubt) note_unread(pipeline->name, *decoding.doubt);
  pipeline->details.has_invalid_bytes = decoding.has_invalid_bytes && !decoding.is_given;
  pipeline->details.end_lines = pipeline->lines.end_lines();
  job_.omitted.events += pipeline->log.dropped_events();
  mask::remember(pipeline->private_words, job_.private_words);
  add_job_id_in_name(pipeline->name, pipeline->details.sightings);
  const int rank = rank_in_name(pipeline->name);
  keep_source({std::move(pipeline->name), rank, pipeline->log.take_runs()}, std::move(pipeline->details));
  return {std::string(decoding.encoding.value_or(kUtf8).name), decoding.utf16_bytes};
}

void JobReader::leave_out(const std::string& name, const Refusal& refusal) {
  const auto* const no_text = dynamic_cast<const NoText*>(&refusal);
  const FileNames& names = grammar_.file_names;
  if (no_text == nullptr || (no_text->kind() == NoText::Kind::unknown &&
                             (names.is("named_as_log", name) || names.is("shown_error", name)))) {
    note_unread(name, refusal);
    ++job_.omitted.files;
  } else {
    skip_source(name);
  }
}

void JobReader::skip_source(std::string_view name) {
  pipeline_.reset();
  ++job_.omitted.files;
  std::vector<std::string>& names = job_.omitted.names;
  if (names.size() < kMostSkippedNames) names.push_back(whole_text_to_utf8(name));
}

void JobReader::note_unread(std::string_view name, const Refusal& reason) {
  pipeline_.reset();
  if (unread_.size() < kMostUnread) unread_.push_back({whole_text_to_utf8(name), reason});
}

void JobReader::append(JobReader& other) {
  Job job = std::exchange(other.job_, {});
  std::vector<SourceDetails> details = std::exchange(other.details_, {});
  const auto offset = static_cast<std::uint32_t>(job_.sources.size());
  for (std::size_t index = 0; index < details.size(); ++index) {
    if (job.sources[index].runs.empty())
      job.sources[index].runs.push_back(
          other.crowd_.unfold(*details[index].likeness, static_cast<std::uint32_t>(index)));
    for (Run& run : job.sources[index].runs) renumber(run, offset);
    for (Sighting& sighting : details[index].sightings) sighting.quote.place.source += offset;
    keep_source(std::move(job.sources[index]), std::move(details[index]));
  }
  mask::remember(job.private_words, job_.private_words);
  for (const auto& [name, reason] : std::exchange(other.unread_, {})) note_unread(name, reason);
  for (const std::string& name : job.omitted.names) skip_source(name);
  job_.omitted.files += job.omitted.files - job.omitted.names.size();
  job_.omitted.events += job.omitted.events;
}

void JobReader::keep_source(Source source, SourceDetails details) {
  if (job_.sources.size() >= kMostSources) {
    const std::string most = std::to_string(kMostFiles);
    ++job_.omitted.files;
    return note_unread(source.name, messages::too_many_files.refusal({{"most", most}}));
  }
  details.likeness.reset();
  if (job_.sources.size() >= kMostSourcesWithEnds) details.end_lines = std::vector<Quote>();
  if (job_.sources.size() >= kSourcesOfACrowd) details.likeness = crowd_.admit(source, job_.omitted.events);
  if (!job_.sources.empty() && !source.runs.empty() && bytes_kept_ + bytes_of(source) > kBytesKeptWhole) {
    job_.omitted.events += shrink(source);
  }
  bytes_kept_ += bytes_of(source);
  job_.sources.push_back(std::move(source));

  const std::size_t known = job_.sightings.size();
  add_new_sightings(details.sightings, sighted_, job_);
  if (sighting_bytes_ > kSightingBytesKept) {
    details.sightings = {job_.sightings.begin() + static_cast<std::ptrdiff_t>(known), job_.sightings.end()};
  }
  details.sightings.shrink_to_fit();
  for (const Sighting& sighting : details.sightings)
    sighting_bytes_ += sizeof sighting + sighting.quote.text.size();
  details_.push_back(std::move(details));
}

const Run& JobReader::last_run(std::uint32_t source) const {
  const std::vector<Run>& runs = job_.sources.at(source).runs;
  if (!runs.empty()) return runs.back();
  unfolded_ = crowd_.unfold(*details_[source].likeness, source);
  return unfolded_;
}

void JobReader::with_job_of(std::span<const std::uint32_t> sources,
                            const std::function<void(const Job&)>& use) {
  if (sources.size() == details_.size() && sources.size() <= kSourcesOfACrowd &&
      std::ranges::is_sorted(sources))
    return use(job_);
  Job part;
  std::set<std::string> sighted;
  std::vector<std::pair<std::uint32_t, std::size_t>> lent;  // Their indexes here and in `part`.
  std::map<std::size_t, std::size_t> first_of_kind;
  for (const std::uint32_t index : sources) {
    const Source& source = job_.sources[index];
    const std::optional<Likeness>& likeness = details_[index].likeness;
    add_new_sightings(details_[index].sightings, sighted, part);
    const std::size_t first =
        likeness ? first_of_kind.emplace(likeness->kind, part.sources.size()).first->second : 0;
    if (!source.runs.empty()) {
      lent.emplace_back(index, part.sources.size());
      part.sources.push_back({source.name, source.rank});
    } else if (first == part.sources.size()) {
      part.sources.push_back({source.name, source.rank, {last_run(index)}});
    } else if (source.rank >= 0) {
      const Place place{index, likeness->lines.empty() ? 0 : likeness->lines.front().number};
      part.sources[first].ranks_alike.emplace_back(source.rank, place);
    }
  }
  // The runs are moved there and back, since copies would double the memory.
  const auto trade = [&] {
    std::swap(job_.private_words, part.private_words);
    for (const auto& [here, there] : lent) std::swap(job_.sources[here].runs, part.sources[there].runs);
  };
  trade();
  try {
    use(part);
  } catch (...) {
    trade();
    throw;
  }
  trade();
}

}  // namespace whycrash
