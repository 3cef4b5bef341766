/** Seeded and quick. For a longer hunt: `SEED=2 RUNS=50 npx mocha --timeout 0 FILE`, where `RUNS` multiplies. */
export function runs(count: number) {
  return { seed: Number(process.env.SEED ?? 1), numRuns: count * Number(process.env.RUNS ?? 1) };
}
