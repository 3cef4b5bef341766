import { setTimeout as sleep } from 'node:timers/promises';
import { getToken } from './auth.mjs';

const API = 'https://api.quillmere.example/v2';
const ATTEMPTS = 3;
const MAX_PAGES = 4;

async function get(path, params) {
  const token = getToken();
  if (!token) throw new Error('Quillmere is not connected.');
  const url = new URL(API + path);
  for (const [name, value] of Object.entries(params)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }

  for (let attempt = 1; ; attempt++) {
    const res = await fetch(url, { headers: { Authorization: `Bearer ${token}` }, signal: AbortSignal.timeout(2000) });
    if (res.ok) return res.json();
    const transient = res.status === 429 || res.status >= 500;
    if (!transient || attempt === ATTEMPTS) throw new Error(`Quillmere: ${path} answered ${res.status}`);
    const seconds = Number(res.headers.get('retry-after'));
    await sleep(seconds > 0 ? Math.min(seconds * 1000, 1500) : 100 * 2 ** attempt);
  }
}

/** Follows cursors until `count` entries pass `keep`. */
export async function collect(path, params, count, keep = (entry) => Boolean(entry)) {
  const entries = [];
  let cursor;
  for (let page = 0; page < MAX_PAGES && entries.length < count; page++) {
    const body = await get(path, { ...params, cursor, per_page: 20 });
    entries.push(...body.data.filter(keep));
    cursor = body.next_cursor;
    if (!cursor) break;
  }
  return entries.slice(0, count);
}

export function findPages(text, count) {
  return collect('/pages/search', { q: text }, count, (page) => !page.archived && !page.draft);
}
