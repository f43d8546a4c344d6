#include "cli/repl/line_editor.h"

#include <fmt/core.h>
#include <histedit.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cwchar>
#include <stdexcept>

#include "host/output.h"
#include "host/shared_library.h"

namespace hunch::cli {
namespace {

constexpr int history_size = 1000;

size_t terminal_width() {
  winsize size = {};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col != 0 ? size.ws_col : 80;
}

std::string format_columns(const std::vector<std::string>& words) {
  size_t width = std::ranges::max(words, {}, &std::string::size).size() + 2;
  size_t columns = std::max<size_t>(terminal_width() / width, 1);
  std::string text;
  for (size_t i = 0; i < words.size(); i++) {
    bool ends_row = (i + 1) % columns == 0 || i + 1 == words.size();
    text += ends_row ? words[i] + "\n" : fmt::format("{:{}}", words[i], width);
  }
  return text;
}

std::string common_start(const std::vector<std::string>& words) {
  const std::string& first = words[0];
  size_t size = first.size();
  for (const std::string& word : words) {
    size = std::min<size_t>(size, std::ranges::mismatch(first, word).in1 - first.begin());
  }
  while (size != 0 && (first[size] & 0xc0) == 0x80) size--;  // not within a character
  return first.substr(0, size);
}

}  // namespace

struct LineEditor::Library {
  // Debian's name for it, and then its makers'.
  void* handle = host::open_shared_library({"libedit.so.2", "libedit.so.0"},
                                           "the prompt needs libedit, which is not installed");
  HUNCH_LOAD(el_init);
  HUNCH_LOAD(el_end);
  HUNCH_LOAD(el_set);
  HUNCH_LOAD(el_source);
  HUNCH_LOAD(el_gets);
  HUNCH_LOAD(el_line);
  HUNCH_LOAD(el_wline);
  HUNCH_LOAD(el_insertstr);
  HUNCH_LOAD(history_init);
  HUNCH_LOAD(history_end);
  HUNCH_LOAD(history);

  // The callbacks get no data of their own, and asking libedit for it needs this very struct.
  static inline thread_local LineEditor* reading = nullptr;
};

LineEditor::LineEditor(Client& client, std::string history_path)
    : client_(client),
      history_path_(std::move(history_path)),
      library_(std::make_unique<Library>()) {
  // The shell speaks UTF-8, whatever the environment says.
  if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "");
  editor_ = library_->el_init("hunch", stdin, stdout, stderr);
  history_ = library_->history_init();
  if (editor_ == nullptr || history_ == nullptr) throw std::bad_alloc();
  HistEvent event;
  library_->history(history_, &event, H_SETSIZE, history_size);
  library_->history(history_, &event, H_SETUNIQUE, 1);
  if (!history_path_.empty()) library_->history(history_, &event, H_LOAD, history_path_.c_str());

  auto set = library_->el_set;
  set(editor_, EL_EDITOR, "emacs");
  set(editor_, EL_HIST, library_->history, history_);
  set(editor_, EL_PROMPT, +[](EditLine*) { return Library::reading->prompt_.c_str(); });
  set(
      editor_, EL_GETCFN,
      +[](EditLine*, wchar_t* key) { return Library::reading->read_key(*key); });
  set(
      editor_, EL_ADDFN, "complete", "Complete a name",
      +[](EditLine*, int) { return Library::reading->complete(); });
  constexpr std::pair<const char*, const char*> bindings[] = {{"^I", "complete"},
                                                              {"^R", "em-inc-search-prev"},
                                                              {"^W", "ed-delete-prev-word"},
                                                              {"\\e[3~", "ed-delete-next-char"},
                                                              {"\\e[1;5C", "em-next-word"},
                                                              {"\\e[1;5D", "ed-prev-word"}};
  for (auto [keys, command] : bindings) set(editor_, EL_BIND, keys, command, nullptr);
  library_->el_source(editor_, nullptr);  // ~/.editrc
}

LineEditor::~LineEditor() {
  library_->el_end(editor_);
  library_->history_end(history_);
}

std::optional<std::string> LineEditor::read_line(const std::string& prompt) {
  Library::reading = this;
  prompt_ = prompt;
  has_given_up_ = false;
  // Before the prompt shows, or the terminal would itself handle what is typed in answer to it.
  library_->el_set(editor_, EL_PREP_TERM, 1);
  int count = 0;
  const char* text = library_->el_gets(editor_, &count);
  if (text == nullptr || has_given_up_) return std::nullopt;
  std::string line = text;
  if (line.ends_with('\n')) line.pop_back();
  if (line.find_first_not_of(' ') != std::string::npos) {
    HistEvent event;
    library_->history(history_, &event, H_ENTER, line.c_str());
    if (!history_path_.empty()) library_->history(history_, &event, H_SAVE, history_path_.c_str());
  }
  return line;
}

// Returns one for a key, and zero for the end of the input.
int LineEditor::read_key(wchar_t& key) {
  std::mbstate_t state = {};
  while (true) {
    char byte = 0;
    has_given_up_ = has_given_up_ || !client_.wait_for_key() || read(STDIN_FILENO, &byte, 1) != 1;
    if (has_given_up_) return 0;
    size_t size = std::mbrtowc(&key, &byte, 1, &state);
    if (size <= 1) return 1;
    if (size == static_cast<size_t>(-1)) state = {};
  }
}

std::string LineEditor::text_before_cursor() const {
  const LineInfo* line = library_->el_line(editor_);
  return {line->buffer, line->cursor};
}

bool LineEditor::is_line_empty() const {
  const LineInfoW* line = library_->el_wline(editor_);
  return line->buffer == line->lastchar;
}

void LineEditor::hide_line() {
  const LineInfoW* line = library_->el_wline(editor_);
  size_t width = prompt_.size() + std::max(wcswidth(line->buffer, line->cursor - line->buffer), 0);
  size_t rows = width / terminal_width();
  host::write_output(rows != 0 ? fmt::format("\x1b[{}A\r\x1b[J", rows) : "\r\x1b[J");
}

void LineEditor::show_line() {
  std::fflush(stdout);
  library_->el_set(editor_, EL_REFRESH);
}

void LineEditor::restore_terminal() { library_->el_set(editor_, EL_PREP_TERM, 0); }

unsigned char LineEditor::complete() {
  std::string text = text_before_cursor();
  if (text.empty() || text.back() == ' ') {
    library_->el_insertstr(editor_, "  ");
    return CC_REFRESH;
  }
  auto [typed, words] = client_.complete(text);
  if (words.empty()) return CC_REFRESH_BEEP;
  std::string start = common_start(words);
  if (start.size() > typed.size()) {
    library_->el_insertstr(editor_, start.substr(typed.size()).c_str());
  } else if (words.size() > 1) {
    hide_line();
    host::write_output(format_columns(words));
    show_line();
  }
  return CC_REFRESH;
}

}  // namespace hunch::cli

#ifdef HUNCH_SANITIZE
// libedit never frees its copies of the strings that EL_ADDFN is given.
extern "C" [[gnu::visibility("default")]] const char* __lsan_default_suppressions() {
  return "leak:wcsdup";
}
#endif
