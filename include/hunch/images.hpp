// Saved bytecode, with which a later runtime or process loads a text without compiling it.
//
// An image is a cache for one text and one build. One that is stale, cut short or damaged is passed
// over. A forged one is not detected, and can do all that native code can.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "hunch/export.hpp"

namespace hunch {

class Runtime;

// Which functions an image has the bytecode of. The rest are compiled when they are first called.
enum class Saved { WhatRan, Everything };

struct ImageBytes {
  std::span<const uint8_t> bytes;     // they must not change while the runtime has them
  std::shared_ptr<const void> owner;  // null if they outlive the runtime
};

// Keeps the images of the scripts, function bodies and modules that a host gives to a runtime. Its
// members, and the destructor of an `owner`, must not use that runtime.
class ImageStore {
 public:
  virtual ~ImageStore() = default;

  // Whether the text with this name is to have an image.
  virtual bool covers(std::string_view /*name*/) noexcept { return true; }
  // A key is 32 hexadecimal digits. It stands for a name, so that an edited text replaces its
  // image. The bytes are empty if there is none.
  virtual ImageBytes find(std::string_view key) noexcept = 0;
  virtual void keep(std::string_view key, std::span<const uint8_t> image) noexcept = 0;
};

// Null for none.
HUNCH_EXPORT void set_image_store(Runtime& runtime, std::shared_ptr<ImageStore> store);
// Gives the store the images that it lacks, and those that have much new bytecode. Until then the
// runtime holds their texts, and it saves them by itself if they grow to a sixteenth of its memory.
HUNCH_EXPORT void save_images(Runtime& runtime, Saved saved = Saved::WhatRan);

}  // namespace hunch
