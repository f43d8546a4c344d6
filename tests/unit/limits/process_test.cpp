// What a runtime does to its process, and what it survives there.
#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <functional>
#include <memory>

#include "outcome.h"
#include "stacks.h"

namespace hunch {
namespace {

using namespace std::chrono_literals;

// The action's expectations count in the child only, which reports them through its exit code.
void expect_in_child(const std::function<void()>& action) {
  pid_t child = fork();
  if (child == 0) {
    action();
    std::fflush(stdout);
    _exit(testing::Test::HasFailure() ? 1 : 0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

size_t count_entries(const char* folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

// The line of /proc/self/status that starts so.
std::string status_line(std::string_view key) {
  std::ifstream status("/proc/self/status");
  std::string line;
  while (std::getline(status, line) && !line.starts_with(key)) continue;
  return line;
}

void run_until_compiled(const Context& js, const CompilationCounter& compilations) {
  js.eval("var sum = new Function('let s = 0; for (let i = 0; i < 1e3; i++) s += i; return s')");
  for (int before = compilations.count; compilations.count == before;) {
    ASSERT_EQ(outcome_of(js, "sum()"), "499500");
  }
}

TEST(Process, NoThreadOrSignalHandlerAppearsUnasked) {
  expect_in_child([] {
    std::string handlers = status_line("SigCgt");
    Runtime runtime;
    Context js(runtime);
    EXPECT_EQ(outcome_of(js, hot_sum), hot_sum_result);
    EXPECT_EQ(count_entries("/proc/self/task"), 1U);
    EXPECT_EQ(status_line("SigCgt"), handlers);
    runtime.set_time_limit(1h);
    js.eval("0");
    EXPECT_EQ(count_entries("/proc/self/task"), 2U);
  });
}

TEST(Process, ARuntimeSurvivesForkWithBothOfItsThreads) {
  CompilationCounter compilations;
  auto runtime =
      std::make_unique<Runtime>(Options{.time_limit = 1h, .compile_in_background = true});
  runtime->set_observer(&compilations);
  Context js(*runtime);
  auto go_on = [&] {
    run_until_compiled(js, compilations);
    runtime->set_time_limit(5ms);
    EXPECT_EQ(outcome_of(js, "for (;;);"), "time limit");
    runtime->set_time_limit(1h);
  };
  for (int i = 0; i < 5; i++) {
    // The compiler is most likely still at work on this.
    js.eval("new Function('n', 'while (n--) {' + 'n ^= n & 0;'.repeat(200) + '}')(150)");
    expect_in_child([&] {
      go_on();
      expect_in_child(go_on);
      runtime.reset();
    });
    expect_in_child([&] { runtime.reset(); });
    go_on();
  }
}

// From now on this process gets no new executable page.
void refuse_executable_memory() {
  sock_filter steps[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 1, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mmap, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
      BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, PROT_EXEC, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  sock_fprog filter = {std::size(steps), steps};
  ASSERT_EQ(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
  ASSERT_EQ(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), 0);
}

void expect_only_interpreting(Runtime& runtime) {
  CompilationCounter compilations;
  runtime.set_observer(&compilations);
  Context js(runtime);
  EXPECT_EQ(outcome_of(js, hot_sum), hot_sum_result);
  EXPECT_EQ(outcome_of(js, "'ab'.repeat(2e4).replace(/(a|c)b/g, '$1').length"), "20000");
  EXPECT_EQ(compilations.count, 0);
  runtime.set_observer(nullptr);
}

TEST(Process, ItInterpretsWhereExecutableMemoryIsRefused) {
  expect_in_child([] {
    refuse_executable_memory();
    Runtime runtime({.jit = Jit::Eager});
    expect_only_interpreting(runtime);
  });
}

TEST(Process, ItInterpretsOnceExecutableMemoryIsWithdrawn) {
  expect_in_child([] {
    Runtime runtime;
    Context js(runtime);
    js.eval("function triple(n) { return 3 * n } for (let i = 0; i < 1e4; i++) triple(i)");
    refuse_executable_memory();
    expect_only_interpreting(runtime);
    EXPECT_EQ(outcome_of(js, "triple(5)"), "15");
  });
}

// A sanitizer needs terabytes of address space.
#ifndef HUNCH_SANITIZE
TEST(Process, ALimitOnAddressSpaceLeavesRoomBesideTheHeap) {
  for (auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    expect_in_child([&] {
      constexpr rlim_t bytes = (rlim_t{2} << 30) + (32 << 20);
      rlimit limit = {bytes, bytes};
      ASSERT_EQ(setrlimit(resource, &limit), 0);
      Runtime runtime;
      EXPECT_EQ(outcome_of(Context(runtime), "new ArrayBuffer(1e8).byteLength"), "100000000");
    });
  }
}
#endif

// Under AddressSanitizer, its own check at exit finds what malloc would not give back.
TEST(Process, TenThousandRuntimesLeakNothing) {
  auto live_briefly = [](int number) {
    bool is_busy = number % 200 == 0;
    Runtime runtime({.time_limit = is_busy ? 1h : 0h, .compile_in_background = true});
    Context js(runtime);
    js.set("echo", [](const std::string& text) { return text; });
    ASSERT_EQ(outcome_of(js, "echo(/b+/.exec('abb')[0])"), "bb");
    if (!is_busy) return;
    js.eval("new Promise(() => {}).then(Symbol.for); 'a'.localeCompare('b'); new Uint8Array(1e5)");
    ASSERT_EQ(outcome_of(js, hot_sum), hot_sum_result);
  };
  auto mapped_kilobytes = [] { return std::stol(status_line("VmSize").substr(7)); };

  // The C library keeps the stacks and arenas of threads, and a few blocks of each size.
  for (int i = 0; i < 10; i++) live_briefly(0);
  [[maybe_unused]] size_t allocated = mallinfo2().uordblks;
  [[maybe_unused]] long mapped = mapped_kilobytes();
  size_t descriptors = count_entries("/proc/self/fd");
  constexpr int count = is_optimized ? 10'000 : 1000;
  for (int i = 0; i < count; i++) live_briefly(i);
  EXPECT_EQ(count_entries("/proc/self/fd"), descriptors);
#ifndef HUNCH_SANITIZE
  EXPECT_LT(mallinfo2().uordblks, allocated + count * 16);  // its smallest block has 32 bytes
  EXPECT_LT(mapped_kilobytes(), mapped + count * 2);
#endif
}

}  // namespace
}  // namespace hunch
