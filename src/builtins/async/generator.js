// The `next` of generators. The compiler can inline it together with the generator's own code, and
// then does without the result object, and often without the generator.

function next(value) {
  if ($generatorState(this) < 0) {
    if ($generatorState(this) !== $finished) $refuseToResume(this);
    return { value: undefined, done: true };
  }
  try {
    value = $resume(this, value);
  } catch (error) {
    $finishGenerator(this);
    throw error;
  }
  if ($generatorState(this) < 0) {
    $finishGenerator(this);
    return { value, done: true };
  }
  if ($isDelegating(this)) return value;
  return { value, done: false };
}
