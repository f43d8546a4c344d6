// For the tests that see garbage go. The frames that AddressSanitizer keeps aside are recycled with
// their stale words, which the engine cannot clear, and one of those would keep garbage alive.
extern "C" [[gnu::visibility("default")]] const char* __asan_default_options() {
  return "detect_stack_use_after_return=0";
}
