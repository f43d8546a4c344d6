// The cancellation state of POSIX threads.
#include "platform/cancellation.h"

#include <pthread.h>

namespace hunch::internal::platform {

void CancellationHold::disable() {
  int state = PTHREAD_CANCEL_DISABLE;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
  was_cancellable_ = state == PTHREAD_CANCEL_ENABLE;
  is_engaged_ = true;
}

// It never disables, so holds on fibers may end in any order.
void CancellationHold::restore() {
  is_engaged_ = false;
  if (was_cancellable_) pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, nullptr);
}

}  // namespace hunch::internal::platform
