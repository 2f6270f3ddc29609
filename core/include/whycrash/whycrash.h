// The whole interface of the core. It touches no file, clock, environment or thread: a host feeds it
// bytes and asks for a report, and the same bytes give the same report in every host.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "whycrash/inspection.h"

namespace whycrash {

enum class Language : std::uint8_t { english, chinese };
enum class Format : std::uint8_t { text, json, markdown };
enum class Outcome : std::uint8_t { failed, finished, stops };

// Knowledge that the WebAssembly module leaves out of its download, and that native builds have built in:
// each language's sentences, and the tables of what packages' releases changed. whycrash-pack writes the
// files.
enum class Bundle : std::uint8_t { english, chinese, releases };

// Input, a rule file or a question that cannot be used. Both messages are one line and name the cause.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(const std::string& english) : Refusal(english, english) {}
  Refusal(const std::string& english, const std::string& chinese)
      : std::runtime_error(english), chinese_(chinese) {}
  [[nodiscard]] std::string message(Language language) const {
    return language == Language::chinese ? chinese_.what() : what();
  }

 private:
  std::runtime_error chinese_;  // Unlike a string, it is copied without throwing.
};

// What becomes of user names, hosts and addresses in text and JSON. Markdown always masks them, and every
// format masks secrets. In a `masked` command, the shell fills in the user's name.
enum class Naming : std::uint8_t { masked, kept_in_commands, shown };

struct Style {
  Format format = Format::text;
  Language language = Language::english;
  bool colour = false;
  int width = 100;  // Terminal columns.
  Naming names = Naming::masked;
  bool verbose = false;      // In text: also the explanation, further steps and lines, and the facts.
  std::string rule_options;  // Such as "--rules DIR ", for the `whycrash explain` that a report names.
};

// What the user adds to the log.
struct Question {
  std::map<std::string, std::string> facts;
  std::string symptom;     // Empty, "hang", "not-learning" or "memory-grows".
  std::optional<int> run;  // Counted from 1; the last run if absent.
  std::optional<int>
      job;  // Where the sources are of several: counted from 1; the first that failed if absent.
  std::vector<std::string> command;  // That started the job, where the host knows it.
  std::optional<Replies> replies;    // Present if the host runs on the job's own machine.
};

struct Answer {
  Outcome outcome = Outcome::stops;
  std::string text;
  // What may be a log and was not read in full. If no failure was found, that is then no verdict.
  std::vector<Refusal> unread;
  // It was made without Bundle::releases, which may have more to say: add that, and ask again.
  bool wants_releases = false;
  // For a host that counts jobs or asks their scheduler; never masked. The nodes are those of each of the
  // report's `jobs`, or of its one job.
  std::string job_id;
  std::vector<std::vector<std::string>> nodes;
  // Add a reply to each of these to the question, and ask again.
  std::vector<Inquiry> inquiries;
};

struct RuleFile {
  std::string path;  // Named in refusals.
  std::string json;  // In UTF-8, GB18030, or what its byte order mark says.
};

struct RuleTestResult {
  bool passed = false;
  std::string text;
};

// Rules and tables. Parts are compiled on first use, so each thread needs its own.
class Knowledge {
 public:
  // The built-in rules plus `own`, which replace those of the same id. Throws Refusal for a faulty file.
  explicit Knowledge(const std::vector<RuleFile>& own = {});

  // `bytes` are the file of the same build. It also counts for every Diagnosis that was made with this
  // object. Without its language's bundle, a report or an explanation is refused.
  void add_bundle(Bundle bundle, std::string bytes);

  // The same rules in an object that shares nothing with this one. A plain copy shares everything.
  [[nodiscard]] Knowledge for_another_thread() const;

  [[nodiscard]] std::string list_rules(const Style& style) const;
  // `topic` is a rule id, a status name, or a family and code such as "cuda 700". Throws Refusal.
  [[nodiscard]] std::string explain(std::string_view topic, const Style& style) const;
  // Runs the examples of the rules given to the constructor.
  [[nodiscard]] RuleTestResult test_own_rules() const;
  // The builds that fit `facts`, best first, as a report's fixes would give them.
  [[nodiscard]] std::string pick_build(const std::map<std::string, std::string>& facts,
                                       const Style& style) const;

  // Whether a file found in a folder or an archive is worth feeding: not a checkpoint, a picture or source
  // code. `path` is relative to that folder; a folder's own ends in "/".
  [[nodiscard]] bool may_be_log(std::string_view path) const;
  // Those of the installed Python packages whose versions are facts.
  [[nodiscard]] std::vector<std::string> telling_packages(std::vector<std::string> names) const;

 private:
  std::shared_ptr<class Library> library_;
  // For the core's other classes. To a host, a Library is only a name.
  friend std::shared_ptr<const Library> library_of(const Knowledge& knowledge) { return knowledge.library_; }
};

