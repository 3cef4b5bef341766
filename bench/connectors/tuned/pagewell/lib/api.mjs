import { readKey } from './credential.mjs';

const BASE_URL = 'https://api.pagewell.example.com/v1';
const CACHE_MS = 60_000;
const cache = new Map();

async function withRetry(work, attempts = 3) {
  try {
    return await work();
  } catch (error) {
    if (attempts <= 1 || error.retryable === false) throw error;
    await new Promise((resolve) => setTimeout(resolve, 250));
    return withRetry(work, attempts - 1);
  }
}

export function call(method, path, body) {
  return withRetry(async () => {
    const response = await fetch(BASE_URL + path, {
      method,
      headers: { authorization: `Bearer ${readKey()}`, 'content-type': 'application/json' },
      body: body ? JSON.stringify(body) : undefined,
      signal: AbortSignal.timeout(10_000),
    });
    if (response.ok) return response.json();
    throw Object.assign(new Error(`Pagewell answered ${response.status}`), { retryable: response.status >= 500 });
  });
}

export async function* blocksOf(pageId) {
  let cursor;
  do {
    const query = cursor ? `?start_cursor=${encodeURIComponent(cursor)}` : '';
    const page = await call('GET', `/blocks/${pageId}/children${query}`);
    yield* page.results;
    cursor = page.has_more ? page.next_cursor : undefined;
  } while (cursor);
}

const plain = (richText = []) => richText.map((part) => part.plain_text).join('');

function lineOf(block) {
  switch (block.type) {
    case 'heading':
      return `# ${plain(block.heading.rich_text)}`;
    case 'bullet':
      return `- ${plain(block.bullet.rich_text)}`;
    case 'code':
      return `    ${plain(block.code.rich_text)}`;
    default:
      return plain(block[block.type]?.rich_text);
  }
}

export async function textOf(pageId) {
  const hit = cache.get(pageId);
  if (hit && Date.now() - hit.at < CACHE_MS) return hit.text;
  const lines = [];
  for await (const block of blocksOf(pageId)) {
    lines.push(lineOf(block));
    if (lines.length >= 40) break;
  }
  const text = lines.filter(Boolean).join('\n').slice(0, 1200);
  cache.set(pageId, { at: Date.now(), text });
  return text;
}

export const titleOf = (page) => plain(page.properties?.title?.title) || 'Untitled';
