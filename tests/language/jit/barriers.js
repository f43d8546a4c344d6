// flags: --stress=slices --background-compile=off
// Most of these tests store old cells into old cells, which matters to nothing but a full
// collection that is marking. The heap verifier aborts if one of the stores goes unreported.

const rounds = 30_000;
const leaves = (count) => Array.from({ length: count }, (_, id) => ({ id }));
let garbage;

function shuffle(count, swap) {
  for (let i = 0; i < rounds; i++) {
    swap((i * 7) % count, (i * 13 + 5) % count);
    garbage = [i, garbage?.length];
  }
}

function assertAll(items, count) {
  assertEqual(new Set(items.map((leaf) => leaf.id)).size, count);
}

test("properties", () => {
  const holders = leaves(300).map((leaf) => ({ leaf }));
  shuffle(holders.length, (a, b) => {
    const leaf = holders[a].leaf;
    holders[a].leaf = holders[b].leaf;
    holders[b].leaf = leaf;
  });
  assertAll(
    holders.map((holder) => holder.leaf),
    holders.length,
  );
});

test("elements of a large array", () => {
  const items = leaves(3000);
  shuffle(items.length, (a, b) => {
    const leaf = items[a];
    items[a] = items[b];
    items[b] = leaf;
  });
  assertAll(items, 3000);
});

test("new elements that move within a large array", () => {
  const items = leaves(3000);
  shuffle(items.length, (a, b) => {
    const leaf = { id: items[a].id };
    const other = items[b];
    items[b] = leaf;
    items.copyWithin(a, b, b + 1);
    items[b] = other;
  });
  assertAll(items, 3000);
});

for (const Kind of [Map, WeakMap]) {
  test(`the values of a ${Kind.name}`, () => {
    const key = {};
    const maps = leaves(300).map((leaf) => new Kind([[key, leaf]]));
    shuffle(maps.length, (a, b) => {
      const leaf = maps[a].get(key);
      maps[a].set(key, maps[b].get(key));
      maps[b].set(key, leaf);
    });
    assertAll(
      maps.map((map) => map.get(key)),
      maps.length,
    );
  });
}
