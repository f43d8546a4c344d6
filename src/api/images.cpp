// The public functions for a store of images.
#include "api/api_state.h"
#include "runtime/language/shared_texts.h"

namespace hunch {

using internal::ApiAccess;
using internal::SharedTexts;

void set_image_store(Runtime& runtime, std::shared_ptr<ImageStore> store) {
  SharedTexts::of(internal::check_same_stack(ApiAccess::engine_of(runtime))).store =
      std::move(store);
}

void save_images(Runtime& runtime, Saved saved) {
  internal::Runtime& engine = internal::check_same_stack(ApiAccess::engine_of(runtime));
  internal::HostEntry entry(engine.service<internal::ApiState>().neutral_realm());
  SharedTexts::of(engine).save(saved);
}

}  // namespace hunch
