export function percentile(samples: number[], share: number) {
  return samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(samples.length * share))];
}

export function duration(ms: number) {
  return ms >= 1000 ? `${(ms / 1000).toFixed(2)} s` : `${ms.toFixed(ms < 20 ? 1 : 0)} ms`;
}

export function spread(samples: number[]) {
  return `p50 ${duration(percentile(samples, 0.5))}, p95 ${duration(percentile(samples, 0.95))}`;
}

/** Prints a row of a Markdown table. */
export function row(...cells: string[]) {
  console.log(`| ${cells.join(' | ')} |`);
}
