// Hashes, HMAC and key derivation, through OpenSSL's libcrypto.
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>

#include <deque>
#include <map>

#include "host/native_modules.h"
#include "host/shared_library.h"

namespace hunch::host {
namespace {

using Bytes = std::span<uint8_t>;

struct Crypto {
  void* handle = open_shared_library({"libcrypto.so.3"},
                                     "node:crypto needs libcrypto 3, which is not installed");
  HUNCH_LOAD(ERR_clear_error);
  HUNCH_LOAD(EVP_DigestFinalXOF);
  HUNCH_LOAD(EVP_DigestFinal_ex);
  HUNCH_LOAD(EVP_DigestInit_ex);
  HUNCH_LOAD(EVP_DigestUpdate);
  HUNCH_LOAD(EVP_KDF_CTX_free);
  HUNCH_LOAD(EVP_KDF_CTX_new);
  HUNCH_LOAD(EVP_KDF_derive);
  HUNCH_LOAD(EVP_KDF_fetch);
  HUNCH_LOAD(EVP_KDF_free);
  HUNCH_LOAD(EVP_MAC_CTX_free);
  HUNCH_LOAD(EVP_MAC_CTX_new);
  HUNCH_LOAD(EVP_MAC_fetch);
  HUNCH_LOAD(EVP_MAC_final);
  HUNCH_LOAD(EVP_MAC_free);
  HUNCH_LOAD(EVP_MAC_init);
  HUNCH_LOAD(EVP_MAC_update);
  HUNCH_LOAD(EVP_MD_CTX_copy_ex);
  HUNCH_LOAD(EVP_MD_CTX_free);
  HUNCH_LOAD(EVP_MD_CTX_new);
  HUNCH_LOAD(EVP_MD_do_all_sorted);
  HUNCH_LOAD(EVP_MD_fetch);
  HUNCH_LOAD(EVP_MD_get0_name);
  HUNCH_LOAD(EVP_MD_get_flags);
  HUNCH_LOAD(EVP_MD_get_size);
  HUNCH_LOAD(EVP_get_digestbyname);
  HUNCH_LOAD(CRYPTO_memcmp);

