#include "assembler/operands.h"

namespace hunch::internal {

Condition commuted(Condition condition) {
  switch (condition) {
    case Condition::Below:
      return Condition::Above;
    case Condition::Above:
      return Condition::Below;
    case Condition::BelowOrEqual:
      return Condition::AboveOrEqual;
    case Condition::AboveOrEqual:
      return Condition::BelowOrEqual;
    case Condition::Less:
      return Condition::Greater;
    case Condition::Greater:
      return Condition::Less;
    case Condition::LessOrEqual:
      return Condition::GreaterOrEqual;
    case Condition::GreaterOrEqual:
      return Condition::LessOrEqual;
    default:
      return condition;
  }
}

}  // namespace hunch::internal
