// Reads lines from the terminal, with editing, history and completion, through libedit.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

struct editline;
struct history;

namespace hunch::cli {

// Linking to libedit would slow every start of the shell, so this loads it.
class LineEditor {
 public:
  struct Completions {
    std::string typed;  // what all of the words start with
    std::vector<std::string> words;
  };

  // None of these may throw.
  class Client {
   public:
    // Returns when a key can be read, or else false to give up on the line.
    virtual bool wait_for_key() = 0;
    virtual Completions complete(const std::string& before_cursor) = 0;

   protected:
    ~Client() = default;
  };

  // The path is empty for a history that is not saved. Throws std::runtime_error if the library is
  // missing.
  LineEditor(Client& client, std::string history_path);
  LineEditor(const LineEditor&) = delete;
  ~LineEditor();

  // Without its line break. Nothing at the end of the input, or if the client gave up.
  std::optional<std::string> read_line(const std::string& prompt);

  // These are for the client, while a line is being read.
  bool is_line_empty() const;
  void hide_line();  // so that other output can come before it
  void show_line();
  // For a program that is about to end.
  void restore_terminal();

 private:
  struct Library;

  std::string text_before_cursor() const;
  int read_key(wchar_t& key);
  unsigned char complete();

  Client& client_;
  const std::string history_path_;
  std::unique_ptr<Library> library_;
  ::editline* editor_;
  ::history* history_;
  std::string prompt_;
  bool has_given_up_ = false;
};

}  // namespace hunch::cli
