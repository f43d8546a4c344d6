// Interning, and the table of words that the grammar knows.
#include "syntax/name_table.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "platform/filling.h"
#include "syntax/token.h"

namespace hunch::internal::syntax {

namespace {

struct Keyword {
  std::u16string_view text;
  TokenKind kind;
};

constexpr Keyword keywords[] = {
    {u"__proto__", TokenKind::Proto},
    {u"arguments", TokenKind::Arguments},
    {u"as", TokenKind::As},
    {u"async", TokenKind::Async},
    {u"await", TokenKind::Await},
    {u"break", TokenKind::Break},
    {u"case", TokenKind::Case},
    {u"catch", TokenKind::Catch},
    {u"class", TokenKind::Class},
    {u"const", TokenKind::Const},
    {u"constructor", TokenKind::Constructor},
    {u"continue", TokenKind::Continue},
    {u"debugger", TokenKind::Debugger},
    {u"default", TokenKind::Default},
    {u"delete", TokenKind::Delete},
    {u"do", TokenKind::Do},
    {u"else", TokenKind::Else},
    {u"enum", TokenKind::Enum},
    {u"eval", TokenKind::Eval},
    {u"export", TokenKind::Export},
    {u"extends", TokenKind::Extends},
    {u"false", TokenKind::False},
    {u"finally", TokenKind::Finally},
    {u"for", TokenKind::For},
    {u"from", TokenKind::From},
    {u"function", TokenKind::Function},
    {u"get", TokenKind::Get},
    {u"if", TokenKind::If},
    {u"implements", TokenKind::Implements},
    {u"import", TokenKind::Import},
    {u"in", TokenKind::In},
    {u"instanceof", TokenKind::InstanceOf},
    {u"interface", TokenKind::Interface},
    {u"let", TokenKind::Let},
    {u"meta", TokenKind::Meta},
    {u"new", TokenKind::New},
    {u"null", TokenKind::Null},
    {u"of", TokenKind::Of},
    {u"package", TokenKind::Package},
    {u"private", TokenKind::Private},
    {u"protected", TokenKind::Protected},
    {u"prototype", TokenKind::Prototype},
    {u"public", TokenKind::Public},
    {u"return", TokenKind::Return},
    {u"set", TokenKind::Set},
    {u"static", TokenKind::Static},
    {u"super", TokenKind::Super},
    {u"switch", TokenKind::Switch},
    {u"target", TokenKind::Target},
    {u"this", TokenKind::This},
    {u"throw", TokenKind::Throw},
    {u"true", TokenKind::True},
    {u"try", TokenKind::Try},
    {u"typeof", TokenKind::TypeOf},
    {u"using", TokenKind::Using},
    {u"var", TokenKind::Var},
    {u"void", TokenKind::Void},
    {u"while", TokenKind::While},
    {u"with", TokenKind::With},
    {u"yield", TokenKind::Yield},
};
static_assert(std::ranges::is_sorted(keywords, {}, &Keyword::text));

TokenKind find_keyword(std::u16string_view text) {
  constexpr size_t longest = std::u16string_view(u"constructor").size();
  if (text.size() < 2 || text.size() > longest || text[0] < '_') return TokenKind::Identifier;
  const Keyword* found = std::ranges::lower_bound(keywords, text, {}, &Keyword::text);
  return found != std::end(keywords) && found->text == text ? found->kind : TokenKind::Identifier;
}

uint32_t parse_array_index(std::u16string_view text) {
  if (text.empty() || (text[0] == '0' && text.size() > 1)) return Name::not_an_index;
  uint64_t value = 0;
  for (char16_t c : text) {
    if (c < '0' || c > '9') return Name::not_an_index;
    value = value * 10 + (c - '0');
    if (value >= Name::not_an_index) return Name::not_an_index;
  }
  return static_cast<uint32_t>(value);
}

constexpr int address_bits = 48;

uint64_t tag_of(uint32_t hash) { return hash >> 16; }

const Name* name_in(uint64_t slot) {
  return reinterpret_cast<const Name*>(slot & ((uint64_t{1} << address_bits) - 1));
}

}  // namespace

NameTable::NameTable(Arena& arena) : arena_(arena), slots_(64, arena.limits()) {
  special_ = {.empty = intern(u""),
              .arguments = intern(u"arguments"),
              .this_value = intern(u"this"),
              .new_target = intern(u".new_target"),
              .home_object = intern(u".home_object"),
              .active_function = intern(u".active_function")};
}

NameHash NameTable::hash_of(std::u16string_view text) {
  NameHash hash;
  for (char16_t unit : text) hash.add(unit);
  return hash;
}

const Name* NameTable::find_or_add(std::u16string_view text, uint32_t hash, bool must_copy) {
  size_t mask = slots_.size() - 1;
  for (size_t slot = hash & mask;; slot = (slot + 1) & mask) {
    if (slots_[slot] == 0) return add(slot, text, hash, must_copy);
    if (slots_[slot] >> address_bits != tag_of(hash)) continue;
    const Name* name = name_in(slots_[slot]);
    if (name->length != text.size()) continue;
    size_t size = text.size() * sizeof(char16_t);
    if (size == 0 || std::memcmp(name->characters, text.data(), size) == 0) return name;
  }
}

[[gnu::noinline]] const Name* NameTable::add(size_t slot, std::u16string_view text, uint32_t hash,
                                             bool must_copy) {
  Name* name = arena_.make<Name>();
  name->characters = must_copy ? arena_.copy<char16_t>(text).data() : text.data();
  name->length = static_cast<uint32_t>(text.size());
  name->hash = hash;
  name->array_index = parse_array_index(text);
  name->keyword = find_keyword(text);
  slots_[slot] = tag_of(hash) << address_bits | reinterpret_cast<uintptr_t>(name);
  count_++;
  reserve(0);
  return name;
}

void NameTable::reserve(size_t count) {
  size_t wanted = (count_ + count) * 2;
  if (wanted <= slots_.size()) return;
  ChargedVector<uint64_t> larger(arena_.limits());
  larger.reserve(std::bit_ceil(wanted));
  platform::prepare_to_fill(larger.data(), larger.capacity() * sizeof(uint64_t));
  larger.resize(std::bit_ceil(wanted));
  size_t mask = larger.size() - 1;
  for (uint64_t entry : slots_) {
    if (entry == 0) continue;
    size_t slot = name_in(entry)->hash & mask;
    while (larger[slot] != 0) slot = (slot + 1) & mask;
    larger[slot] = entry;
  }
  slots_ = std::move(larger);
}

}  // namespace hunch::internal::syntax