// Skipping is an optimisation only; `everything` is the reference that tests compare it with.
// `for_comparison` skips, and keeps the lines that compare() needs.
enum class Reading : std::uint8_t { skipping, everything, for_comparison };

struct SourceOptions {
  bool found = false;           // In a folder or an archive, rather than named by the user.
  std::string encoding;         // Empty: what a byte order mark says, else UTF-8 or GB18030.
  bool is_step_output = false;  // For an Attempt. Its first and last lines are then kept as well.
};

// How a source was read, for a host that shows it.
struct SourceEncoding {
  std::string name;               // A label of the web's Encoding Standard.
  std::uint64_t utf16_bytes = 0;  // Where UTF-16 gives way to UTF-8; 0 if it does not.
};

// How a command that the host ran came to its end, which its output does not say.
struct CommandEnding {
  int status = 0;               // Negative for a crash on Windows.
  int signal = 0;               // 0 if it exited.
  std::string signal_name;      // Such as "SIGKILL".
  std::uint64_t oom_kills = 0;  // In its cgroup, while it ran.
};

class Diagnosis;

// A step that the user has taken.
struct Attempt {
  // Its `step` or its number in the report that the attempts before it lead to. Empty: the first.
  std::string step;
  // What the step or the job then printed; without a source if that was nothing. Null: the user only says
  // that it did not help.
  const Diagnosis* output = nullptr;
  Question question;  // About that output. Its facts hold from here on.
};

// The logs of a job, or of several. For each file: begin_source, feed chunks of any size, end_source. Then
// ask.
class Diagnosis {
 public:
  explicit Diagnosis(const Knowledge& knowledge, Reading reading = Reading::skipping);
  Diagnosis(Diagnosis&&) noexcept;
  Diagnosis& operator=(Diagnosis&&) noexcept;
  Diagnosis(const Diagnosis&) = delete;
  Diagnosis& operator=(const Diagnosis&) = delete;
  ~Diagnosis();

  void begin_source(std::string_view name, const SourceOptions& options = {});
  // Both throw Refusal for what is no log (empty, a picture) or is still packed: see unpack/. That source is
  // then left out, the report says so, and the job can go on with its next one.
  void feed(std::string_view bytes);
  SourceEncoding end_source();
  // In place of a last feed(), for a source that is a command's output.
  void feed_ending(const CommandEnding& ending);
  // For a file that the host passed over because it is no log. Drops a source that was begun.
  void skip_source(std::string_view name);
  // For a file that the host could not read, or not to its end. Drops a source that was begun.
  void note_unread(std::string_view name, const Refusal& reason);
  // Takes over the sources of `other` as if they had been fed here. Both need the same rules.
  void append(Diagnosis other);

  // May be asked again with other facts or another style. Throws Refusal for a bad question.
  [[nodiscard]] Answer report(const Question& question, const Style& style) const;
  // The report after the steps of `trail`, in their order. It says what each output means, is about the
  // failure that now stands, and lists only the steps that are left. Nothing is stored: to go back, ask with
  // a shorter trail. The outputs need the same rules. Throws Refusal also for a step that the report does not
  // have.
  [[nodiscard]] Answer follow_up(const Question& question, std::span<const Attempt> trail,
                                 const Style& style) const;
  // A rule file to start from, triggered by this job's failure. Throws Refusal if it shows none.
  [[nodiscard]] std::string draft_rule() const;
  // How each process ended and what became of each event, for people who work on whycrash or its rules.
  [[nodiscard]] std::string stories() const;
  // `texts` for sharing, without the secrets and names that any of them or this job's logs give away.
  [[nodiscard]] std::vector<std::string> mask(const std::vector<std::string>& texts) const;

 private:
  friend Answer compare(const Diagnosis& good, const Diagnosis& bad, const Question& question,
                        const Style& style);
  struct State;
  std::unique_ptr<State> state_;
};

// What differs between a run that worked and one that did not, ranked by how it bears on the failure. Both
// have to be read `for_comparison`. The question's facts and symptom, and the answer's outcome, are about
// `bad`.
[[nodiscard]] Answer compare(const Diagnosis& good, const Diagnosis& bad, const Question& question,
                             const Style& style);

// The most files that one diagnosis reads.
constexpr std::size_t kMostFiles = 16384;
// How much of a file's start tells what it is.
constexpr std::size_t kHeadBytes = 4096;

// Whether a file that starts like this has to go through unpack/ first.
[[nodiscard]] bool is_packed(std::string_view head);
// Throws Refusal unless SourceOptions takes this name.
void check_encoding(std::string_view name);
// Orders file names as people do: workerlog.2 before workerlog.10.
[[nodiscard]] bool is_naturally_before(std::string_view name, std::string_view other);

// Diagnosis::mask for a text that belongs to no job.
[[nodiscard]] std::string mask_private(std::string_view text);

[[nodiscard]] std::string_view version();

}  // namespace whycrash
