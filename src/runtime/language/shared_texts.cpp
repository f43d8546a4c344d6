// Looks for a text's code in the runtime, then in the host's store, and only then parses it.
#include "runtime/language/shared_texts.h"

#include <fmt/core.h>

#include <unordered_set>

#include "runtime/language/code_cache.h"
#include "runtime/language/scripts.h"

namespace hunch::internal {

namespace {

bytecode::Digest digest_of_name(const std::string& name, uint64_t seed) {
  return bytecode::digest_of(std::as_bytes(std::span(name)), seed);
}

// Equal digests are not enough, since one context must not be able to forge another's code.
bool is_code_of(const SharedCode* code, const syntax::Source& source) {
  const syntax::Source& known = code->parsed->source();
  if (known.name() != source.name()) return false;
  if (!known.unconverted().empty()) return known.unconverted() == source.unconverted();
  return Characters(known.text()) == Characters(source.text());
}

}  // namespace

SharedTexts& SharedTexts::of(Runtime& runtime) { return runtime.service<CodeCache>().texts; }

Result<SharedScript*> SharedTexts::compile(std::shared_ptr<const syntax::Source> source,
                                           const bytecode::Goal& goal, bool* has_module_syntax) {
  bytecode::Digest digest = digest_of(*source, goal);
  uint64_t hash = digest_of_name(source->name(), digest[0])[0];
  if (auto found = entries_.find(hash); found != entries_.end()) {
    SharedCode* code = found->second.code;
    if (code->digest == digest && is_code_of(code, *source)) {
      found->second.was_reused = true;
      return make<SharedScript>(runtime_, code);
    }
  }

  std::string key = key_in_store(source->name(), goal.kind);
  SharedCode* code =
      key.empty() ? nullptr : SharedCode::load(runtime_, source, digest, store->find(key));
  if (code == nullptr) {
    FunctionCode* top = TRY(internal::compile(runtime_, [&] {
      syntax::ParseResult result = goal.parse(source, runtime_.limits());
      if (has_module_syntax != nullptr) *has_module_syntax = result.error.is_module_syntax;
      return result;
    }));
    code = make<SharedCode>(runtime_, top->script()->parsed, digest);
  }
  Entry& entry = entries_.insert_or_assign(hash, Entry{code, std::move(key)}).first->second;
  if (!entry.key.empty() && !code->has_image()) hold_for_saving(entry);
  return make<SharedScript>(runtime_, code);
}

std::string SharedTexts::key_in_store(const std::string& name, bytecode::Goal::Kind kind) {
  if (store == nullptr) return {};
  runtime_.cancellation.engage();
  if (!store->covers(name)) return {};
  bytecode::Digest digest = digest_of_name(name, static_cast<uint64_t>(kind));
  return fmt::format("{:016x}{:016x}", digest[0], digest[1]);
}

void SharedTexts::hold_for_saving(Entry& entry) {
  constexpr size_t most_held_bytes = 256 << 20;
  constexpr size_t bytes_per_unit = 4;
  constexpr size_t bytes_per_script = 4096;
  entry.awaits_saving = true;
  held_bytes_ += entry.code->parsed->source().length_bound() * bytes_per_unit + bytes_per_script;
  if (held_bytes_ > std::min(runtime_.limits().memory_limit() / 16, most_held_bytes)) {
    save(Saved::WhatRan);
  }
}

void SharedTexts::save(Saved saved) {
  runtime_.cancellation.engage();
  held_bytes_ = 0;
  std::unordered_set<std::string_view> kept;  // texts with one name would replace each other
  for (auto& [hash, entry] : entries_) {
    entry.awaits_saving = false;
    if (store == nullptr || entry.key.empty()) continue;
    if (saved == Saved::WhatRan && !entry.code->is_worth_saving()) continue;
    if (!kept.insert(entry.key).second) continue;
    std::vector<uint8_t> image = entry.code->save(saved);
    if (!image.empty()) store->keep(entry.key, image);
  }
}

void SharedTexts::trace_roots(Tracer& tracer) {
  for (const auto& [hash, entry] : entries_) {
    if (entry.was_reused || entry.awaits_saving) tracer.visit(entry.code);
  }
}

void SharedTexts::drop_dead_roots(Tracer& tracer) {
  std::erase_if(entries_, [&](const auto& item) { return !tracer.is_marked(item.second.code); });
  if (!tracer.is_full_collection()) return;
  for (auto& [hash, entry] : entries_) entry.was_reused = false;
}

}  // namespace hunch::internal