  // Fetching one takes longer than hashing a short text.
  std::map<std::string, EVP_MD*> algorithms;
};

// Never destroyed, as what it has fetched must not outlive OpenSSL's own cleaning up at exit.
Crypto& crypto() {
  static auto* loaded = new Crypto;
  return *loaded;
}

void check(bool has_succeeded) {
  if (has_succeeded) return;
  crypto().ERR_clear_error();
  throw Error("Error", "OpenSSL refused the operation");
}

// Null if there is none.
const EVP_MD* find_algorithm(const std::string& name) {
  auto& algorithms = crypto().algorithms;
  if (auto known = algorithms.find(name); known != algorithms.end()) return known->second;
  if (name.find('\0') != std::string::npos) return nullptr;
  // Only the older table has such names as "RSA-SHA256".
  const EVP_MD* older = crypto().EVP_get_digestbyname(name.c_str());
  const char* own_name = older != nullptr ? crypto().EVP_MD_get0_name(older) : name.c_str();
  EVP_MD* algorithm = crypto().EVP_MD_fetch(nullptr, own_name, nullptr);
  crypto().ERR_clear_error();
  return algorithm != nullptr ? algorithms[name] = algorithm : nullptr;
}

const EVP_MD* require_algorithm(const std::string& name) {
  const EVP_MD* algorithm = find_algorithm(name);
  check(algorithm != nullptr);
  return algorithm;
}

bool is_extendable(const EVP_MD* algorithm) {
  return (crypto().EVP_MD_get_flags(algorithm) & EVP_MD_FLAG_XOF) != 0;
}

// Undefined if there is none.
Value describe_algorithm(const Call& call) {
  const EVP_MD* algorithm = find_algorithm(call[0].as<std::string>());
  if (algorithm == nullptr) return {};
  Value description = call.context().make_object();
  description.set("name", std::string(crypto().EVP_MD_get0_name(algorithm)));
  description.set("size", crypto().EVP_MD_get_size(algorithm));
  description.set("isExtendable", is_extendable(algorithm));
  return description;
}

std::vector<std::string> list_algorithms() {
  std::vector<std::string> names;
  auto add = [](const EVP_MD*, const char* name, const char*, void* list) {
    static_cast<std::vector<std::string>*>(list)->emplace_back(name);
  };
  crypto().EVP_MD_do_all_sorted(add, &names);
  std::erase_if(names, [](const std::string& name) { return find_algorithm(name) == nullptr; });
  return names;
}

// OpenSSL takes a null pointer for a value that is missing.
uint8_t* address_of(Bytes bytes) {
  static uint8_t nothing = 0;
  return bytes.empty() ? &nothing : bytes.data();
}

// A hash or an HMAC in progress is one function, which is cheaper to make than several. Its first
// argument is the step, with the numbers of library/internal/hashes.js.
enum class Step : uint8_t { Update, Finish, Copy };

std::shared_ptr<EVP_MD_CTX> create_hash_state() {
  std::shared_ptr<EVP_MD_CTX> state(crypto().EVP_MD_CTX_new(), crypto().EVP_MD_CTX_free);
  check(state != nullptr);
  return state;
}

Value expose_hash(const Context& context, const EVP_MD* algorithm,
                  const std::shared_ptr<EVP_MD_CTX>& state) {
  return context.make_function("hash", 2, [=](const Call& call) {
    auto step = static_cast<Step>(call[0].as<uint8_t>());
    if (step == Step::Copy) {
      std::shared_ptr<EVP_MD_CTX> copy = create_hash_state();
      check(crypto().EVP_MD_CTX_copy_ex(copy.get(), state.get()) == 1);
      return expose_hash(call.context(), algorithm, copy);
    }
    Bytes bytes = call[1].bytes();
    if (step == Step::Update) {
      check(crypto().EVP_DigestUpdate(state.get(), bytes.data(), bytes.size()) == 1);
    } else if (is_extendable(algorithm)) {
      check(crypto().EVP_DigestFinalXOF(state.get(), address_of(bytes), bytes.size()) == 1);
    } else {
      check(std::ssize(bytes) == crypto().EVP_MD_get_size(algorithm) &&
            crypto().EVP_DigestFinal_ex(state.get(), bytes.data(), nullptr) == 1);
    }
    return Value();
  });
}

// (algorithm)
Value start_hash(const Call& call) {
  const EVP_MD* algorithm = require_algorithm(call[0].as<std::string>());
  std::shared_ptr<EVP_MD_CTX> state = create_hash_state();
  check(crypto().EVP_DigestInit_ex(state.get(), algorithm, nullptr) == 1);
  return expose_hash(call.context(), algorithm, state);
}

// (algorithm, key)
Value start_hmac(const Call& call) {
  std::shared_ptr<EVP_MAC> kind(crypto().EVP_MAC_fetch(nullptr, "HMAC", nullptr),
                                crypto().EVP_MAC_free);
  check(kind != nullptr);
  std::shared_ptr<EVP_MAC_CTX> state(crypto().EVP_MAC_CTX_new(kind.get()),
                                     crypto().EVP_MAC_CTX_free);
  auto name = call[0].as<std::string>();
  OSSL_PARAM parameters[] = {
      OSSL_PARAM_utf8_string(OSSL_MAC_PARAM_DIGEST, name.data(), name.size()), OSSL_PARAM_END};
  Bytes key = call[1].bytes();
  check(state && crypto().EVP_MAC_init(state.get(), address_of(key), key.size(), parameters) == 1);
  return call.context().make_function("hmac", 2, [state](const Call& step) {
    Bytes bytes = step[1].bytes();
    size_t size = 0;
    check(static_cast<Step>(step[0].as<uint8_t>()) == Step::Update
              ? crypto().EVP_MAC_update(state.get(), bytes.data(), bytes.size()) == 1
              : crypto().EVP_MAC_final(state.get(), address_of(bytes), &size, bytes.size()) == 1);
    return Value();
  });
}

// The settings have OpenSSL's names, and are numbers, strings or bytes.
void derive_key(const std::string& method, const std::map<std::string, Value>& settings,
                const Value& output) {
  std::vector<OSSL_PARAM> parameters;
  std::deque<uint64_t> numbers;
  std::deque<std::string> texts;
  for (const auto& [name, value] : settings) {
    if (value.is_number()) {
      uint64_t& number = numbers.emplace_back(value.as<uint64_t>());
      parameters.push_back(OSSL_PARAM_uint64(name.c_str(), &number));
    } else if (value.is_string()) {
      std::string& text = texts.emplace_back(value.to_string());
      parameters.push_back(OSSL_PARAM_utf8_string(name.c_str(), text.data(), text.size()));
    } else {
      Bytes bytes = value.bytes();
      parameters.push_back(OSSL_PARAM_octet_string(name.c_str(), address_of(bytes), bytes.size()));
    }
  }
  parameters.push_back(OSSL_PARAM_END);

  std::shared_ptr<EVP_KDF> kind(crypto().EVP_KDF_fetch(nullptr, method.c_str(), nullptr),
                                crypto().EVP_KDF_free);
  std::shared_ptr<EVP_KDF_CTX> state(crypto().EVP_KDF_CTX_new(kind.get()),
                                     crypto().EVP_KDF_CTX_free);
  Bytes key = output.bytes();
  check(state &&
        crypto().EVP_KDF_derive(state.get(), key.data(), key.size(), parameters.data()) == 1);
}

}  // namespace

Value create_crypto_primitives(const Context& context) {
  Value native = context.make_object();
  native.set("describeAlgorithm", describe_algorithm);
  native.set("listAlgorithms", list_algorithms);
  native.set("startHash", start_hash);
  native.set("startHmac", start_hmac);
  native.set("deriveKey", [](const Call& call) {
    Charge scratch(call.context(), call[3].is_number() ? call[3].as<size_t>() : 0);
    derive_key(call[0].as<std::string>(), call[1].as<std::map<std::string, Value>>(), call[2]);
  });
  native.set("areEqualInConstantTime", [](const Value& first, const Value& second) {
    Bytes a = first.bytes();
    Bytes b = second.bytes();
    return a.size() == b.size() && crypto().CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
  });
  return native;
}

}  // namespace hunch::host
