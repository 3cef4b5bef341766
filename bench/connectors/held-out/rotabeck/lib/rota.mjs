import { cached } from './cache.mjs';
import { apiKey, BASE_URL } from './config.mjs';

const hasNextPage = (response) => /rel="next"/.test(response.headers.get('link') ?? '');

async function* everyRow(collection) {
  const signal = AbortSignal.timeout(2800);
  let page = 1;
  while (page <= 10) {
    const response = await fetch(`${BASE_URL}${collection}?page=${page}`, {
      headers: { 'X-Api-Key': apiKey() },
      signal,
    });
    if (!response.ok) {
      throw new Error(`Could not list ${collection}: ${response.status} ${response.statusText}`);
    }
    const rows = await response.json();
    if (Array.isArray(rows)) yield* rows;
    if (!hasNextPage(response)) return;
    page += 1;
  }
}

// Schedules change a few times a day, and there are at most a few hundred.
export const listAll = cached(60_000, async (collection) => {
  const rows = [];
  for await (const row of everyRow(collection)) rows.push(row);
  return rows;
});

export function bestMatches(rows, text, describe, limit) {
  const words = text
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter((word) => word.length > 2);
  const scored = [];
  for (const row of rows) {
    const haystack = describe(row).toLowerCase();
    const score = words.reduce((sum, word) => sum + (haystack.includes(word) ? 1 : 0), 0);
    if (score > 0) scored.push({ row, score });
  }
  scored.sort((a, b) => b.score - a.score);
  return scored.slice(0, limit).map(({ row }) => row);
}

export function currentShift(schedule, now = new Date()) {
  return schedule.shifts.find((shift) => new Date(shift.start) <= now && now < new Date(shift.end));
}
