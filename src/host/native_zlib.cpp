// Deflate and inflate, through zlib.
#include <zlib.h>

#include "host/native_modules.h"
#include "host/shared_library.h"

namespace hunch::host {
namespace {

using Bytes = std::span<uint8_t>;

struct Zlib {
  void* handle = open_shared_library({"libz.so.1"}, "node:zlib needs zlib, which is not installed");
  HUNCH_LOAD(crc32_z);
  HUNCH_LOAD(deflate);
  HUNCH_LOAD(deflateEnd);
  HUNCH_LOAD(deflateInit2_);
  HUNCH_LOAD(deflateParams);
  HUNCH_LOAD(deflateReset);
  HUNCH_LOAD(deflateSetDictionary);
  HUNCH_LOAD(inflate);
  HUNCH_LOAD(inflateEnd);
  HUNCH_LOAD(inflateInit2_);
  HUNCH_LOAD(inflateReset);
  HUNCH_LOAD(inflateSetDictionary);
};

const Zlib& zlib() {
  static const Zlib loaded;
  return loaded;
}

// Its methods return zlib's status. Once it is closed, that is Z_STREAM_ERROR.
class Coder {
 public:
  Coder(const Context& context, bool compresses) : charge_(context), compresses_(compresses) {}
  Coder(const Coder&) = delete;
  ~Coder() { close(); }

  int open(int window_bits, int level, int memory_level, int strategy) {
    // By the formulas of zconf.h, with the largest settings.
    charge_.set(compresses_ ? 390 << 10 : 40 << 10);
    if (!compresses_) {
      return zlib().inflateInit2_(&stream_, window_bits, ZLIB_VERSION, sizeof(stream_));
    }
    return zlib().deflateInit2_(&stream_, level, Z_DEFLATED, window_bits, memory_level, strategy,
                                ZLIB_VERSION, sizeof(stream_));
  }

  void close() {
    (compresses_ ? zlib().deflateEnd : zlib().inflateEnd)(&stream_);
    charge_.set(0);
  }

  // The status, and how many bytes were read and written.
  std::vector<int> run(int flush, Bytes input, Bytes output) {
    point_at(input, output);
    int status = (compresses_ ? zlib().deflate : zlib().inflate)(&stream_, flush);
    return {status, static_cast<int>(input.size() - stream_.avail_in),
            static_cast<int>(output.size() - stream_.avail_out)};
  }

  int reset() { return (compresses_ ? zlib().deflateReset : zlib().inflateReset)(&stream_); }

  int set_dictionary(Bytes bytes) {
    auto set = compresses_ ? zlib().deflateSetDictionary : zlib().inflateSetDictionary;
    return set(&stream_, bytes.data(), bytes.size());
  }

  // All output has been flushed, so it needs no room.
  int set_parameters(int level, int strategy) {
    point_at({}, {});
    return compresses_ ? zlib().deflateParams(&stream_, level, strategy) : Z_OK;
  }

  std::string message() const { return stream_.msg != nullptr ? stream_.msg : ""; }

 private:
  // zlib refuses a null pointer to the output.
  void point_at(Bytes input, Bytes output) {
    stream_.next_in = input.data();
    stream_.avail_in = input.size();
    stream_.next_out = output.empty() ? &nowhere_ : output.data();
    stream_.avail_out = output.size();
  }

  z_stream stream_ = {};
  Charge charge_;
  const bool compresses_;
  uint8_t nowhere_ = 0;
};

// (whether it compresses)
Value create_coder(const Call& call) {
  zlib();  // A destructor must not be the first to find it missing.
  auto coder = std::make_shared<Coder>(call.context(), call[0].to_boolean());
  Value methods = call.context().make_object();
  methods.set("open", [coder](int window_bits, int level, int memory_level, int strategy) {
    return coder->open(window_bits, level, memory_level, strategy);
  });
  methods.set("close", [coder] { coder->close(); });
  methods.set("run", [coder](int flush, const Value& input, const Value& output) {
    return coder->run(flush, input.bytes(), output.bytes());
  });
  methods.set("reset", [coder] { return coder->reset(); });
  methods.set("setDictionary",
              [coder](const Value& bytes) { return coder->set_dictionary(bytes.bytes()); });
  methods.set("setParameters",
              [coder](int level, int strategy) { return coder->set_parameters(level, strategy); });
  methods.set("message", [coder] { return coder->message(); });
  return methods;
}

}  // namespace

Value create_zlib_primitives(const Context& context) {
  Value native = context.make_object();
  native.set("version", ZLIB_VERNUM);
  native.set("createCoder", create_coder);
  native.set("crc32", [](const Value& data, uint32_t start) -> uint32_t {
    Bytes bytes = data.bytes();
    return bytes.empty() ? start : zlib().crc32_z(start, bytes.data(), bytes.size());
  });
  return native;
}

}  // namespace hunch::host
