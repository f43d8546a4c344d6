// Ramda: report on generated tickets with curried pipelines, lenses and structural equality.
/* global R */
const { int, pick, list } = makeRandom(15);
const ticket = (id) => ({
  id,
  team: pick(["core", "docs", "web", "mobile", "data"]),
  owner: { name: `user${int(1, 60)}`, level: int(1, 5) },
  hours: list(int(1, 6), () => int(1, 8)),
  labels: list(int(0, 3), () => pick(["bug", "ui", "slow", "easy"])),
});

const promote = R.over(R.lensPath(["owner", "level"]), R.inc);
const summarize = R.applySpec({
  count: R.length,
  hours: R.pipe(R.chain(R.prop("hours")), R.sum),
  owners: R.pipe(R.pluck("owner"), R.uniqBy(R.prop("name")), R.sortWith([R.descend(R.prop("level")), R.ascend(R.prop("name"))]), R.take(3)),
  labels: R.pipe(R.chain(R.prop("labels")), R.countBy(R.identity)),
});
const report = R.pipe(
  R.reject(R.where({ labels: R.equals(["easy"]) })),
  R.map(R.pipe(R.when(R.propSatisfies(R.includes("bug"), "labels"), promote), R.evolve({ hours: R.map(R.multiply(2)) }))),
  R.groupBy(R.prop("team")),
  R.map(summarize),
);

let hash;
for (let sprint = 0; sprint < 120; sprint++) hash = fnv1a(JSON.stringify(report(list(1000, ticket))), hash);
console.log(`ramda hash=${hash}`);
