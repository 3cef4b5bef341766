import { readCredential } from './credential.mjs';
import { searchSample } from './sample.mjs';

/** Searches `tickets` or `articles`: at HELPDESK_BASE_URL if that is set, and otherwise in the bundled sample. */
export async function search(collection, query, limit) {
  const baseUrl = process.env.HELPDESK_BASE_URL;
  if (!baseUrl) return searchSample(collection, query, limit);

  const key = readCredential();
  if (!key) throw new Error('Connect Helpdesk in Murph, or set HELPDESK_API_KEY.');
  const response = await fetch(`${baseUrl}/${collection}/search?${new URLSearchParams({ query, limit })}`, {
    headers: { accept: 'application/json', authorization: `Bearer ${key}` },
    // Murph waits for ever for a tool, and three seconds for a context source.
    signal: AbortSignal.timeout(2500),
  });
  if (!response.ok) throw new Error(`Helpdesk answered ${response.status}.`);
  const { items } = await response.json();
  return items;
}
