// Iterator.zip and Iterator.zipKeyed.

// An iterator is out of `open` while it steps, so that one that throws is not closed.
function zipIterators(iterables, options, isKeyed) {
  const parts = $openZip(iterables, options, isKeyed);
  const mode = parts[0],
    open = parts[1],
    nexts = parts[2],
    padding = parts[3],
    keys = parts[4];
  const uneven = "The iterators have different lengths";
  return $makeIterator(
    open,
    (function* () {
      try {
        for (let remaining = open.length; remaining > 0; ) {
          const row = isKeyed ? { __proto__: null } : [];
          for (let i = 0; i < open.length; i++) {
            const iterator = open[i];
            open[i] = undefined;
            let value = iterator === undefined ? $end : $step(iterator, nexts[i]);
            if (value !== $end) {
              open[i] = iterator;
            } else if (mode === "longest") {
              if (iterator !== undefined && --remaining === 0) return;
              value = i < padding.length ? padding[i] : undefined;
            } else {
              if (mode === "strict" && i > 0) $throwTypeError(uneven);
              for (let k = 1; mode === "strict" && k < open.length; k++) {
                const other = open[k];
                open[k] = undefined;
                if (!$skip(other, nexts[k])) continue;
                open[k] = other;
                $throwTypeError(uneven);
              }
              remaining = 0;
              break;
            }
            $define(row, isKeyed ? keys[i] : i, value);
          }
          if (remaining > 0) yield row;
        }
      } catch (error) {
        $closeAll(open, error);
      }
      $closeAll(open);
    })(),
  );
}

function zip(iterables, options) {
  return $zip(iterables, options, false);
}

function zipKeyed(iterables, options) {
  return $zip(iterables, options, true);
}
